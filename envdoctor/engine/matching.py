"""Applies one rule to a snapshot and, if there is one, to a failure."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from packaging.utils import canonicalize_name

from envdoctor.engine.conditions import ConditionResult, FactCheck, evaluate_condition
from envdoctor.engine.rule import FAILURE_PREFIXES, Rule
from envdoctor.engine.scope import Scope
from envdoctor.engine.symptoms import SymptomMatch, find_symptom
from envdoctor.engine.templates import fill_for_command
from envdoctor.model.facts import AnyItem, Unknown
from envdoctor.model.failure import Failure
from envdoctor.model.report import SEVERITIES
from envdoctor.model.snapshot import Snapshot


class Match(NamedTuple):
    """A rule that applies, for one item if it has `each`. After ranking, it becomes a finding."""

    rule: Rule
    scope: Scope
    checks: tuple[FactCheck, ...]
    symptom_match: SymptomMatch | None
    severity: str
    confidence: str
    packages: tuple[str, ...]
    proven: bool = True  # `when` is true, or the rule is conclusive and its symptom was found
    others: tuple[Match, ...] = ()  # the matches for other items with the same `cause`

    @property
    def subjects(self) -> tuple[str, ...]:
        """The packages that `supersedes` and `--ignore ID:package` act on."""
        at_fault = (self.scope.item or {}).get("package")
        return (at_fault,) if at_fault else self.packages


class RuleResult(NamedTuple):
    matches: tuple[Match, ...] = ()
    unknown_reason: str | None = None  # why the rule could not be checked


def apply_rule(rule: Rule, snapshot: Snapshot, failure: Failure | None = None) -> RuleResult:
    symptom_match = find_symptom(rule, snapshot, failure) if failure else None
    if symptom_match is None and not rule.predict:
        return RuleResult()
    matches: list[Match] = []
    unknown_reason = None
    groups = symptom_match.groups if symptom_match else {}
    with_symptom = snapshot.updated(symptom_match.facts) if symptom_match else snapshot
    for scope, condition in evaluate_for_each_item(rule, with_symptom, groups):
        if condition.holds is None:
            unknown_reason = unknown_reason or condition.unknown_reason
        is_in_log = symptom_match and failure and _is_about(scope.item, symptom_match, failure)
        if is_in_log and failure and condition.holds is not False:
            confirmed = _confirms(condition, failure)
            matches.append(_build_match(rule, scope, condition, symptom_match, confirmed=confirmed))
        elif condition.holds and rule.predict:
            without_symptom = scope._replace(snapshot=snapshot, groups={})
            matches.append(_build_match(rule, without_symptom, condition, None))
    if symptom_match and rule.conclusive and not any(match.symptom_match for match in matches):
        scope = Scope(with_symptom, rule.declarations, rule.each, None, groups)
        matches.append(_build_match(rule, scope, ConditionResult(None, ()), symptom_match))
    return RuleResult(tuple(matches), None if matches else unknown_reason)


def evaluate_for_each_item(
    rule: Rule, snapshot: Snapshot, groups: Mapping[str, str]
) -> Iterator[tuple[Scope, ConditionResult]]:
    """Evaluates `when` once for each item of `each`, or just once if there are no items."""
    items = snapshot.items(rule.each) if rule.each else ()
    for item in items or (None,):
        scope = Scope(snapshot, rule.declarations, rule.each, item, groups)
        yield scope, evaluate_condition(rule.whole_condition, scope)


def _confirms(condition: ConditionResult, failure: Failure) -> bool:
    """Whether a probed fact supports the symptom. A fact that came from the log does not count."""
    return bool(condition.holds) and any(
        not check.name.startswith(FAILURE_PREFIXES) and check.name not in failure.environment_facts
        for check in condition.checks
        if check.holds
    )


def _is_about(item: AnyItem | None, symptom_match: SymptomMatch, failure: Failure) -> bool:
    """Whether the symptom concerns this item.

    A group with the name of one of the item's fields must agree with that field. Without such a
    group, any item will do, except a note about packages that are not in the traceback.
    """
    if item is None:
        return True
    if item.get("severity") == "note" and _is_users_typo(failure):
        return False
    shared = [name for name in symptom_match.groups if item.get(name)]
    if shared:
        return all(_agrees(symptom_match.groups[name], item[name]) for name in shared)
    return item.get("severity") != "note" or bool({*item.get("packages", ())} & {*failure.packages})


def _is_users_typo(failure: Failure) -> bool:
    """Whether Python suggests another spelling for a name in the user's own code."""
    return "Did you mean" in failure.error and not failure.packages


def _agrees(logged: str, field: object) -> bool:
    values = field if isinstance(field, (list, tuple)) else [field]
    return canonicalize_name(os.path.basename(logged)) in (
        canonicalize_name(os.path.basename(str(v))) for v in values
    )


def _build_match(
    rule: Rule,
    scope: Scope,
    condition: ConditionResult,
    symptom_match: SymptomMatch | None,
    *,
    confirmed: bool = False,
) -> Match:
    if symptom_match:
        severity = "note" if rule.severity == "note" else "error"
        confidence = "confirmed" if confirmed else "possible"
    else:
        of_item = (scope.item or {}).get("severity") or rule.severity
        severity, confidence = max(rule.severity, of_item, key=SEVERITIES.index), "likely"
    packages = tuple(dict.fromkeys(map(canonicalize_name, _find_packages(rule, scope, condition))))
    proven = bool(condition.holds or (rule.conclusive and symptom_match))
    return Match(
        rule, scope, condition.checks, symptom_match, severity, confidence, packages, proven
    )


def _find_packages(rule: Rule, scope: Scope, condition: ConditionResult) -> Iterator[str]:
    item = scope.item or {}
    yield from filter(None, [item.get("package"), *item.get("packages", ())])
    for template in rule.packages:
        # Package names from a log are guessed from module names, so prefer the item's names.
        if not (template.startswith("{failure.") and (item.get("package") or item.get("packages"))):
            yield from fill_for_command(template, scope) or ()
    if rule.packages:
        return
    for check in condition.checks:
        family, _, package = check.name.partition(".")
        if family != "package" or check.negated or check.test == "absent":
            continue
        if check.holds or (isinstance(check.value, Unknown) and not check.alternative):
            yield package
