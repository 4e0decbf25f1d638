"""The fields that several kinds of item share: who is affected, and which copy won and why."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from envdoctor.loader.analysis import LoadAnalysis
from envdoctor.loader.elf.process import Loaded
from envdoctor.loader.elf.reader import Elf
from envdoctor.loader.elf.search import CACHE, DEFAULT, SearchLocation
from envdoctor.loader.roots import STDLIB, Root
from envdoctor.model.report import most_severe


def affected(severities: Mapping[Root, Any]) -> dict[str, Any]:
    """Optional modules are left out where the same cause also stops ones that matter."""
    roots = [root for root, severity in severities.items() if severity != "note"] or list(
        severities
    )
    roots.sort(key=lambda root: severities[root] != "error")
    return {
        "severity": most_severe(severities.values()),
        "packages": unique(root.package for root in roots if root.package != STDLIB),
        "modules": unique(root.label for root in roots),
    }


def unique(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def why(location: SearchLocation) -> str:
    if location.rule in ("RPATH", "RUNPATH"):
        return f"it is on the {location.rule} of {os.path.basename(location.source)}"
    if location.rule == "LD_LIBRARY_PATH":
        return f"{location.source or 'the working folder'} is on LD_LIBRARY_PATH"
    if location.rule in (CACHE, DEFAULT):
        return f"it is the system's copy ({location.rule}), and no earlier search path has one"
    return f"{location.rule} names it" if location.source else "it is named by its path"


def winner(
    analysis: LoadAnalysis, name: str, loaded: Loaded, is_good: Callable[[Elf], bool]
) -> dict[str, Any]:
    """The copy that was loaded, and a good one that lost to it, if there is one."""
    location = loaded.location
    by_variable = location.rule in ("LD_LIBRARY_PATH", "LD_PRELOAD")
    owner = analysis.owner(loaded)
    in_conda = owner is not None and any(
        package.name == owner for package in analysis.inventory.conda
    )
    return {
        "library": name,
        "path": loaded.path,
        "why": why(location),
        "origin": "variable"
        if by_variable
        else "conda"
        if in_conda
        else "package"
        if owner
        else "system",
        "provider": owner,
        "variable": location.rule if by_variable else None,
        "entry": location.source if by_variable else None,
        **_better(analysis, name, loaded, is_good),
    }


def _better(
    analysis: LoadAnalysis, name: str, loaded: Loaded, is_good: Callable[[Elf], bool]
) -> dict[str, Any]:
    process, search = analysis.process, analysis.process.search
    along = search.candidates(name, process.locations_for(loaded.parent or process.program))
    # conda's folder is on the interpreter's RPATH, which a library with a RUNPATH does not see.
    aside = search.candidates(name, process.locations_for(process.program))
    usable = [
        [
            (c.path, c.content)
            for c in found
            if isinstance(c.content, Elf) and c.content.architecture == search.architecture
        ]
        for found in (along, aside)
    ]
    others = [(path, elf) for path, elf in usable[0] if elf is not loaded.elf]
    good = next((path for path, elf in others + usable[1] if is_good(elf)), None)
    return {"better": good, "better_is_next": bool(others) and is_good(others[0][1])}
