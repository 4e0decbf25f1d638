"""A rule's page: its text, and each of its conditions as it stands in one environment."""

from __future__ import annotations

from typing import Any

from envdoctor.engine.comparisons import ORDERED, PRESENCE
from envdoctor.engine.conditions import Reading
from envdoctor.engine.evaluation import describe_environment
from envdoctor.engine.findings import shown, to_finding
from envdoctor.engine.matching import apply_rule, evaluations
from envdoctor.engine.remedies import remedies_in_outline
from envdoctor.engine.rule import Rule, as_list
from envdoctor.engine.scope import Scope
from envdoctor.engine.templates import sketch
from envdoctor.model.facts import Kind, Unknown
from envdoctor.model.report import Condition, Explanation
from envdoctor.model.snapshot import Snapshot


def explain_rule(rule: Rule, snapshot: Snapshot) -> Explanation:
    snapshot = snapshot.updated({"failure.*": None})
    outcome = apply_rule(rule, snapshot)
    findings = tuple(to_finding(match) for match in outcome.matches)
    # Of several items, show the one that comes closest to matching.
    scope, evaluation = max(
        evaluations(rule, snapshot, {}),
        key=lambda pair: (pair[1].holds is True, sum(r.holds is True for r in pair[1].readings)),
    )
    readings = [
        reading
        for reading in evaluation.readings
        if not reading.name.startswith(("log.", "failure."))
        and (scope.item is not None or not reading.name.startswith("item."))
    ]
    applies: bool | None
    if findings:
        applies, verdict = True, "It applies here."
    elif rule.predict and outcome.doubt:
        applies, verdict = None, f"It could not be checked: {outcome.doubt}."
    elif rule.predict or (any(r.holds is False for r in readings) and evaluation.holds is False):
        applies, verdict = False, "It does not apply here."
    else:
        applies, verdict = (
            None,
            "Only a failure shows this fault: give its log to `envdoctor diagnose`.",
        )
    remedies = {(r.text, r.command): r for finding in findings for r in finding.remedies}
    return Explanation(
        id=rule.id,
        aliases=rule.aliases,
        title=rule.title,
        severity=rule.severity,
        basis=rule.basis,
        seen=rule.seen,
        explanation=rule.explanation,
        ignore=rule.ignore,
        environment=describe_environment(snapshot),
        applies=applies,
        verdict=verdict,
        conditions=tuple(dict.fromkeys(_condition(reading, scope) for reading in readings)),
        findings=findings,
        remedies=tuple(remedies.values())
        or remedies_in_outline(rule, Scope(snapshot, rule.declarations, rule.each)),
        references=rule.references,
    )


def _condition(reading: Reading, scope: Scope) -> Condition:
    found = (
        reading.value.reason if isinstance(reading.value, Unknown) else shown(reading.name, scope)
    )
    kind = scope.kind_of(reading.name)
    fact = scope.declarations.find_fact(reading.name)
    if fact and kind is Kind.ITEMS:
        lacking = reading.negated != (reading.test == "absent")
        text = ("none of: " if lacking else "") + fact.doc[:1].lower() + fact.doc[1:].rstrip(".")
        return Condition(text, reading.holds, "none" if found in ("0", "absent") else found)
    wanted = " or ".join(_wanted(test, kind, scope) for test in as_list(reading.test))
    text = f"{scope.declarations.label_of(reading.name).removeprefix('item.')} {wanted}"
    text = f"not: {text}" if reading.negated else text
    return Condition(f"either: {text}" if reading.alternative else text, reading.holds, found)


def _wanted(test: Any, kind: Kind | None, scope: Scope) -> str:
    if isinstance(test, dict):
        return f"matches {test['matches']}"
    if kind in (Kind.LIST, Kind.PACKAGES) and test not in PRESENCE:
        return f"includes {test}"
    bare = kind in ORDERED and test.startswith(("<", ">", "=", "!"))
    return sketch(test, scope) if bare else f"is {sketch(test, scope)}"
