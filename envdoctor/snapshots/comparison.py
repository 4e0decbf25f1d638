"""Compares two environments: which findings differ, and which differences bear on each."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from envdoctor.engine.conditions import names_in
from envdoctor.engine.rule import Rule
from envdoctor.engine.rule_set import RuleSet
from envdoctor.environment.requirements import requirement_name
from envdoctor.model.report import REPORT_SCHEMA, Finding, Report
from envdoctor.model.snapshot import Snapshot
from envdoctor.snapshots.differences import FINDING, SUSPICIOUS, Difference, find_differences

_OF_PACKAGE = ("build.", "installer.", "checkout.", "packages.all[")


class Change(NamedTuple):
    """A finding that only one side has."""

    finding: Finding
    causes: tuple[Difference, ...]
    doubt: str | None  # why the other side could not be checked for it


class Comparison(NamedTuple):
    good: Report
    bad: Report
    only_bad: tuple[Change, ...]
    only_good: tuple[Change, ...]
    differences: tuple[Difference, ...]  # the weightiest first
    uncompared: tuple[str, ...]  # facts that are unknown on one side

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": REPORT_SCHEMA,
            "good": self.good.environment.to_dict(),
            "bad": self.bad.environment.to_dict(),
            "findings": [change.finding.to_dict() for change in self.only_bad],
            "only_in_good": [change.finding.to_dict() for change in self.only_good],
            "differences": [difference.to_dict() for difference in self.differences],
            "uncompared": list(self.uncompared),
        }


def compare(
    rule_set: RuleSet, good: Snapshot, good_report: Report, bad: Snapshot, bad_report: Report
) -> Comparison:
    differences, uncompared = find_differences(good, bad)

    def changes(report: Report, other: Report) -> tuple[Change, ...]:
        doubts = {rule.id: rule.reason for rule in other.unchecked}
        return tuple(
            Change(
                found, _causes(found, rule_set.find(found.id), differences), doubts.get(found.id)
            )
            for found in _only_in(report.findings, other.findings)
        )

    only_bad, only_good = changes(bad_report, good_report), changes(good_report, bad_report)
    weighty: dict[str, Difference] = {}
    for finding, causes, _ in (*only_bad, *only_good):
        for cause in causes if finding.severity != "note" else ():
            ids = dict.fromkeys([*weighty.get(cause.fact, cause).findings, finding.id])
            weighty[cause.fact] = cause._replace(weight=FINDING, findings=tuple(ids))
    ordered = (*weighty.values(), *(d for d in differences if d.fact not in weighty))
    return Comparison(good_report, bad_report, only_bad, only_good, ordered, tuple(uncompared))


def _only_in(findings: Sequence[Finding], others: Sequence[Finding]) -> list[Finding]:
    """Each of the others cancels one finding. Paths and versions may word one fault in two ways."""
    left, unused = list(findings), list(others)
    for fields in (("id", "severity", "message"), ("id", "severity", "packages")):
        for finding in list(left):
            twins = (o for o in unused if all(getattr(o, f) == getattr(finding, f) for f in fields))
            if twin := next(twins, None):
                unused.remove(twin)
                left.remove(finding)
    return left


def _causes(
    finding: Finding, rule: Rule, differences: Sequence[Difference]
) -> tuple[Difference, ...]:
    """What the remedy would change, then what the rule read, then what the finding speaks of."""
    steps = [step for remedy in finding.remedies[:1] for step in remedy.steps]
    cured = {requirement_name(word) for step in steps for word in (*step.words, *step.pairs)}
    read = set(names_in(rule.when))
    said = " ".join([finding.message, *finding.evidence])
    named = {word.strip(".") for word in re.findall(r"[\w.+-]+", said)}
    on_mounts = any(name.startswith("mounts.") for name in (rule.each or "", *read))

    def ties(difference: Difference) -> tuple[bool, ...]:
        fact, subject = difference.fact, difference.subject
        is_package = fact.startswith(("package.", "conda.")) or (
            fact.startswith(_OF_PACKAGE) and difference.weight == SUSPICIOUS
        )
        return (
            (is_package or fact.startswith("env.")) and subject in cured,
            fact in read,
            on_mounts and fact.startswith("mounts.used["),
            fact.startswith(("env.", "library.", "loader.copies[")) and subject in named,
            is_package and subject in finding.packages,
            fact == "glibc.version" and f"glibc {difference.bad}" in said,
        )

    causes = sorted((d for d in differences if any(ties(d))), key=ties, reverse=True)
    causes += [d for d in differences if d not in causes and _leads_to(d, causes)]
    # The list that the rule goes through only repeats the finding, so it is the last resort.
    return tuple(causes or (d for d in differences if d.fact == rule.each))


def _leads_to(difference: Difference, causes: Sequence[Difference]) -> bool:
    """Whether it is a search path of which one side alone has the folder of a library at fault."""
    if not difference.fact.startswith("env."):
        return False
    copies = (
        side for d in causes if d.fact.startswith("loader.copies[") for side in (d.good, d.bad)
    )
    paths = [path for side in copies if isinstance(side, tuple) for path in side]
    ours, theirs = (
        {posixpath.normpath(entry) for entry in str(side).split(":")}
        for side in (difference.good, difference.bad)
    )
    return any(posixpath.dirname(path) in ours ^ theirs for path in paths)
