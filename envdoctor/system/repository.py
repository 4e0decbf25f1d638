"""The folders of a checkout, and which of its files came with it. No `git` is run."""

from __future__ import annotations

import os
from collections.abc import Iterator

from envdoctor.system.files import Files

_REPOSITORIES = (".git", ".hg", ".jj")
_LONGEST_NAME = 0xFFF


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

    In the index, an entry's path follows its length, and ends in a zero byte. Version 4, which
    compresses the paths, is not understood: see gitformat-index(5).
    """
    *_, root = folders_upwards(os.path.dirname(path))
    files, git = Files(), os.path.join(root, ".git")
    if link := files.text(git):  # a worktree or a submodule
        git = os.path.join(root, link.removeprefix("gitdir:").strip())
    index = files.read(os.path.join(git, "index"))
    if index is None:
        return False
    parts = os.fsencode(os.path.relpath(path, root)).split(os.fsencode(os.sep))
    names = (b"/".join(parts[: depth + 1]) for depth in range(len(parts)))
    return any(min(len(n), _LONGEST_NAME).to_bytes(2, "big") + n + b"\0" in index for n in names)
