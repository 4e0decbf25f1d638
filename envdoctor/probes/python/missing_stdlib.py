"""Parts of the standard library that were left out of the build, and who needs them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

from envdoctor.environment.distribution import Distribution
from envdoctor.environment.integrity.impact import roots
from envdoctor.model.facts import AnyItem, Facts, items_fact
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.rule_data import table


class MissingExtension(TypedDict):
    extension: Annotated[str, "The compiled module, such as `_sqlite3`."]
    module: Annotated[str, "The module that people import, such as `sqlite3`."]
    apt: Annotated[str, "The package with the headers, on Debian."]
    dnf: Annotated[str, "The same on Fedora."]
    apk: Annotated[str, "The same on Alpine."]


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
    """Python 2 has no lzma at all, and its bz2 is the extension itself."""
    wrapper = env.finder.find(module)
    return bool(wrapper and wrapper.kind == "source" and not env.finder.find(extension))


def _item(extension: str, entry: Mapping[str, Any], env: StaticEnvironment) -> AnyItem:
    active = env.inventory.active
    failing = [name for name, found in active.items() if _imports(found, entry["module"], env)]
    hampered = [name for name in entry.get("used_by", ()) if name in active]
    named = entry["module"] in env.request.modules
    return {
        "extension": extension,
        **{key: entry[key] for key in ("module", "apt", "dnf", "apk")},
        "packages": failing or hampered,
        "severity": "error" if failing or named else "warning" if hampered else "note",
    }


def _imports(distribution: Distribution, module: str, env: StaticEnvironment) -> bool:
    return any(reached.name == module for reached in env.graph.reach(roots(distribution)))
