"""Decides which environment variables a snapshot may show, and masks it for publication."""

from __future__ import annotations

from collections.abc import Mapping

from envdoctor.engine.rule_set import RuleSet
from envdoctor.model.snapshot import Snapshot
from envdoctor.probes.environment import Request
from envdoctor.probes.host.variables import VARIABLES
from envdoctor.snapshots.masking import anonymous, own_identity, without_secrets


def mask_for_publishing(
    snapshot: Snapshot, shipped_rules: RuleSet, variables: Mapping[str, str]
) -> Snapshot:
    """Remove secrets, and mask the names of the home folder, the user and the host."""
    secretless = without_secrets(snapshot, allowed_variables(shipped_rules), variables)
    return anonymous(secretless, own_identity(variables))


def allowed_variables(shipped_rules: RuleSet) -> frozenset[str]:
    """The environment variables whose values a snapshot may contain.

    Only the shipped rules count. Otherwise a cloned project could bring a rule that reads a secret.
    """
    return frozenset([*VARIABLES, *Request(shipped_rules.facts).keys("env")])
