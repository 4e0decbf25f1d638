"""Finds the module that an import statement gets, and has each module followed once."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Collection, Sequence

from envdoctor.environment.interpreter import Interpreter
from envdoctor.imports.finder import Finder, Module
from envdoctor.imports.graph import ImportGraph
from envdoctor.imports.owners import Owners
from envdoctor.model.errors import EnvdoctorError
from envdoctor.program.absence import Absence
from envdoctor.program.sources import Source, parse_installed, read_source
from envdoctor.program.values import OWN_CODE, Constant, LoadedModule, Value

STANDARD_LIBRARY = "the standard library"  # its `party`


class Importer:
    def __init__(
        self,
        graph: ImportGraph,
        owners: Owners,
        absence: Absence,
        interpreter: Interpreter,
        run: Callable[[LoadedModule], None],
    ) -> None:
        """`run` follows the statements of a module that is imported for the first time."""
        self._graph, self._owners, self._absence = graph, owners, absence
        self._python, self._run = interpreter, run
        self._installed, self._files = graph.finder, graph.finder.files
        self._finder_in = functools.cache(self._make_finder)
        self._search_path = functools.cache(self._list_search_path)
        self._read_own = functools.cache(self._read_own_source)
        self.stand_in = functools.cache(self._make_stand_in)
        self._projects: list[str] = []  # the folders that hold the user's own code
        self.own_names: set[str] = set()  # of all the user's files and folders that are known
        self.loaded: dict[Module, LoadedModule] = {}
        self.unreadable: dict[str, str] = {}  # files, each with the cause

    def add_project(self, folder: str, paths: Collection[str]) -> None:
        """Take the code in a folder for the user's own. `paths` are those of its files."""
        self._projects.append(os.path.join(folder, ""))
        for path in paths:
            self.own_names.update(os.path.splitext(path[len(folder) :])[0].split(os.sep))

    def find(self, name: str, importer: LoadedModule | None) -> tuple[Module, Finder] | None:
        """A top-level module. Only the user's own code looks beside itself first."""
        installed = self._installed.find(name)
        if importer and importer.is_own and name not in self._python.preloaded:
            for at, finder in enumerate(self._search_path(os.path.dirname(importer.source.path))):
                found = finder.find(name)
                is_first = at == 0 and found is not None and found.kind != "namespace"
                if found and (not installed or (is_first and installed.kind != "builtin")):
                    return found, finder
        return (installed, self._installed) if installed else None

    def _list_search_path(self, folder: str) -> Sequence[Finder]:
        """The folder that Python puts first, and then those from which a user may start it."""
        folders = [self.import_root(folder), folder]
        while os.path.join(folder, "").startswith(tuple(self._projects)):
            folders += [folder, os.path.join(folder, "src")]
            if folder == os.path.dirname(folder):
                break
            folder = os.path.dirname(folder)
        return [self._finder_in(each) for each in dict.fromkeys(folders)]

    def import_root(self, folder: str) -> str:
        """The folder itself or, if it is a package, the one that holds the outermost package."""
        while os.path.basename(folder).isidentifier() and self._is_package(folder):
            folder = os.path.dirname(folder)
        return folder

    def _is_package(self, folder: str) -> bool:
        return "__init__.py" in self._installed.listing(folder)

    def _make_finder(self, folder: str) -> Finder:
        return Finder([folder], self._python.extension_suffixes, (), {}, self._files)

    def load(self, module: Module, finder: Finder, name: Value = None) -> LoadedModule:
        """`name` is the value of its `__name__`, if that is known."""
        if module in self.loaded:
            return self.loaded[module]
        party = self._party_of(module)
        source = self._read_own(module.path) if party == OWN_CODE else self._read(module, party)
        return self._start(LoadedModule(module, source, party, finder), name)

    def load_source(self, source: Source, party: str) -> LoadedModule:
        """For code that has no file, such as that of a console script."""
        module = Module("__main__", "source", f"{party} {source.path}")
        return self._start(
            LoadedModule(module, source, party, self._installed), Constant("__main__")
        )

    def _start(self, loaded: LoadedModule, name: Value) -> LoadedModule:
        self.loaded[loaded.module] = loaded
        loaded.names["__name__"] = name
        self._run(loaded)
        loaded.is_loading = False
        return loaded

    def load_by_import(self, module: Module, finder: Finder) -> LoadedModule:
        return self.load(module, finder, Constant(module.name))

    def _make_stand_in(self, name: str) -> LoadedModule:
        """Records the request for a module that is not there, and may have lost its file."""
        source = Source(name, b"", None)
        return LoadedModule(Module(name, "namespace"), source, "", self._installed)

    def locate(self, path: str) -> tuple[Module, Finder]:
        """One of the user's files as a module. A file that no import can name has its own name."""
        finder = self._finder_in(self.import_root(os.path.dirname(path)))
        found = finder.find(name) if (name := finder.name_of(path)) else None
        return found or Module("__main__", "source", path), finder

    def _party_of(self, module: Module) -> str:
        place = module.path or next(iter(module.folders), "")
        if self._absence.is_standard(module):
            return STANDARD_LIBRARY
        if place.startswith(tuple(self._projects)) and "-packages" + os.sep not in place:
            return OWN_CODE
        owners = self._owners.of_top_level(module.name)
        owner = self._owners.of_module(module) if len(owners) > 1 else next(iter(owners), None)
        return owner.name if owner else module.name.partition(".")[0]

    def _read(self, module: Module, party: str) -> Source:
        if party == STANDARD_LIBRARY:
            return Source(module.path or module.name, b"", None)
        module = self._compiled_from(module) or module
        text = self._graph.source(module)
        path = module.path or module.name
        try:
            if text:
                return parse_installed(path, text, self._python.version)
        except EnvdoctorError as error:
            self.unreadable[path] = str(error)
        return Source(path, text, None)

    def _compiled_from(self, module: Module) -> Module | None:
        """mypyc and Cython leave the source beside the extension module that they made of it."""
        if module.kind != "extension" or module.path is None:
            return None
        folder, name = os.path.split(module.path)
        path = os.path.join(folder, name.partition(".")[0] + ".py")
        original = module._replace(kind="source", path=path)
        text = self._graph.source(original)
        # In an egg, that file is only a stub which loads the extension module.
        return original if text and b"__bootstrap__" not in text else None

    def _read_own_source(self, path: str | None) -> Source:
        if path and not path.endswith((".pyc", *self._python.extension_suffixes)):
            try:
                return read_source(path, self._files, self._python.version)
            except EnvdoctorError as error:
                self.unreadable[path] = str(error)
        return Source(path or "", b"", None)
