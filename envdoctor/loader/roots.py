"""The files that Python itself opens, and from which all other libraries are reached."""

from __future__ import annotations

import fnmatch
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from envdoctor.environment.distribution import Distribution
from envdoctor.environment.inventory import Inventory
from envdoctor.imports.finder import Finder
from envdoctor.loader.elf.reader import Elf
from envdoctor.loader.elf.search import Search
from envdoctor.model.versions import compare
from envdoctor.system.rule_data import table

STDLIB = "python"


class Root(NamedTuple):
    package: str  # a distribution's name, or STDLIB
    path: str  # or a bare name, for a library that the loader has to find
    module: str | None = None  # for an extension module
    declared: str | None = None  # the severity of its failure, if a table says that it is needed

    @property
    def label(self) -> str:
        return self.module or (os.path.basename(self.path) if "/" in self.path else self.package)


def find_roots(
    inventory: Inventory, finder: Finder, search: Search, path: Sequence[str]
) -> list[Root]:
    """Files that are damaged or for another machine are no roots: other rules report those."""
    loads = table("run-time-loads")
    roots = []
    for folder in (entry for entry in path if entry.endswith("lib-dynload")):
        files = _usable([os.path.join(folder, name) for name in finder.files.names(folder)], search)
        for root in _extensions(STDLIB, files, finder, search):
            needed = root.module in loads[STDLIB]["modules"]
            roots.append(root._replace(declared="warning" if needed else "note"))
    for distribution in inventory.active.values():
        files = _usable(distribution.binaries, search)
        extensions = list(_extensions(distribution.name, files, finder, search))
        declared = list(_declared(distribution, loads.get(distribution.name, {}), files, inventory))
        others = [] if extensions else _outermost(distribution.name, files)
        roots += {root.path: root for root in (*others, *declared, *extensions)}.values()
    return roots


def _usable(paths: Sequence[str], search: Search) -> dict[str, Elf]:
    found = ((path, search.binary_cache.elf(path)) for path in paths)
    return {
        path: elf
        for path, elf in found
        if elf and elf.shared and elf.architecture == search.architecture
    }


def _extensions(
    package: str, files: Mapping[str, Elf], finder: Finder, search: Search
) -> Iterator[Root]:
    """Names mislead: a module is a file that an import leads to, and that has the entry point."""
    for path, elf in files.items():
        stem = os.fsencode(os.path.basename(path).partition(".")[0])
        entry_points = (b"PyInit_" + stem, b"PyModExport_" + stem, b"init" + stem)
        module = finder.name_of(path)
        if module and (
            stem == b"__init__" or any(search.binary_cache.defines(elf, e) for e in entry_points)
        ):
            yield Root(package, path, module)


def _outermost(package: str, files: Mapping[str, Elf]) -> list[Root]:
    """A bundled library often cannot be opened alone, and never has to be."""
    needed = {name for elf in files.values() for name in elf.needed}
    # Wheels cannot hold links, so one library may be there under several names.
    alone = {
        elf.soname or path: path
        for path, elf in files.items()
        if not {elf.soname, os.path.basename(path)} & needed
    }
    return [Root(package, path) for path in alone.values()]


def _declared(
    distribution: Distribution,
    entry: Mapping[str, Any],
    files: Mapping[str, Elf],
    inventory: Inventory,
) -> Iterator[Root]:
    version = distribution.version or ""
    too_old = "since" in entry and compare(version, entry["since"]) not in (0, 1)
    too_new = "before" in entry and compare(version, entry["before"]) != -1
    if too_old or too_new or any(name in inventory.active for name in entry.get("unless", ())):
        return
    severity = entry.get("severity", "error")
    for path in files:
        if any(fnmatch.fnmatchcase(path, f"*/{pattern}") for pattern in entry.get("files", ())):
            yield Root(distribution.name, path, declared=severity)
    # A build that has binaries of its own has bundled the library or linked against it.
    for name in () if distribution.binaries else entry.get("opens", ()):
        yield Root(distribution.name, name, declared=severity)
