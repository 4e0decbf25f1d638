"""Decides from source whether a package has a module, or whether a module has a name.

`exports.py` asks only whether a name is certainly missing, and gives up at any mention of it.
Finding the release that added or removed a name needs an answer in both directions.
"""

from __future__ import annotations

import ast
import enum
import functools
import os
import re
from collections.abc import Iterable, Iterator

from envdoctor.imports.dynamic_exports import has_dynamic_names, may_serve_names
from envdoctor.imports.exports import (
    STAR_LIMIT,
    has_star_import,
    is_absent_from_source,
    may_make_modules,
    mentions,
    was_read,
)
from envdoctor.imports.finder import Module
from envdoctor.imports.graph import ImportGraph
from envdoctor.imports.lazy_names import listed_names, refused_names
from envdoctor.imports.scopes import Scope, always_raises, literal_exports, read_scope
from envdoctor.imports.statements import parse
from envdoctor.model.names import with_parents

_MAY_RAISE = re.compile(rb"(?m)^raise\b")


class Presence(enum.IntEnum):
    """Ordered so that `max` combines the answers for several places."""

    ABSENT = 0
    UNCLEAR = 1  # the source does not show it, but compiled or dynamic code may provide it
    DECLARED = 2  # only a `.pyi` stub shows it
    PRESENT = 3

    @property
    def is_found(self) -> bool:
        return self >= Presence.DECLARED


def best(answers: Iterable[Presence]) -> Presence:
    """The highest answer. It stops at the first that finds the name, since reading is costly."""
    highest = Presence.ABSENT
    for answer in answers:
        highest = max(highest, answer)
        if highest.is_found:
            break
    return highest


class Modules:
    """The parsed modules of an environment or of one release."""

    def __init__(self, graph: ImportGraph) -> None:
        self.graph, self.find, self.source = graph, graph.finder.find, graph.source
        self.tree = functools.cache(self._tree)
        self.scope = functools.cache(self._scope)
        self.exports = functools.cache(literal_exports)
        self.listed_names = functools.cache(listed_names)
        self.refused_names = functools.cache(refused_names)

    def _tree(self, module: Module) -> ast.Module | None:
        return parse(self.source(module)) if was_read(self.graph, module) else None

    def _scope(self, module: Module, *, type_checking: bool = False) -> Scope:
        tree = self.tree(module)
        return read_scope(tree.body if tree else [], module.package, type_checking=type_checking)

    def stub_of(self, name: str) -> Module | None:
        """The module's `.pyi` file, as if it were the module."""
        finder, (*parents, leaf) = self.graph.finder, name.split(".")
        # The stubs of a compiled module's submodules are in a folder that no import enters.
        for folder in (os.path.join(root, *parents) for root in finder.path):
            inner = os.path.join(folder, leaf)
            if "__init__.pyi" in finder.listing(inner):
                return Module(name, "source", os.path.join(inner, "__init__.pyi"), (inner,))
            if f"{leaf}.pyi" in finder.listing(folder):
                return Module(name, "source", f"{inner}.pyi")
        return None

    def has_module(self, name: str) -> Presence:
        parent = None
        for module in map(self.find, with_parents(name)):
            if module is None:
                is_open = parent is not None and may_make_modules(self.graph, parent)
                return Presence.UNCLEAR if is_open else Presence.ABSENT
            if self._only_raises(module):
                return Presence.ABSENT
            parent = module
        return Presence.PRESENT

    def _only_raises(self, module: Module) -> bool:
        tree = self.tree(module) if _MAY_RAISE.search(self.source(module)) else None
        return tree is not None and always_raises(tree)

    def has_name(self, module_name: str, name: str, *, any_submodule: bool = True) -> Presence:
        """Without `any_submodule`, a submodule counts only if its package loads or serves it."""
        module = self.find(module_name)
        if module is None:
            return self._through_alias(module_name, name)
        if self._only_raises(module):
            return Presence.ABSENT
        submodule = f"{module_name}.{name}"
        if self.find(submodule) and self.has_module(submodule).is_found:
            imported = (with_parents(other) for other in self.scope(module).imported)
            if any_submodule or any(submodule in names for names in imported):
                return Presence.PRESENT
        return _NameSearch(self, name).in_module(module_name)

    def _through_alias(self, module_name: str, name: str) -> Presence:
        """For a module that its parent imports from elsewhere, as `os` does with `os.path`."""
        parent_name, _, leaf = module_name.rpartition(".")
        parent = self.find(parent_name) if parent_name else None
        targets = self.scope(parent).bindings.get(leaf, ()) if parent else ()
        real = [target for target in targets if isinstance(target, str) and self.find(target)]
        if real:
            return best(self.has_name(target, name) for target in real)
        return max(self.has_module(module_name), _NameSearch(self, name).in_stub(module_name))

    def submodules(self, package: Module) -> list[str]:
        files = (file for folder in package.folders for file in self.graph.finder.listing(folder))
        return sorted({f"{package.name}.{file.partition('.')[0]}" for file in files})

    def names_in(self, module_name: str) -> set[str]:
        """The names that a module plainly has, among which to look for a right spelling."""
        module = self.find(module_name)
        names = {name.rpartition(".")[2] for name in self.submodules(module)} if module else set()
        for one in filter(None, [module, self.stub_of(module_name)]):
            names.update(self.scope(one, type_checking=True).bindings)
        return names


class _NameSearch:
    """Looks for one name in a module, its stub, and the modules that it imports with `*`."""

    def __init__(self, modules: Modules, name: str) -> None:
        self._modules, self._name = modules, name
        self._visited: set[Module] = set()

    def in_module(self, module_name: str, *, starred: bool = False) -> Presence:
        module = self._modules.find(module_name)
        answer = self._in_file(module, starred=starred) if module else Presence.UNCLEAR
        if answer is Presence.UNCLEAR and self._modules.stub_of(module_name):
            return self.in_stub(module_name, starred=starred)
        return answer

    def in_stub(self, module_name: str, *, starred: bool = False) -> Presence:
        stub = self._modules.stub_of(module_name)
        answer = self._in_file(stub, starred=starred) if stub else Presence.ABSENT
        return min(answer, Presence.DECLARED)

    def _in_file(self, module: Module, *, starred: bool) -> Presence:
        if module.kind == "namespace" or module in self._visited:
            return Presence.ABSENT
        if len(self._visited) > STAR_LIMIT or not was_read(self._modules.graph, module):
            return Presence.UNCLEAR
        self._visited.add(module)
        source = self._modules.source(module)
        not_shown = Presence.UNCLEAR if has_dynamic_names(source) else Presence.ABSENT
        if not mentions(source, self._name) and not has_star_import(source):
            is_listed = starred and b"__all__" in source
            return Presence.ABSENT if is_listed else not_shown
        tree = self._modules.tree(module)
        if tree is None:
            return self._in_text(module)
        if starred and (exports := self._modules.exports(tree)) is not None:
            return Presence.PRESENT if self._name in exports else Presence.ABSENT
        if starred and self._name.startswith("_") and b"__all__" not in source:
            return Presence.ABSENT
        return self._in_tree(module, tree, not_shown)

    def _in_tree(self, module: Module, tree: ast.Module, not_shown: Presence) -> Presence:
        source = self._modules.source(module)
        declared_global = re.search(rf"\bglobal [\w, ]*\b{self._name}\b".encode(), source)
        if self._name in self._modules.scope(module).bindings or declared_global:
            return Presence.PRESENT
        is_lazy = may_serve_names(source)
        if is_lazy and self._name in self._modules.refused_names(tree):
            return Presence.ABSENT
        # A lazy module repeats its names for type checkers.
        scope = self._modules.scope(module, type_checking=is_lazy)
        if is_lazy and (
            self._name in scope.bindings or self._name in self._modules.listed_names(tree)
        ):
            return Presence.PRESENT
        # A list of hundreds is only for type checkers, and may lag behind the package's folders.
        unlisted = self._modules.submodules(module) if len(scope.stars) > STAR_LIMIT else ()
        return max(not_shown, best(self._in_stars(dict.fromkeys([*scope.stars, *unlisted]))))

    def _in_stars(self, stars: Iterable[str]) -> Iterator[Presence]:
        """There may be hundreds, so start with those whose name is a part of this name."""
        plain = self._name.lower().replace("_", "")

        def likeness(star: str) -> int:
            leaf = star.rpartition(".")[2].replace("_", "")
            return len(leaf) if leaf in plain else 0

        for star in sorted(stars, key=likeness, reverse=True):
            yield self.in_module(star, starred=True)

    def _in_text(self, module: Module) -> Presence:
        """For source with syntax that is too old or too new for envdoctor's own Python."""
        if is_absent_from_source(self._modules.graph, module, self._name):
            return Presence.ABSENT
        word = self._name
        binding = rf"(?m)^(?:(?:async def|def|class) {word}\b|{word} *[=:]|.*import .*\b{word}\b)"
        binding += rf"|^ +(?:\w+,? )*{word},?\)?\r?$"  # a line of an import in brackets
        is_bound = re.search(binding.encode(), self._modules.source(module))
        return Presence.PRESENT if is_bound else Presence.UNCLEAR
