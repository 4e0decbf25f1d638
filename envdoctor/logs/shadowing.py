"""Notices that an import of a well-known module got one of the user's files instead."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath

from envdoctor.logs.frames import in_python, known_owner, whose
from envdoctor.model.failure import USER, Frame, MissingName
from envdoctor.system.rule_data import table

_FILE_IN_MESSAGE = re.compile(
    r"import name '\w+' from [a-z ]*'(\w+)'(?: \(most [a-z ]+\))? \(([^()]+)\)"
    r"|module '(\w+)' from '([^']+)'"
)
_HALF_IMPORTED = re.compile(r"partially initialized module '(\w+)' has no attribute")
_IMPORT = re.compile(r"(?:import|from) (\w+)\b")
# Where copies of Python and of packages are kept, outside site-packages.
_LIBRARY_FOLDER = re.compile(r"(?i)lib(?:64|s)?|_?vendor(?:ed)?|.*\.(?:zip|egg|whl)")


def read_shadowed_module(error: Sequence[str], frames: Sequence[Frame]) -> MissingName | None:
    message = " ".join(error[:3])
    for module, path in (*_named(message), *_half_imported(message, frames), *_entered(frames)):
        file = PureWindowsPath(path)  # which takes either kind of slash
        is_own = whose(path)[1] == USER and not any(map(_LIBRARY_FOLDER.fullmatch, file.parts))
        if is_own and file.name == f"{module}.py" and _is_well_known(module):
            return MissingName("hidden", module, path)
    return None


def _named(message: str) -> Iterator[tuple[str, str]]:
    if found := _FILE_IN_MESSAGE.search(message):
        module, path = filter(None, found.groups())
        yield module, path


def _half_imported(message: str, frames: Sequence[Frame]) -> Iterator[tuple[str, str]]:
    """A file that asks the module of its own name for something gets itself."""
    if frames and (found := _HALF_IMPORTED.search(message)):
        yield found[1], frames[-1].path


def _entered(frames: Sequence[Frame]) -> Iterator[tuple[str, str]]:
    """Imports that led into another tree of folders, whose files the importer cannot have meant."""
    for outer, inner in zip(frames, frames[1:]):
        statement = _IMPORT.match(outer.source)
        importer, folder = PureWindowsPath(outer.path), PureWindowsPath(inner.path).parent
        apart = folder not in importer.parents and importer.parent not in folder.parents
        if statement and importer.root and folder.root and apart:
            yield statement[1], inner.path


def _is_well_known(module: str) -> bool:
    if any(module in names for names in table("shadowing").values()):
        return False
    return in_python(module) or known_owner(module) is not None
