"""The names that a rule can read: facts, the fields of `item`, and the groups of `log`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from envdoctor.model.facts import COMMON_FIELDS, AnyItem, Kind, Unknown, Value
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.words import join_words, size_in_words
from envdoctor.probes.registry import find_fact


def kind_of(name: str, each: str | None) -> Kind | None:
    """None if there is no such name in a rule that goes through the list `each`."""
    head, _, field = name.partition(".")
    if head == "log":
        return Kind.TEXT
    if head == "item":
        listed = find_fact(each) if each else None
        declared = (listed.fields.get(field) or COMMON_FIELDS.get(field)) if listed else None
        return declared.kind if declared else None
    fact = find_fact(name)
    return fact.kind if fact else None


class Scope(NamedTuple):
    snapshot: Snapshot
    each: str | None = None
    item: AnyItem | None = None
    groups: Mapping[str, str] = {}

    def get(self, name: str) -> Value:
        head, _, field = name.partition(".")
        if head == "log":
            return self.groups.get(field)
        if head == "item":
            return (
                Unknown(self.snapshot.unknown_reason) if self.item is None else self.item.get(field)
            )
        return self.snapshot.get(name)

    def show(self, name: str) -> str | None:
        """The value as a message prints it, or None if there is none."""
        value = self.get(name)
        kind = kind_of(name, self.each)
        if value is None or isinstance(value, Unknown):
            return None
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, int):
            return size_in_words(value) if kind is Kind.SIZE else f"{value:,}"
        if kind is Kind.ITEMS:
            return str(len(value))
        words = [value] if isinstance(value, str) else [str(word) for word in value]
        if kind in (Kind.PACKAGE, Kind.PACKAGES):
            words = [self.with_version(word) for word in words]
        return join_words(words) or None

    def with_version(self, package: str) -> str:
        version = self.snapshot.text(f"package.{package}")
        return f"{package} {version}" if version else package
