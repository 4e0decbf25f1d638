"""The two checks that follow loading: that symbol versions exist, and that symbols do."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from envdoctor.loader.binaries import BinaryCache
from envdoctor.loader.elf.process import Load, Loaded
from envdoctor.loader.elf.reader import Elf, ElfError
from envdoctor.loader.elf.symbols import Reference


class UnmetVersion(NamedTuple):
    needer: Loaded
    library: str
    provider: Loaded
    version: str


class Undefined(NamedTuple):
    needer: Loaded
    symbols: tuple[Reference, ...]
    lazy: bool  # whether all are functions, which RTLD_LAZY would let pass


def lacks(provider: Elf, version: str) -> bool:
    """A library with no versions at all only draws a warning."""
    return bool(provider.versions) and version not in provider.versions.values()


def unmet_versions(objects: Iterable[Loaded]) -> Iterator[UnmetVersion]:
    for needer in objects:
        for need in needer.elf.version_needs:
            provider = needer.needs.get(need.library)
            if isinstance(provider, Loaded) and not need.weak and lacks(provider.elf, need.version):
                yield UnmetVersion(needer, need.library, provider, need.version)


class Binder:
    """Remembers its look-ups, since hundreds of modules load the same few libraries."""

    def __init__(self, binary_cache: BinaryCache) -> None:
        self._binary_cache = binary_cache
        self._known: dict[Elf, tuple[set[Reference], set[Reference]]] = {}  # asked, and defined
        self._settled: dict[Elf, frozenset[Elf]] = {}  # the files that supplied all it needs

    def undefined(self, load: Load, needers: Iterable[Loaded]) -> Iterator[Undefined]:
        files = list(dict.fromkeys(loaded.elf for loaded in (*load.global_scope, *load.scope)))
        present = frozenset(files)
        for needer in needers:
            if needer.elf in self._settled and self._settled[needer.elf] <= present:
                continue
            # Only whether a symbol exists matters here, so ask the likeliest files first.
            direct = [found.elf for found in needer.needs.values() if isinstance(found, Loaded)]
            shared = [loaded.elf for loaded in load.global_scope]
            left = self._unresolved(needer.elf, list(dict.fromkeys([*shared, *direct, *files])))
            if left and (used := self._relocated(needer, left)):
                yield used

    def _unresolved(self, needer: Elf, providers: Sequence[Elf]) -> set[Reference]:
        symbols = self._binary_cache.symbols(needer)
        left = set(symbols.required) if symbols is not None else set()
        suppliers = []
        for provider in providers:
            if not left:
                break
            if supplied := self.supplied_by(provider, left):
                suppliers.append(provider)
                left -= supplied
        if not left:
            self._settled[needer] = frozenset(suppliers)
        return left

    def supplied_by(self, provider: Elf, wanted: set[Reference]) -> set[Reference]:
        symbols = self._binary_cache.symbols(provider)
        if symbols is None:  # damaged, so nothing can be held against those that need it
            return set(wanted)
        asked, defined = self._known.setdefault(provider, (set(), set()))
        if fresh := wanted - asked:
            asked |= fresh
            defined.update(symbols.defined_among(fresh))
        return wanted & defined

    def _relocated(self, needer: Loaded, left: set[Reference]) -> Undefined | None:
        """The loader looks a symbol up only if a relocation uses it."""
        symbols = self._binary_cache.symbols(needer.elf)
        uses: list[tuple[Reference, bool]] = []
        with contextlib.suppress(ElfError):
            for relocation in symbols.relocations() if symbols is not None else ():
                assert symbols is not None
                reference = symbols[relocation.symbol][:2]
                uses += [(reference, relocation.lazy)] if reference in left else []
        used = sorted({reference for reference, _ in uses}, key=lambda reference: reference[0])
        return Undefined(needer, tuple(used), all(lazy for _, lazy in uses)) if used else None
