"""Finds compiled modules of the standard library, such as `_sqlite3`, that were not built."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

from envdoctor.environment.distribution import Distribution
from envdoctor.imports.entry_modules import entry_modules
from envdoctor.model.facts import Facts, Packages, Severity, items_fact
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.rule_data import table


class MissingExtension(TypedDict):
    packages: Packages
    severity: Severity
    extension: Annotated[str, "The compiled module, such as `_sqlite3`."]
    module: Annotated[str, "The module that people import, such as `sqlite3`."]
    apt: Annotated[str, "The Debian package with the headers to build it."]
    dnf: Annotated[str, "That package on Fedora."]
    apk: Annotated[str, "That package on Alpine."]


FACTS = (
    items_fact(
        "python.unbuilt",
        MissingExtension,
        "Compiled modules of the standard library that this Python was built without.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    known = table("stdlib-extensions") if env.interpreter.implementation == "cpython" else {}
    unbuilt = [name for name, entry in known.items() if _is_unbuilt(name, entry["module"], env)]
    return {"python.unbuilt": [_item(name, known[name], env) for name in unbuilt]}


PROBE = CachedProbe("Gaps in the standard library", FACTS, probe)


def _is_unbuilt(extension: str, module: str, env: StaticEnvironment) -> bool:
    """This needs a source wrapper to exist: Python 2 has no lzma, and its bz2 is compiled."""
    wrapper = env.finder.find(module)
    return bool(wrapper and wrapper.kind == "source" and not env.finder.find(extension))


def _item(extension: str, entry: Mapping[str, Any], env: StaticEnvironment) -> MissingExtension:
    active = env.inventory.active
    failing = [name for name, found in active.items() if _imports(found, entry["module"], env)]
    limited = [name for name in entry.get("used_by", ()) if name in active]
    named = env.reachability.is_needed_by_named(entry["module"])
    return {
        "extension": extension,
        "module": entry["module"],
        "apt": entry["apt"],
        "dnf": entry["dnf"],
        "apk": entry["apk"],
        "packages": failing or limited,
        "severity": "error" if failing or named else "warning" if limited else "note",
    }


def _imports(distribution: Distribution, module: str, env: StaticEnvironment) -> bool:
    """Whether importing the distribution loads the module, even through another package."""
    return module in env.graph.requested_names(entry_modules(distribution))
