"""Holds files while they are edited, and gives each back its own encoding and line endings."""

from __future__ import annotations

import codecs
import difflib
import json
import os
import re
from collections import Counter

from envdoctor.model.repair import FileEdit
from envdoctor.project.documents import faults_of
from envdoctor.system.files import read_bytes
from envdoctor.system.text import decode_text

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # starts with the mark of UTF-16, so it comes first
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class CannotEdit(Exception):
    """A file has a layout that cannot be edited safely. The message completes "because ..."."""


class Drafts:
    """The text of each file by its path, with `\\n` line endings. A missing file reads as empty."""

    def __init__(self) -> None:
        self._before: dict[str, bytes | None] = {}
        self._texts: dict[str, str] = {}

    def __getitem__(self, path: str) -> str:
        if path not in self._texts:
            with faults_of(path):
                self._before[path] = read_bytes(path) if os.path.exists(path) else None
                self._texts[path] = decode_text(self._before[path] or b"")
        return self._texts[path]

    def __setitem__(self, path: str, text: str) -> None:
        if text != self[path]:
            self._texts[path] = text

    def edits(self) -> list[FileEdit]:
        return [
            FileEdit(path, before, saved_like(before or b"", self._texts[path]))
            for path, before in self._before.items()
            if self._texts[path] != decode_text(before or b"")
        ]


def saved_like(original: bytes, text: str) -> bytes:
    """Encode `text` as `original` is encoded. A line that is in both keeps its own ending."""
    mark = next((mark for mark in _BYTE_ORDER_MARKS if original.startswith(mark)), b"")
    encoding = _BYTE_ORDER_MARKS.get(mark) or json.detect_encoding(original)
    old = _LINE.findall(original[len(mark) :].decode(encoding))
    endings = Counter(filter(None, (line[len(line.rstrip("\r\n")) :] for line in old)))
    usual = max(endings, key=endings.__getitem__, default="\n")
    new = _LINE.findall(text)
    saved = [line.replace("\n", usual) for line in new]
    if len(endings) > 1:
        plain = [re.sub(r"\r\n?", "\n", line) for line in old]
        for source, target, size in difflib.SequenceMatcher(None, plain, new).get_matching_blocks():
            saved[target : target + size] = old[source : source + size]
    return mark + "".join(saved).encode(encoding)


def comment(why: str) -> str:
    """A comment for the end of a line, in which nothing can act as more than text.

    pip joins a line that ends in a backslash to the next, takes `coding:` for the file's encoding,
    and before version 25 decodes a file by the locale, so only ASCII is safe.
    """
    text = " ".join(re.sub(r"[^ -~]", "?", word) for word in why.split())
    text = re.sub(r"(?<=coding)(?=[:=])", " ", text).rstrip("\\ ")
    return f"  # {text}" if text else ""


def with_line(text: str, line: str) -> str:
    """The text with one more line at its end."""
    return text + ("\n" if text and not text.endswith("\n") else "") + line + "\n"
