"""Reads the tables of the modules, attributes and methods that Python and packages have removed.

They are in `rules/data/removed/`, and `modules.yaml` there explains the fields of an entry.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from envdoctor.imports.finder import Finder
from envdoctor.model.versions import compare
from envdoctor.system.rule_data import table


class Removal(NamedTuple):
    """One entry of the tables."""

    remover: str
    since: str | None
    until: str | None
    backport: str | None
    successor: str | None
    hook: str | None
    errors: Collection[str]
    log_needs: Collection[str]


@functools.cache
def predictable_removals() -> Mapping[str, Removal]:
    """The entries that `check` looks for in the source of packages, by dotted name."""
    return _read_table("removed")


@functools.cache
def all_removals() -> Mapping[str, Removal]:
    """Also the entries that only an error in a log can show."""
    return {**predictable_removals(), **_read_table("removed/log-only")}


def removals_in_effect(versions: Mapping[str, str], finder: Finder) -> dict[str, Removal]:
    """The predictable entries that an environment is without. `versions` includes `python`."""
    entries = predictable_removals().items()
    return {name: entry for name, entry in entries if _is_removed(name, entry, versions, finder)}


def _is_removed(name: str, removal: Removal, versions: Mapping[str, str], finder: Finder) -> bool:
    installed = versions.get(removal.remover, "")
    against_removal = compare(installed, removal.since or "")
    if "." in name:
        return against_removal in (0, 1) and compare(installed, removal.until or "9999") == -1
    is_too_early = removal.remover == "python" and against_removal == -1
    return not (is_too_early or removal.hook in versions or finder.find(name))


def names_in_tables(logged: str) -> list[str]:
    """The names that the tables may have for a module or class, given its name in an error."""
    spellings = table("removed/spellings").items()
    return [logged, *(name for name, pattern in spellings if re.fullmatch(pattern, logged))]


def _read_table(topic: str) -> dict[str, Removal]:
    return {name: _read_entry(name, entry) for name, entry in table(topic).items()}


def _read_entry(name: str, entry: Mapping[str, Any]) -> Removal:
    return Removal(
        remover=entry.get("from", "python"),
        since=entry.get("since"),
        until=entry.get("until"),
        backport=entry.get("backport"),
        successor=entry.get("successor"),
        hook=entry.get("hook"),
        errors=entry.get("errors", ["attribute", "import"] if "." in name else ["module"]),
        log_needs=entry.get("log_needs", ()),
    )
