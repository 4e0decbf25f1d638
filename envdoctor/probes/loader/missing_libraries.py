"""Libraries that the loader finds nowhere."""

from __future__ import annotations

import fnmatch
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from envdoctor.environment.conda import is_complete
from envdoctor.loader.analysis import OPENS_LIBRARIES, LoadAnalysis
from envdoctor.loader.elf.process import Missing
from envdoctor.loader.elf.search import CACHE, DEFAULT, SearchLocation
from envdoctor.loader.roots import Root
from envdoctor.model.facts import AnyItem
from envdoctor.model.words import short_path
from envdoctor.probes.loader.common_fields import affected, unique
from envdoctor.system.rule_data import table

WORKING_PER_STOPPED = 4  # a side feature is at most a fifth of a package's compiled modules


def missing_libraries(analysis: LoadAnalysis, logged: Sequence[str]) -> list[AnyItem]:
    """`logged` are names that a log complains of, perhaps opened by code that we cannot see."""
    cases: dict[str, dict[Root, Missing]] = {}
    for attempt in analysis.attempts:
        for missing in filter(lambda missing: _is_absent(analysis, missing), attempt.missing):
            cases.setdefault(missing.name, {}).setdefault(attempt.root, missing)
    # Libraries that the same packages lack are one finding, with one command to install them.
    items: dict[object, dict[str, Any]] = {}
    for name, roots in cases.items():
        need = analysis.severities(roots)
        need.update((root, "note") for root in _side_features(analysis, roots, need))
        who = affected({root: _severity(analysis, root, name, need[root]) for root in roots})
        first = next(roots[root] for root in roots if root.label == who["modules"][0])
        item = items.setdefault(
            (who["severity"], *who["packages"]), {**who, **_where(analysis, first)}
        )
        item["library"] = [*item.get("library", ()), name]
        item["modules"] = unique([*item["modules"], *who["modules"]])
    return [*items.values(), *_from_log(analysis, (name for name in logged if name not in cases))]


def _is_absent(analysis: LoadAnalysis, missing: Missing) -> bool:
    if _is_broken_install(analysis, missing.name):
        return False
    return _is_linked(missing) or not _other_version_exists(analysis, missing)


def _is_broken_install(analysis: LoadAnalysis, name: str) -> bool:
    """A package's own file that is deleted, damaged or for another machine has rules of its own."""
    shipped = [
        analysis.binary_cache.elf(path)
        for _, path in analysis.shipped.get(os.path.basename(name), ())
    ]
    return bool(shipped) and not any(
        e and e.architecture == analysis.process.search.architecture for e in shipped
    )


def _is_linked(missing: Missing) -> bool:
    """Whether an ELF header names it, so that no other name will do."""
    return missing.needed_by is not None and missing.name in missing.needed_by.elf.needed


def _other_version_exists(analysis: LoadAnalysis, missing: Missing) -> bool:
    """Code that opens a library by hand tries several names, as `ctypes.util.find_library` does."""
    stem = missing.name.partition(".so")[0]
    return bool(_within_reach(analysis, missing, f"{stem}.so", f"{stem}-"))


def _within_reach(analysis: LoadAnalysis, missing: Missing, *starts: str) -> set[str]:
    """The libraries whose names start like this, where it was searched for or in a package."""
    shipped = (name for name in analysis.shipped if name.startswith(starts))
    return {*analysis.process.search.names(missing.searched, starts), *shipped}


def _side_features(
    analysis: LoadAnalysis, roots: Mapping[Root, Missing], need: Mapping[Root, str]
) -> Iterator[Root]:
    """The parts of a package, such as Qt's multimedia, whose library nobody has asked for.

    Another version of the library, or a copy out of reach, would show that someone has.
    """
    doubtful = [root for root in roots if need[root] == "warning" and not root.declared]
    for package in {root.package for root in doubtful}:
        stopped = [root for root in doubtful if root.package == package]
        working = [
            a for a in analysis.working.get(package, ()) if analysis.need.is_prominent(a.root)
        ]
        missing = roots[stopped[0]]
        if len(working) < len(stopped) or _other_version_exists(analysis, missing):
            continue
        is_small = len(working) >= WORKING_PER_STOPPED * len(stopped)
        if (
            _is_split_off(analysis, package, missing.name)
            or (is_small and all(map(analysis.need.stands_alone, stopped)))
            or all(map(analysis.need.is_loaded_on_demand, stopped))
        ):
            yield from stopped


def _is_split_off(analysis: LoadAnalysis, package: str, library: str) -> bool:
    """conda installs libraries too, so one that a package does not ask it for is an extra."""
    found = analysis.inventory.active[package]
    if found.installer != "conda" or _is_in("system-libraries", library):
        return False
    # A venv on top of a conda environment has none of conda's records.
    return not found.installed_as or is_complete(found.installed_as, analysis.inventory.conda)


def _severity(analysis: LoadAnalysis, root: Root, name: str, severity: str) -> str:
    if root.module is None and root.declared is None and _is_the_only_library(analysis, root):
        severity = "warning"
    if severity != "error" and _is_in("driver-libraries", name):
        return "note"  # having no GPU is no fault
    if name in analysis.shipped and not _is_in("system-libraries", name):
        # Another package has it, and the user may well import that one first.
        owners = {package for package, _ in analysis.shipped[name]}
        return severity if root.package in owners else "note"
    return severity


def _is_the_only_library(analysis: LoadAnalysis, root: Root) -> bool:
    siblings = [other for other in analysis.roots if other.package == root.package]
    return siblings == [root] and analysis.need.mentions(root.package, OPENS_LIBRARIES)


def _is_in(topic: str, name: str) -> bool:
    return any(fnmatch.fnmatchcase(name, pattern) for pattern in table(topic))


def _where(analysis: LoadAnalysis, missing: Missing) -> dict[str, Any]:
    shipped = [
        path
        for _, path in analysis.shipped.get(missing.name, ())
        if analysis.binary_cache.elf(path)
    ]
    stem = missing.name.partition(".so")[0] + ".so."
    similar = sorted(_within_reach(analysis, missing, stem) - {missing.name})[:1]
    owners = (owner for name in similar for owner, _ in analysis.shipped.get(name, ()))
    obstacle = missing.obstacle
    return {
        "file": short_path(missing.needed_by.path)
        if missing.needed_by and _is_linked(missing)
        else None,
        "searched": _searched(missing.searched),
        "elsewhere": os.path.dirname(shipped[0]) if shipped else None,
        "similar": similar,
        "provider": next(owners, None),
        "vacant": next(_vacant(analysis, missing.searched), None),
        "obstacle": obstacle and f"{obstacle.path} cannot be used: {obstacle.complaint}",
    }


def _vacant(analysis: LoadAnalysis, locations: Sequence[SearchLocation]) -> Iterator[str]:
    """A wheel finds the libraries of one that it requires through a path into site-packages."""
    sites = tuple(
        {os.path.join(found.location, "") for found in analysis.inventory.active.values()}
    )
    folders = (
        os.path.normpath(location.folder) for location in locations if "PATH" in location.rule
    )
    return (f for f in folders if f.startswith(sites) and not analysis.binary_cache.files.exists(f))


def _searched(locations: Sequence[SearchLocation]) -> list[str]:
    system = "the system's folders"
    return unique(
        system if location.rule in (CACHE, DEFAULT) else location.rule for location in locations
    )


def _from_log(analysis: LoadAnalysis, names: Iterable[str]) -> Iterator[AnyItem]:
    for name in names:
        found = analysis.open(analysis.process.fork(), name).root
        if isinstance(found, Missing) and not _is_broken_install(analysis, name):
            yield {"library": [name], **_where(analysis, found)}
