"""Finds the modules in one folder that shadow a module later on `sys.path`."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from envdoctor.imports.finder import Finder, Module
from envdoctor.system.files import Files

_BUILD_FILES = ("pyproject.toml", "setup.py", "setup.cfg")


class Shadow(NamedTuple):
    name: str
    path: str  # a file, or a package's folder
    hidden: str  # the file or folder that would be imported without it

    @property
    def is_package(self) -> bool:
        return not self.path.endswith((".py", ".pyc", ".so", ".pyd"))


def shadows_in(
    folder: str,
    later: Sequence[str],
    suffixes: Sequence[str],
    exempt: Collection[str],
    files: Files,
) -> Iterator[Shadow]:
    """The modules in `folder` that shadow one in the `later` folders, except those in `exempt`."""
    here, behind = (Finder(path, suffixes, (), {}, files) for path in ([folder], later))
    # A working folder may hold a million images, so only the names of modules are looked up.
    wanted = {name.partition(".")[0] for entry in later for name in files.names(entry)}
    present = {name.partition(".")[0] for name in files.names(folder)}
    for name in sorted(wanted.intersection(present).difference(exempt)):
        path, hidden = _path_of(here.find(name)), _path_of(behind.find(name))
        if path and hidden and name.isidentifier() and not _is_same_file(path, hidden, files):
            yield Shadow(name, path, hidden)


def _path_of(module: Module | None) -> str | None:
    """A module's file or a package's folder. A namespace package cannot shadow, and has none."""
    if module is None or module.path is None:
        return None
    return module.folders[0] if module.folders else module.path


def _is_same_file(path: str, other: str, files: Files) -> bool:
    if files.realpath(path) == files.realpath(other):
        return True
    content = files.read(path)
    return content is not None and content == files.read(other)


def is_checkout_of(names: Collection[str], folder: str, files: Files) -> bool:
    """Whether the folder, or its parent, is the source tree of a project with such a name."""
    spellings = "|".join(re.sub(r"[-_.]", "[-_.]", name) for name in names if name.isascii())
    declares = re.compile(rf"""name\s*=\s*["']?(?:{spellings})\b(?![-.])""", re.IGNORECASE)
    for root in (folder, os.path.dirname(folder)):
        texts = [files.text(os.path.join(root, name)) for name in _BUILD_FILES]
        # A setup.py may compute the name, so also accept a folder that is named after the project.
        called = re.match(f"(?:{spellings})", os.path.basename(root), re.IGNORECASE)
        if any(text is not None and (called or declares.search(text)) for text in texts):
            return True
    return False
