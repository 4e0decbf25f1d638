"""A snapshot: all the facts that are known about one environment, by name."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from envdoctor.model.facts import Unknown, Value, family_of, normal_name


@dataclass(frozen=True)
class Snapshot:
    """An entry such as `package.*` gives the value for each member that has no entry of its own."""

    facts: Mapping[str, Value]
    # The reason to give for a fact that has no entry.
    unknown_reason: str = "it was not recorded"

    def get(self, name: str) -> Value:
        for key in (normal_name(name), family_of(name)):
            if key in self.facts:
                return self.facts[key]
        return Unknown(self.unknown_reason)

    def text(self, name: str) -> str | None:
        """The fact's text, or None if it is absent or unknown."""
        value = self.get(name)
        return value if isinstance(value, str) else None

    def items(self, name: str) -> Sequence[Any]:
        """The items of a list fact; empty if it is absent or unknown. Callers annotate the type."""
        value = self.get(name)
        return value if isinstance(value, (list, tuple)) else ()

    def family(self, prefix: str) -> dict[str, Value]:
        """The listed members of a family such as `package`, by key."""
        members = ((name.partition("."), value) for name, value in self.facts.items())
        return {key: value for (head, _, key), value in members if head == prefix and key != "*"}

    def updated(self, facts: Mapping[str, Value]) -> Snapshot:
        return Snapshot({**self.facts, **facts}, self.unknown_reason)
