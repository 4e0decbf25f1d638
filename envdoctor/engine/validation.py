"""Validates one rule file, and lists every mistake with the keys that lead to it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import Any

from envdoctor.engine.comparisons import find_mistake_in_test
from envdoctor.engine.conditions import CONNECTIVES, names_in
from envdoctor.engine.declarations import ALL_DECLARATIONS
from envdoctor.engine.rule import (
    FALSE_WORDS,
    LOG_PREFIXES,
    RANK_TIERS,
    RULE_SCHEMA,
    SYMPTOM_KEYS,
    TRUE_WORDS,
)
from envdoctor.engine.rule_tests import EXPECTATIONS, parse_facts
from envdoctor.engine.templates import find_placeholders, has_stray_brace, substitute
from envdoctor.model.errors import suggestion
from envdoctor.model.facts import COMMON_FIELDS, Kind
from envdoctor.model.report import SEVERITIES
from envdoctor.probes.registry import declared_facts, find_fact
from envdoctor.remedies.actions import ACTIONS
from envdoctor.system.yaml_files import KeyPath

REQUIRED = ("schema", "id", "title", "severity", "message")
PROSE = ("title", "confirm", "seen", "explanation", "ignore")
CHOICES = {
    "severity": SEVERITIES,
    "basis": ("reproduced", "reported"),
    "predict": TRUE_WORDS + FALSE_WORDS,
    "conclusive": TRUE_WORDS + FALSE_WORDS,
    "verdict": ("code",),
    "rank": (*RANK_TIERS, *map(str, range(-9, 10))),
}
LISTS = ("aliases", "supersedes", "packages", "references", "symptoms", "remedies", "tests")
MAPPINGS = ("when", "wording", "evidence", "fatal")
KEYS = frozenset((*REQUIRED, *PROSE, *CHOICES, *LISTS, *MAPPINGS, "cause"))
REMEDY_KEYS = frozenset((*ACTIONS, "text", "note", "steps", "when", "unless"))
STEP_KEYS = frozenset((*ACTIONS, "when", "unless"))
TEST_KEYS = ("expect", "facts", "log", "says", "severity")
_ID = re.compile(r"[A-Za-z0-9][\w.-]*", re.ASCII)


class Validation:
    """Validates a rule when it is created. `mistakes` and `facts` hold the result."""

    def __init__(self, data: Any, *, compile_patterns: bool = True) -> None:
        """Compiling every pattern is slow, so for shipped rules only the test suite does it."""
        self._compile_patterns = compile_patterns
        self.mistakes: list[tuple[KeyPath, str]] = []
        self.facts: set[str] = set()  # every name that the rule reads
        self._each: str | None = None
        self._groups: set[str] = set()
        if not isinstance(data, dict):
            self._add_mistake((), "a rule is a mapping that starts with `schema: 1`")
        elif data.get("schema", RULE_SCHEMA) != RULE_SCHEMA:
            known = (
                f"this envdoctor reads schema {RULE_SCHEMA}; a later one needs a newer envdoctor"
            )
            self._add_mistake(("schema",), f"the schema is `{data['schema']}`, and {known}")
        else:
            self._check_header(data)
            self._check_verdict(data)
            self._check_ids_and_references(data)
            self._check_body(data)

    def _check_header(self, rule: dict[str, Any]) -> None:
        self._check_mapping(rule, (), KEYS)
        for key in REQUIRED:
            if not rule.get(key):
                self._add_mistake((key,), f"`{key}` is missing")
        if "when" not in rule and not rule.get("symptoms"):
            self._add_mistake((), "a rule needs `when`, `symptoms` or both")
        for key in rule.keys() & {"id", "cause", *PROSE}:
            self._check_text(rule[key], (key,))
        for key in rule.keys() & CHOICES.keys():
            self._check_choice(rule[key], (key,), CHOICES[key])

    def _check_verdict(self, rule: dict[str, Any]) -> None:
        if rule.get("verdict") != "code":
            return
        if rule.get("severity") != "note":
            self._add_mistake(("verdict",), "`verdict: code` needs `severity: note`")
        if not rule.get("symptoms"):
            self._add_mistake(("verdict",), "`verdict: code` needs `symptoms`")
        if str(rule.get("predict")).lower() in TRUE_WORDS:
            self._add_mistake(("predict",), "a rule with `verdict: code` cannot predict")

    def _check_ids_and_references(self, rule: dict[str, Any]) -> None:
        for key in ("id", "aliases", "supersedes"):
            for place, name in self._check_texts(rule.get(key), (key,)):
                if not _ID.fullmatch(name):
                    self._add_mistake(place, f"`{name}` is no id: use letters, digits and hyphens")
        for place, address in self._check_texts(rule.get("references"), ("references",)):
            if not address.startswith(("https://", "http://")):
                self._add_mistake(place, "a reference is an http or https address")

    def _check_body(self, rule: dict[str, Any]) -> None:
        for place, symptom in _list_entries(rule.get("symptoms"), ("symptoms",)):
            self._check_symptom(symptom, place)
        if "when" in rule:
            self._check_when(rule["when"])
        if "wording" in rule and not self.mistakes:
            self._check_wording(rule["wording"], rule.get("when", {}))
        fatal = self._check_mapping(rule.get("fatal", {}), ("fatal",), ("importing", "when"))
        self._check_templates(fatal.get("importing"), ("fatal", "importing"))
        if "when" in fatal:
            self._check_condition(fatal["when"], ("fatal", "when"))
        for key in ("message", "packages", "cause"):
            self._check_templates(rule.get(key), (key,))
        for label, wordings in self._check_mapping(rule.get("evidence", {}), ("evidence",)).items():
            self._check_templates(wordings, ("evidence", label))
        for place, remedy in _list_entries(rule.get("remedies"), ("remedies",)):
            self._check_remedy(remedy, place, REMEDY_KEYS)
        for place, test in _list_entries(rule.get("tests"), ("tests",)):
            self._check_test(test, place)

    def _check_symptom(self, symptom: Any, place: KeyPath) -> None:
        if not isinstance(symptom, dict):
            self._check_pattern(symptom, place)
            return
        if "pattern" in symptom:
            self._check_pattern(symptom["pattern"], (*place, "pattern"))
        for key in sorted(symptom.keys() & {"removed_name", "stdlib_name"}):
            groups = self._check_texts(symptom[key], (*place, key))
            self._groups.update(group for _, group in groups)
            if "pattern" in symptom or not groups:
                self._add_mistake(place, f"`{key}` names a group, and replaces `pattern`")
        tests = {key: symptom[key] for key in symptom if key not in SYMPTOM_KEYS}
        if tests or not symptom:
            self._check_condition(tests, place)

    def _check_pattern(self, pattern: Any, place: KeyPath) -> None:
        try:
            if self._check_text(pattern, place):
                self._groups.update(re.findall(r"\(\?P<(\w+)>", pattern))
                if self._compile_patterns:
                    re.compile(pattern)
        except (re.error, RecursionError, OverflowError) as error:
            self._add_mistake(place, f"not a valid pattern: {error}")

    def _check_when(self, when: Any) -> None:
        if isinstance(when, dict) and "each" in when:
            name = str(when["each"])
            lists = [fact.name for fact in declared_facts().values() if fact.kind is Kind.ITEMS]
            listed = find_fact(name)
            if listed and listed.kind is Kind.ITEMS:
                self._each = name
                self.facts.add(name)
            else:
                self._add_mistake(
                    ("when", "each"), f"`{name}` is no list of items.{suggestion(name, lists)}"
                )
            when = {key: when[key] for key in when if key != "each"}
            if not when:
                return
        self._check_condition(when, ("when",))

    def _check_wording(self, wording: Any, when: dict[str, Any]) -> None:
        tested = [when[name] if name == "each" else name for name in names_in(when)]
        for name, statement in self._check_mapping(wording, ("wording",)).items():
            self._check_text(statement, ("wording", name))
            if tested.count(name) != 1:
                hint = "" if name in tested else suggestion(name, set(tested))
                problem = f"`wording` is for a name that `when` tests once, unlike `{name}`.{hint}"
                self._add_mistake(("wording", name), problem)

    def _check_condition(self, condition: Any, place: KeyPath) -> None:
        if condition in ({}, []):
            self._add_mistake(place, "this condition is empty")
        for key, test in self._check_mapping(condition, place).items():
            here = (*place, key)
            if key in CONNECTIVES:
                for inner, part in _list_entries(test or {}, here):
                    self._check_condition(part, inner)
            elif kind := self._check_name(key, here):
                for inner, choice in _list_entries(test, here):
                    self._check_comparison(choice, kind, inner)

    def _check_comparison(self, test: Any, kind: Kind, place: KeyPath) -> None:
        if isinstance(test, dict):
            self._check_mapping(test, place, ("matches",))
            self._check_pattern(test.get("matches"), place)
        elif self._check_text(test, place):
            self._check_templates(test, place)
            if mistake := find_mistake_in_test(substitute(test, lambda _: "1") or test, kind):
                self._add_mistake(place, mistake)

    def _check_name(self, name: str, place: KeyPath) -> Kind | None:
        head, _, rest = name.partition(".")
        is_unknown_group = head == "log" and rest not in self._groups
        kind = None if is_unknown_group else ALL_DECLARATIONS.kind_of(name, self._each)
        if kind is not None:
            self.facts.add(name)
        elif head == "log":
            self._add_mistake(place, f"no symptom has a group (?P<{rest}>...) for `{name}`")
        elif head == "item" and self._each is None:
            self._add_mistake(place, f"`{name}` needs an `each` in `when`")
        else:
            listed = find_fact(self._each or "")
            fields = (
                [f"item.{field}" for field in (*listed.fields, *COMMON_FIELDS)] if listed else []
            )
            known = [*fields, *(fact.replace("*", rest) for fact in declared_facts())]
            self._add_mistake(place, f"there is no fact `{name}`.{suggestion(name, known)}")
        return kind

    def _check_templates(self, templates: Any, place: KeyPath, *, allow_log: bool = True) -> None:
        for inner, template in self._check_texts(templates, place):
            if has_stray_brace(template):
                self._add_mistake(
                    inner, "a placeholder is `{name}`; write `{{` or `}}` for a brace"
                )
            for name in find_placeholders(template):
                self._check_name(name, inner)
                if not allow_log and name.startswith(LOG_PREFIXES):
                    self._add_mistake(
                        inner, f"a command cannot take `{name}`, which comes from a log"
                    )

    def _check_remedy(self, remedy: Any, place: KeyPath, keys: Collection[str]) -> None:
        entries = self._check_mapping(remedy, place, keys)
        actions = entries.keys() & {*ACTIONS, "steps"}
        if len(actions) > 1:
            self._add_mistake(place, "a remedy has one action; list several under `steps`")
        if entries and not actions and "text" not in entries:
            self._add_mistake(place, "a remedy needs an action or `text`")
        for key, body in entries.items():
            here = (*place, key)
            if key in ("when", "unless"):
                self._check_condition(body, here)
            elif key in ("text", "note"):
                self._check_templates(body, here)
            elif key == "steps":
                self._check_steps(body, here)
            elif key in ACTIONS:
                self._check_action(key, body, here)

    def _check_steps(self, steps: Any, place: KeyPath) -> None:
        if not isinstance(steps, list):
            self._add_mistake(place, "`steps` is a list of actions")
        for inner, step in _list_entries(steps, place):
            self._check_remedy(step, inner, STEP_KEYS)

    def _check_action(self, name: str, body: Any, place: KeyPath) -> None:
        action = ACTIONS[name]
        if not body:
            self._add_mistake(place, f"`{name}` is empty")
        if not action.takes_mapping:
            self._check_templates(body, place, allow_log=action.may_take_log_text)
            return
        for key, value in self._check_mapping(body, place, action.alternative_keys).items():
            if self._check_text(value, (*place, key)):
                self._check_templates(
                    [key, value], (*place, key), allow_log=action.may_take_log_text
                )

    def _check_test(self, test: Any, place: KeyPath) -> None:
        entries = self._check_mapping(test, place, TEST_KEYS)
        self._check_choice(entries.get("expect", ""), (*place, "expect"), EXPECTATIONS)
        self._check_choice(entries.get("severity", "error"), (*place, "severity"), SEVERITIES)
        self._check_text(entries.get("log", ""), (*place, "log"))
        self._check_texts(entries.get("says"), (*place, "says"))
        for name, value in self._check_mapping(entries.get("facts", {}), (*place, "facts")).items():
            try:
                parse_facts({name: value})
            except ValueError as error:
                self._add_mistake((*place, "facts", name), str(error))

    def _check_mapping(
        self, value: Any, place: KeyPath, keys: Collection[str] | None = None
    ) -> dict[str, Any]:
        if not isinstance(value, dict):
            self._add_mistake(place, "expected a mapping of `key: value` entries")
            return {}
        for key in value:
            if keys is not None and key not in keys:
                self._add_mistake((*place, key), f"unknown key `{key}`.{suggestion(key, keys)}")
        return value

    def _check_texts(self, values: Any, place: KeyPath) -> list[tuple[KeyPath, str]]:
        return [
            (inner, text)
            for inner, text in _list_entries(values, place)
            if self._check_text(text, inner)
        ]

    def _check_text(self, value: Any, place: KeyPath) -> bool:
        if not isinstance(value, str):
            hint = "; text that starts with a brace needs quotes" if isinstance(value, dict) else ""
            self._add_mistake(place, f"expected text{hint}")
        return isinstance(value, str)

    def _check_choice(self, value: Any, place: KeyPath, choices: Collection[str]) -> None:
        flag = isinstance(value, str) and "true" in choices
        if (value.lower() if flag else value) not in tuple(choices):
            self._add_mistake(place, f"`{place[-1]}` is one of {', '.join(choices)}, not `{value}`")

    def _add_mistake(self, place: KeyPath, message: str) -> None:
        self.mistakes.append((place, message))


def _list_entries(value: Any, place: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    if isinstance(value, list):
        yield from (((*place, index), entry) for index, entry in enumerate(value))
    elif value is not None:
        yield place, value
