"""Applies one rule to a snapshot and, if there is one, to a failure."""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from packaging.utils import canonicalize_name

from envdoctor.engine.conditions import ConditionResult, Reading, evaluate_condition
from envdoctor.engine.rule import Rule
from envdoctor.engine.scope import Scope
from envdoctor.engine.templates import fill_exactly
from envdoctor.model.facts import AnyItem, Unknown
from envdoctor.model.failure import Failure, Passage, Proximity
from envdoctor.model.report import SEVERITIES
from envdoctor.model.snapshot import Snapshot


class SymptomMatch(NamedTuple):
    """A symptom, seen in a failure."""

    line: str
    groups: Mapping[str, str]
    proximity: Proximity
    length: int  # of the matched text: a longer match is a more specific one
    column: int = 0  # where in the line it starts


class Match(NamedTuple):
    rule: Rule
    scope: Scope
    readings: tuple[Reading, ...]
    symptom_match: SymptomMatch | None
    severity: str
    confidence: str
    packages: tuple[str, ...]
    proven: bool = True  # whether `when` is known to hold, or need not

    @property
    def subjects(self) -> tuple[str, ...]:
        """The packages that `supersedes` and `--ignore ID:package` act on."""
        at_fault = (self.scope.item or {}).get("package")
        return (at_fault,) if at_fault else self.packages


class Outcome(NamedTuple):
    matches: tuple[Match, ...] = ()
    doubt: str | None = None  # why the rule could not be checked


def apply_rule(rule: Rule, snapshot: Snapshot, failure: Failure | None = None) -> Outcome:
    symptom_match = _find_symptom(rule, snapshot, failure) if failure else None
    if symptom_match is None and not rule.predict:
        return Outcome()
    matches: list[Match] = []
    doubt = None
    for scope, evaluation in evaluations(
        rule, snapshot, symptom_match.groups if symptom_match else {}
    ):
        if evaluation.holds is None:
            doubt = doubt or evaluation.doubt
        seen = (
            symptom_match
            if symptom_match and failure and _is_about(scope.item, symptom_match, failure)
            else None
        )
        if seen and failure and evaluation.holds is not False:
            confirmed = _confirms(evaluation, failure)
            matches.append(_match(rule, scope, evaluation, seen, confirmed=confirmed))
        elif evaluation.holds and rule.predict:
            matches.append(_match(rule, scope._replace(groups={}), evaluation, None))
    if symptom_match and rule.conclusive and not any(match.symptom_match for match in matches):
        scope = Scope(snapshot, rule.declarations, rule.each, None, symptom_match.groups)
        matches.append(_match(rule, scope, ConditionResult(None, ()), symptom_match))
    return Outcome(tuple(matches), None if matches else doubt)


def evaluations(
    rule: Rule, snapshot: Snapshot, groups: Mapping[str, str]
) -> Iterator[tuple[Scope, ConditionResult]]:
    """`when`, evaluated once for each item. Without any item, the empty list is what fails."""
    when = {rule.each: "present", **rule.when} if rule.each else rule.when
    items = snapshot.items(rule.each) if rule.each else ()
    for item in items or (None,):
        scope = Scope(snapshot, rule.declarations, rule.each, item, groups)
        yield scope, evaluate_condition(when, scope)


def _find_symptom(rule: Rule, snapshot: Snapshot, failure: Failure) -> SymptomMatch | None:
    """The symptom that is nearest to the root error."""
    for text, proximity in failure.passages or [Passage(failure.text, Proximity.ROOT)]:
        for symptom in rule.symptoms:
            found = _compiled(symptom.pattern).search(text) if symptom.pattern else None
            if symptom.pattern and not found:
                continue
            named = found.groupdict() if found else {}
            groups = {name: value for name, value in named.items() if value}
            if not evaluate_condition(
                symptom.when, Scope(snapshot, rule.declarations, groups=groups)
            ).holds:
                continue
            if found:
                line, column = _line_of(found)
                return SymptomMatch(line, groups, proximity, len(found[0]), column)
            return SymptomMatch(failure.error.partition("\n")[0], groups, Proximity.ROOT, 0)
    return None


@functools.cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """There are more symptoms than `re` itself remembers."""
    return re.compile(pattern, re.MULTILINE)


def _confirms(evaluation: ConditionResult, failure: Failure) -> bool:
    """It takes a fact of the environment to confirm a log, and not one that the log gave."""
    return bool(evaluation.holds) and any(
        not reading.name.startswith(("failure.", "log."))
        and reading.name not in failure.environment_facts
        for reading in evaluation.readings
        if reading.holds
    )


def _line_of(found: re.Match[str]) -> tuple[str, int]:
    start = found.string.rfind("\n", 0, found.start()) + 1
    return found.string[start:].partition("\n")[0].strip(), found.start() - start


def _is_about(item: AnyItem | None, symptom_match: SymptomMatch, failure: Failure) -> bool:
    """A group that is named like one of the item's fields ties the symptom to that item."""
    if item is None:
        return True
    shared = [name for name in symptom_match.groups if item.get(name)]
    if shared:
        return all(_agrees(symptom_match.groups[name], item[name]) for name in shared)
    return item.get("severity") != "note" or bool({*item.get("packages", ())} & {*failure.packages})


def _agrees(logged: str, field: object) -> bool:
    values = field if isinstance(field, (list, tuple)) else [field]
    return canonicalize_name(os.path.basename(logged)) in (
        canonicalize_name(os.path.basename(str(v))) for v in values
    )


def _match(
    rule: Rule,
    scope: Scope,
    evaluation: ConditionResult,
    symptom_match: SymptomMatch | None,
    *,
    confirmed: bool = False,
) -> Match:
    if symptom_match:
        severity = "note" if rule.severity == "note" else "error"
        confidence = "confirmed" if confirmed else "possible"
    else:
        ceiling = (scope.item or {}).get("severity") or rule.severity
        severity, confidence = max(rule.severity, ceiling, key=SEVERITIES.index), "likely"
    packages = tuple(dict.fromkeys(map(canonicalize_name, _packages(rule, scope, evaluation))))
    proven = bool(evaluation.holds or (rule.conclusive and symptom_match))
    return Match(
        rule, scope, evaluation.readings, symptom_match, severity, confidence, packages, proven
    )


def _packages(rule: Rule, scope: Scope, evaluation: ConditionResult) -> Iterator[str]:
    item = scope.item or {}
    yield from filter(None, [item.get("package"), *item.get("packages", ())])
    for template in rule.packages:
        # A log shows modules, so its names for packages are guesses where an item's are known.
        if not (template.startswith("{failure.") and (item.get("package") or item.get("packages"))):
            yield from fill_exactly(template, scope) or ()
    if rule.packages:
        return
    for reading in evaluation.readings:
        family, _, package = reading.name.partition(".")
        if family != "package" or reading.negated or reading.test == "absent":
            continue
        if reading.holds or (isinstance(reading.value, Unknown) and not reading.alternative):
            yield package
