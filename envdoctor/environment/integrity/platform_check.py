"""Whether one compiled file fits an interpreter, judged by the file and not by its wheel's tag."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from envdoctor.environment.integrity.damage import binary_format
from envdoctor.loader.elf.binaries import BinaryCache
from envdoctor.loader.elf.reader import Elf, ElfError

_TAGGED = re.compile(r"\.(?:cpython-|cp)(\d)(\d+)([a-z]*)(?:-([\w-]+))?\.(?:so|pyd)$")
_SYSTEMS = {"linux": "Linux", "darwin": "macOS", "win32": "Windows"}


class Mismatch(NamedTuple):
    mismatch: str  # system, architecture, libc, python or entry-point
    built_for: str
    runs_on: str


def is_tagged(path: str) -> bool:
    """Whether a file's name says that it is an extension module."""
    return path.endswith((".abi3.so", ".pyd")) or bool(_TAGGED.search(path)) or ".pypy" in path


class PlatformCheck:
    def __init__(
        self,
        binary: str,
        platform: str,
        version: Sequence[int],
        suffixes: Sequence[str],
        binary_cache: BinaryCache,
    ) -> None:
        self._binary_cache, self._suffixes, self._major = binary_cache, suffixes, version[0]
        self._system = _SYSTEMS.get(platform.removesuffix("2") if "linux" in platform else platform)
        self._python = _python_of(suffixes[0] if suffixes else "") or (
            f"Python {version[0]}.{version[1]}"
        )
        self._program = binary_cache.elf(binary) if self._system == "Linux" else None
        loader = (self._program and self._program.interpreter) or ""
        self._musl = binary_cache.elf(loader) if "musl" in os.path.basename(loader) else None

    def mismatch(self, path: str) -> Mismatch | None:
        return self._by_content(path) or self._by_suffix(path)

    def _by_content(self, path: str) -> Mismatch | None:
        found = self._binary_cache.inspect(path) if self._program else None
        if isinstance(found, ElfError) and found.fault == "foreign":
            system = binary_format(path, self._binary_cache.files)
            return Mismatch("system", system, "Linux") if system else None
        if not isinstance(found, Elf) or self._program is None:
            return None
        if found.architecture != self._program.architecture:
            return Mismatch(
                "architecture", found.architecture.name, self._program.architecture.name
            )
        if self._musl:
            return Mismatch("libc", "glibc", "musl") if self._needs_glibc(found) else None
        musl = any(name.startswith("libc.musl-") or name == "libc.so" for name in found.needed)
        return Mismatch("libc", "musl", "glibc") if musl else None

    def _needs_glibc(self, elf: Elf) -> bool:
        """musl answers to glibc's name, so a binary fails only on a symbol that musl lacks."""
        symbols = self._binary_cache.symbols(elf) if "libc.so.6" in elf.needed else None
        return any(
            self._musl and not self._binary_cache.defines(self._musl, name)
            for name, version in (symbols.required if symbols else ())
            if version and version.startswith("GLIBC_")
        )

    def _by_suffix(self, path: str) -> Mismatch | None:
        """An import looks only for this interpreter's suffixes, whatever is in the file."""
        suffix = "." + os.path.basename(path).partition(".")[2]
        # MPI.mpich.cpython-311-x86_64-linux-gnu.so is for an import hook to choose.
        tagged = tuple(ending for ending in self._suffixes if is_tagged(ending))
        if suffix in self._suffixes or suffix.endswith(tagged) or not is_tagged(path):
            return None
        tag = _TAGGED.search(path)
        platform = (tag and tag[4]) or ""
        system = "Windows" if path.endswith(".pyd") else "macOS" if "darwin" in platform else None
        system = system or ("Linux" if "linux" in platform else None)
        if system and self._system and system != self._system:
            return Mismatch("system", system, self._system)
        python = _python_of(path) or ("PyPy" if ".pypy" in path else "CPython's stable ABI")
        if python != self._python:
            return Mismatch("python", python, self._python)
        return Mismatch("python", f"the suffix {suffix}", f"the suffix {self._suffixes[0]}")

    def entry_point(self, path: str, module: str) -> Mismatch | None:
        """For a file that will be imported: whether it has the function that Python calls."""
        elf = self._binary_cache.elf(path) if self._program else None
        symbols = self._binary_cache.symbols(elf) if elf else None
        leaf = module.rpartition(".")[2]
        entries = {2: [f"init{leaf}"], 3: [f"PyInit_{leaf}", f"PyModExport_{leaf}"]}
        if symbols is None or not leaf.isascii():
            return None
        majors = [
            n for n, names in entries.items() if any(symbols.defines(e.encode()) for e in names)
        ]
        if self._major in majors:
            return None
        if majors:
            return Mismatch("python", f"Python {majors[0]}", self._python)
        other = re.search(rb"PyInit_\w+", symbols.strings)
        if other is None or not symbols.defines(other[0]):
            return None  # a plain library, to be opened through ctypes
        return Mismatch("entry-point", other[0].decode(), entries[self._major][0])


def _python_of(name: str) -> str | None:
    tag = _TAGGED.search(name)
    if tag is None:
        return None
    flavour = "free-threaded " if "t" in tag[3] else "debug " if "d" in tag[3] else ""
    return f"{flavour}Python {tag[1]}.{tag[2]}"
