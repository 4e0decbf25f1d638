"""The blocks of a page of output, independent of its format. In prose, `backticks` mark code."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple, Union

from envdoctor.model.report import Remedy


class Prose(NamedTuple):
    text: str
    tone: str = ""  # error, warning, note, good or quiet
    indent: bool = False


class Heading(NamedTuple):
    text: str
    tag: str = ""  # such as `error[some-id]`
    tone: str = ""


class Code(NamedTuple):
    """Never wrapped or boxed, so that it can be pasted."""

    text: str


class Row(NamedTuple):
    label: str
    text: str
    code: str = ""
    tone: str = ""
    remedy: Remedy | None = None  # the one that the row shows, which a notebook words differently


class Rows(NamedTuple):
    rows: Sequence[Row]


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = Union[Prose, Heading, Code, Rows, Table]
Section = Sequence[Block]
Page = Sequence[Section]

# Control characters, bidirectional overrides, and surrogates from bytes that were not UTF-8.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Escape control characters, so that text from a package or a log cannot control a terminal."""
    return _UNPRINTABLE.sub(lambda found: _escape(ord(found[0])), text)


def _escape(point: int) -> str:
    return f"\\x{point & 0xFF:02x}" if point < 0x100 or point >> 8 == 0xDC else f"\\u{point:04x}"


def spans(prose: str) -> list[tuple[str, bool]]:
    """Join prose into one line, and split it at backticks into (text, is_code) pairs."""
    pieces = re.split(r"`([^`']+|[^`' ]+ [^`]*)`", printable(" ".join(prose.split())))
    return [(piece, bool(index % 2)) for index, piece in enumerate(pieces) if piece]
