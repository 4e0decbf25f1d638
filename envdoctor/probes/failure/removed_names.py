"""Finds the errors in a log that name a module, attribute or method in `rules/data/removed/`.

A symptom with the key `removed_name` matches such an error, and its rule can then read the table's
entry as the `removed.*` facts. Their values come from the table and never from the log, so a remedy
may install them.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Mapping
from typing import Any

from envdoctor.model import versions
from envdoctor.model.facts import Fact, Facts, Kind
from envdoctor.model.snapshot import Snapshot
from envdoctor.probes.probe import FailureProbe
from envdoctor.system.rule_data import table

FACTS = (
    Fact(
        "removed.module",
        Kind.TEXT,
        "The removed module, or the module or class that had `removed.name`. These facts have "
        "values only in a rule whose `removed_name` symptom matched.",
    ),
    Fact("removed.name", Kind.TEXT, "The removed name. Absent if a whole module was removed."),
    Fact("removed.remover", Kind.TEXT, "`python`, or the distribution that removed it."),
    Fact("removed.since", Kind.VERSION, "The first version without it, if the table gives one."),
    Fact("removed.backport", Kind.TEXT, "A requirement that provides the module again."),
)
PROBE = FailureProbe("A removed name in a log", FACTS)

_ERRORS = (
    r"No module named (?P<quote>'?)(?P<module>[\w.]*\w)(?P=quote)",
    r"module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'",
    r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'",
    r"'(?P<module>[\w.]+)' object has no attribute '(?P<name>\w+)'",
)


def find_removed_names(text: str, known: Snapshot) -> Iterator[tuple[re.Match[str], Facts]]:
    """Each error in the text that names an entry of the tables, with that entry as facts."""
    for error in (found for pattern in _ERRORS for found in re.finditer(pattern, text)):
        name = error.groupdict().get("name")
        for module in _list_table_names(error["module"]):
            key = f"{module}.{name}" if name else module
            entry = _read_entries().get(key)
            if entry and _is_explained_by(error, key, entry) and _has_evidence(entry, known):
                yield error, _to_facts(module, name, entry)
                break


@functools.cache
def _read_entries() -> Mapping[str, Mapping[str, Any]]:
    return {**table("removed"), **table("removed/log-only")}


def _list_table_names(logged: str) -> list[str]:
    """The names that the tables may have for a module or class, given its name in an error."""
    spellings = table("removed/spellings").items()
    return [logged, *(name for name, pattern in spellings if re.fullmatch(pattern, logged))]


def _is_explained_by(error: re.Match[str], key: str, entry: Mapping[str, Any]) -> bool:
    """Whether the error is of the kind that this entry's removal causes."""
    groups = error.groupdict()
    if groups.get("quote") == "" and "from" not in entry:
        return False  # Python 2 omits the quotes, and it still has these modules
    kinds = entry.get("kind", ["name" if "." in key else "module"])
    return ("name" if "name" in groups else "module") in kinds


def _has_evidence(entry: Mapping[str, Any], known: Snapshot) -> bool:
    """Some names are also missing for other reasons, so their entries ask for more evidence."""
    needs = entry.get("log_needs", ())
    if "package" in needs and known.text("failure.origin") != "package":
        return False
    series = known.text("python.series") or ""
    return "version" not in needs or versions.compare(series, entry["since"]) in (0, 1)


def _to_facts(module: str, name: str | None, entry: Mapping[str, Any]) -> Facts:
    return {
        "removed.module": module,
        "removed.name": name,
        "removed.remover": entry.get("from", "python"),
        "removed.since": entry.get("since"),
        "removed.backport": entry.get("backport"),
    }
