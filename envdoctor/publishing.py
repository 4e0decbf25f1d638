"""Takes a snapshot that is fit to publish, as `envdoctor snapshot` writes it."""

from __future__ import annotations

from envdoctor.doctor import Doctor
from envdoctor.engine.rule_set import load_rules
from envdoctor.model.snapshot import Snapshot
from envdoctor.probes.environment import Request
from envdoctor.probes.host.variables import VARIABLES
from envdoctor.snapshots.file import SnapshotFile
from envdoctor.snapshots.masking import anonymous, own_identity, without_secrets


def take_snapshot(doctor: Doctor, *, hashes: bool = False) -> SnapshotFile:
    return SnapshotFile(fit_to_publish(doctor.examine(hashes=hashes), doctor))


def fit_to_publish(snapshot: Snapshot, doctor: Doctor) -> Snapshot:
    secretless = without_secrets(snapshot, allowed_variables(doctor), doctor.options.variables)
    return anonymous(secretless, own_identity(doctor.options.variables))


def allowed_variables(doctor: Doctor) -> frozenset[str]:
    """A team's rule, which a cloned project can bring along, cannot add to these."""
    has_own_rules = doctor.settings.rules or doctor.options.rules
    shipped = load_rules([], doctor.cache) if has_own_rules else doctor.rule_set
    return frozenset([*VARIABLES, *Request(shipped.facts).keys("env")])
