"""Loads every root of an environment in the model, each in a process of its own.

A package may prepare the ground before its extension loads: it imports torch first, or opens a
library through ctypes. So a root that fails alone is tried again with that benefit of the doubt.
"""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from envdoctor.environment.inventory import Inventory
from envdoctor.loader.binaries import BinaryCache
from envdoctor.loader.elf.binding import Binder, Undefined, UnmetVersion, unmet_versions
from envdoctor.loader.elf.process import Load, Loaded, Missing, Process
from envdoctor.loader.elf.reader import Elf
from envdoctor.loader.elf.search import Search
from envdoctor.loader.need import Need
from envdoctor.loader.roots import Root
from envdoctor.model.errors import CannotProbe

OPENS_LIBRARIES = rb"CDLL|LoadLibrary|load_library|dlopen|LD_LIBRARY_PATH"
SHARES_SYMBOLS = rb"RTLD_GLOBAL|setdlopenflags"
PRELOAD_LIMIT = 40


class Attempt(NamedTuple):
    """Like the real loader, it looks for each kind of failure only if those before are absent."""

    root: Root
    load: Load
    missing: Sequence[Missing]
    unmet: Sequence[UnmetVersion]
    undefined: Sequence[Undefined]
    # What it adds to a fresh interpreter, including whatever its package has to load first.
    objects: Sequence[Loaded]

    @property
    def loads(self) -> bool:
        return not (self.missing or self.unmet or self.undefined)


def start_process(program: str, variables: Mapping[str, str], binary_cache: BinaryCache) -> Process:
    elf = binary_cache.elf(program)
    if elf is None or elf.interpreter is None:
        raise CannotProbe(f"{program} is not a dynamically linked program that can be read")
    return Process(
        program, elf, Search(elf.interpreter, elf.architecture, variables, binary_cache), variables
    )


class LoadAnalysis:
    def __init__(
        self, process: Process, roots: Sequence[Root], inventory: Inventory, need: Need
    ) -> None:
        self.process, self.roots, self.inventory, self.need = process, roots, inventory, need
        self.binary_cache = process.search.binary_cache
        self.binder = Binder(self.binary_cache)
        self._at_start = frozenset(process.global_scope)

    @functools.cached_property
    def attempts(self) -> list[Attempt]:
        by_extensions = {elf for elf, roots in self._loaders.items() if roots[0].module}
        # A library that some extension loads has been checked where it belongs.
        wanted = (
            r
            for r in self.roots
            if r.module or r.declared or self.binary_cache.elf(r.path) not in by_extensions
        )
        return [self.attempt(root) for root in wanted]

    @functools.cached_property
    def working(self) -> dict[str, list[Attempt]]:
        """By package, its extensions and declared libraries that load."""
        by_package: dict[str, list[Attempt]] = {}
        for attempt in self.attempts:
            if attempt.loads and (attempt.root.module or attempt.root.declared):
                by_package.setdefault(attempt.root.package, []).append(attempt)
        return by_package

    @functools.cached_property
    def _alone(self) -> dict[Root, Load]:
        return {root: self.open(self.process.fork(), root.path) for root in self.roots}

    @functools.cached_property
    def _loaders(self) -> dict[Elf, list[Root]]:
        """For each file, the roots that load it; extensions come first."""
        loaders: dict[Elf, list[Root]] = {}
        for root, load in sorted(self._alone.items(), key=lambda pair: pair[0].module is None):
            for loaded in load.new:
                loaders.setdefault(loaded.elf, []).append(root)
        return loaders

    @functools.cached_property
    def shipped(self) -> dict[str, list[tuple[str, str]]]:
        """By the name that a loader knows it under, each library's distribution and path."""
        shipped: dict[str, list[tuple[str, str]]] = {}
        for distribution in self.inventory.active.values():
            for path in distribution.binaries:
                elf = self.binary_cache.elf(path)
                for name in {os.path.basename(path), elf.soname if elf else None}:
                    if name:
                        shipped.setdefault(name, []).append((distribution.name, path))
        return shipped

    @functools.cached_property
    def _ctypes(self) -> Loaded | None:
        """A bare name is searched for with the paths of the file that calls dlopen."""
        path = next((root.path for root in self.roots if root.module == "_ctypes"), None)
        found = self.process.fork().dlopen(path).root if path else None
        return found if isinstance(found, Loaded) else None

    def open(self, process: Process, name: str) -> Load:
        return process.dlopen(name, caller=None if "/" in name else self._ctypes)

    def attempt(self, root: Root) -> Attempt:
        load = self._alone[root]
        first: tuple[str, ...] = ()
        tried = {first}
        while len(tried) <= PRELOAD_LIMIT:
            # What is still missing goes to the front, since a file that came before may need it.
            first = tuple(dict.fromkeys([*self._preloads(root, load), *first]))
            if first in tried:
                break
            tried.add(first)
            process = self.process.fork()
            for path in first:
                process.dlopen(path, share=True)
            load = self.open(process, root.path)
        objects = [loaded for loaded in load.scope if loaded not in self._at_start]
        unmet = [] if load.missing else list(unmet_versions(objects))
        bound = not (load.missing or unmet)
        found = self.binder.undefined(load, objects) if bound else ()
        undefined = [rest for symbols in found if (rest := self._not_shared(root, symbols))]
        return Attempt(root, load, load.missing, unmet, undefined, objects)

    def _preloads(self, root: Root, load: Load) -> Iterator[str]:
        paths = (
            self._preload(root, missing.name) for missing in load.missing if not missing.obstacle
        )
        return filter(None, paths)

    def _preload(self, root: Root, name: str) -> str | None:
        """The file whose loading would bring `name` in first, if there is reason to expect it."""
        for package, path in self.shipped.get(name, ()):
            elf = self.binary_cache.elf(path)
            if elf and self._is_fetched_from_prefix(root, package, path):
                return path
            if elf is None or not self.is_related(root.package, package):
                continue
            bringers = (
                other for other in self._loaders.get(elf, ()) if other != root and other.module
            )
            if bringer := next(bringers, None):
                return bringer.path
            if package != root.package and not (root.module or root.declared):
                return path  # whatever code opens a plain library can open its dependencies first
            if any(self.need.mentions(who, OPENS_LIBRARIES) for who in self._related(root.package)):
                return path
        return None

    def _is_fetched_from_prefix(self, root: Root, package: str, path: str) -> bool:
        """A wheel puts a library in the environment's `lib` for any package that looks there."""
        if root.module or root.declared or package == root.package:
            return False
        outside = not path.startswith(self.inventory.active[package].location + os.sep)
        return outside and self.need.mentions(root.package, OPENS_LIBRARIES)

    @functools.cache  # noqa: B019 - a survey lives as long as its answers are wanted
    def _related(self, package: str) -> list[str]:
        """The package, what it imports without declaring it, and all that those require."""
        own = self.inventory.active.get(package)
        if own is None:
            return [package]
        compiled = (
            found for found in self.inventory.active.values() if found.binaries and found.modules
        )
        imported = [
            found.name
            for found in compiled
            if self.need.mentions(
                package, rb"(?:import|from) (?:%s)\b" % "|".join(found.modules).encode()
            )
        ]
        names = [package, *own.required_names(extras=True), *imported]
        return [found.name for found in self.inventory.with_dependencies(names, extras=False)]

    def is_related(self, package: str, other: str) -> bool:
        return package == other or other in self._related(package)

    def _not_shared(self, root: Root, undefined: Undefined) -> Undefined | None:
        """Less the symbols that a package may have put in the global scope beforehand."""
        if undefined.lazy and self.need.mentions(root.package, rb"setdlopenflags\([^\n]*RTLD_LAZY"):
            return None
        left = set(undefined.symbols)
        for elf in self._shared_files(root.package):
            left -= self.binder.supplied_by(elf, left)
        return (
            undefined._replace(symbols=tuple(s for s in undefined.symbols if s in left))
            if left
            else None
        )

    def _shared_files(self, package: str) -> Iterator[Elf]:
        related = self._related(package)
        if any(self.need.mentions(name, SHARES_SYMBOLS) for name in related):
            shipped = (self.inventory.active[name].binaries for name in related)
            yield from filter(
                None, (self.binary_cache.elf(path) for paths in shipped for path in paths)
            )
            yield from (elf for elf, roots in self._loaders.items() if roots[0].package in related)

    def severities(self, failing: Iterable[Root]) -> dict[Root, str]:
        return self.need.severities(dict.fromkeys(failing), self.roots)

    def owner(self, loaded: Loaded) -> str | None:
        """The distribution or conda package that a loaded file belongs to."""
        return self._owners.get(loaded.elf) or self.inventory.owner_of(loaded.path)

    @functools.cached_property
    def _owners(self) -> dict[Elf, str]:
        """By file, since the loader may reach it along another path than the recorded one."""
        found = (
            (self.binary_cache.elf(path), name)
            for pairs in self.shipped.values()
            for name, path in pairs
        )
        return {elf: name for elf, name in found if elf}


def first_to_load(analysis: LoadAnalysis, package: str, library: str) -> Attempt | None:
    """The extension through which `import package` is certain to meet a library first.

    It may be another package's. None if the source does not settle it.
    """
    by_module = {a.root.module: a for attempts in analysis.working.values() for a in attempts}
    certain = filter(None, map(by_module.get, analysis.need.import_order(package)))
    return next((a for a in certain if any(o.name == library for o in a.objects)), None)
