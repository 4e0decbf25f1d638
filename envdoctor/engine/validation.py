"""Finds every mistake in one rule file, each with its place."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import Any

from envdoctor.engine.comparisons import fault_in
from envdoctor.engine.conditions import CONNECTIVES
from envdoctor.engine.declarations import ALL_DECLARATIONS
from envdoctor.engine.rule import FALSE_WORDS, RULE_SCHEMA, TRUE_WORDS
from envdoctor.engine.rule_tests import EXPECTATIONS, parse_facts
from envdoctor.engine.templates import has_stray_brace, placeholders, substitute
from envdoctor.model.errors import suggestion
from envdoctor.model.facts import COMMON_FIELDS, Kind
from envdoctor.model.report import SEVERITIES
from envdoctor.probes.registry import declared_facts, find_fact
from envdoctor.remedies.actions import ACTIONS
from envdoctor.remedies.system_packages import INSTALL
from envdoctor.system.yaml_files import KeyPath

REQUIRED = ("schema", "id", "title", "severity", "message")
PROSE = ("title", "confirm", "seen", "explanation", "ignore")
CHOICES = {
    "severity": SEVERITIES,
    "basis": ("reproduced", "reported"),
    "predict": TRUE_WORDS + FALSE_WORDS,
    "conclusive": TRUE_WORDS + FALSE_WORDS,
    "rank": tuple(str(rank) for rank in range(-9, 10)),
}
LISTS = ("aliases", "supersedes", "packages", "references", "symptoms", "remedies", "tests")
KEYS = frozenset((*REQUIRED, *PROSE, *CHOICES, *LISTS, "when", "evidence", "fatal"))
REMEDY_KEYS = frozenset((*ACTIONS, "text", "note", "steps", "when", "unless"))
STEP_KEYS = frozenset((*ACTIONS, "when", "unless"))
TEST_KEYS = ("expect", "facts", "log", "says", "severity")
_ID = re.compile(r"[A-Za-z0-9][\w.-]*", re.ASCII)


class Validation:
    """`mistakes` is what is wrong with a rule, and `facts` are the names that it reads."""

    def __init__(self, data: Any, *, compiling: bool = True) -> None:
        """Compiling every pattern is slow, so for the shipped rules that is left to the tests."""
        self._compiling = compiling
        self.mistakes: list[tuple[KeyPath, str]] = []
        self.facts: set[str] = set()
        self._each: str | None = None
        self._groups: set[str] = set()
        if not isinstance(data, dict):
            self._fail((), "a rule is a mapping that starts with `schema: 1`")
        elif data.get("schema", RULE_SCHEMA) != RULE_SCHEMA:
            known = (
                f"this envdoctor reads schema {RULE_SCHEMA}; a later one needs a newer envdoctor"
            )
            self._fail(("schema",), f"the schema is `{data['schema']}`, and {known}")
        else:
            self._header(data)
            self._names(data)
            self._body(data)

    def _header(self, rule: dict[str, Any]) -> None:
        self._mapping(rule, (), KEYS)
        for key in REQUIRED:
            if not rule.get(key):
                self._fail((key,), f"`{key}` is missing")
        if "when" not in rule and not rule.get("symptoms"):
            self._fail((), "a rule needs `when`, `symptoms` or both")
        for key in rule.keys() & {"id", *PROSE}:
            self._text(rule[key], (key,))
        for key in rule.keys() & CHOICES.keys():
            self._choice(rule[key], (key,), CHOICES[key])

    def _names(self, rule: dict[str, Any]) -> None:
        for key in ("id", "aliases", "supersedes"):
            for place, name in self._texts(rule.get(key), (key,)):
                if not _ID.fullmatch(name):
                    self._fail(place, f"`{name}` is no id: use letters, digits and hyphens")
        for place, address in self._texts(rule.get("references"), ("references",)):
            if not address.startswith(("https://", "http://")):
                self._fail(place, "a reference is an http or https address")

    def _body(self, rule: dict[str, Any]) -> None:
        for place, symptom in _entries(rule.get("symptoms"), ("symptoms",)):
            self._symptom(symptom, place)
        if "when" in rule:
            self._when(rule["when"])
        fatal = self._mapping(rule.get("fatal", {}), ("fatal",), ("importing", "when"))
        self._templates(fatal.get("importing"), ("fatal", "importing"))
        if "when" in fatal:
            self._condition(fatal["when"], ("fatal", "when"))
        for key in ("message", "packages"):
            self._templates(rule.get(key), (key,))
        for label, wordings in self._mapping(rule.get("evidence", {}), ("evidence",)).items():
            self._templates(wordings, ("evidence", label))
        for place, remedy in _entries(rule.get("remedies"), ("remedies",)):
            self._remedy(remedy, place, REMEDY_KEYS)
        for place, test in _entries(rule.get("tests"), ("tests",)):
            self._test(test, place)

    def _symptom(self, symptom: Any, place: KeyPath) -> None:
        if not isinstance(symptom, dict):
            self._pattern(symptom, place)
            return
        if "pattern" in symptom:
            self._pattern(symptom["pattern"], (*place, "pattern"))
        if list(symptom) != ["pattern"]:
            self._condition({key: symptom[key] for key in symptom if key != "pattern"}, place)

    def _pattern(self, pattern: Any, place: KeyPath) -> None:
        try:
            if self._text(pattern, place):
                self._groups.update(re.findall(r"\(\?P<(\w+)>", pattern))
                if self._compiling:
                    re.compile(pattern)
        except (re.error, RecursionError, OverflowError) as error:
            self._fail(place, f"not a valid pattern: {error}")

    def _when(self, when: Any) -> None:
        if isinstance(when, dict) and "each" in when:
            name = str(when["each"])
            lists = [fact.name for fact in declared_facts().values() if fact.kind is Kind.ITEMS]
            listed = find_fact(name)
            if listed and listed.kind is Kind.ITEMS:
                self._each = name
                self.facts.add(name)
            else:
                self._fail(
                    ("when", "each"), f"`{name}` is no list of items.{suggestion(name, lists)}"
                )
            when = {key: when[key] for key in when if key != "each"}
            if not when:
                return
        self._condition(when, ("when",))

    def _condition(self, condition: Any, place: KeyPath) -> None:
        if condition in ({}, []):
            self._fail(place, "this condition is empty")
        for key, test in self._mapping(condition, place).items():
            here = (*place, key)
            if key in CONNECTIVES:
                for inner, part in _entries(test or {}, here):
                    self._condition(part, inner)
            elif kind := self._name(key, here):
                for inner, choice in _entries(test, here):
                    self._comparison(choice, kind, inner)

    def _comparison(self, test: Any, kind: Kind, place: KeyPath) -> None:
        if isinstance(test, dict):
            self._mapping(test, place, ("matches",))
            self._pattern(test.get("matches"), place)
        elif self._text(test, place):
            self._templates(test, place)
            if fault := fault_in(substitute(test, lambda _: "1") or test, kind):
                self._fail(place, fault)

    def _name(self, name: str, place: KeyPath) -> Kind | None:
        head, _, rest = name.partition(".")
        is_unknown_group = head == "log" and rest not in self._groups
        kind = None if is_unknown_group else ALL_DECLARATIONS.kind_of(name, self._each)
        if kind is not None:
            self.facts.add(name)
        elif head == "log":
            self._fail(place, f"no symptom has a group (?P<{rest}>...) for `{name}`")
        elif head == "item" and self._each is None:
            self._fail(place, f"`{name}` needs an `each` in `when`")
        else:
            listed = find_fact(self._each or "")
            fields = (
                [f"item.{field}" for field in (*listed.fields, *COMMON_FIELDS)] if listed else []
            )
            known = [*fields, *(fact.replace("*", rest) for fact in declared_facts())]
            self._fail(place, f"there is no fact `{name}`.{suggestion(name, known)}")
        return kind

    def _templates(self, templates: Any, place: KeyPath, *, runs_code: bool = False) -> None:
        for inner, template in self._texts(templates, place):
            if has_stray_brace(template):
                self._fail(inner, "a placeholder is `{name}`; write `{{` or `}}` for a brace")
            for name in placeholders(template):
                self._name(name, inner)
                if runs_code and name.startswith(("log.", "failure.")):
                    self._fail(inner, f"a command cannot take `{name}`, which comes from a log")

    def _remedy(self, remedy: Any, place: KeyPath, keys: Collection[str]) -> None:
        entries = self._mapping(remedy, place, keys)
        doing = entries.keys() & {*ACTIONS, "steps"}
        if len(doing) > 1:
            self._fail(place, "a remedy has one action; list several under `steps`")
        if entries and not doing and "text" not in entries:
            self._fail(place, "a remedy needs an action or `text`")
        for key, body in entries.items():
            here = (*place, key)
            if key in ("when", "unless"):
                self._condition(body, here)
            elif key in ("text", "note"):
                self._templates(body, here)
            elif key == "steps":
                self._steps(body, here)
            elif key in ACTIONS:
                self._action(key, body, here)

    def _steps(self, steps: Any, place: KeyPath) -> None:
        if not isinstance(steps, list):
            self._fail(place, "`steps` is a list of actions")
        for inner, step in _entries(steps, place):
            self._remedy(step, inner, STEP_KEYS)

    def _action(self, name: str, body: Any, place: KeyPath) -> None:
        action = ACTIONS[name]
        if not body:
            self._fail(place, f"`{name}` is empty")
        if not action.takes_mapping:
            self._templates(body, place, runs_code=action.runs_code)
            return
        for key, value in self._mapping(body, place, INSTALL if name == "system" else None).items():
            if self._text(value, (*place, key)):
                self._templates([key, value], (*place, key), runs_code=action.runs_code)

    def _test(self, test: Any, place: KeyPath) -> None:
        entries = self._mapping(test, place, TEST_KEYS)
        self._choice(entries.get("expect", ""), (*place, "expect"), EXPECTATIONS)
        self._choice(entries.get("severity", "error"), (*place, "severity"), SEVERITIES)
        self._text(entries.get("log", ""), (*place, "log"))
        self._texts(entries.get("says"), (*place, "says"))
        for name, value in self._mapping(entries.get("facts", {}), (*place, "facts")).items():
            try:
                parse_facts({name: value})
            except ValueError as error:
                self._fail((*place, "facts", name), str(error))

    def _mapping(
        self, value: Any, place: KeyPath, keys: Collection[str] | None = None
    ) -> dict[str, Any]:
        if not isinstance(value, dict):
            self._fail(place, "expected a mapping of `key: value` entries")
            return {}
        for key in value:
            if keys is not None and key not in keys:
                self._fail((*place, key), f"unknown key `{key}`.{suggestion(key, keys)}")
        return value

    def _texts(self, values: Any, place: KeyPath) -> list[tuple[KeyPath, str]]:
        return [(inner, text) for inner, text in _entries(values, place) if self._text(text, inner)]

    def _text(self, value: Any, place: KeyPath) -> bool:
        if not isinstance(value, str):
            hint = "; text that starts with a brace needs quotes" if isinstance(value, dict) else ""
            self._fail(place, f"expected text{hint}")
        return isinstance(value, str)

    def _choice(self, value: Any, place: KeyPath, choices: Collection[str]) -> None:
        flag = isinstance(value, str) and "true" in choices
        if (value.lower() if flag else value) not in tuple(choices):
            self._fail(place, f"`{place[-1]}` is one of {', '.join(choices)}, not `{value}`")

    def _fail(self, place: KeyPath, message: str) -> None:
        self.mistakes.append((place, message))


def _entries(value: Any, place: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    if isinstance(value, list):
        yield from (((*place, index), entry) for index, entry in enumerate(value))
    elif value is not None:
        yield place, value
