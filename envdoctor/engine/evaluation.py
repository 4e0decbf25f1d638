"""Judges a snapshot by a whole book of rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from packaging.utils import canonicalize_name

from envdoctor.engine.findings import to_finding
from envdoctor.engine.matching import Match, Outcome, apply_rule
from envdoctor.engine.ranking import rank, supersede, without_packages
from envdoctor.engine.rule import Rule
from envdoctor.engine.rule_set import RuleSet
from envdoctor.model.failure import Failure
from envdoctor.model.report import EnvironmentSummary, Report, Unchecked
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.words import plural
from envdoctor.probes.failure.log import failure_facts


class Selection(NamedTuple):
    rules: Sequence[Rule]
    ignored: frozenset[tuple[str, str]]  # a rule's id and a package, or "" for any package


def select_rules(rule_set: RuleSet, select: Iterable[str], ignore: Iterable[str]) -> Selection:
    chosen = {rule_set.find(name).id for name in select}
    parts = (entry.partition(":") for entry in ignore)
    ignored = frozenset(
        (rule_set.find(name).id, canonicalize_name(package.strip())) for name, _, package in parts
    )
    return Selection([rule for rule in rule_set.rules if not chosen or rule.id in chosen], ignored)


def evaluate(selection: Selection, snapshot: Snapshot, failure: Failure | None = None) -> Report:
    snapshot = snapshot.updated(failure_facts(failure) if failure else {"failure.*": None})
    outcomes = [(rule, _outcome(rule, snapshot, failure)) for rule in selection.rules]
    # Superseding comes first, or ignoring a specific rule would bring back the general one.
    matches = supersede([match for _, outcome in outcomes for match in outcome.matches])
    matches = [match for match in matches if _is_needed(match, snapshot)]
    kept = [rest for match in matches if (rest := _unless_ignored(match, selection))]
    unchecked = [
        Unchecked(rule.id, outcome.doubt)
        for rule, outcome in outcomes
        if outcome.doubt and not failure and (rule.id, "") not in selection.ignored
    ]
    findings = tuple(to_finding(match) for match in rank(kept, failure))
    ignored = len(matches) - len(kept)
    return Report(describe_environment(snapshot), findings, tuple(unchecked), ignored, failure)


def _outcome(rule: Rule, snapshot: Snapshot, failure: Failure | None) -> Outcome:
    try:
        return apply_rule(rule, snapshot, failure)
    except Exception as error:  # noqa: BLE001 - one rule must not stop the rest
        return Outcome(doubt=f"the rule failed: {error!r}")


def _is_needed(match: Match, snapshot: Snapshot) -> bool:
    needed = snapshot.get("packages.needed")
    if not isinstance(needed, (list, tuple)) or not match.packages:
        return True
    if affected := _affected(match):
        return any(package in needed for package in affected)
    tested = (r.name.partition(".") for r in match.readings if r.holds and not r.alternative)
    together = {name for family, _, name in tested if family == "package"} & {*match.packages}
    return together <= {*needed} and any(package in needed for package in match.packages)


def _affected(match: Match) -> Sequence[str]:
    """The packages that each fail. Without an item, it takes all of a match's packages to fail."""
    item = match.scope.item or {}
    return item.get("packages") or ([item["package"]] if item.get("package") else [])


def _unless_ignored(match: Match, selection: Selection) -> Match | None:
    packages = [package for rule, package in selection.ignored if rule == match.rule.id]
    affected = _affected(match)
    is_covered = {*affected} <= {*packages} if affected else {*packages} & {*match.packages}
    if "" in packages or is_covered:
        return None
    return without_packages(match, packages) if packages and match.subjects else match


def describe_environment(snapshot: Snapshot) -> EnvironmentSummary:
    text = snapshot.text
    packages = snapshot.get("packages.all")
    parts = [
        _pair(text("python.implementation") or "Python", text("python.version")),
        _pair(text("host.name"), text("cpu.architecture")),
        _pair("glibc", text("glibc.version")),
        _pair("musl", text("musl.version")),
        _pair(text("cxx.name"), text("cxx.version")) or _pair(text("cc.name"), text("cc.version")),
        plural(len(packages), "package") if isinstance(packages, (list, tuple)) else None,
    ]
    return EnvironmentSummary(
        python=text("python.executable"),
        version=text("python.version"),
        prefix=text("python.prefix"),
        chosen_by=text("python.chosen_by"),
        summary=", ".join(filter(None, parts)),
    )


def _pair(name: str | None, detail: str | None) -> str | None:
    return f"{name} {detail}" if name and detail else None
