"""Simplifies a rule's condition for `explain`, to groups of tests with no `not` around them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Optional, Union

from envdoctor.engine.comparisons import all_hold, any_holds, negate
from envdoctor.engine.conditions import CONNECTIVES, FactCheck, evaluate_condition, operands_of
from envdoctor.engine.rule import When
from envdoctor.engine.scope import Scope


class Group(NamedTuple):
    """With no parts, a group that needs all of them is true, and one that needs any is false."""

    needs_all: bool
    parts: tuple[Outline, ...] = ()

    @property
    def holds(self) -> bool | None:
        return (all_hold if self.needs_all else any_holds)(part.holds for part in self.parts)


Outline = Union[Group, FactCheck]
# The result to assume for a test that is left out of the outline, or None to keep the test.
Assume = Callable[[FactCheck], Optional[bool]]


def outline_condition(
    when: When, scope: Scope, assume: Assume, *, negated: bool = False
) -> Outline:
    """A `not` moves down to the single tests, by De Morgan's laws."""
    parts: list[Outline] = []
    for key, test in when.items():
        if key in CONNECTIVES:
            inverted = negated != (key == "not")
            inner = (
                outline_condition(operand, scope, assume, negated=inverted)
                for operand in operands_of(key, test)
            )
            parts.append(_group(inner, needs_all=(key != "any") != inverted))
            continue
        check = evaluate_condition({key: test}, scope).checks[0]
        if negated:
            check = check._replace(holds=negate(check.holds), negated=True)
        assumed = assume(check)
        parts.append(check if assumed is None else Group(needs_all=assumed))
    return _group(parts, needs_all=not negated)


def _group(parts: Iterable[Outline], *, needs_all: bool) -> Outline:
    """Merges nested groups of the same kind. An empty group of the other kind decides the whole."""
    merged = tuple(inner for part in parts for inner in parts_of(part, needs_all=needs_all))
    if Group(not needs_all) in merged:
        return Group(not needs_all)
    return merged[0] if len(merged) == 1 else Group(needs_all, merged)


def parts_of(outline: Outline, *, needs_all: bool) -> tuple[Outline, ...]:
    """The parts of a group of this kind. Anything else is its own only part."""
    if isinstance(outline, Group) and outline.needs_all == needs_all:
        return outline.parts
    return (outline,)


def checks_in(outline: Outline) -> Iterator[FactCheck]:
    if isinstance(outline, Group):
        yield from (check for part in outline.parts for check in checks_in(part))
    else:
        yield outline
