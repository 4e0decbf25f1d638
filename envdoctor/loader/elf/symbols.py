"""The dynamic symbols and relocations of an ELF file."""

from __future__ import annotations

import array
import functools
import itertools
import struct
import sys
from collections.abc import Collection, Iterator
from typing import NamedTuple

from envdoctor.loader.elf.reader import DT_STRSZ, DT_STRTAB, Elf, ElfError, Reader, reading
from envdoctor.loader.graph import SymbolReference
from envdoctor.system.files import Files

DT_PLTRELSZ, DT_HASH, DT_SYMTAB, DT_RELA, DT_RELASZ, DT_REL, DT_RELSZ = 2, 4, 6, 7, 8, 17, 18
DT_JMPREL, DT_GNU_HASH, DT_VERSYM = 23, 0x6FFFFEF5, 0x6FFFFFF0
DT_RELACOUNT, DT_RELCOUNT = 0x6FFFFFF9, 0x6FFFFFFA
STB_LOCAL, STB_WEAK = 0, 2
HASHING_COST = 8  # looking one name up takes about as long as listing this many
_NATIVE_ORDER = "<" if sys.byteorder == "little" else ">"


class Symbol(NamedTuple):
    name: bytes
    version: str | None
    defined: bool
    weak: bool
    local: bool


class Relocation(NamedTuple):
    kind: int
    symbol: int  # an index into the symbol table; 0 for the file's own data
    lazy: bool


@functools.lru_cache(maxsize=1 << 15)
def _gnu_hash(name: bytes) -> int:
    value = 5381
    for byte in name:
        value = (value * 33 + byte) & 0xFFFFFFFF
    return value


class SymbolTable:
    """Looks names up through the file's own hash table, so that few of them are ever decoded."""

    def __init__(self, elf: Elf, files: Files) -> None:
        """Raises ElfError if the tables are damaged."""
        self._elf, self._files = elf, files
        self._versions = {**elf.versions, **{n.number: n.version for n in elf.version_needs}}
        self._buckets = self._chains = self._numbers = array.array("I")
        self._rows = self.strings = b""
        self._first_hashed = self._asked = 0
        wide = elf.architecture.bits == 64
        # Only the name, the binding and the section of each symbol.
        self._row = struct.Struct(elf.architecture.order + ("IBxH16x" if wide else "I8xBxH"))
        if DT_SYMTAB in elf.dynamic:
            with reading(elf.path, files, elf.segments) as reader:
                self._read(reader)

    def _read(self, reader: Reader) -> None:
        tags = self._elf.dynamic
        count = self._read_gnu_hash(reader) if DT_GNU_HASH in tags else 0
        count = count or self._count_otherwise(reader)
        self._rows = reader.read(reader.offset_of(tags[DT_SYMTAB]), count * self._row.size)
        self.strings = reader.read(reader.offset_of(tags[DT_STRTAB]), tags.get(DT_STRSZ, 0))
        if DT_VERSYM in tags:
            self._numbers = _numbers(reader, "H", reader.offset_of(tags[DT_VERSYM]), count)

    def _read_gnu_hash(self, reader: Reader) -> int:
        """Returns the number of symbols, which ELF records nowhere; 0 if none is hashed."""
        start = reader.offset_of(self._elf.dynamic[DT_GNU_HASH])
        bucket_count, first, filter_words, _ = reader.unpack("IIII", start)
        start += 16 + filter_words * self._elf.architecture.bits // 8
        buckets = _numbers(reader, "I", start, bucket_count)
        last = max(buckets, default=0)
        if last < max(first, 1):
            return 0
        start += 4 * bucket_count
        for _ in range(1 << 16):
            if reader.unpack("I", start + 4 * (last - first))[0] & 1:
                self._buckets, self._first_hashed = buckets, first
                self._chains = _numbers(reader, "I", start, last + 1 - first)
                return last + 1
            last += 1
        raise ElfError("damaged", "its hash table has no end")

    def _count_otherwise(self, reader: Reader) -> int:
        tags = self._elf.dynamic
        if DT_HASH in tags:
            word = "Q" if self._elf.architecture.name == "s390x" else "I"
            return int(reader.unpack(word * 2, reader.offset_of(tags[DT_HASH]))[1])
        sizes = [section.size for section in reader.sections() if section.name == ".dynsym"]
        return sizes[0] // self._row.size if sizes else 0

    def __len__(self) -> int:
        return len(self._rows) // self._row.size

    def __getitem__(self, index: int) -> Symbol:
        start, info, section = self._row.unpack_from(self._rows, index * self._row.size)
        name, binding = self._name(start), info >> 4
        return Symbol(name, self._version(index), section != 0, binding == STB_WEAK, not binding)

    def __iter__(self) -> Iterator[Symbol]:
        return map(self.__getitem__, range(len(self)))

    def _name(self, start: int) -> bytes:
        # A name may be the tail of a longer one, so the strings cannot just be split.
        return self.strings[start : self.strings.find(b"\0", start)]

    def _version(self, index: int) -> str | None:
        return self._versions.get(self._numbers[index] & 0x7FFF) if self._numbers else None

    @property
    def required(self) -> frozenset[SymbolReference]:
        """What other files must supply. A weak reference may stay unresolved."""
        rows = self._rows[: self._first_hashed * self._row.size or None]
        strings, find, version = self.strings, self.strings.find, self._versions.get
        numbers = self._numbers or itertools.repeat(1)
        # Written out, since this runs for a few hundred thousand symbols.
        return frozenset(
            [
                (strings[start : find(0, start)], version(number & 0x7FFF))
                for (start, info, section), number in zip(self._row.iter_unpack(rows), numbers)
                if not section and info >> 4 not in (STB_LOCAL, STB_WEAK)
            ]
        )

    @functools.cached_property
    def _exports(self) -> dict[bytes, int]:
        """Each name that it offers, with the version number of one of its definitions."""
        strings, find, rows = self.strings, self.strings.find, self._row.iter_unpack(self._rows)
        return {
            strings[start : find(0, start)]: number
            for (start, info, section), number in zip(rows, self._numbers or itertools.repeat(1))
            if section and info >> 4 != STB_LOCAL
        }

    @functools.cached_property
    def _by_name(self) -> dict[bytes, list[int]]:
        indexes: dict[bytes, list[int]] = {}
        for index, (start, _, _) in enumerate(self._row.iter_unpack(self._rows)):
            indexes.setdefault(self._name(start), []).append(index)
        return indexes

    def defines(self, name: bytes, version: str | None = None) -> bool:
        buckets, chains, first = self._buckets, self._chains, self._first_hashed
        if not buckets:
            return any(self._is(index, name, version) for index in self._by_name.get(name, ()))
        hashed = _gnu_hash(name)
        index = buckets[hashed % len(buckets)]
        while index and index >= first:
            link = chains[index - first]
            if link | 1 == hashed | 1 and self._is(index, name, version):
                return True
            index = 0 if link & 1 else index + 1
        return False

    def defined_among(self, wanted: Collection[SymbolReference]) -> list[SymbolReference]:
        """Once a file has been asked enough, listing its names costs less than more hashing."""
        self._asked += len(wanted)
        if self._asked * HASHING_COST <= len(self):
            return [reference for reference in wanted if self.defines(*reference)]
        exports, version_of = self._exports, self._versions.get
        return [
            (name, version)
            for name, version in wanted
            if name in exports
            and (
                exports[name] == 1  # unversioned
                or (version and version_of(exports[name]) == version)
                or self.defines(name, version)
            )
        ]

    def defines_prefix(self, start: bytes) -> bool:
        """Whether the name of any symbol that it defines starts like this."""
        at = self.strings.find(b"\0" + start)
        while at >= 0:
            if self.defines(self._name(at + 1)):
                return True
            at = self.strings.find(b"\0" + start, at + 1)
        return False

    def _is(self, index: int, name: bytes, version: str | None) -> bool:
        start, info, section = self._row.unpack_from(self._rows, index * self._row.size)
        if not section or info >> 4 == STB_LOCAL or self._name(start) != name:
            return False
        number = self._numbers[index] if self._numbers else 1
        if version is None:
            # A hidden version is out of an unversioned reference's reach, unless it is the oldest.
            return not number & 0x8000 or number & 0x7FFF < 3
        return self._versions.get(number & 0x7FFF) in (version, None)

    def relocations(self) -> Iterator[Relocation]:
        """All but the leading relative ones, which are most of them and name no symbol."""
        tags = self._elf.dynamic
        word, shift = ("Q", 32) if self._elf.architecture.bits == 64 else ("I", 8)
        words = 2 if DT_REL in tags or self._elf.architecture.name in ("i686", "arm") else 3
        tables = (
            (DT_RELA, DT_RELASZ, tags.get(DT_RELACOUNT, 0)),
            (DT_REL, DT_RELSZ, tags.get(DT_RELCOUNT, 0)),
            (DT_JMPREL, DT_PLTRELSZ, 0),
        )
        width = words * self._elf.architecture.bits // 8
        with reading(self._elf.path, self._files, self._elf.segments) as reader:
            for table, size, skipped in tables:
                count = tags.get(size, 0) // width - skipped
                if table not in tags or count <= 0:
                    continue
                start = reader.offset_of(tags[table]) + skipped * width
                for info in set(_numbers(reader, word, start, count * words)[1::words]):
                    if info >> shift < len(self):
                        yield Relocation(
                            info & ((1 << shift) - 1), info >> shift, table == DT_JMPREL
                        )


def _numbers(reader: Reader, code: str, offset: int, count: int) -> array.array[int]:
    numbers = array.array(code)
    numbers.frombytes(reader.read(offset, count * numbers.itemsize))
    if reader.order != _NATIVE_ORDER:
        numbers.byteswap()
    return numbers
