"""What an interpreter says about itself."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass

IMPLEMENTATIONS = {"cpython": "CPython", "pypy": "PyPy"}


@dataclass(frozen=True)
class Interpreter:
    version: tuple[int, int, int]
    implementation: str
    platform: str
    executable: str
    binary: str  # the real program, links resolved
    prefix: str
    base_prefix: str
    stdlib: str
    path: tuple[str, ...]  # without the working folder
    user_site: str | None
    extension_suffixes: tuple[str, ...]
    builtin: tuple[str, ...]
    redirects: Mapping[str, str]  # where the hooks of editable installs send modules
    glibc: str | None
    loader_variables: Mapping[str, str]
    python_path: str = ""  # the value of PYTHONPATH
    uname: tuple[str, str, str] | None = None  # the kernel's release and version, and the machine
    preloaded: tuple[str, ...] = ()  # top-level modules that start-up imports
    failed_hooks: tuple[tuple[str, str], ...] = ()  # .pth files that raised, each with its error

    def python_path_entry(self, folder: str) -> str | None:
        """The entry of PYTHONPATH, as it was typed, that puts a folder on the path."""
        entries = filter(None, self.python_path.split(os.pathsep))
        return next((entry for entry in entries if os.path.abspath(entry) == folder), None)
