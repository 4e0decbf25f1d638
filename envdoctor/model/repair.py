"""The results of `envdoctor fix`: the changes to packages and files, and how the repair ended."""

from __future__ import annotations

from typing import NamedTuple


class FileEdit(NamedTuple):
    """A project file before and after a repair, with its own encoding and line endings."""

    path: str
    before: bytes | None  # None if the file is new
    after: bytes
