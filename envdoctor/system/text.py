"""Reads the text files that people save, with hints for one that does not parse."""

from __future__ import annotations

import codecs
import errno

from envdoctor.system.files import read_bytes

SAMPLE = 4096  # bytes that tell an encoding


def encoding_of(start: bytes) -> str:
    """The encoding of text that a person saved, judged by its first bytes."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # PowerShell's `>` writes UTF-16, and cutting such a file loses its byte order mark.
    sample = start[:SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4 and min(even, odd) < len(sample) / 40:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8-sig"


def read_saved_text(path: str, limit: int) -> str:
    """A file that a person saved. Raises OSError with a `strerror` that is fit to show."""
    content = read_bytes(path, limit)
    try:
        return content.decode(encoding_of(content)).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        reason = f"line {line} is not valid UTF-8; save the file as UTF-8"
        raise OSError(errno.EILSEQ, reason, path) from None


def pasting_hint(text: str) -> str:
    """For text that does not parse: what a paste from a web page brought along, if anything."""
    if text.lstrip().startswith("```"):
        return " (remove the ``` lines around it)"
    before, space, _ = text.partition("\xa0")
    line = before.count("\n") + 1
    return f" (line {line} has a no-break space; use an ordinary one)" if space else ""
