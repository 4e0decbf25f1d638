"""Follows imports from module to module."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from envdoctor.imports.finder import Finder, Module, with_parents
from envdoctor.imports.skim import skim
from envdoctor.imports.statements import Import, ModuleReader, parse

SOURCE_LIMIT = 2 << 20  # larger files are generated tables, which import nothing of note

# The modules through which an import seems to get to the last of them.
ImportChain = tuple[Module, ...]


class ImportGraph:
    """Parsing is slow, about a second for a large package, so walk only what a finding needs.

    `reach` parses all that it visits. `explore` skims, and `confirms` then parses one trail.
    """

    def __init__(self, finder: Finder, constants: Mapping[str, Any]) -> None:
        self.finder = finder
        self._constants = constants
        self.source = functools.cache(self._source)
        self.imports = functools.cache(self._imports)
        self.skimmed = functools.cache(self._skimmed)
        self.binds = functools.cache(self._binds)

    def _source(self, module: Module) -> bytes:
        if module.kind != "source" or module.path is None:
            return b""
        return self.finder.files.read(module.path, SOURCE_LIMIT) or b""

    def _imports(self, module: Module) -> list[Import]:
        tree = parse(self.source(module))
        constants = {**self._constants, "__name__": module.name}
        reader = ModuleReader(module.package, constants, self._lacks)
        try:
            return list(reader.imports(tree.body)) if tree else []
        except RecursionError:
            return []

    def _skimmed(self, module: Module) -> list[Import]:
        return list(skim(self.source(module), module.package))

    def _binds(self, package: Module, name: str) -> bool:
        """Whether a package seems to give this name to something other than its submodule."""
        if any(name in s.names for s in self.skimmed(package) if s.module != package.name):
            return True
        word = re.escape(name)
        bound = rf"(?:def|class) {word}\b|(?<!{word}) as {word}\b|\n\s*{word} *=[^=]"
        return bool(re.search(bound.encode(), b"\n" + self.source(package)))

    def _lacks(self, name: str) -> bool:
        return self.finder.find(name.partition(".")[0]) is None

    def targets(self, module: Module) -> Iterator[str]:
        """The names that its imports may stand for, whether or not each is a module."""
        for statement in self.imports(module):
            yield statement.module
            package = self.finder.find(statement.module)
            for name in statement.names:
                target = f"{statement.module}.{name}"
                # Python tries a submodule only if the package has no such attribute.
                could_hide = package and package != module and self.finder.find(target)
                if not (package and could_hide and self.binds(package, name)):
                    yield target

    def reach(
        self, names: Iterable[str], enter: Callable[[Module], bool] = lambda _: True
    ) -> Iterator[Module]:
        """What importing `names` is certain to load, nearest first.

        The imports of a module are followed only if `enter` agrees.
        """
        queue = list(names)
        seen: set[str] = set()
        for wanted in queue:
            for module in self._unseen(wanted, seen):
                yield module
                queue += self.targets(module) if enter(module) else ()

    def explore(self, name: str, follow: Callable[[str], bool]) -> Iterator[ImportChain]:
        """A trail to each module that importing `name` seems to load, nearest first.

        An import is followed if `follow` accepts its top-level name.
        """
        queue: list[tuple[ImportChain, Import]] = [((), Import(name, (), 0))]
        seen: set[str] = set()
        for before, statement in queue:
            for wanted in self._candidates(statement):
                for module in self._unseen(wanted, seen):
                    chain = (*before, module)
                    yield chain
                    onward = self.skimmed(module)
                    queue += ((chain, s) for s in onward if follow(s.module.partition(".")[0]))

    def confirms(self, chain: ImportChain) -> bool:
        """Whether each module of a trail is certain to import the next."""
        return all(
            any(following.name in with_parents(target) for target in self.targets(module))
            for module, following in zip(chain, chain[1:])
        )

    def _candidates(self, statement: Import) -> Iterator[str]:
        yield statement.module
        found = self.finder.find(statement.module)
        if found and found.folders:
            names = (f"{statement.module}.{name}" for name in statement.names)
            yield from filter(self.finder.find, names)

    def _unseen(self, wanted: str, seen: set[str]) -> Iterator[Module]:
        for name in () if wanted in seen else with_parents(wanted):
            if name not in seen:
                seen.add(name)
                if module := self.finder.find(name):
                    yield module
