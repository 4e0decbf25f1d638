"""A cache of parsed ELF files. Each file is read once, even if several paths lead to it."""

from __future__ import annotations

import os

from envdoctor.loader.elf.reader import Elf, ElfError, read_elf
from envdoctor.loader.elf.symbols import SymbolTable
from envdoctor.system.files import Files


class BinaryCache:
    def __init__(self, files: Files) -> None:
        self.files = files
        self._by_path: dict[str, Elf | ElfError | None] = {}
        self._by_inode: dict[tuple[int, int], Elf | ElfError] = {}
        self._symbols: dict[Elf, SymbolTable | None] = {}

    def inspect(self, path: str) -> Elf | ElfError | None:
        """The parsed file, or the error from parsing it, or None if there is no such file."""
        if path not in self._by_path:
            status = self.files.stat(path)
            self._by_path[path] = None if status is None else self._read(path, status)
        return self._by_path[path]

    def _read(self, path: str, status: os.stat_result) -> Elf | ElfError:
        inode = status.st_dev, status.st_ino
        if inode not in self._by_inode:
            try:
                self._by_inode[inode] = read_elf(path, self.files)
            except ElfError as error:
                self._by_inode[inode] = error.with_traceback(None)
        return self._by_inode[inode]

    def elf(self, path: str) -> Elf | None:
        """None if the file is absent, damaged or not ELF."""
        found = self.inspect(path)
        return found if isinstance(found, Elf) else None

    def symbols(self, elf: Elf) -> SymbolTable | None:
        """None if the file's symbol tables are damaged."""
        if elf not in self._symbols:
            try:
                self._symbols[elf] = SymbolTable(elf, self.files)
            except ElfError:
                self._symbols[elf] = None
        return self._symbols[elf]

    def defines(self, elf: Elf, name: bytes, version: str | None = None) -> bool:
        symbols = self.symbols(elf)
        return symbols is not None and symbols.defines(name, version)
