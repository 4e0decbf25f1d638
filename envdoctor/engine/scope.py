"""Looks up the names that a rule reads: facts, `item.FIELD` and `log.GROUP`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from envdoctor.engine.declarations import ALL_DECLARATIONS, Declarations
from envdoctor.model.facts import AnyItem, Kind, Unknown, Value
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.words import join_words, size_in_words


class Scope(NamedTuple):
    snapshot: Snapshot
    declarations: Declarations = ALL_DECLARATIONS
    each: str | None = None  # the name of the list that `item` is from
    item: AnyItem | None = None
    groups: Mapping[str, str] = {}  # the named groups of the symptom that matched

    def get(self, name: str) -> Value:
        head, _, field = name.partition(".")
        if head == "log":
            return self.groups.get(field)
        if head == "item":
            return (
                Unknown(self.snapshot.unknown_reason) if self.item is None else self.item.get(field)
            )
        return self.snapshot.get(name)

    def kind_of(self, name: str) -> Kind | None:
        return self.declarations.kind_of(name, self.each)

    def format(self, name: str) -> str | None:
        """The value as a message prints it, or None if it is absent or unknown."""
        value = self.get(name)
        kind = self.kind_of(name)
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
