"""Symbols that nothing in scope defines, and the library that was meant to."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from envdoctor.loader.analysis import SHARES_SYMBOLS, Attempt, LoadAnalysis
from envdoctor.loader.elf.binding import Undefined
from envdoctor.loader.elf.process import Loaded
from envdoctor.loader.elf.reader import Elf
from envdoctor.loader.elf.symbols import Reference
from envdoctor.model.facts import AnyItem
from envdoctor.model.words import short_path
from envdoctor.probes.loader.common_fields import affected, unique, winner

SAMPLE = 8  # symbols that are compared with each library's own
_CXX_START = re.compile(rb"_Z(?:T[VIS])?N?K?")


class Case(NamedTuple):
    attempt: Attempt
    undefined: Undefined
    provider: Loaded | None


def undefined_symbols(analysis: LoadAnalysis) -> Iterator[AnyItem]:
    causes: dict[object, list[Case]] = {}
    for attempt in analysis.attempts:
        for undefined in attempt.undefined:
            provider = expected_provider(analysis, attempt, undefined)
            owner = analysis.owner(undefined.needer) or attempt.root.package
            supplier = provider and (analysis.owner(provider) or provider.elf)
            causes.setdefault((owner, supplier), []).append(Case(attempt, undefined, provider))
    for cases in causes.values():
        need = analysis.severities(case.attempt.root for case in cases)
        severities = {c.attempt.root: _severity(analysis, c, need[c.attempt.root]) for c in cases}
        if graded := {root: severity for root, severity in severities.items() if severity}:
            who = affected(graded)
            worst = next(case for case in cases if case.attempt.root.label == who["modules"][0])
            yield {**who, **_describe(analysis, worst, cases)}


def _severity(analysis: LoadAnalysis, case: Case, by_need: str) -> str | None:
    root = case.attempt.root
    foreign = case.provider is not None and analysis.owner(case.provider) != root.package
    if not (root.module or root.declared):
        # Plugins often leave symbols for their host to supply.
        is_rival = foreign and case.provider and analysis.owner(case.provider)
        shadowed = case.provider and case.provider.location.rule.startswith("LD_")
        return "warning" if is_rival or shadowed else None
    if not foreign and analysis.need.mentions(root.package, SHARES_SYMBOLS):
        return "note"  # it may open a system library with RTLD_GLOBAL first
    return by_need


def expected_provider(
    analysis: LoadAnalysis, attempt: Attempt, undefined: Undefined
) -> Loaded | None:
    """The library that the symbol's version names, or else the one with the most similar names."""
    needer = undefined.needer
    for _, version in undefined.symbols:
        for need in needer.elf.version_needs:
            if need.version == version and isinstance(
                found := needer.needs.get(need.library), Loaded
            ):
                return found
    names = [name for name, _ in undefined.symbols[:SAMPLE]]
    if all(name.startswith((b"Py", b"_Py")) for name in names):
        return None
    own = analysis.owner(needer)
    others = [loaded for loaded in attempt.load.scope if loaded is not needer]
    # A sibling that merely uses the same library has the same names in its tables.
    others.sort(key=lambda loaded: own is not None and analysis.owner(loaded) == own)
    scores = {
        loaded: sum(_likeness(analysis, loaded.elf, name) for name in names) for loaded in others
    }
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] else None


def _likeness(analysis: LoadAnalysis, elf: Elf, name: bytes) -> int:
    """The longest start of `name` that one of the file's own symbols shares; 0 if it is trivial."""
    symbols = analysis.binary_cache.symbols(elf)
    mangled = _CXX_START.match(name)
    low = least = (mangled.end() if mangled else len(name) - len(name.lstrip(b"_"))) + 3
    if symbols is None or not symbols.defines_prefix(name[:least]):
        return 0
    high = len(name)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if symbols.defines_prefix(name[:middle]) else (low, middle - 1)
    return low


def _describe(analysis: LoadAnalysis, worst: Case, cases: Sequence[Case]) -> dict[str, Any]:
    symbols = worst.undefined.symbols
    names = unique(
        name.decode(errors="replace") for c in (worst, *cases) for name, _ in c.undefined.symbols
    )
    item: dict[str, Any] = {
        "package": analysis.owner(worst.undefined.needer),
        "file": short_path(worst.undefined.needer.path),
        "symbol": names[:500],
        "example": names[0],
        "count": len(names),
        "of_python": names[0].startswith(("Py", "_Py")),
    }
    if worst.provider is None:
        return item

    def is_good(elf: Elf) -> bool:
        return all(analysis.binary_cache.defines(elf, *reference) for reference in symbols)

    abi = _string_abi(analysis, worst.provider.elf, symbols)
    return {
        **item,
        **winner(analysis, worst.provider.name, worst.provider, is_good),
        "string_abi": abi,
    }


def _string_abi(analysis: LoadAnalysis, provider: Elf, symbols: Sequence[Reference]) -> str | None:
    """`new` or `old`, if the library has the function, but for the other kind of std::string."""
    table = analysis.binary_cache.symbols(provider)
    spellings = {"new": b"NSt7__cxx1112basic_string", "old": b"Ss"}
    for name, _ in symbols[:SAMPLE]:
        for wanted, other in (("new", "old"), ("old", "new")):
            start, found, _ = name.partition(spellings[wanted])
            if found and table is not None and table.defines_prefix(start + spellings[other]):
                return wanted
    return None
