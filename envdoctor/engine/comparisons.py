"""Applies one test from a rule to one value, such as `">=2,<3"` to a version.

Results have three values: True, False, and None for unknown.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable
from typing import Any

from packaging.utils import canonicalize_name

from envdoctor.engine.rule import FALSE_WORDS, TRUE_WORDS, as_list, is_true
from envdoctor.model import versions
from envdoctor.model.facts import Kind, Unknown, Value
from envdoctor.model.words import SIZE_UNITS

PRESENCE_TESTS = ("present", "absent")
ORDERED_KINDS = (Kind.VERSION, Kind.NUMBER, Kind.SIZE)
# Not a PEP 440 specifier: the bound may be a size, or the version of a kernel or a driver.
_CLAUSE = re.compile(r"\s*(<=|>=|==|!=|<|>|)\s*(.*?)\s*", re.DOTALL)
_OPERATORS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


def all_hold(results: Iterable[bool | None]) -> bool | None:
    """False if any result is false, even when others are unknown."""
    found = set(results)
    return False if False in found else None if None in found else True


def any_holds(results: Iterable[bool | None]) -> bool | None:
    """True if any result is true, even when others are unknown."""
    found = set(results)
    return True if True in found else None if None in found else False


def negate(result: bool | None) -> bool | None:
    return None if result is None else not result


def parse_amount(text: str) -> int | None:
    """A number such as `4096`, or a size such as `64 MiB` in bytes."""
    match = re.fullmatch(r"(-?\d{1,24}(?:\.\d+)?) ?([KMGT]iB)?", text)
    return int(float(match[1]) * SIZE_UNITS.get(match[2], 1)) if match else None


def passes_test(value: Value, kind: Kind, test: Any) -> bool | None:
    """`test` may be a list of tests, of which the value must pass at least one."""
    if isinstance(value, Unknown):
        return None
    return any_holds(_passes_one_test(value, kind, choice) for choice in as_list(test))


def _passes_one_test(value: Any, kind: Kind, test: Any) -> bool | None:
    present = value is not None and value not in ([], ())
    if test in PRESENCE_TESTS:
        return present if test == "present" else not present
    if not present:
        return False
    if kind is Kind.FLAG:
        return bool(value) == is_true(test)
    words = value if isinstance(value, (list, tuple)) else [value]
    if isinstance(test, dict):
        return any(re.search(test["matches"], str(word)) for word in words)
    if kind in ORDERED_KINDS:
        return all_hold(_passes_clause(value, kind, *clause) for clause in parse_clauses(test))
    return (canonicalize_name(test) if kind in (Kind.PACKAGE, Kind.PACKAGES) else test) in words


def parse_clauses(test: str) -> list[tuple[str, str]]:
    """The operator and the bound of each clause."""
    matches = (_CLAUSE.fullmatch(clause) for clause in test.split(","))
    return [(match[1], match[2]) for match in matches if match]


def _passes_clause(value: Any, kind: Kind, sign: str, bound: str) -> bool | None:
    if kind is Kind.VERSION:
        order = versions.compare(str(value), bound)
    else:
        amount = parse_amount(bound)
        order = None if amount is None else value - amount
    return None if order is None else _OPERATORS[sign](order, 0)


def find_mistake_in_test(test: str, kind: Kind) -> str | None:
    """A message for the rule's author, if the test does not suit a fact of this kind."""
    if test in PRESENCE_TESTS:
        return None
    if kind is Kind.ITEMS:
        return "a list of items is `present` or `absent`; go through it with `each`"
    if kind is Kind.FLAG and test.lower() not in TRUE_WORDS + FALSE_WORDS:
        return f"expected true or false, not `{test}`"
    bounds = [bound for _, bound in parse_clauses(test)]
    if kind is Kind.VERSION and not all(re.fullmatch(r"\d[\w.!]*(\.\*)?", b) for b in bounds):
        return f'`{test}` is not a range of versions, such as ">=1.2,<2"'
    if kind in (Kind.NUMBER, Kind.SIZE) and None in map(parse_amount, bounds):
        return f'`{test}` is not a comparison, such as "<4096" or "<=64 MiB"'
    return None
