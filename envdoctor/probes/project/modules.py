"""Relates a requirement that is not installed to modules: those imported, and those installed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from packaging.utils import canonicalize_name

from envdoctor.logs.providers import likely_modules, listed_owner
from envdoctor.model.snapshot import Snapshot

if TYPE_CHECKING:
    from envdoctor.probes.project.pins import Unmet


def with_modules(item: Unmet, facts: Snapshot) -> Unmet:
    """Grades a missing package by its modules, and lists those that the program imports."""
    name = item["package"]
    modules: set[str] = set(map(canonicalize_name, likely_modules(name)))
    if _has_variant(name, modules, facts):
        return {**item, "severity": "note"}
    imports = [
        one
        for one in facts.items("usage.not_installed")
        if canonicalize_name(one["module"]) in modules or listed_owner(one["module"]) == name
    ]
    if not imports:
        return item
    certain = [one for one in imports if one["severity"] != "note"]
    if not certain and item["severity"] == "note":
        return item
    return {
        **item,
        "imported": list(dict.fromkeys(one["module"] for one in imports)),
        "place": (certain or imports)[0]["place"],
        "severity": "error",
    }


def _has_variant(name: str, modules: set[str], facts: Snapshot) -> bool:
    """Whether another build of the package has its module, as psycopg2-binary has psycopg2's."""
    return any(
        other["package"].partition("-")[0] == name.partition("-")[0]
        and not modules.isdisjoint(map(canonicalize_name, other["modules"]))
        for other in facts.items("packages.all")
    )
