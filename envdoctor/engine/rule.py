"""A rule, as read from a file that has passed validation. `docs/writing-rules.md` is the guide."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from envdoctor.engine.declarations import Declarations

RULE_SCHEMA = "1"
TRUE_WORDS = ("true", "yes")
FALSE_WORDS = ("false", "no")

When = Mapping[str, Any]


def as_list(value: Any) -> list[Any]:
    """Wherever a rule may give a list, one value alone stands for a list of one."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def is_true(word: str) -> bool:
    return word.lower() in TRUE_WORDS


class Symptom(NamedTuple):
    pattern: str | None
    when: When


class Rule(NamedTuple):
    id: str
    aliases: tuple[str, ...]
    title: str
    severity: str
    each: str | None
    when: When
    symptoms: tuple[Symptom, ...]
    predict: bool  # whether `when` alone makes a finding
    conclusive: bool  # whether a symptom stands even against the facts
    rank: int
    fatal: Mapping[str, Any]  # which import kills the process, and when
    supersedes: tuple[str, ...]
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
    declarations: Declarations  # of the facts that it reads


def build_rule(data: Mapping[str, Any], path: str, declarations: Declarations) -> Rule:
    when = dict(data.get("when", {}))
    return Rule(
        id=data["id"],
        aliases=tuple(as_list(data.get("aliases"))),
        title=data["title"],
        severity=data["severity"],
        each=when.pop("each", None),
        when=when,
        symptoms=tuple(build_symptom(symptom) for symptom in as_list(data.get("symptoms"))),
        predict="when" in data and is_true(data.get("predict", "true")),
        conclusive=is_true(data.get("conclusive", "false")),
        rank=int(data.get("rank", 0)),
        fatal=data.get("fatal", {}),
        supersedes=tuple(as_list(data.get("supersedes"))),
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


def build_symptom(data: str | Mapping[str, Any]) -> Symptom:
    if isinstance(data, str):
        return Symptom(data, {})
    return Symptom(data.get("pattern"), {key: data[key] for key in data if key != "pattern"})
