"""Finds the file that an import would load, as `importlib.machinery.PathFinder` does."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from envdoctor.model.names import is_module_name
from envdoctor.system.files import Files

ModuleKind = Literal["source", "bytecode", "extension", "namespace", "builtin"]


class Module(NamedTuple):
    name: str
    kind: ModuleKind
    path: str | None = None
    folders: tuple[str, ...] = ()  # a package's `__path__`

    @property
    def package(self) -> str:
        """The package that its relative imports start from."""
        return self.name if self.folders else self.name.rpartition(".")[0]


class Finder:
    def __init__(
        self,
        path: Sequence[str],
        extension_suffixes: Sequence[str],
        builtin: Collection[str],
        redirects: Mapping[str, str],
        files: Files,
    ) -> None:
        """`redirects` maps modules to the folders that editable installs' import hooks use."""
        self.files = files
        self.path, self._builtin, self._redirects = tuple(path), builtin, redirects
        self._kinds: dict[str, ModuleKind] = {
            **dict.fromkeys(extension_suffixes, "extension"),
            ".py": "source",
            ".pyc": "bytecode",
        }
        self._found: dict[str, Module | None] = {}
        self._listings: dict[str, frozenset[str]] = {}

    def find(self, name: str) -> Module | None:
        """None does not prove that the import fails.

        The finder does not see into archives, or modules that import hooks make (`six.moves`).
        """
        if name not in self._found:
            self._found[name] = self._search(name)
        return self._found[name]

    def _search(self, name: str) -> Module | None:
        if name in self._builtin:
            return Module(name, "builtin")
        parent, _, leaf = name.rpartition(".")
        package = self.find(parent) if parent else None
        folders = self.path if not parent else package.folders if package else ()
        found = self._search_folders(name, leaf, folders)
        if name in self._redirects and (found is None or found.kind == "namespace"):
            folder, leaf = os.path.split(self._redirects[name])
            return self._search_folders(name, leaf, [folder]) or found
        return found

    def _search_folders(self, name: str, leaf: str, folders: Sequence[str]) -> Module | None:
        portions = []
        for folder in folders:
            inner = os.path.join(folder, leaf)
            if leaf in self.listing(folder) and self.files.is_folder(inner):
                if package := self._find_file(name, inner, "__init__"):
                    return package._replace(folders=(inner,))
                portions.append(inner)
            if module := self._find_file(name, folder, leaf):
                return module
        return Module(name, "namespace", None, tuple(portions)) if portions else None

    def _find_file(self, name: str, folder: str, stem: str) -> Module | None:
        for suffix, kind in self._kinds.items():
            if stem + suffix in self.listing(folder):
                return Module(name, kind, os.path.join(folder, stem + suffix))
        return None

    def listing(self, folder: str) -> frozenset[str]:
        if folder not in self._listings:
            self._listings[folder] = frozenset(self.files.names(folder))
        return self._listings[folder]

    def name_of(self, path: str) -> str | None:
        """The dotted name whose import loads this file, or None if no import does."""
        suffix = next((suffix for suffix in self._kinds if path.endswith(suffix)), None)
        if suffix is None:
            return None
        stem = path[: -len(suffix)].removesuffix(os.sep + "__init__")
        roots = [("", root) for root in self.path] + list(self._redirects.items())
        for package, root in roots:
            if (stem + os.sep).startswith(root + os.sep):
                name = ".".join(filter(None, [package, *stem[len(root) :].split(os.sep)]))
                found = self.find(name) if is_module_name(name) else None
                if found and found.path == path:
                    return name
        return None
