"""The modules that this process has imported from files, and what IPython noted about them."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Mapping
from importlib.machinery import ExtensionFileLoader, ModuleSpec, SourceFileLoader
from types import ModuleType
from typing import Any, NamedTuple


class LoadedModule(NamedTuple):
    name: str
    path: str
    spec: ModuleSpec
    attributes: Mapping[str, Any]
    is_plain: bool  # it is not lazy, nor of a class of its own

    @property
    def is_source(self) -> bool:
        return type(self.spec.loader) is SourceFileLoader


def group_loaded_modules() -> dict[str, list[LoadedModule]]:
    """By their top-level name. An alias, or a module that was made up in memory, is left out."""
    groups: dict[str, list[LoadedModule]] = {}
    for name, module in list(sys.modules.items()):
        if not issubclass(type(module), ModuleType):
            continue
        # A lazy module would load itself at any ordinary look-up of an attribute.
        attributes = object.__getattribute__(module, "__dict__")
        spec = attributes.get("__spec__")
        if not (isinstance(spec, ModuleSpec) and spec.name == name and spec.origin):
            continue
        if type(spec.loader) in (SourceFileLoader, ExtensionFileLoader):
            loaded = LoadedModule(name, spec.origin, spec, attributes, type(module) is ModuleType)
            groups.setdefault(name.partition(".")[0], []).append(loaded)
    return groups


class ImportNote(NamedTuple):
    """A top-level module's file, as it was at the end of the cell that imported it."""

    stamp: tuple[int, int] | None  # its modification time and size
    is_older_than_cell: bool  # so it is certainly the file that was imported


def read_import_note(module: LoadedModule) -> ImportNote:
    spec, *note = _read_notes("stamps").get(module.name, (None,))
    return ImportNote(*note) if spec is module.spec else ImportNote(None, is_older_than_cell=False)


def failed_imports() -> dict[str, str]:
    """The modules whose import has failed a cell, each with the message of its first error."""
    error = getattr(sys, "last_value", None)
    frames = (frame for frame, _ in traceback.walk_tb(getattr(error, "__traceback__", None)))
    names = (f.f_globals.get("__name__") for f in frames if f.f_code.co_name == "<module>")
    return {**{name: str(error) for name in names if name}, **_read_notes("failed")}


def _read_notes(kind: str) -> Mapping[str, Any]:
    """`notebook/startup.py` takes these notes."""
    get_ipython = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)
    notes: Mapping[str, Any] = getattr(get_ipython(), "meta", {}).get("envdoctor", {}).get(kind, {})
    return notes
