"""The import graph: which modules an import loads, found by following source from file to file."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from envdoctor.imports.finder import Finder, Module
from envdoctor.imports.skim import skim
from envdoctor.imports.statements import Import, ModuleReader, parse
from envdoctor.model.names import with_parents

SOURCE_LIMIT = 2 << 20  # larger files are generated tables, whose imports do not matter
ORDER_LIMIT = 400  # the number of modules that `extensions_in_order` reads

# A list of modules in which each one imports the next.
ImportChain = tuple[Module, ...]


class ImportGraph:
    """Parsing takes about a second for a large package, so there are two ways to walk.

    `reach` parses every module that it visits, and its result is certain. `explore` only skims,
    and its result is a guess, which `confirms` can then check by parsing one chain.
    """

    def __init__(self, finder: Finder, constants: Mapping[str, Any]) -> None:
        """`constants` has values of the examined interpreter, such as `sys.version_info`."""
        self.finder = finder
        self.constants = constants
        self.source = functools.cache(self._source)
        self.imports = functools.cache(self._imports)
        self.skimmed_imports = functools.cache(self._skimmed_imports)
        self.hides_submodule = functools.cache(self._hides_submodule)

    def _source(self, module: Module) -> bytes:
        if module.kind != "source" or module.path is None:
            return b""
        return self.finder.files.read(module.path, SOURCE_LIMIT) or b""

    def _imports(self, module: Module) -> list[Import]:
        """The import statements that loading the module is certain to run."""
        tree = parse(self.source(module))
        constants = {**self.constants, "__name__": module.name}
        reader = ModuleReader(module.package, constants, self._is_missing)
        try:
            return list(reader.imports(tree.body)) if tree else []
        except RecursionError:
            return []

    def _skimmed_imports(self, module: Module) -> list[Import]:
        return list(skim(self.source(module), module.package))

    def _hides_submodule(self, package: Module, name: str) -> bool:
        """Whether a package seems to bind `name` to something other than its submodule."""
        statements = self.skimmed_imports(package)
        if any(name in s.names for s in statements if s.module != package.name):
            return True
        word = re.escape(name)
        binding = rf"(?:def|class) {word}\b|(?<!{word}) as {word}\b|\n\s*{word} *=[^=]"
        return bool(re.search(binding.encode(), b"\n" + self.source(package)))

    def _is_missing(self, name: str) -> bool:
        return self.finder.find(name.partition(".")[0]) is None

    def imported_names(self, module: Module) -> Iterator[str]:
        """The dotted names that the module is certain to import. Some are not modules."""
        for statement in self.imports(module):
            yield statement.module
            package = self.finder.find(statement.module)
            for name in statement.names:
                submodule = f"{statement.module}.{name}"
                # Python imports a submodule only if the package has no attribute of that name.
                could_hide = package and package != module and self.finder.find(submodule)
                if not (package and could_hide and self.hides_submodule(package, name)):
                    yield submodule

    def reach(
        self, names: Iterable[str], enter: Callable[[Module], bool] = lambda _: True
    ) -> Iterator[Module]:
        """The modules that importing `names` is certain to load, nearest first.

        A module's own imports are followed only if `enter` returns true for it.
        """
        return filter(None, map(self.finder.find, self.requested_names(names, enter)))

    def requested_names(
        self, names: Iterable[str], enter: Callable[[Module], bool] = lambda _: True
    ) -> Iterator[str]:
        """Like `reach`, but it gives names, including those that no module exists for."""
        queue = list(names)
        seen: set[str] = set()
        for requested in queue:
            for name in _unseen(requested, seen):
                yield name
                module = self.finder.find(name)
                queue += self.imported_names(module) if module and enter(module) else ()

    def explore(self, name: str, follow: Callable[[str], bool]) -> Iterator[ImportChain]:
        """A chain to each module that importing `name` seems to load, nearest first.

        An import is followed only if `follow` returns true for its top-level name.
        """
        queue: list[tuple[ImportChain, Import]] = [((), Import(name, (), 0))]
        seen: set[str] = set()
        for importers, statement in queue:
            for requested in self._modules_of(statement):
                for module in filter(None, map(self.finder.find, _unseen(requested, seen))):
                    chain = (*importers, module)
                    yield chain
                    onward = self.skimmed_imports(module)
                    queue += ((chain, s) for s in onward if follow(s.module.partition(".")[0]))

    def confirms(self, chain: ImportChain) -> bool:
        """Whether each module of the chain is certain to import the next."""
        return all(
            any(following.name in with_parents(name) for name in self.imported_names(module))
            for module, following in zip(chain, chain[1:])
        )

    def extensions_in_order(self, name: str, follow: Callable[[str], bool]) -> Iterator[str]:
        """The extension modules that importing `name` is certain to load, in the order it does.

        A module's own imports are followed only if `follow` returns true for its name.
        """
        seen: set[str] = set()
        stack = [name]
        while stack and len(seen) < ORDER_LIMIT:
            name = stack.pop()
            parent = name.rpartition(".")[0]
            if parent and parent not in seen and self.finder.find(parent):
                stack += [name, parent]
            elif name not in seen and (module := self.finder.find(name)):
                seen.add(name)
                if module.kind == "extension":
                    yield name
                elif b"sys.path.insert" in self.source(module):
                    return  # later imports may get files that the finder does not know
                elif follow(name):
                    stack += reversed(list(self.imported_names(module)))

    def _modules_of(self, statement: Import) -> Iterator[str]:
        """The module that a statement names, and the submodules that it takes from it."""
        yield statement.module
        found = self.finder.find(statement.module)
        if found and found.folders:
            names = (f"{statement.module}.{name}" for name in statement.names)
            yield from filter(self.finder.find, names)


def _unseen(name: str, seen: set[str]) -> Iterator[str]:
    """The name and its parents, outermost first, unless they are in `seen`. Adds them to it."""
    for each in () if name in seen else with_parents(name):
        if each not in seen:
            seen.add(each)
            yield each
