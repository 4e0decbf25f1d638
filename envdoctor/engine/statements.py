"""Words one test of a rule as a statement, such as "torch 1.0 to 1.4 is installed"."""

from __future__ import annotations

import re
from typing import Any

from envdoctor.engine.comparisons import ORDERED_KINDS, PRESENCE_TESTS, parse_clauses
from envdoctor.engine.conditions import FactCheck
from envdoctor.engine.rule import as_list, is_true
from envdoctor.engine.scope import Scope
from envdoctor.engine.templates import substitute
from envdoctor.model.facts import COMMON_FIELDS, Kind, family_of
from envdoctor.model.words import join_words

# What it means for a member of each family to be present.
_PRESENT = {
    "package": "installed",
    "conda": "installed",
    "env": "set",
    "env_path": "set",
    "limit": "set",
    "library": "on this system",
    "program": "on PATH",
}
_VALUES = {
    "host.os": {"linux": "Linux", "macos": "macOS", "windows": "Windows"},
    "env_path.*": {
        "file": "set to a file",
        "folder": "set to a folder",
        "missing": "set to a path that does not exist",
    },
}
_SUBJECTS = {
    "limit.address_space": "the limit on address space (`ulimit -v`)",
    "loader.largest_size": "what the largest compiled module needs to load",
    "shm.size": "the size of /dev/shm",
    "threads.room": "the number of threads that may still start",
}
_VERSION_BOUNDS = {
    "<": "older than {}",
    "<=": "{} or older",
    ">": "newer than {}",
    ">=": "{} or later",
    "!=": "other than {}",
}
_AMOUNT_BOUNDS = {
    "<": "less than {}",
    "<=": "at most {}",
    ">": "more than {}",
    ">=": "at least {}",
    "!=": "other than {}",
}


def state_check(check: FactCheck, scope: Scope) -> str:
    """The statement is true exactly if the check holds, so it includes the check's negation."""
    tests, denied = as_list(check.test), check.negated
    kind = scope.kind_of(check.name)
    if tests == ["absent"]:
        tests, denied = ["present"], not denied
    if kind is Kind.ITEMS:
        return f"there are {'no ' * denied}{_describe(check.name, scope)}"
    if kind is Kind.FLAG and len(tests) == 1 and tests[0] not in PRESENCE_TESTS:
        claim = _describe(check.name, scope).removeprefix("whether ")
        return claim if is_true(str(tests[0])) != denied else f"it is not true that {claim}"
    subject, family = subject_of(check.name, scope), check.name.partition(".")[0]
    verb = "is not" if denied else "is"
    wanted = join_words([_word_test(test, check.name, scope) for test in tests], "or", most=99)
    if any(test in PRESENCE_TESTS for test in tests):
        return f"{subject} {verb} {wanted}"
    if kind in (Kind.LIST, Kind.PACKAGES):
        return f"{wanted} {verb} among {subject}"
    if _PRESENT.get(family) == "installed" and "{" not in str(check.test):
        return f"{subject} {wanted} {verb} installed"
    return f"{subject} {verb} {wanted}"


def subject_of(name: str, scope: Scope) -> str:
    """What a sentence calls a fact, or a field of the item."""
    if name.startswith("env_path."):
        return name.partition(".")[2]
    label = _SUBJECTS.get(name) or scope.declarations.label_of(name)
    return _describe(name, scope) if label == name else label


def word_value(name: str, value: str) -> str | None:
    """Words for a value that is only a code, such as `macos`."""
    return (_VALUES.get(name) or _VALUES.get(family_of(name), {})).get(value)


def _describe(name: str, scope: Scope) -> str:
    """The start of a fact's or a field's description, up to its first full stop or aside."""
    family, _, key = name.partition(".")
    fact = scope.declarations.find_fact((scope.each or "") if family == "item" else name)
    if fact is None:
        return name
    doc = {**COMMON_FIELDS, **fact.fields}[key].doc if family == "item" else fact.doc
    start = re.split(r"[.:;](?: |$)|, (?:such as|if|where) ", doc)[0]
    return start if start[1:2].isupper() else start[:1].lower() + start[1:]


def _word_test(test: Any, name: str, scope: Scope) -> str:
    kind = scope.kind_of(name)
    if isinstance(test, dict):
        return f"text that matches `{test['matches']}`"
    if test in PRESENCE_TESTS:
        present = _PRESENT.get(name.partition(".")[0], "present")
        return present if test == "present" else f"not {present}"
    if kind not in ORDERED_KINDS:
        return word_value(name, test) or (_name_facts(test, scope) if "{" in test else f"`{test}`")
    clauses = parse_clauses(test)
    if kind is Kind.VERSION and (span := _word_span(clauses)):
        return span
    phrases = _VERSION_BOUNDS if kind is Kind.VERSION else _AMOUNT_BOUNDS
    return " and ".join(_word_bound(phrases.get(sign), bound, scope) for sign, bound in clauses)


def _word_bound(phrase: str | None, bound: str, scope: Scope) -> str:
    """`phrase` is None for a test of equality."""
    if "{" in bound:
        return (phrase or "the same as {}").format(_name_facts(bound.removesuffix(".*"), scope))
    return (phrase or "{}").format(bound.replace(".*", ".x"))


def _name_facts(text: str, scope: Scope) -> str:
    return substitute(text, lambda name: subject_of(name, scope)) or text


def _word_span(clauses: list[tuple[str, str]]) -> str | None:
    """`1.0 to 1.4` for `>=1.0,<1.5`. Returns None for any other form of range."""
    bounds = dict(clauses)
    is_plain = all(re.fullmatch(r"\d{1,18}(\.\d{1,18})*", bound) for bound in bounds.values())
    if len(clauses) != 2 or bounds.keys() != {">=", "<"} or not is_plain:
        return None
    first = bounds[">="]
    *series, end = re.sub(r"(\.0+)+$", "", bounds["<"]).split(".")
    if not int(end):
        return None
    last = ".".join([*series, str(int(end) - 1)])
    # A short number stands for its whole series, which "2.2.2 to 2.2" would hide.
    whole = f"{last}.x" if len(series) < max(1, first.count(".")) else last
    if re.fullmatch(rf"{re.escape(last)}(\.0)*", first):
        return whole
    return f"{first} to {whole}" if "." in first else f"{first}.0 to {whole}"
