"""Detects in a traceback that a user's file, such as `random.py`, shadows a well-known module."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath

from envdoctor.logs.frames import classify_path, is_stdlib_module, known_owner
from envdoctor.model.failure import USER, Frame, MissingName
from envdoctor.system.rule_data import table

_FILE_IN_MESSAGE = re.compile(
    r"import name '\w+' from [a-z ]*'(\w+)'(?: \(most [a-z ]+\))? \(([^()]+)\)"
    r"|module '(\w+)' from '([^']+)'"
)
_PARTIALLY_INITIALIZED = re.compile(r"partially initialized module '(\w+)' has no attribute")
_IMPORT = re.compile(r"(?:import|from) (\w+)\b")
# Where copies of Python and of packages are kept, outside site-packages.
_LIBRARY_FOLDER = re.compile(r"(?i)lib(?:64|s)?|_?vendor(?:ed)?|.*\.(?:zip|egg|whl)")


def read_shadowed_module(error: Sequence[str], frames: Sequence[Frame]) -> MissingName | None:
    message = " ".join(error[:3])
    for module, path in (
        *_named_in_message(message),
        *_partially_initialized(message, frames),
        *_imported_from_elsewhere(frames),
    ):
        file = PureWindowsPath(path)  # accepts both kinds of slash
        is_own = classify_path(path)[1] == USER and not any(
            map(_LIBRARY_FOLDER.fullmatch, file.parts)
        )
        if is_own and file.name == f"{module}.py" and _is_well_known(module):
            return MissingName("hidden", module, path)
    return None


def _named_in_message(message: str) -> Iterator[tuple[str, str]]:
    if found := _FILE_IN_MESSAGE.search(message):
        module, path = filter(None, found.groups())
        yield module, path


def _partially_initialized(message: str, frames: Sequence[Frame]) -> Iterator[tuple[str, str]]:
    """A file that imports a module with its own name gets itself, partially initialized."""
    if frames and (found := _PARTIALLY_INITIALIZED.search(message)):
        yield found[1], frames[-1].path


def _imported_from_elsewhere(frames: Sequence[Frame]) -> Iterator[tuple[str, str]]:
    """Imports that ran a file in an unrelated folder, which the importer cannot have intended."""
    for outer, inner in zip(frames, frames[1:]):
        statement = _IMPORT.match(outer.source)
        importer, folder = PureWindowsPath(outer.path), PureWindowsPath(inner.path).parent
        apart = folder not in importer.parents and importer.parent not in folder.parents
        if statement and importer.root and folder.root and apart:
            yield statement[1], inner.path


def _is_well_known(module: str) -> bool:
    if any(module in names for names in table("shadowing").values()):
        return False
    return is_stdlib_module(module) or known_owner(module) is not None
