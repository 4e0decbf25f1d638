"""Rejoins lines that a terminal or an editor wrapped.

A log does not show which lines were wrapped, or whether a space was lost at the break. So symptoms
are matched against the original text, and against the lines joined with and without a space.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from envdoctor.logs.cleaning import LONGEST_LINE

NARROWEST = 40  # columns; a shorter line was not wrapped
_STARTS_NEW_LINE = re.compile(
    r'File "|Traceback \(|#\d+ |[\w.]{0,80}(?:Error|Exception|Warning):|(?:ERROR|WARNING|INFO)\b'
)


def unwrapped_variants(lines: Sequence[str]) -> list[str]:
    """The text as it is, as if wrapped between words, and as if wrapped at a fixed column."""
    guesses = ["\n".join(lines), _rejoined(lines, " "), _rejoined(lines, "")]
    return list(dict.fromkeys(guesses))


def _rejoined(lines: Sequence[str], separator: str) -> str:
    joined: list[str] = []
    previous = ""
    for line in lines:
        if _continues(previous, line) and len(joined[-1]) + len(line) < LONGEST_LINE:
            # Browsers also break after a hyphen or a slash.
            joined[-1] += line if re.search(r"\w[-/\\]$", previous[-2:]) else separator + line
        else:
            joined.append(line)
        previous = line
    return "\n".join(joined)


def _continues(previous: str, line: str) -> bool:
    if not line or not previous or _STARTS_NEW_LINE.match(line) or previous.startswith('File "'):
        return False
    return len(previous) + len(line.partition(" ")[0]) >= NARROWEST
