"""Shortens a long log, as it is streamed, to the parts that can explain a failure."""

from __future__ import annotations

import re
from collections.abc import Iterator

# In characters. A log that is no longer than its head and tail is kept whole.
HEAD, TAIL, MIDDLE = 16_000, 96_000, 96_000
BLOCK = 1 << 20
BEFORE, AFTER = 6_000, 1_500  # context of an error line; its traceback comes before it
MATCHES_PER_BLOCK = 200

# MATCHES_PER_BLOCK applies to each word, so a metric named "error" cannot hide an exception.
_ERROR_WORDS = (
    *(b"error", b"error:", b"exception", b"fatal", b"fail", b"fault", b"warn", b"cannot"),
    *(b"not found", b"illegal", b"abort", b"killed"),
)
_VARYING = re.compile(r"[\d\W]+")


class Excerpts:
    """Keeps the start and the end of a log, and the context of each distinct error line between."""

    def __init__(self) -> None:
        self._head = ""
        self._recent = ""
        self._searched = 0  # length of the start of `_recent` that is kept only as context
        self._middle: dict[str, str] = {}
        self._middle_size = 0
        self._cut = False

    def add(self, text: str) -> None:
        room = HEAD - len(self._head)
        self._head += text[:room]
        for start in range(room, len(text), BLOCK):
            self._recent += text[start : start + BLOCK]
            if len(self._recent) > BLOCK + TAIL:
                self._trim()

    def text(self) -> str:
        if len(self._recent) - self._searched > TAIL:
            self._trim()
        if not self._cut:
            return self._head + self._recent
        return "\n\n".join([self._head, *self._middle.values(), self._recent])

    def _trim(self) -> None:
        """Save the error lines of `_recent` with their context, then drop all but its tail."""
        text, end = self._recent, len(self._recent) - TAIL
        kept_to = 0
        for start, stop in sorted(set(_find_error_lines(text, self._searched, end))):
            kind = _VARYING.sub("", text[start:stop])
            if kind not in self._middle and stop > kept_to:
                self._keep(kind, text[max(start - BEFORE, kept_to) : stop + AFTER])
                kept_to = stop + AFTER
        self._searched = min(BEFORE, end)
        self._recent, self._cut = text[end - self._searched :], True

    def _keep(self, kind: str, excerpt: str) -> None:
        self._middle[kind] = excerpt
        self._middle_size += len(excerpt)
        while self._middle_size > MIDDLE:
            # Drop from the middle: the first errors may be the cause, and the last the failure.
            between = list(self._middle)[len(self._middle) // 2]
            self._middle_size -= len(self._middle.pop(between))


def _find_error_lines(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The start and end of lines that contain an error word."""
    # Only ASCII is put in lower case, since some other letters would change the text's length.
    lowered = text.encode("ascii", "replace").lower()
    for word in _ERROR_WORDS:
        at = start
        for _ in range(MATCHES_PER_BLOCK):
            at = lowered.find(word, at, end)
            if at < 0:
                break
            first, last = max(at - 200, 0), at + 200
            stop = lowered.find(b"\n", at, last)
            yield max(lowered.rfind(b"\n", first, at) + 1, first), last if stop < 0 else stop
            at = last if stop < 0 else stop
