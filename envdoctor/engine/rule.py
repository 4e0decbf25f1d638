"""The record for one rule, built from a valid rule file. `docs/writing-rules.md` has the keys."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from envdoctor.engine.declarations import Declarations

RULE_SCHEMA = "1"
TRUE_WORDS = ("true", "yes")
FALSE_WORDS = ("false", "no")
SYMPTOM_KEYS = ("pattern", "removed_name", "stdlib_name")  # any other key of a symptom is a test
# The prefixes of the names that describe a failure, and not the environment.
LOG_PREFIXES = ("log.", "failure.")  # their values are copied from a log
FAILURE_PREFIXES = (*LOG_PREFIXES, "removed.", "code.", "stdlib.")
# The names that `rank` may have. A higher rank comes first. A rule may also give the number.
RANK_TIERS = {"root-cause": 4, "specific": 0, "general": -2, "catch-all": -4, "last-resort": -9}

When = Mapping[str, Any]


def as_list(value: Any) -> list[Any]:
    """A rule file may give a single value wherever a list is expected."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def is_true(word: str) -> bool:
    return word.lower() in TRUE_WORDS


class Symptom(NamedTuple):
    pattern: str | None
    when: When
    # The `log.*` groups that receive a removed name. If set, the tables replace `pattern`.
    removed_name: tuple[str, ...] = ()
    stdlib_name: tuple[str, ...] = ()  # the same, for the standard library's history


class Rule(NamedTuple):
    id: str
    aliases: tuple[str, ...]
    title: str
    severity: str
    each: str | None
    when: When
    wording: Mapping[str, str]  # how `explain` states the test of a name in `when`
    symptoms: tuple[Symptom, ...]
    predict: bool  # whether `when` makes a finding without a symptom
    conclusive: bool  # whether a symptom makes a finding even if `when` is false
    blames_code: bool  # `verdict: code`: a match shows a mistake in the user's code or data
    rank: int
    fatal: Mapping[str, Any]  # which import kills the process, and when
    supersedes: tuple[str, ...]
    cause: str | None  # items for which this template has the same value share one finding
    packages: tuple[str, ...]
    messages: tuple[str, ...]
    evidence: Mapping[str, Any]
    confirm: str
    seen: str
    explanation: str
    ignore: str
    remedies: tuple[Mapping[str, Any], ...]
    references: tuple[str, ...]
    basis: str
    tests: tuple[Mapping[str, Any], ...]
    path: str
    declarations: Declarations  # of the facts that the rule reads

    @property
    def whole_condition(self) -> When:
        """`when`, and that the list of `each` has an item."""
        return {self.each: "present", **self.when} if self.each else self.when


def build_rule(data: Mapping[str, Any], path: str, declarations: Declarations) -> Rule:
    when = dict(data.get("when", {}))
    rank = data.get("rank", "specific")
    blames_code = data.get("verdict") == "code"
    return Rule(
        id=data["id"],
        aliases=tuple(as_list(data.get("aliases"))),
        title=data["title"],
        severity=data["severity"],
        each=when.pop("each", None),
        when=when,
        wording=data.get("wording", {}),
        symptoms=tuple(_build_symptom(symptom) for symptom in as_list(data.get("symptoms"))),
        predict="when" in data and not blames_code and is_true(data.get("predict", "true")),
        conclusive=is_true(data.get("conclusive", "false")),
        blames_code=blames_code,
        rank=RANK_TIERS[rank] if rank in RANK_TIERS else int(rank),
        fatal=data.get("fatal", {}),
        supersedes=tuple(as_list(data.get("supersedes"))),
        cause=data.get("cause"),
        packages=tuple(as_list(data.get("packages"))),
        messages=tuple(as_list(data["message"])),
        evidence=data.get("evidence", {}),
        confirm=data.get("confirm", "").strip(),
        seen=data.get("seen", "").strip(),
        explanation=data.get("explanation", "").strip(),
        ignore=data.get("ignore", "").strip(),
        remedies=tuple(as_list(data.get("remedies"))),
        references=tuple(as_list(data.get("references"))),
        basis=data.get("basis", "reported"),
        tests=tuple(as_list(data.get("tests"))),
        path=path,
        declarations=declarations,
    )


def _build_symptom(data: str | Mapping[str, Any]) -> Symptom:
    if isinstance(data, str):
        return Symptom(data, {})
    when = {key: data[key] for key in data if key not in SYMPTOM_KEYS}
    removed, stdlib = (tuple(as_list(data.get(key))) for key in ("removed_name", "stdlib_name"))
    return Symptom(data.get("pattern"), when, removed, stdlib)
