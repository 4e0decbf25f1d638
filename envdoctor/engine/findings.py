"""Puts a match into words: its message, its evidence and its remedies."""

from __future__ import annotations

from collections.abc import Iterator

from packaging.utils import canonicalize_name

from envdoctor.engine.conditions import Reading, evaluate_condition
from envdoctor.engine.declarations import ALL_DECLARATIONS
from envdoctor.engine.matching import Match, SymptomMatch
from envdoctor.engine.remedies import remedies_for
from envdoctor.engine.rule import as_list
from envdoctor.engine.scope import Scope
from envdoctor.engine.templates import fill_exactly, first_filled
from envdoctor.model.facts import Kind
from envdoctor.model.report import Finding
from envdoctor.model.words import join_words

QUOTE_LIMIT = 300


def to_finding(match: Match) -> Finding:
    rule = match.rule
    return Finding(
        id=rule.id,
        severity=match.severity,
        confidence=match.confidence,
        packages=match.packages,
        title=rule.title,
        message=first_filled(rule.messages, match.scope) or f"{rule.title}.",
        evidence=tuple(f"{label}: {text}" for label, text in _evidence(match) if text),
        remedies=remedies_for(rule, match.scope),
        references=rule.references,
        fatal_imports=fatal_imports(match),
    )


def _evidence(match: Match) -> Iterator[tuple[str, str | None]]:
    rule, scope = match.rule, match.scope
    if match.symptom_match:
        yield "log", _quoted(match.symptom_match)
    installed = [name for name in match.packages if scope.snapshot.text(f"package.{name}")]
    yield "affects", join_words([scope.with_version(name) for name in installed], most=6)
    for label, wordings in rule.evidence.items():
        yield label, first_filled(as_list(wordings), scope)
    if not rule.evidence:
        telling = (reading for reading in match.readings if _is_news(reading, match))
        yield "found", "; ".join(dict.fromkeys(_state(reading, scope) for reading in telling))
    yield "kernel", _in_session(match)
    if match.confidence == "possible":
        yield "confirm", rule.confirm


def _quoted(symptom_match: SymptomMatch) -> str:
    """Of a long line, the part that shows the symptom."""
    line = symptom_match.line
    if len(line) > QUOTE_LIMIT and symptom_match.column > QUOTE_LIMIT // 2:
        line = "..." + line[symptom_match.column - QUOTE_LIMIT // 10 :]
    return line if len(line) <= QUOTE_LIMIT else line[:QUOTE_LIMIT] + "..."


def _in_session(match: Match) -> str | None:
    imported = match.scope.get("session.imported")
    if not match.rule.fatal or not isinstance(imported, (list, tuple)):
        return None
    order = ", then ".join(str(name) for name in imported if name in match.packages)
    state = f"has imported {order}" if order else "has imported none of them yet"
    fatal = fatal_imports(match)
    return f"{state}; importing {join_words(fatal, 'or')} now would kill it" if fatal else state


def _is_news(reading: Reading, match: Match) -> bool:
    """Whether a fact that was read says something that the other rows do not."""
    family, _, key = reading.name.partition(".")
    if not reading.holds or reading.name == match.rule.each or family in ("item", "log", "failure"):
        return False
    if reading.name == "host.os":  # the reader knows
        return False
    return not (family == "package" and key in match.packages)


def _state(reading: Reading, scope: Scope) -> str:
    label = scope.declarations.label_of(reading.name)
    kind = scope.kind_of(reading.name)
    if reading.value is not None and kind is Kind.LIST and not isinstance(reading.test, dict):
        tested = join_words([str(choice) for choice in as_list(reading.test)], "or")
        if tested != "present":
            return f"{label} {'lack' if reading.negated else 'include'} {tested}"
    return f"{label} is {shown(reading.name, scope)}"


def shown(name: str, scope: Scope) -> str:
    absence = {"package": "not installed", "conda": "not installed", "env": "not set"}
    return scope.show(name) or absence.get(name.partition(".")[0], "absent")


def label_of(name: str) -> str:
    return ALL_DECLARATIONS.label_of(name)


def fatal_imports(match: Match) -> tuple[str, ...]:
    """Packages that are not yet imported. Outside a notebook, there are none."""
    fatal, scope = match.rule.fatal, match.scope
    imported = scope.get("session.imported")
    if (
        not isinstance(imported, (list, tuple))
        or not evaluate_condition(fatal.get("when", {}), scope).holds
    ):
        return ()
    filled = (fill_exactly(template, scope) or () for template in as_list(fatal.get("importing")))
    packages = (canonicalize_name(package) for words in filled for package in words)
    return tuple(package for package in packages if package not in imported)
