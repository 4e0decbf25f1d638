"""Reads, from a thread that a fault has stopped, which code ran and which memory it touched."""

from __future__ import annotations

import os
import re
import struct
from collections.abc import Sequence
from typing import NamedTuple

from envdoctor.runner.processes import read_entry
from envdoctor.system.files import stat_or_none

LONGEST_INSTRUCTION = 15
NEAR_THE_STACK = 64 << 10
_DELETED = " (deleted)"
_C_LIBRARY = re.compile(r"/(libc[.-]|ld-musl)[^/]*$")


class Region(NamedTuple):
    start: int
    end: int
    permissions: str
    offset: int
    path: str  # empty unless a file is mapped


class CpuFault(NamedTuple):
    signal: str
    library: str | None  # whose code was running
    instruction: bytes
    file: str | None  # mapped at the address that it touched
    past_end: bool  # whether that address lies beyond the file's end
    overflow: bool  # whether it ran out of stack


def read_fault(thread: int, signal: str, address: int) -> CpuFault:
    """Raises OSError or ValueError if /proc does not tell."""
    stack, counter = (int(word, 16) for word in read_entry(thread, "syscall").split()[-2:])
    regions = [_region(line) for line in read_entry(thread, "maps").splitlines()]
    code, touched = _region_at(counter, regions), _region_at(address, regions)
    if code is None or _C_LIBRARY.search(code.path):
        # After a call through a bad pointer, or in the likes of memcpy, the caller is to blame,
        # and on x86 its address is on top of the stack.
        top = _peek(thread, stack, 8).ljust(8, b"\0")
        caller = _region_at(struct.unpack_from("P", top)[0], regions)
        code = caller if caller and "x" in caller.permissions and signal != "SIGILL" else code
    file = touched.path if touched and signal == "SIGBUS" else ""
    status = stat_or_none(file)
    position = address - touched.start + touched.offset if touched else 0
    return CpuFault(
        signal,
        library=(code.path.removesuffix(_DELETED) or None) if code else None,
        instruction=_peek(thread, counter, LONGEST_INSTRUCTION),
        file=file.removesuffix(_DELETED) or None,
        past_end=status is not None and position >= status.st_size,
        overflow=signal == "SIGSEGV"
        and abs(address - stack) < NEAR_THE_STACK
        and (touched is None or "w" not in touched.permissions),
    )


def _region(line: str) -> Region:
    span, permissions, offset, _device, _inode, *name = line.split(None, 5)
    start, end = (int(word, 16) for word in span.split("-"))
    path = name[0] if name and name[0].startswith("/") else ""
    return Region(start, end, permissions, int(offset, 16), path)


def _region_at(address: int, regions: Sequence[Region]) -> Region | None:
    return next((region for region in regions if region.start <= address < region.end), None)


def _peek(thread: int, address: int, size: int) -> bytes:
    try:
        with open(f"/proc/{thread}/mem", "rb", buffering=0) as memory:
            return os.pread(memory.fileno(), size, address)
    except (OSError, OverflowError):
        return b""
