"""Builds what `explain` shows: a rule's text, and each condition's result in one environment."""

from __future__ import annotations

from functools import partial

from envdoctor.engine.condition_list import list_conditions
from envdoctor.engine.conditions import FactCheck
from envdoctor.engine.evaluation import describe_environment
from envdoctor.engine.findings import build_finding
from envdoctor.engine.matching import apply_rule, evaluate_for_each_item
from envdoctor.engine.outline import Group, Outline, outline_condition
from envdoctor.engine.ranking import merge_by_cause
from envdoctor.engine.remedies import outline_remedies
from envdoctor.engine.rule import FAILURE_PREFIXES, Rule
from envdoctor.engine.scope import Scope
from envdoctor.engine.templates import find_placeholders
from envdoctor.model.report import Explanation
from envdoctor.model.snapshot import Snapshot

# These facts describe a failure or a program, and `explain` is given neither.
_NOT_GATHERED = (*FAILURE_PREFIXES, "crash.", "lack.", "refused.", "usage.")
_IMPORT_TRIALS = ("failure.broken_imports", "failure.clashing_imports", "failure.hung_imports")


def explain_rule(rule: Rule, snapshot: Snapshot) -> Explanation:
    snapshot = snapshot.updated({"failure.*": None})
    result = apply_rule(rule, snapshot)
    findings = tuple(build_finding(match) for match in merge_by_cause(result.matches))
    # Of several items, show the one that comes closest to matching.
    scope, _ = max(
        evaluate_for_each_item(rule, snapshot, {}),
        key=lambda pair: (pair[1].holds is True, sum(r.holds is True for r in pair[1].checks)),
    )
    outline = outline_condition(rule.whole_condition, scope, partial(_assume, rule, scope))
    applies, verdict = (
        (True, "It applies here.") if findings else _decide(rule, outline, result.unknown_reason)
    )
    remedies = {(r.text, r.command): r for finding in findings for r in finding.remedies}
    # Commands for this environment would read as advice to change it, although nothing is wrong.
    general = _only_host(snapshot) if applies is False else snapshot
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
        conditions=tuple(list_conditions(outline, scope, rule.wording)),
        findings=findings,
        remedies=tuple(remedies.values())
        or outline_remedies(rule, Scope(general, rule.declarations, rule.each)),
        references=rule.references,
    )


def _assume(rule: Rule, scope: Scope, check: FactCheck) -> bool | None:
    """Leaves out the tests that say nothing about this environment."""
    names = [check.name, *find_placeholders(str(check.test))]
    if any(name.startswith(_NOT_GATHERED) for name in names):
        # A rule that predicts is shown as `check` sees it. Any other waits for a failure that fits.
        return bool(check.holds) or not rule.predict
    if scope.item is None and any(name.startswith("item.") for name in names):
        return True  # the empty list is shown instead
    return None


def _decide(rule: Rule, outline: Outline, unknown_reason: str | None) -> tuple[bool | None, str]:
    """Whether a rule that made no finding applies, and the sentence that says so."""
    if outline != Group(needs_all=False):
        if rule.predict and unknown_reason:
            return None, f"It could not be checked: {unknown_reason}."
        if rule.predict or outline.holds is False:
            return False, "It does not apply here."
    if (rule.each or "").startswith("usage."):
        return None, "It depends on your program: give its file or folder to `envdoctor check`."
    if rule.each == "failure.history":
        return None, "It depends on a package's releases: add `--online` to `check` or `run`."
    if rule.each in _IMPORT_TRIALS:
        return None, "Only importing shows this fault: run `envdoctor check --import`."
    return None, "Only a failure shows this fault: give its log to `envdoctor diagnose`."


def _only_host(snapshot: Snapshot) -> Snapshot:
    kept = ("host.", "failure.")
    return Snapshot({name: fact for name, fact in snapshot.facts.items() if name.startswith(kept)})
