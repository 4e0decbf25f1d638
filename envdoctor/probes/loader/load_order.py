"""Pairs of packages that each load alone, but fail when imported in the wrong order.

A process loads only one library of each name. So a package that is imported first can load a copy
that lacks a symbol version which a later package needs.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Annotated

from envdoctor.loader.elf.binding import lacks_version
from envdoctor.loader.elf.model import ElfAnalysis, require_elf
from envdoctor.loader.elf.reader import Elf
from envdoctor.loader.graph import LoadedBinary
from envdoctor.loader.roots import STDLIB
from envdoctor.model.facts import Facts, Packages, items_fact
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.loader.common_fields import LoadedCopy, describe_copy, unique
from envdoctor.probes.loader.symbol_versions import MissingVersions, describe_missing_versions
from envdoctor.probes.probe import CachedProbe


class LoadOrderConflict(LoadedCopy, MissingVersions):
    packages: Packages
    earlier: Annotated[Packages, "The packages that load the old copy."]
    later: Annotated[Packages, "The packages that need a newer copy."]


FACTS = (
    items_fact(
        "loader.pinned",
        LoadOrderConflict,
        "Libraries of which one package loads a copy that is too old for another package.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    return {"loader.pinned": list(_find_conflicts(require_elf(env.loader)))}


PROBE = CachedProbe("Import order", FACTS, probe)

# The copies of one library: for each file, how it is loaded by each package that uses it.
_Copies = dict[Elf, dict[str, LoadedBinary[Elf]]]


def _find_conflicts(analysis: ElfAnalysis) -> Iterator[LoadOrderConflict]:
    copies: dict[str, _Copies] = {}
    needed: dict[str, dict[str, set[str]]] = {}  # symbol versions, by library and then by package
    for package, results in analysis.working.items():
        for elf, loaded in {b.binary: b for result in results for b in result.binaries}.items():
            if elf.soname:
                copies.setdefault(elf.soname, {}).setdefault(elf, {})[package] = loaded
            for need in elf.version_needs:
                needed.setdefault(need.library, {}).setdefault(package, set()).add(need.version)
    for name, files in copies.items():
        for old in files if len(files) > 1 else ():
            unmet = {
                package: lacking
                for package, versions in needed.get(name, {}).items()
                if (lacking := [version for version in versions if lacks_version(old, version)])
            }
            if unmet and (conflict := _describe(analysis, name, old, files, unmet)):
                yield conflict


def _describe(
    analysis: ElfAnalysis, name: str, old: Elf, copies: _Copies, unmet: Mapping[str, list[str]]
) -> LoadOrderConflict | None:
    """`unmet` has, for each package, the versions that it needs and that the copy `old` lacks."""
    users = sorted(copies[old].keys() - unmet.keys() - {STDLIB})
    earlier = [package for package in users if _loads_on_import(analysis, package, name, old)]
    versions = [version for lacking in unmet.values() for version in lacking]
    new_enough = (elf for elf in copies if not any(lacks_version(elf, v) for v in versions))
    better = next((loaded for elf in new_enough for loaded in copies[elf].values()), None)
    if not earlier or better is None:
        return None
    later = [package for package in unmet if package != STDLIB]
    return {
        # The better copy is the other package's, so none is looked for along the search path.
        **describe_copy(analysis, name, copies[old][earlier[0]], would_work=lambda _: False),
        **describe_missing_versions(versions, old),
        "better": better.path,
        "earlier": earlier,
        "later": later,
        "packages": unique([*earlier, *later]),
    }


def _loads_on_import(analysis: ElfAnalysis, package: str, name: str, copy: Elf) -> bool:
    """If the source does not decide which module comes first, any prominent module counts."""
    first = analysis.find_first_to_load(package, name)
    prominent = [
        r
        for r in analysis.working[package]
        if analysis.root_severity.is_direct_child_or_declared(r.root)
    ]
    results = [first] if first else prominent
    return any(loaded.binary is copy for result in results for loaded in result.binaries)
