"""Lists a rule's conditions for `explain`: a statement for each, its result, and what was found."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from envdoctor.engine.comparisons import PRESENCE_TESTS
from envdoctor.engine.conditions import FactCheck
from envdoctor.engine.findings import shown
from envdoctor.engine.outline import Group, Outline, checks_in, parts_of
from envdoctor.engine.scope import Scope
from envdoctor.engine.statements import state_check, subject_of, word_value
from envdoctor.model.facts import Kind, Unknown
from envdoctor.model.report import Condition
from envdoctor.model.words import join_words


def list_conditions(
    outline: Outline, scope: Scope, wording: Mapping[str, str]
) -> Iterator[Condition]:
    """All must hold. A choice is one condition, followed by its alternatives."""
    mentioned: set[str] = set()

    def describe(part: Outline, *, is_alternative: bool) -> Condition:
        checks = list(checks_in(part))
        remarks = []
        for check in checks:
            # A value is given once, and so is a reason that several facts are unknown for.
            topic = check.value.reason if isinstance(check.value, Unknown) else check.name
            remark = _remark(check, scope, wording, is_alone=len(checks) == 1)
            if remark and topic not in mentioned:
                mentioned.add(topic)
                remarks.append(remark)
        found = "; ".join(_found(check, scope) for check in checks)
        text = _state(part, scope, wording)
        return Condition(text, part.holds, found, is_alternative, "; ".join(remarks))

    for part in parts_of(outline, needs_all=True):
        if not isinstance(part, Group):
            yield describe(part, is_alternative=False)
        elif part.parts:
            yield Condition("at least one of these is true:", part.holds, "")
            yield from (describe(choice, is_alternative=True) for choice in part.parts)


def _state(outline: Outline, scope: Scope, wording: Mapping[str, str], depth: int = 0) -> str:
    if not isinstance(outline, Group):
        return wording.get(outline.name) or state_check(outline, scope)
    # Choices come last, so that it is clear where they end.
    parts = sorted(outline.parts, key=lambda part: isinstance(part, Group))
    statements = [_state(part, scope, wording, depth + 1) for part in parts]
    if not outline.needs_all:
        return "either " + join_words(statements, "or", most=len(statements))
    joined = join_words(statements, most=len(statements))
    return f"({joined})" if depth else joined


def _found(check: FactCheck, scope: Scope) -> str:
    if isinstance(check.value, Unknown):
        return check.value.reason
    found = shown(check.name, scope)
    is_empty = scope.kind_of(check.name) is Kind.ITEMS and found in ("0", "absent")
    return "none" if is_empty else found


def _remark(check: FactCheck, scope: Scope, wording: Mapping[str, str], *, is_alone: bool) -> str:
    if isinstance(check.value, Unknown):
        return check.value.reason
    value = scope.format(check.name)
    if value is None or not _is_worth_showing(check, scope, wording):
        return ""
    words = word_value(check.name, value)
    if is_alone and not words:
        return f"found: {value}"
    return f"{'it' if is_alone else subject_of(check.name, scope)} is {words or value}"


def _is_worth_showing(check: FactCheck, scope: Scope, wording: Mapping[str, str]) -> bool:
    """Whether the value tells the reader more than the statement and its result do."""
    kind = scope.kind_of(check.name)
    if kind is Kind.FLAG or scope.format(check.name) == check.test:
        return False
    if kind is Kind.ITEMS:  # the count goes only with "there are ..."
        return bool(check.value) and check.name not in wording
    if check.name.startswith("item."):
        return check.test not in PRESENCE_TESTS and kind is not Kind.PACKAGE
    return kind is not Kind.LIST  # such as the CPU's hundred features
