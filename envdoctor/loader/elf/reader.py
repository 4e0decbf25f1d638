"""Reads what the dynamic loader reads of an ELF file, without mapping it.

A mapped file that shrinks kills its reader with SIGBUS, where pread only returns less.
The format: https://refspecs.linuxfoundation.org/elf/gabi4+/contents.html
"""

from __future__ import annotations

import contextlib
import os
import re
import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from envdoctor.system.files import Files

TABLE_LIMIT = 256 << 20  # bytes in any one table; libtorch's largest is under 20 MiB
ENTRY_LIMIT = 65_536  # dynamic entries, or symbol versions

PT_LOAD, PT_DYNAMIC, PT_INTERP, PT_TLS, PT_GNU_STACK = 1, 2, 3, 7, 0x6474E551
DT_NEEDED, DT_STRTAB, DT_STRSZ, DT_SONAME, DT_RPATH = 1, 5, 10, 14, 15
DT_RUNPATH, DT_FLAGS, DT_FLAGS_1 = 29, 30, 0x6FFFFFFB
DT_VERDEF, DT_VERNEED = 0x6FFFFFFC, 0x6FFFFFFE
ET_DYN, PF_X, VER_FLG_BASE, VER_FLG_WEAK = 3, 1, 1, 2
DF_STATIC_TLS, DF_1_NODEFLIB = 0x10, 0x800

MACHINES = {
    3: "i686",
    8: "mips",
    20: "ppc",
    21: "ppc64",
    22: "s390x",
    40: "arm",
    62: "x86_64",
    183: "aarch64",
    243: "riscv",
    258: "loongarch64",
}


class ElfError(Exception):
    """`fault` is one of unreadable, empty, foreign (not ELF), truncated and damaged."""

    def __init__(self, fault: str, detail: str) -> None:
        super().__init__(detail)
        self.fault = fault


class Architecture(NamedTuple):
    """Files load together only if they agree on this."""

    bits: int
    order: str  # struct's "<" or ">"
    machine: int

    @property
    def name(self) -> str:
        name = MACHINES.get(self.machine, f"machine {self.machine}")
        return name + "le" if name == "ppc64" and self.order == "<" else name


class Segment(NamedTuple):
    kind: int
    flags: int
    offset: int
    address: int
    file_size: int
    memory_size: int
    alignment: int


class Section(NamedTuple):
    name: str
    address: int
    offset: int
    size: int


class VersionNeed(NamedTuple):
    library: str
    version: str
    weak: bool
    number: int  # what the symbols call it


@dataclass(eq=False)
class Elf:
    path: str
    architecture: Architecture
    shared: bool
    segments: tuple[Segment, ...]
    dynamic: Mapping[int, int] = field(default_factory=dict)
    interpreter: str | None = None
    soname: str | None = None
    needed: tuple[str, ...] = ()
    rpath: str | None = None
    runpath: str | None = None
    version_needs: tuple[VersionNeed, ...] = ()
    versions: Mapping[int, str] = field(default_factory=dict)  # those that it defines

    @property
    def declared_name(self) -> str | None:
        return self.soname

    def segment(self, kind: int) -> Segment | None:
        return next((segment for segment in self.segments if segment.kind == kind), None)

    @property
    def wants_executable_stack(self) -> bool:
        stack = self.segment(PT_GNU_STACK)
        # Without the header, glibc assumes the architecture's old default.
        return bool(stack.flags & PF_X) if stack else self.architecture.name in ("x86_64", "i686")

    @property
    def mapped_size(self) -> int:
        loads = [segment for segment in self.segments if segment.kind == PT_LOAD]
        end = max((load.address + load.memory_size for load in loads), default=0)
        return end - min((load.address for load in loads), default=0)


class Reader:
    """Bounded reads from one open ELF file, by offset or by address."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self.size = os.fstat(descriptor).st_size
        self.segments: tuple[Segment, ...] = ()
        start = os.pread(descriptor, 64, 0)
        if not start:
            raise ElfError("empty", "the file is empty")
        if start[:4] != b"\x7fELF":
            raise ElfError("foreign", "it is not an ELF file")
        if len(start) < 52:
            raise ElfError("truncated", f"it ends after {self.size} bytes")
        if start[4] not in (1, 2) or start[5] not in (1, 2):
            raise ElfError("damaged", "its ELF header is damaged")
        self.wide, self.order = start[4] == 2, "<" if start[5] == 1 else ">"
        self.header = self.unpack("HHIQQQIHHHHHH" if self.wide else "HHIIIIIHHHHHH", 16)
        self.architecture = Architecture(64 if self.wide else 32, self.order, self.header[1])

    def read(self, offset: int, size: int) -> bytes:
        if not 0 <= size <= TABLE_LIMIT:
            raise ElfError("damaged", f"it claims a table of {size:,} bytes, over the limit")
        content = os.pread(self._descriptor, size, offset) if offset + size <= self.size else b""
        if len(content) < size:
            raise ElfError("truncated", f"it has {self.size:,} of at least {offset + size:,} bytes")
        return content

    def unpack(self, layout: str, offset: int) -> tuple[Any, ...]:
        layout = self.order + layout
        return struct.unpack(layout, self.read(offset, struct.calcsize(layout)))

    def rows(self, layout: str, offset: int, count: int) -> Iterator[tuple[Any, ...]]:
        layout = self.order + layout
        return struct.iter_unpack(layout, self.read(offset, count * struct.calcsize(layout)))

    def string(self, offset: int) -> str:
        for size in (256, 1 << 16):
            text, end, _ = self.read(offset, max(1, min(size, self.size - offset))).partition(b"\0")
            if end:
                return os.fsdecode(text)
        raise ElfError("damaged", "a name in it has no end")

    def offset_of(self, address: int) -> int:
        """After patchelf, tables often lie beyond the first segment, so the two differ."""
        for load in self.segments:
            if load.kind == PT_LOAD and load.address <= address < load.address + load.file_size:
                return address - load.address + load.offset
        raise ElfError("damaged", "a table lies outside the file's segments")

    def sections(self) -> list[Section]:
        """The loader needs none of these, so a file that lacks them is not damaged."""
        offset, count, names = self.header[5], self.header[11], self.header[12]
        try:
            rows = list(self.rows("IIQQQQIIQQ" if self.wide else "IIIIIIIIII", offset, count))
            strings = self.read(*rows[names][4:6]).decode("latin-1")
            return [
                Section(strings[row[0] : strings.find("\0", row[0])], *row[3:6]) for row in rows
            ]
        except (ElfError, IndexError):
            return []


@contextlib.contextmanager
def reading(path: str, files: Files, segments: tuple[Segment, ...] = ()) -> Iterator[Reader]:
    if not hasattr(os, "pread"):
        raise ElfError("unreadable", "binaries are not read on Windows")
    try:
        with files.open(path) as file:
            reader = Reader(file.fileno())
            reader.segments = segments
            yield reader
    except OSError as error:
        raise ElfError("unreadable", f"it cannot be read: {error.strerror}") from None


def read_elf(path: str, files: Files) -> Elf:
    """Raises ElfError, and nothing else, for a file that the loader could not use."""
    with reading(path, files) as reader:
        reader.segments = _segments(reader)
        elf = Elf(path, reader.architecture, reader.header[0] == ET_DYN, reader.segments)
        if interpreter := elf.segment(PT_INTERP):
            elf.interpreter = reader.string(interpreter.offset)
        if dynamic := elf.segment(PT_DYNAMIC):
            _read_dynamic(reader, dynamic, elf)
        return elf


def _segments(reader: Reader) -> tuple[Segment, ...]:
    offset, count = reader.header[4], reader.header[9]
    if reader.wide:
        segments = [Segment(*row[:4], *row[5:]) for row in reader.rows("IIQQQQQQ", offset, count)]
    else:
        rows = reader.rows("IIIIIIII", offset, count)
        segments = [Segment(row[0], row[6], row[1], row[2], row[4], row[5], row[7]) for row in rows]
    # The loader does not check this: it maps the missing pages, and dies on touching them.
    end = max((s.offset + s.file_size for s in segments if s.kind == PT_LOAD), default=0)
    if end > reader.size:
        raise ElfError("truncated", f"it has {reader.size:,} of at least {end:,} bytes")
    return tuple(segments)


def _read_dynamic(reader: Reader, segment: Segment, elf: Elf) -> None:
    layout, width = ("qQ", 16) if reader.wide else ("iI", 8)
    count = min(segment.file_size // width, ENTRY_LIMIT)
    entries = []
    for entry in reader.rows(layout, reader.offset_of(segment.address), count):
        if entry[0] == 0:
            break
        entries.append(entry)
    elf.dynamic = tags = {tag: value for tag, value in entries}  # noqa: C416 - rows are untyped
    if DT_STRTAB not in tags:
        raise ElfError("damaged", "its dynamic section is blank")
    strings = reader.offset_of(tags[DT_STRTAB])
    elf.needed = tuple(reader.string(strings + at) for tag, at in entries if tag == DT_NEEDED)
    elf.soname, elf.rpath, elf.runpath = (
        reader.string(strings + tags[tag]) if tag in tags else None
        for tag in (DT_SONAME, DT_RPATH, DT_RUNPATH)
    )
    if DT_VERNEED in tags:
        elf.version_needs = tuple(_needs(reader, reader.offset_of(tags[DT_VERNEED]), strings))
    if DT_VERDEF in tags:
        elf.versions = dict(_definitions(reader, reader.offset_of(tags[DT_VERDEF]), strings))


def _chain(reader: Reader, layout: str, offset: int) -> Iterator[tuple[int, tuple[Any, ...]]]:
    """Entries whose last field is the distance to the next."""
    for _ in range(ENTRY_LIMIT):
        entry = reader.unpack(layout, offset)
        yield offset, entry
        if not entry[-1]:
            return
        offset += entry[-1]
    raise ElfError("damaged", f"it has more than {ENTRY_LIMIT:,} symbol versions")


def _needs(reader: Reader, start: int, strings: int) -> list[VersionNeed]:
    needs = []
    for offset, (_, _, file, first, _) in _chain(reader, "HHIII", start):
        library = reader.string(strings + file)
        for _, (_, flags, number, name, _) in _chain(reader, "IHHII", offset + first):
            version = reader.string(strings + name)
            needs.append(VersionNeed(library, version, bool(flags & VER_FLG_WEAK), number & 0x7FFF))
        if len(needs) > ENTRY_LIMIT:
            raise ElfError("damaged", f"it has more than {ENTRY_LIMIT:,} symbol versions")
    return needs


def _definitions(reader: Reader, start: int, strings: int) -> Iterator[tuple[int, str]]:
    for offset, (_, flags, number, _, _, first, _) in _chain(reader, "HHHHIII", start):
        if not flags & VER_FLG_BASE:
            yield number, reader.string(strings + reader.unpack("I", offset + first)[0])


def read_section(elf: Elf, name: str, files: Files) -> bytes:
    """Empty if the file has no such section, or it cannot be read."""
    with contextlib.suppress(ElfError), reading(elf.path, files) as reader:
        for section in reader.sections():
            if section.name == name:
                return reader.read(section.offset, section.size)
    return b""


def read_gcc_version(elf: Elf, files: Files) -> str | None:
    """The version of GCC that built a file, or None if it does not say or another compiler did.

    `.comment` also names the compilers of the start-up objects, which are often older.
    """
    comment = read_section(elf, ".comment", files).decode("latin-1")
    found: list[str] = re.findall(r"GCC: \([^\0]{0,200}?\) (\d{1,4}(?:\.\d{1,4})+)", comment)
    if not found or re.search("clang|rustc|Intel", comment):
        return None
    return max(found, key=lambda version: [int(number) for number in version.split(".")])
