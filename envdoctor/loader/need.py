"""Needed or optional: how much it matters that a root cannot be loaded.

Files can prove a module needed, never optional. Imports are walked only when a root has failed.
"""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Collection, Iterator, Sequence

from envdoctor.environment.inventory import Inventory
from envdoctor.imports.finder import Module
from envdoctor.imports.graph import SOURCE_LIMIT, ImportGraph
from envdoctor.imports.statements import deferrals, parse
from envdoctor.loader.roots import STDLIB, Root
from envdoctor.model.facts import Severity

WALK_LIMIT = 400  # modules, when looking for the first extension that an import loads


class Need:
    def __init__(self, graph: ImportGraph, inventory: Inventory, named: Sequence[str]) -> None:
        self._graph, self._inventory, self._named = graph, inventory, named
        self._finder = graph.finder
        self._sources: dict[str, list[tuple[str, bytes]]] = {}
        self._walks: dict[str, tuple[set[str], Iterator[Module]]] = {}

    def severities(self, failing: Collection[Root], roots: Sequence[Root]) -> dict[Root, Severity]:
        """For the roots that one cause stops, out of all `roots`."""
        graded = {root: self._severity(root) for root in failing}
        spared = {root.package for root in roots if root.module and root not in graded}
        for root in graded:
            # However deep they lie, a package cannot do without all of its compiled modules.
            whole = root.module and not root.declared and root.package not in spared
            if whole and graded[root] == "note" and self._has_certain_importer(root):
                graded[root] = "warning"
        return graded

    def _severity(self, root: Root) -> Severity:
        if root.module and self._named and root.module in self._reached_by_name:
            return "error"
        if root.declared:
            return "note" if self._named and root.package == STDLIB else root.declared
        if root.module is None:
            return "note"
        top = self.top_package(root.module)
        if self._named and any(
            self.top_package(name) == top and name != top for name in self._named
        ):
            return "note"  # the user named other parts of this package
        if self._is_certain(root, top):
            return "error"
        return "warning" if self.is_prominent(root) else "note"

    def is_prominent(self, root: Root) -> bool:
        """A compiled direct child, such as `PyQt5.QtGui`, or a library that a table declares."""
        if root.module is None:
            return root.declared is not None
        top = self.top_package(root.module)
        if top == root.module and "." in top and self._is_spare_part(root.package, top):
            return False
        return root.module.count(".") <= top.count(".") + 1

    def _is_spare_part(self, package: str, module: str) -> bool:
        """Any folder counts as a namespace, even a store of files beside the real packages."""
        files = self._inventory.active[package].files
        homes = {f.path.partition("/")[0] for f in files if f.path.endswith("/__init__.py")}
        return bool(homes) and module.partition(".")[0] not in homes

    def stands_alone(self, root: Root) -> bool:
        """A public module that the package's source never needs: only a program imports it."""
        return bool(root.module) and "._" not in root.label and not self._has_certain_importer(root)

    def is_loaded_on_demand(self, root: Root) -> bool:
        """A private module that the package imports, but only inside functions."""
        leaf = root.label.rpartition(".")[2]
        trees = (parse(self._graph.source(module)) for module in self._naming(root))
        deferred = (flag for tree in trees if tree for flag in deferrals(tree, leaf))
        return leaf.startswith("_") and set(deferred) == {True}

    def top_package(self, module: str) -> str:
        """What people import: `numpy`, or `google.protobuf` within its namespace."""
        parts = module.split(".")
        names = (".".join(parts[:end]) for end in range(1, len(parts) + 1))
        found = (self._finder.find(name) for name in names)
        return next((m.name for m in found if m and m.kind != "namespace"), module)

    def entry_points(self, package: str) -> list[str]:
        distribution = self._inventory.active.get(package)
        modules = distribution.modules if distribution else ()
        public = [name for name in modules if not name.startswith("_")] or list(modules)
        own = package.replace("-", "_")
        return sorted(public, key=lambda name: name.lower() != own)

    @functools.cached_property
    def _reached_by_name(self) -> frozenset[str]:
        return frozenset(module.name for module in self._graph.reach(self._named))

    def _is_certain(self, root: Root, top: str) -> bool:
        assert root.module
        starts = self.entry_points(root.package)
        if root.module in starts:
            return True
        if not self._has_certain_importer(root):
            return False
        if root.package not in self._walks:
            homes = {name.partition(".")[0] for name in (*starts, top)}
            first = [*starts, top] if top != root.module and top[0] != "_" else starts
            walk = self._graph.reach(first, lambda module: module.name.partition(".")[0] in homes)
            self._walks[root.package] = set(), walk
        seen, walk = self._walks[root.package]
        while root.module not in seen and (module := next(walk, None)):
            seen.add(module.name)
        return root.module in seen

    def _has_certain_importer(self, root: Root) -> bool:
        """Searching the text is far quicker than a walk, and settles most optional plugins."""
        assert root.module
        if self._inventory.active[root.package].checkout:
            return True
        return any(root.module in self._graph.targets(module) for module in self._naming(root))

    def _naming(self, root: Root) -> Iterator[Module]:
        """The source modules of its package whose text has the last word of its name."""
        distribution = self._inventory.active[root.package]
        leaf = root.label.rpartition(".")[2].encode()
        paths = (
            distribution.locate(file) for file in distribution.files if file.path.endswith(".py")
        )
        for path in sorted(paths, key=lambda path: path.count(os.sep)):
            named = leaf in (self._finder.files.read(path, SOURCE_LIMIT) or b"")
            if named and (module := self._finder.find(self._finder.name_of(path) or "")):
                yield module

    def mentions(self, package: str, pattern: bytes) -> bool:
        """Whether the upper levels of a package's source have this pattern."""
        distribution = self._inventory.active.get(package)
        if distribution is None:
            return False
        if package not in self._sources:
            upper = [
                f for f in distribution.files if f.path.endswith(".py") and f.path.count("/") < 3
            ]
            tops = (self._finder.find(name) for name in distribution.modules)
            paths = [top.path for top in tops if top and top.path and top.kind == "source"]
            paths += [
                distribution.locate(f) for f in sorted(upper, key=lambda f: f.path.count("/"))[:200]
            ]
            read = self._finder.files.read
            self._sources[package] = [(path, read(path, SOURCE_LIMIT) or b"") for path in paths]
        search = re.compile(pattern).search
        return any(search(source) for _, source in self._sources[package])

    def import_order(self, package: str) -> Iterator[str]:
        """The extension modules that importing a package is certain to load, in their order."""
        seen: set[str] = set()
        pending = self.entry_points(package)[:1]
        while pending and len(seen) < WALK_LIMIT:
            name = pending.pop()
            parent = name.rpartition(".")[0]
            if parent and parent not in seen and self._finder.find(parent):
                pending += [name, parent]
            elif name not in seen and (module := self._finder.find(name)):
                seen.add(name)
                if module.kind == "extension":
                    yield name
                elif b"sys.path.insert" in self._graph.source(module):
                    return  # from here on, names may lead anywhere
                elif self._is_installed(module):
                    pending += reversed(list(self._graph.targets(module)))

    def _is_installed(self, module: Module) -> bool:
        top = module.name.partition(".")[0]
        return any(top in found.modules for found in self._inventory.active.values())
