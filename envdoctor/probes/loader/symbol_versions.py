"""Libraries that are too old: they lack a symbol version, such as `GLIBCXX_3.4.30`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Optional, TypedDict

from envdoctor.loader.elf.binding import has_version_table, lacks_version
from envdoctor.loader.elf.model import ElfAnalysis, require_elf
from envdoctor.loader.elf.reader import Elf
from envdoctor.loader.graph import SetBy, UnmetVersion
from envdoctor.loader.roots import Root
from envdoctor.model.facts import Facts, items_fact
from envdoctor.model.words import short_path
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.loader.common_fields import (
    AffectedModules,
    FailedLoad,
    LoadedCopy,
    UnmetRequirements,
    describe_affected,
    describe_copy,
    find_unmet_requirements,
)
from envdoctor.probes.loader.replacements import Replacements, find_replacements
from envdoctor.probes.probe import CachedProbe


class MissingVersions(TypedDict):
    version: Annotated[Sequence[str], "Every needed symbol version that the loaded copy lacks."]
    needs: Annotated[str, "The highest of those versions."]
    family: Annotated[str, "The prefix of that highest version, such as `GLIBCXX`."]
    newest: Annotated[Optional[str], "The highest version with that prefix in the loaded copy."]


class OutdatedLibrary(FailedLoad, LoadedCopy, MissingVersions, Replacements, UnmetRequirements):
    pass


FACTS = (
    items_fact(
        "loader.versions",
        OutdatedLibrary,
        "Libraries that lack a symbol version which a package needs.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    return {"loader.versions": list(_find_outdated_libraries(env))}


PROBE = CachedProbe("Symbol versions", FACTS, probe)


def describe_missing_versions(versions: Iterable[str], provider: Elf) -> MissingVersions:
    needed = sorted(set(versions), key=_parse_version)
    family = _parse_version(needed[-1])[0]
    present = [name for name in provider.versions.values() if _parse_version(name)[0] == family]
    newest = max(present, key=_parse_version, default=None)
    return {"version": needed, "needs": needed[-1], "family": family, "newest": newest}


def _parse_version(version: str) -> tuple[str, tuple[int, ...]]:
    """`GLIBCXX_3.4.30` gives the family `GLIBCXX` and the numbers 3, 4 and 30."""
    found = re.fullmatch(r"(.*?)[_.-]?(\d{1,9}(?:[._]\d{1,9})*)", version[:200])
    return (found[1], tuple(map(int, re.split("[._]", found[2])))) if found else (version, ())


def _find_outdated_libraries(env: StaticEnvironment) -> Iterator[OutdatedLibrary]:
    analysis = require_elf(env.loader)
    by_library: dict[Elf | str, list[tuple[Root, UnmetVersion[Elf]]]] = {}
    for result in analysis.results:
        for unmet in result.unmet:
            # glibc consists of several files, but an old glibc is one finding.
            library = "glibc" if unmet.version.startswith("GLIBC_") else unmet.provider.binary
            by_library.setdefault(library, []).append((result.root, unmet))
    for failures in by_library.values():
        severities = analysis.severities(root for root, _ in failures)
        for root, unmet in failures:
            if root.is_plain_library and _is_conflict(analysis, root, unmet):
                severities[root] = "warning"
        affected = describe_affected(severities)
        listed = [unmet for root, unmet in failures if root.label in affected["modules"]]
        yield _describe(env, analysis, affected, listed)


def _is_conflict(analysis: ElfAnalysis, root: Root, unmet: UnmetVersion[Elf]) -> bool:
    """Whether the old copy comes from another package or a variable, and not from the system."""
    owner = analysis.owner(unmet.provider)
    from_other_package = owner != root.package and owner in analysis.inventory.active
    return from_other_package or unmet.provider.location.set_by is SetBy.VARIABLE


def _describe(
    env: StaticEnvironment,
    analysis: ElfAnalysis,
    affected: AffectedModules,
    failures: Sequence[UnmetVersion[Elf]],
) -> OutdatedLibrary:
    highest = max(failures, key=lambda unmet: _parse_version(unmet.version))
    provider = highest.provider
    needed = [unmet.version for unmet in failures if unmet.provider.binary is provider.binary]

    def would_work(elf: Elf) -> bool:
        return has_version_table(elf) and not any(lacks_version(elf, v) for v in needed)

    return {
        **affected,
        **describe_copy(analysis, highest.library, provider, would_work),
        **describe_missing_versions((unmet.version for unmet in failures), provider.binary),
        **find_replacements(env, analysis, (unmet.dependent for unmet in failures)),
        "file": short_path(highest.dependent.path),
        "unmet": find_unmet_requirements(env, affected, analysis.owner(provider)),
    }
