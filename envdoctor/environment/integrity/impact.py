"""How much it matters that one file of a distribution cannot be loaded.

It is an error if the package's top-level import, or a module that the user named, is certain to
need the file. It is a warning if a public module directly under the package is, and else a note.
"""

from __future__ import annotations

import ast
import functools
import os
import re
from collections.abc import Iterator, Sequence
from typing import Any

from envdoctor.environment.distribution import Distribution, is_binary, is_dispensable, module_name
from envdoctor.environment.inventory import Inventory
from envdoctor.imports.graph import ImportGraph
from envdoctor.imports.statements import parse
from envdoctor.loader.elf.binaries import BinaryCache
from envdoctor.model.facts import AnyItem
from envdoctor.model.failure import Failure


def is_blamed(item: AnyItem, failure: Failure | None) -> bool:
    """Whether a failure names one of an item's `files`, or was an import of its `modules`."""
    if failure is None or item["severity"] == "note":
        return False
    if any(os.path.basename(file) in failure.error for file in item["files"]):
        return True
    sought = re.findall(r"(?:module|named|from) '?(?=(\w+))", failure.error)
    return not {*sought, *failure.importing}.isdisjoint(item["modules"])


def module_names(distribution: Distribution) -> dict[str, str]:
    """Its modules, each with its recorded path."""
    paths = (file.path for file in distribution.files if not is_dispensable(file.path))
    return {name: path for path in paths if (name := module_name(path))}


def roots(distribution: Distribution) -> list[str]:
    """What a user imports first: its outermost modules, below any namespace package."""
    names = module_names(distribution)
    outermost = [name for name in names if names.keys().isdisjoint(_parents(name))]
    found = outermost if not distribution.checkout else distribution.modules
    public = [name for name in found if "._" not in f".{name}"]
    # Loose files in a namespace's folders are scripts or plugins, if there is a real package.
    packages = [name for name in public if "." not in name or "/__init__." in names.get(name, "")]
    return packages or public


def _parents(name: str) -> Iterator[str]:
    while name := name.rpartition(".")[0]:
        yield name


class Impact:
    def __init__(
        self, graph: ImportGraph, inventory: Inventory, binary_cache: BinaryCache, request: Any
    ) -> None:
        self._graph, self._inventory, self._binary_cache, self._request = (
            graph,
            inventory,
            binary_cache,
            request,
        )
        self._certain: dict[Distribution, set[str]] = {}
        self._public: dict[Distribution, set[str]] = {}

    def of_files(self, distribution: Distribution, paths: Sequence[str]) -> tuple[Any, str]:
        """The severity for these recorded paths, and the one of them that matters most."""
        uses = [(path, *use) for path in paths for use in self._uses(distribution, path)]
        for severity, needed in (("error", self.certain), ("warning", self.public)):
            for path, owner, module in uses:
                if module in needed(owner):
                    return severity, path
        return "note", uses[0][0] if uses else paths[0]

    def certain(self, distribution: Distribution) -> set[str]:
        """The names that its top-level import asks for, whether or not they can be found."""
        if distribution not in self._certain:
            named = [name for name in self._named() if _within(name, distribution)]
            self._certain[distribution] = self.asked([*roots(distribution), *named], distribution)
        return self._certain[distribution]

    def _named(self) -> Iterator[str]:
        """The modules that the user named, or that a failure shows to be needed."""
        request = self._request
        yield from request.modules
        if request.failure:
            yield from request.failure.importing
            if missing_name := request.failure.missing_name:
                yield ".".join(filter(None, [missing_name.module, missing_name.name]))
                yield missing_name.name

    def public(self, distribution: Distribution) -> set[str]:
        """The names that its public modules ask for."""
        if distribution not in self._public:
            self._public[distribution] = self.asked(self._entrances(distribution), distribution)
        return self._public[distribution]

    def asked(self, names: Sequence[str], distribution: Distribution) -> set[str]:
        graph = self._graph
        asked = set(names)
        for module in graph.reach(names, lambda module: _within(module.name, distribution)):
            if _within(module.name, distribution):
                asked.update(graph.targets(module))
        return asked.union(*map(_parents, asked))

    def _entrances(self, distribution: Distribution) -> list[str]:
        """The public modules directly under its packages, less those that it can do without."""
        tops, paths = {"", *roots(distribution)}, module_names(distribution)
        children = [name for name in paths if name.rpartition(".")[0] in tops]
        # A compiled module at the top is for others to import, whatever its name.
        public = [name for name in children if "._" not in name and not name.endswith("__mypyc")]
        compiled = [name for name in public if is_binary(paths[name])]
        sources = [name for name in public if "." in name and self._graph.finder.find(name)]
        optional = {
            f"{top}.{leaf}" for top in tops - {""} for leaf, tried in self._imported(top) if tried
        }
        imported = {entry for name in children if compiled for entry in self._imported(name)}
        # One at the top is no mere speed-up if the package also imports it with no fallback.
        speedups = {
            name
            for name in compiled
            if (name.rpartition(".")[2], True) in imported and (name, False) not in imported
        }
        entrances = [name for name in sources if name not in compiled]
        entrances += [name for name in compiled if name not in speedups]
        return [name for name in entrances if name not in optional]

    def _imported(self, name: str) -> Iterator[tuple[str, bool]]:
        """The last word of each name that a module imports, and whether it does so in a `try`."""
        module = self._graph.finder.find(name)
        tree = parse(self._graph.source(module)) if module else None
        nodes = list(ast.walk(tree)) if tree else []
        tried = {inner for node in nodes if isinstance(node, ast.Try) for inner in node.body}
        for node in nodes:
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                names = [getattr(node, "module", None) or "", *(a.name for a in node.names)]
                yield from ((dotted.rpartition(".")[2], node in tried) for dotted in names)

    def _uses(self, distribution: Distribution, path: str) -> Iterator[tuple[Distribution, str]]:
        """The modules that need a file: itself, and those that are linked against it."""
        linked = self.linked_against(path) if is_binary(path) else []
        for owner, user in [(distribution, path), *linked]:
            if name := module_name(user):
                yield owner, name

    def linked_against(self, library: str) -> list[tuple[Distribution, str]]:
        """The recorded binaries that need a library of this name, however indirectly."""
        names, users = [os.path.basename(library)], []
        for name in names:
            for owner, path in self._needers.get(name, ()):
                users.append((owner, path))
                names += {os.path.basename(path)}.difference(names)
        return users

    @functools.cached_property
    def _needers(self) -> dict[str, list[tuple[Distribution, str]]]:
        needers: dict[str, list[tuple[Distribution, str]]] = {}
        for owner in self._inventory.active.values():
            for file in (file for file in owner.files if is_binary(file.path)):
                elf = self._binary_cache.elf(owner.locate(file))
                for name in elf.needed if elf else ():
                    needers.setdefault(name, []).append((owner, file.path))
        return needers


def _within(module: str, distribution: Distribution) -> bool:
    return module.partition(".")[0] in distribution.modules
