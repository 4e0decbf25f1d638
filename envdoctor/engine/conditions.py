"""Evaluates a `when` mapping to true, false or unknown (None), and records what it read."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from envdoctor.engine.comparisons import all_hold, any_holds, negate, passes
from envdoctor.engine.rule import When, as_list
from envdoctor.engine.scope import Scope
from envdoctor.engine.templates import fill_exactly, placeholders
from envdoctor.model.facts import Kind, Unknown, Value

CONNECTIVES = ("all", "any", "not")


class Reading(NamedTuple):
    name: str
    test: Any
    value: Value
    holds: bool | None  # of the test as the rule means it, so after any `not`
    negated: bool
    alternative: bool  # under an `any`


class ConditionResult(NamedTuple):
    holds: bool | None
    readings: tuple[Reading, ...]

    @property
    def doubt(self) -> str:
        """Why the result is unknown."""
        reading = next(reading for reading in self.readings if reading.holds is None)
        if isinstance(reading.value, Unknown):
            return reading.value.reason
        return f"cannot compare {reading.name}, which is {reading.value!r}, with {reading.test}"


def evaluate_condition(when: When, scope: Scope) -> ConditionResult:
    return _evaluate(when, scope, negated=False, alternative=False)


def _evaluate(when: When, scope: Scope, *, negated: bool, alternative: bool) -> ConditionResult:
    """Reads every entry, even once the result is settled, so that `explain` can show them all."""
    truths: list[bool | None] = []
    readings: list[Reading] = []
    for key, test in when.items():
        if key not in CONNECTIVES:
            value, truth = _test(key, test, scope)
            meant = negate(truth) if negated else truth
            readings.append(Reading(key, test, value, meant, negated, alternative))
            truths.append(truth)
            continue
        flipped, chosen = negated != (key == "not"), alternative or (key == "any" and not negated)
        parts = [
            _evaluate(part, scope, negated=flipped, alternative=chosen)
            for part in _branches(key, test)
        ]
        truth = (any_holds if key == "any" else all_hold)(part.holds for part in parts)
        truths.append(negate(truth) if key == "not" else truth)
        readings += [reading for part in parts for reading in part.readings]
    return ConditionResult(all_hold(truths), tuple(readings))


def _branches(connective: str, body: Any) -> list[When]:
    """`any` over a mapping means any of its entries."""
    if connective == "any" and isinstance(body, dict):
        return [{key: test} for key, test in body.items()]
    return as_list(body)


def _test(name: str, test: Any, scope: Scope) -> tuple[Value, bool | None]:
    value = scope.get(name)
    if isinstance(test, str) and "{" in test and value is not None:
        others = [scope.get(other) for other in placeholders(test)]
        if unknown := next((other for other in others if isinstance(other, Unknown)), None):
            return unknown, None
        test = fill_exactly(test, scope) or []
    return value, passes(value, scope.kind_of(name) or Kind.TEXT, test)


def names_in(when: When) -> Iterator[str]:
    for key, test in when.items():
        if key in CONNECTIVES:
            for part in _branches(key, test):
                yield from names_in(part)
        else:
            yield key
