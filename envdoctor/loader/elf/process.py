"""A process as the loader sees it: what is loaded, under which names, and in whose scope."""

from __future__ import annotations

import copy
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from envdoctor.loader.elf.reader import DF_1_NODEFLIB, DT_FLAGS_1, Elf, ElfError
from envdoctor.loader.elf.search import Candidate, Search, SearchLocation


@dataclass(eq=False)
class Loaded:
    path: str
    elf: Elf
    location: SearchLocation  # the search rule that found it
    parent: Loaded | None  # the first to need it
    needs: dict[str, Loaded | Missing] = field(default_factory=dict, repr=False)

    @property
    def name(self) -> str:
        return self.elf.soname or os.path.basename(self.path)


@dataclass(eq=False)
class Missing:
    name: str
    needed_by: Loaded | None
    searched: tuple[SearchLocation, ...]
    # A file of that name which is damaged, or else one that is for another machine.
    obstacle: Candidate | None


@dataclass(eq=False)
class Load:
    """What one dlopen brings about."""

    root: Loaded | Missing
    scope: list[Loaded]  # the root and all that it needs, breadth first
    new: list[Loaded]  # those of them that were not loaded before
    missing: list[Missing]
    global_scope: tuple[Loaded, ...]  # searched for symbols before `scope`


class Process:
    def __init__(
        self, path: str, program: Elf, search: Search, variables: Mapping[str, str]
    ) -> None:
        """A program that has just started, with its libraries and whatever is preloaded."""
        self.search = search
        self.program = Loaded(path, program, SearchLocation("the interpreter"), None)
        self._variable = search.locations("LD_LIBRARY_PATH", variables.get("LD_LIBRARY_PATH"), path)
        self._by_name: dict[str, Loaded] = {}
        self._by_file = {program: self.program}
        self.global_scope: tuple[Loaded, ...] = ()
        self._find(program.interpreter or "", None, SearchLocation("the interpreter's loader"))
        preloaded = [
            self._find(name, self.program, location) for name, location in self._preloads(variables)
        ]
        first = [self.program, *(found for found in preloaded if isinstance(found, Loaded))]
        self.start = self._complete(self.program, first, set())
        self.global_scope = tuple(self.start.scope)

    def _preloads(self, variables: Mapping[str, str]) -> Iterator[tuple[str, SearchLocation]]:
        system = self.search.binary_cache.files.text("/etc/ld.so.preload") or ""
        for rule, names in (
            ("LD_PRELOAD", variables.get("LD_PRELOAD", "")),
            ("/etc/ld.so.preload", system),
        ):
            yield from (
                (name, SearchLocation(rule, source=name)) for name in re.findall(r"[^\s:]+", names)
            )

    def fork(self) -> Process:
        child = copy.copy(self)
        child._by_name, child._by_file = dict(self._by_name), dict(self._by_file)
        return child

    def dlopen(self, name: str, *, caller: Loaded | None = None, share: bool = False) -> Load:
        """`share` is RTLD_GLOBAL. Unlike the real one, it goes on after a failure, to find all."""
        before = set(self._by_file)
        root = self._find(name, caller or self.program, SearchLocation("named"))
        if isinstance(root, Missing):
            return Load(root, [], [], [root], self.global_scope)
        if root.elf not in before:
            root.parent = None  # its libraries do not inherit the caller's RPATH
        load = self._complete(root, [root], before)
        if share:
            self.global_scope = tuple(dict.fromkeys([*self.global_scope, *load.scope]))
        return load

    def _complete(self, root: Loaded, first: list[Loaded], before: set[Elf]) -> Load:
        scope = list(dict.fromkeys(first))
        seen = set(scope)
        missing = []
        for loaded in scope:
            if loaded.elf not in before:
                loaded.needs = {name: self._find(name, loaded) for name in loaded.elf.needed}
            for found in loaded.needs.values():
                if isinstance(found, Missing):
                    missing.append(found)
                elif found not in seen:
                    seen.add(found)
                    scope.append(found)
        new = [loaded for loaded in scope if loaded.elf not in before]
        return Load(root, scope, new, missing, self.global_scope)

    def _find(
        self, name: str, needer: Loaded | None, named: SearchLocation | None = None
    ) -> Loaded | Missing:
        if name in self._by_name:
            return self._by_name[name]
        locations = () if "/" in name or needer is None else self.locations_for(needer)
        obstacle = None
        for candidate in (
            self.search.candidates(name, locations) if locations else self._at(name, needer)
        ):
            passed_over = self.search.is_passed_over(candidate.content)
            if isinstance(candidate.content, ElfError) and not passed_over:
                return Missing(name, needer, locations, candidate)
            if isinstance(candidate.content, Elf) and not passed_over:
                preloaded = named and (named.source or not locations)
                location = named if named and preloaded else candidate.location
                return self._adopt(
                    name, Loaded(candidate.path, candidate.content, location, needer)
                )
            obstacle = obstacle or candidate
        return Missing(name, needer, locations, obstacle)

    def _at(self, name: str, needer: Loaded | None) -> Iterator[Candidate]:
        path = self.search.expand(name, needer.path) if needer and "$" in name else name
        if content := self.search.binary_cache.inspect(path):
            yield Candidate(path, SearchLocation("its path"), content)

    def _adopt(self, name: str, found: Loaded) -> Loaded:
        """A file that is already loaded under another name is not loaded twice."""
        loaded = self._by_file.setdefault(found.elf, found)
        self._by_name[name] = loaded
        if loaded.elf.soname:
            self._by_name.setdefault(loaded.elf.soname, loaded)
        return loaded

    def locations_for(self, needer: Loaded) -> tuple[SearchLocation, ...]:
        search, elf = self.search, needer.elf
        locations: list[SearchLocation] = []
        if elf.runpath is None:
            for holder in dict.fromkeys([*_ancestry(needer), self.program]):
                if holder.elf.runpath is None:
                    locations += search.locations("RPATH", holder.elf.rpath, holder.path)
        locations += self._variable
        locations += search.locations("RUNPATH", elf.runpath, needer.path)
        if not elf.dynamic.get(DT_FLAGS_1, 0) & DF_1_NODEFLIB:
            locations += search.system_locations()
        return tuple(locations)


def _ancestry(loaded: Loaded | None) -> Iterator[Loaded]:
    while loaded:
        yield loaded
        loaded = loaded.parent
