"""Libraries that are too old for a symbol version: at once, or after another package's import."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from envdoctor.loader.analysis import LoadAnalysis, first_to_load
from envdoctor.loader.elf.binding import UnmetVersion, lacks
from envdoctor.loader.elf.process import Loaded
from envdoctor.loader.elf.reader import Elf
from envdoctor.loader.roots import STDLIB, Root
from envdoctor.model.facts import AnyItem
from envdoctor.model.words import short_path
from envdoctor.probes.loader.common_fields import affected, unique, winner


def _split(version: str) -> tuple[str, tuple[int, ...]]:
    """`GLIBCXX_3.4.30` is the family GLIBCXX and the numbers 3, 4, 30."""
    found = re.fullmatch(r"(.*?)[_.-]?(\d{1,9}(?:[._]\d{1,9})*)", version[:200])
    return (found[1], tuple(map(int, re.split("[._]", found[2])))) if found else (version, ())


def _gap(versions: Iterable[str], provider: Elf) -> dict[str, Any]:
    wanted = sorted(set(versions), key=_split)
    family = _split(wanted[-1])[0]
    present = [name for name in provider.versions.values() if _split(name)[0] == family]
    newest = max(present, key=_split, default=None)
    return {"version": wanted, "needs": wanted[-1], "family": family, "newest": newest}


def unmet_versions(analysis: LoadAnalysis) -> Iterator[AnyItem]:
    causes: dict[object, list[tuple[Root, UnmetVersion]]] = {}
    for attempt in analysis.attempts:
        for unmet in attempt.unmet:
            # glibc is several files, but one cause.
            whole = "glibc" if unmet.version.startswith("GLIBC_") else unmet.provider.elf
            causes.setdefault(whole, []).append((attempt.root, unmet))
    for cases in causes.values():
        severities = analysis.severities(root for root, _ in cases)
        severities.update((root, "warning") for root, u in cases if _is_conflict(analysis, root, u))
        who = affected(severities)
        yield {
            **who,
            **_describe(analysis, [u for root, u in cases if root.label in who["modules"]]),
        }


def _is_conflict(analysis: LoadAnalysis, root: Root, unmet: UnmetVersion) -> bool:
    """Whether a library that is not known to be needed fails through no fault of the system."""
    if root.module or root.declared:
        return False
    between_packages = analysis.owner(unmet.provider) in analysis.inventory.active.keys() - {
        root.package
    }
    return between_packages or unmet.provider.location.rule.startswith("LD_")


def _describe(analysis: LoadAnalysis, cases: Sequence[UnmetVersion]) -> dict[str, Any]:
    worst = max(cases, key=lambda unmet: _split(unmet.version))
    same = [unmet.version for unmet in cases if unmet.provider.elf is worst.provider.elf]

    def is_good(elf: Elf) -> bool:
        return not any(lacks(elf, version) for version in same)

    return {
        **winner(analysis, worst.library, worst.provider, is_good),
        **_gap((unmet.version for unmet in cases), worst.provider.elf),
        "file": short_path(worst.needer.path),
    }


def pinned_libraries(analysis: LoadAnalysis) -> Iterator[AnyItem]:
    """A process has one library of each name, so whoever loads it first chooses for all."""
    copies: dict[str, dict[Elf, dict[str, Loaded]]] = {}
    needs: dict[str, dict[str, set[str]]] = {}
    for package, attempts in analysis.working.items():
        for loaded in {loaded.elf: loaded for a in attempts for loaded in a.objects}.values():
            if loaded.elf.soname:
                copies.setdefault(loaded.name, {}).setdefault(loaded.elf, {})[package] = loaded
            for need in loaded.elf.version_needs:
                needs.setdefault(need.library, {}).setdefault(package, set()).add(need.version)
    for name, rivals in copies.items():
        for elf, users in rivals.items() if len(rivals) > 1 else ():
            wanted = needs.get(name, {})
            unmet = {p: [v for v in versions if lacks(elf, v)] for p, versions in wanted.items()}
            victims = {package: versions for package, versions in unmet.items() if versions}
            if victims and (item := _pin(analysis, name, users, victims, rivals)):
                yield item


def _pin(
    analysis: LoadAnalysis,
    name: str,
    users: dict[str, Loaded],
    victims: dict[str, list[str]],
    rivals: dict[Elf, dict[str, Loaded]],
) -> AnyItem | None:
    old = next(iter(users.values()))
    candidates = sorted(users.keys() - victims.keys() - {STDLIB})
    earlier = [package for package in candidates if _brings_in(analysis, package, old)]
    versions = [version for wanted in victims.values() for version in wanted]
    good = (c for elf, c in rivals.items() if not any(lacks(elf, version) for version in versions))
    better = next((loaded for copy in good for loaded in copy.values()), None)
    if not earlier or better is None:
        return None
    later = [package for package in victims if package != STDLIB]

    return {
        **winner(analysis, name, users[earlier[0]], lambda _: False),
        **_gap(versions, old.elf),
        "better": better.path,
        "earlier": earlier,
        "later": later,
        "packages": unique([*earlier, *later]),
    }


def _brings_in(analysis: LoadAnalysis, package: str, copy: Loaded) -> bool:
    first = first_to_load(analysis, package, copy.name)
    own = [a for a in analysis.working[package] if analysis.need.is_prominent(a.root)]
    return any(
        o.elf is copy.elf for attempt in ([first] if first else own) for o in attempt.objects
    )
