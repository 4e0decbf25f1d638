"""Parses ld.so.cache, the index of the system's libraries that ldconfig writes.

The format is defined in glibc's sysdeps/generic/dl-cache.h.
"""

from __future__ import annotations

import os
import struct
from collections.abc import Iterator

_OLD_MAGIC, _NEW_MAGIC = b"ld.so-1.7.0", b"glibc-ld.so.cache1.1"
_OLD_HEADER, _OLD_ENTRY = struct.Struct("=12xI"), struct.Struct("=4xII")
_NEW_HEADER, _NEW_ENTRY = struct.Struct("=20xI24x"), struct.Struct("=4xII12x")
_NAME_LIMIT = 4096


def parse_ld_cache(content: bytes) -> dict[str, list[str]]:
    """The paths for each library name, in order. A damaged cache counts as empty, as in glibc."""
    paths: dict[str, list[str]] = {}
    try:
        for name, path in _read_entries(content):
            paths.setdefault(_read_string(content, name), []).append(_read_string(content, path))
    except (struct.error, ValueError):
        return {}
    return paths


def _read_entries(content: bytes) -> Iterator[tuple[int, int]]:
    """For each entry, the offsets in the file of the library's name and of its path."""
    if content.startswith(_NEW_MAGIC):
        return _read_table(content, 0, _NEW_HEADER, _NEW_ENTRY, strings=0)
    if not content.startswith(_OLD_MAGIC):
        raise ValueError("not an ld.so.cache")
    # Before glibc 2.32, the new format follows the old one in the same file.
    end = _OLD_HEADER.size + _OLD_HEADER.unpack_from(content)[0] * _OLD_ENTRY.size
    aligned = (end + 7) & ~7
    if content.startswith(_NEW_MAGIC, aligned):
        return _read_table(content, aligned, _NEW_HEADER, _NEW_ENTRY, strings=aligned)
    return _read_table(content, 0, _OLD_HEADER, _OLD_ENTRY, strings=end)


def _read_table(
    content: bytes, start: int, header: struct.Struct, entry: struct.Struct, strings: int
) -> Iterator[tuple[int, int]]:
    for index in range(header.unpack_from(content, start)[0]):
        name, path = entry.unpack_from(content, start + header.size + index * entry.size)
        yield strings + name, strings + path


def _read_string(content: bytes, start: int) -> str:
    return os.fsdecode(content[start : content.index(b"\0", start, start + _NAME_LIMIT)])
