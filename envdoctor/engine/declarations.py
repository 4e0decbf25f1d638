"""Tells the engine each fact's kind and label, without importing the probes where it can.

Facts are declared in the probe modules, and importing all of those would be a large part of a warm
`check`. So the declarations that the rules read are cached together with the rules.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from envdoctor.model.facts import COMMON_FIELDS, Fact, Field, Kind
from envdoctor.probes import registry


class Declarations(NamedTuple):
    find_fact: Callable[[str], Fact | None]

    def kind_of(self, name: str, each: str | None = None) -> Kind | None:
        """The kind of a fact, of a log's group, or of a field of the list `each`.

        Returns None if there is no such name.
        """
        head, _, field = name.partition(".")
        if head == "log":
            return Kind.TEXT
        if head == "item":
            listed = self.find_fact(each) if each else None
            declared = (listed.fields.get(field) or COMMON_FIELDS.get(field)) if listed else None
            return declared.kind if declared else None
        fact = self.find_fact(name)
        return fact.kind if fact else None

    def label_of(self, name: str) -> str:
        """What a report calls a fact, such as `glibc` for `glibc.version`."""
        fact = self.find_fact(name)
        return fact.label.format(name.partition(".")[2]) if fact and fact.label else name


# Knows every fact. Its first look-up imports all probes.
ALL_DECLARATIONS = Declarations(registry.find_fact)


def declarations_to_json(names: Iterable[str]) -> dict[str, Any]:
    """The declarations of these facts, under the names as the rules spell them."""
    stored = {}
    for name in names:
        if fact := registry.find_fact(name):
            fields = {key: [field.kind.value, field.doc] for key, field in fact.fields.items()}
            stored[name] = [fact.name, fact.kind.value, fact.doc, fact.label, fields]
    return stored


def declarations_from_json(stored: Mapping[str, Any]) -> Declarations:
    facts = {name: _fact_from_json(*parts) for name, parts in stored.items()}
    return Declarations(facts.get)


def _fact_from_json(
    name: str, kind: str, doc: str, label: str, fields: Mapping[str, list[str]]
) -> Fact:
    parsed = {key: Field(Kind(field[0]), field[1]) for key, field in fields.items()}
    return Fact(name, Kind(kind), doc, label, parsed)
