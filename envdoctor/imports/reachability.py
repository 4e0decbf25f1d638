"""Grades a module that cannot be loaded, by which imports would reach it.

error    The distribution's entry modules, or a module that the user named, must import it.
warning  It is directly under an entry module. For a missing or damaged file, it is enough that a
         public module there must import it.
note     Anything else. Source can prove that a module is needed, but never that it is optional.

For a program that was given to `check`, only its own path counts.

Following imports is slow, so each walk goes only as far as a question needs.
"""

from __future__ import annotations

import ast
import functools
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from envdoctor.environment.distribution import Distribution, is_binary, is_dispensable, module_name
from envdoctor.imports.entry_modules import entry_modules, is_private_submodule
from envdoctor.imports.finder import Module
from envdoctor.imports.graph import ImportGraph
from envdoctor.imports.owners import Owners
from envdoctor.imports.package_source import PackageSource
from envdoctor.imports.statements import imported_names, parse
from envdoctor.model.facts import Severity
from envdoctor.model.failure import Failure
from envdoctor.model.names import with_parents


class AskedAbout(NamedTuple):
    """The program or the modules that the user asked to check."""

    named: Sequence[str]
    # For each module that they lead to: how much it would matter if that could not be loaded.
    path: Mapping[str, Severity]
    is_program: bool


class Reachability:
    def __init__(
        self, graph: ImportGraph, owners: Owners, asked: AskedAbout | None, failure: Failure | None
    ) -> None:
        self.source = PackageSource(graph)
        self.is_narrowed = asked is not None
        self._asked = asked or AskedAbout((), {}, is_program=False)
        self._graph, self._finder, self._owners = graph, graph.finder, owners
        self._known_to_be_used = [*self._asked.named, *_modules_in(failure)]
        # The path ends where it enters the standard library.
        certain = (name for name, severity in self._asked.path.items() if severity == "error")
        standard = (name for name in certain if not owners.is_installed(name))
        self._standard_walk = _Walk(graph.requested_names(standard))
        self._starts = functools.cache(self._find_starts)
        self._entry_walk = functools.cache(self._walk_from_entries)
        self._public_walk = functools.cache(self._walk_from_public_modules)

    def severity(self, distribution: Distribution, module: str, *, is_intact: bool) -> Severity:
        """How much it matters that this module of the distribution cannot be loaded.

        `is_intact` says that its own file is sound, and that a shared library is at fault.
        """
        if self.is_needed_by_named(module):
            return "error"
        if self._asked.is_program and (found := self._severity_for_program(distribution, module)):
            return found
        if self._is_outside_named_modules(module):
            return "note"
        if self.is_needed(distribution, module):
            return "error"
        if is_intact:
            # Packages ship nested modules for libraries that most users never install, and wrap
            # them in a public module, as CuPy does for cuTENSOR. So such a wrapper proves nothing.
            return "warning" if self.is_direct_child(distribution, module) else "note"
        is_public = not is_private_submodule(module) and self.is_direct_child(distribution, module)
        if not is_public and self._is_unused_extension(distribution, module):
            return "note"
        return "warning" if module in self._public_walk(distribution) else "note"

    def _severity_for_program(self, distribution: Distribution, module: str) -> Severity | None:
        """None for a private module of a package in use, since compiled code may import that."""
        path = self._asked.path
        of_package = path.get(self.outer_package(module), "note")
        if of_package != "note" and self.is_needed(distribution, module):
            return of_package
        is_unseen = module not in path and is_private_submodule(module) and of_package == "error"
        return None if is_unseen else path.get(module, "note")

    def is_needed(self, distribution: Distribution, module: str) -> bool:
        """Whether importing the distribution is certain to import this module of it."""
        if module in self._starts(distribution):
            return True
        is_unused = self._is_unused_extension(distribution, module)
        return not is_unused and module in self._entry_walk(distribution)

    def first_needed(self, distribution: Distribution, paths: Collection[str]) -> Module | None:
        """The first module among these absolute paths that importing the distribution loads."""
        modules = map(self._finder.find, self._names(distribution, self._starts(distribution)))
        return next((module for module in modules if module and module.path in paths), None)

    def needed_by_entries(self, distribution: Distribution) -> Collection[str]:
        """Every name that importing the distribution requests, whether it exists or not."""
        return self._entry_walk(distribution).finish()

    def needed_by_public_modules(self, distribution: Distribution) -> Collection[str]:
        """Every name that its public modules request, whether it exists or not."""
        return self._public_walk(distribution).finish()

    def extensions_in_order(self, module: str) -> Iterator[str]:
        """The extension modules, of any package, that importing a module loads, in their order."""
        return self._graph.extensions_in_order(module, self._owners.is_installed)

    def is_needed_by_named(self, module: str) -> bool:
        if self._owners.is_installed(module):
            return self._asked.path.get(module) == "error"
        return module in self._standard_walk

    def is_off_program_path(self, module: str) -> bool:
        """Whether a program was given, and does not need this module's package."""
        path = self._asked.path
        return self._asked.is_program and path.get(self.outer_package(module), "note") == "note"

    def _is_outside_named_modules(self, module: str) -> bool:
        """Whether the user asked only about other submodules of this module's package."""
        package = self.outer_package(module)
        return any(self.outer_package(name) == package != name for name in self._asked.named)

    def outer_package(self, module: str) -> str:
        """The module's outermost parent that is no namespace: `numpy`, or `google.protobuf`."""
        parents = filter(None, map(self._finder.find, with_parents(module)))
        return next((parent.name for parent in parents if parent.kind != "namespace"), module)

    def is_direct_child(self, distribution: Distribution, module: str) -> bool:
        """Whether the module is a package, or is directly under one, like `PyQt5.QtGui`."""
        package = self.outer_package(module)
        if package == module and "." in module and _is_in_data_folder(distribution, module):
            return False
        return module.count(".") <= package.count(".") + 1

    def _is_unused_extension(self, distribution: Distribution, module: str) -> bool:
        """Saves a walk for compiled plugins, which often cannot load in a healthy environment."""
        found = self._finder.find(module)
        is_extension = found is not None and found.kind == "extension"
        return is_extension and not self.source.imports(distribution, module)

    def _find_starts(self, distribution: Distribution) -> list[str]:
        used = (name for name in self._known_to_be_used if distribution.has_module(name))
        return [*entry_modules(distribution), *used]

    def _walk_from_entries(self, distribution: Distribution) -> _Walk:
        return _Walk(self._names(distribution, self._starts(distribution)))

    def _walk_from_public_modules(self, distribution: Distribution) -> _Walk:
        return _Walk(self._names(distribution, self._public_modules(distribution)))

    def _names(self, distribution: Distribution, starts: Iterable[str]) -> Iterator[str]:
        """The names that `starts` request, without following imports into other packages."""
        return self._graph.requested_names(starts, lambda m: distribution.has_module(m.name))

    def _public_modules(self, distribution: Distribution) -> list[str]:
        """The public direct children, except those that the package treats as optional."""
        recorded = (file.path for file in distribution.files if not is_dispensable(file.path))
        paths = {name: path for path in recorded if (name := module_name(path))}
        entries = entry_modules(distribution)
        children = [
            name
            for name, path in paths.items()
            if name.rpartition(".")[0] in ("", *entries)
            or (is_binary(path) and self.is_direct_child(distribution, name))
        ]
        public = [n for n in children if not is_private_submodule(n) and not n.endswith("__mypyc")]
        compiled = [name for name in public if is_binary(paths[name])]
        sources = [n for n in public if "." in n and n not in compiled and self._finder.find(n)]
        optional = self._optional_modules(entries, children, compiled)
        return [name for name in (*sources, *compiled) if name not in optional]

    def _optional_modules(
        self, entries: Sequence[str], children: Sequence[str], compiled: Sequence[str]
    ) -> set[str]:
        """The children that an entry imports in a `try`, and the compiled speed-ups."""
        optional = {
            f"{entry}.{leaf}"
            for entry in entries
            for leaf, in_try in self._imports_anywhere(entry)
            if in_try
        }
        imports = {i for name in children if compiled for i in self._imports_anywhere(name)}
        # A top-level module is more than a speed-up if it is also imported outside a `try`.
        return optional.union(
            name
            for name in compiled
            if (name.rpartition(".")[2], True) in imports and (name, False) not in imports
        )

    def _imports_anywhere(self, name: str) -> Iterator[tuple[str, bool]]:
        """The last part of each name that a module imports, and whether that is in a `try`."""
        module = self._finder.find(name)
        tree = parse(self._graph.source(module)) if module else None
        nodes = list(ast.walk(tree)) if tree else []
        in_try = {inner for node in nodes if isinstance(node, ast.Try) for inner in node.body}
        for node in nodes:
            yield from ((full.rpartition(".")[2], node in in_try) for full in imported_names(node))


class _Walk:
    """A set of module names that is filled from an iterator only as far as needed."""

    def __init__(self, names: Iterator[str]) -> None:
        self._pending = names
        self._seen: set[str] = set()

    def __contains__(self, name: str) -> bool:
        while name not in self._seen and (found := next(self._pending, None)):
            self._seen.add(found)
        return name in self._seen

    def finish(self) -> set[str]:
        self._seen.update(self._pending)
        return self._seen


def _modules_in(failure: Failure | None) -> Iterator[str]:
    """The modules that a failure shows to be in use."""
    if failure is None:
        return
    yield from failure.importing
    if (missing := failure.missing_name) and missing.kind != "method":
        yield ".".join(filter(None, [missing.module, missing.name]))
        yield missing.name


def _is_in_data_folder(distribution: Distribution, module: str) -> bool:
    """Whether it is in a data folder beside the real package. Python sees a namespace there."""
    paths = (file.path for file in distribution.files)
    packages = {path.partition("/")[0] for path in paths if path.endswith("/__init__.py")}
    return bool(packages) and module.partition(".")[0] not in packages
