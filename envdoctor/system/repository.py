"""The folders of a checkout, and which of its files came with it. No `git` is run."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from envdoctor.system.files import Files

_REPOSITORIES = (".git", ".hg", ".jj")
_LONGEST_NAME = 0xFFF
_HAS_MORE_FLAGS = 0x4000
_COMPRESSED_PATH = re.compile(rb"([\x80-\xff]{0,3}[\0-\x7f])([^\0]*)\0")


def is_top(folder: str) -> bool:
    """Whether this is the home folder or the root, which hold files of many projects."""
    return folder == os.path.dirname(folder) or _is_home(folder)


def _is_home(folder: str) -> bool:
    return os.path.realpath(folder) == os.path.realpath(os.path.expanduser("~"))


def is_repository(folder: str) -> bool:
    return any(os.path.lexists(os.path.join(folder, name)) for name in _REPOSITORIES)


def folders_upwards(folder: str) -> Iterator[str]:
    """The folder and those above it: up to a repository's root, and short of the home folder."""
    yield folder
    while not is_top(folder):
        if is_repository(folder):
            return
        folder = os.path.dirname(folder)
        if not _is_home(folder):
            yield folder


def is_committed(path: str) -> bool:
    """Whether git tracks this file, or a link or a submodule on the way to it.

    Letter case is ignored, as the file system may ignore it. The format is in gitformat-index(5).
    """
    *_, root = folders_upwards(os.path.dirname(path))
    files, git = Files(), os.path.join(root, ".git")
    if link := files.text(git):  # a worktree or a submodule
        git = os.path.join(root, link.removeprefix("gitdir:").strip())
    parts = os.fsencode(os.path.relpath(path, root)).lower().split(os.fsencode(os.sep))
    names = {b"/".join(parts[: depth + 1]) for depth in range(len(parts))}
    indexes = (
        name for name in files.names(git) if name == "index" or name.startswith("sharedindex.")
    )
    return any(_lists(files.read(os.path.join(git, name)) or b"", names) for name in indexes)


def _lists(index: bytes, names: set[bytes]) -> bool:
    if index.startswith(b"DIRC\0\0\0\4"):
        # The file does not say whether its hashes are SHA-1 or SHA-256.
        paths = (path for size in (20, 32) for path in _compressed_paths(index, size))
        return any(path.lower() in names for path in paths)
    # An entry's path follows its length, and ends in a zero byte.
    entries = (min(len(name), _LONGEST_NAME).to_bytes(2, "big") + name + b"\0" for name in names)
    lowered = index.lower()
    return any(entry.lower() in lowered for entry in entries)


def _compressed_paths(index: bytes, hash_size: int) -> Iterator[bytes]:
    """In version 4, an entry says how many bytes to cut from the previous path, and what to add."""
    at, path = 12, b""
    for _ in range(int.from_bytes(index[8:12], "big")):
        at += 40 + hash_size
        flags = int.from_bytes(index[at : at + 2], "big")
        entry = _COMPRESSED_PATH.match(index, at + (4 if flags & _HAS_MORE_FLAGS else 2))
        if entry is None:
            return
        cut = -1
        for byte in entry[1]:
            cut = (cut + 1) << 7 | byte & 0x7F
        at, path = entry.end(), path[: len(path) - cut] + entry[2]
        if min(len(path), _LONGEST_NAME) != flags & _LONGEST_NAME:
            return  # the hashes have the other size
        yield path
