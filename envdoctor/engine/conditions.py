"""Evaluates a rule's condition to true, false or unknown (None), and records each tested fact."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from envdoctor.engine.comparisons import all_hold, any_holds, negate, passes_test
from envdoctor.engine.rule import When, as_list
from envdoctor.engine.scope import Scope
from envdoctor.engine.templates import fill_for_command, find_placeholders
from envdoctor.model.facts import Kind, Unknown, Value

CONNECTIVES = ("all", "any", "not")


class FactCheck(NamedTuple):
    """One entry of a condition, such as `package.numpy: ">=2"`, with its result."""

    name: str
    test: Any
    value: Value
    holds: bool | None  # already inverted if the entry is under a `not`
    negated: bool  # whether the entry is under a `not`
    alternative: bool  # whether the entry is under an `any`


class ConditionResult(NamedTuple):
    holds: bool | None
    checks: tuple[FactCheck, ...]

    @property
    def unknown_reason(self) -> str:
        """Only for a result that is unknown."""
        check = next(check for check in self.checks if check.holds is None)
        if isinstance(check.value, Unknown):
            return check.value.reason
        return f"cannot compare {check.name}, which is {check.value!r}, with {check.test}"


def evaluate_condition(when: When, scope: Scope) -> ConditionResult:
    """Tests every entry, even after the result is known, so that `explain` can show them all."""
    return _evaluate(when, scope, negated=False, alternative=False)


def _evaluate(when: When, scope: Scope, *, negated: bool, alternative: bool) -> ConditionResult:
    results: list[bool | None] = []
    checks: list[FactCheck] = []
    for key, test in when.items():
        if key not in CONNECTIVES:
            value, result = _test_fact(key, test, scope)
            holds = negate(result) if negated else result
            checks.append(FactCheck(key, test, value, holds, negated, alternative))
            results.append(result)
            continue
        under_not = negated != (key == "not")
        under_any = alternative or (key == "any" and not negated)
        parts = [
            _evaluate(part, scope, negated=under_not, alternative=under_any)
            for part in operands_of(key, test)
        ]
        result = (any_holds if key == "any" else all_hold)(part.holds for part in parts)
        results.append(negate(result) if key == "not" else result)
        checks += [check for part in parts for check in part.checks]
    return ConditionResult(all_hold(results), tuple(checks))


def operands_of(connective: str, body: Any) -> list[When]:
    """`any` over a mapping means any of the mapping's entries."""
    if connective == "any" and isinstance(body, dict):
        return [{key: test} for key, test in body.items()]
    return as_list(body)


def _test_fact(name: str, test: Any, scope: Scope) -> tuple[Value, bool | None]:
    """The fact's value and the result. The test may name other facts, as in `"<{package.jax}"`."""
    value = scope.get(name)
    if isinstance(test, str) and "{" in test and value is not None:
        others = [scope.get(other) for other in find_placeholders(test)]
        if unknown := next((other for other in others if isinstance(other, Unknown)), None):
            return unknown, None
        test = fill_for_command(test, scope) or []
    return value, passes_test(value, scope.kind_of(name) or Kind.TEXT, test)


def names_in(when: When) -> Iterator[str]:
    """The name of every fact that a condition tests."""
    for key, test in when.items():
        if key in CONNECTIVES:
            for part in operands_of(key, test):
                yield from names_in(part)
        else:
            yield key
