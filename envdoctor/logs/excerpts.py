"""Keeps, of a log of any size, the parts that can tell why it failed."""

from __future__ import annotations

import re
from collections.abc import Iterator

# In characters. A log that is no longer than its head and tail is kept whole.
HEAD, TAIL, MIDDLE = 16_000, 96_000, 96_000
BLOCK = 1 << 20
BEFORE, AFTER = 6_000, 1_500  # around a line that tells of trouble; a traceback comes before it
LOOKS_A_BLOCK = 200

# Each has its own share of looks, so a metric named "error" cannot crowd out an exception.
_TROUBLE = (
    *(b"error", b"error:", b"exception", b"fatal", b"fail", b"fault", b"warn", b"cannot"),
    *(b"not found", b"illegal", b"abort", b"killed"),
)
_VARYING = re.compile(r"[\d\W]+")


class Excerpts:
    """The start, the end, and the surroundings of each new kind of complaint between them."""

    def __init__(self) -> None:
        self._head = ""
        self._recent = ""
        self._looked = 0  # how much of `_recent` has been searched, and is only kept as context
        self._middle: dict[str, str] = {}
        self._middle_size = 0
        self._cut = False

    def add(self, text: str) -> None:
        room = HEAD - len(self._head)
        self._head += text[:room]
        for start in range(room, len(text), BLOCK):
            self._recent += text[start : start + BLOCK]
            if len(self._recent) > BLOCK + TAIL:
                self._retire()

    def text(self) -> str:
        if len(self._recent) - self._looked > TAIL:
            self._retire()
        if not self._cut:
            return self._head + self._recent
        return "\n\n".join([self._head, *self._middle.values(), self._recent])

    def _retire(self) -> None:
        """Lets go of all but the tail."""
        text, end = self._recent, len(self._recent) - TAIL
        kept_to = 0
        for start, stop in sorted(set(_complaints(text, self._looked, end))):
            kind = _VARYING.sub("", text[start:stop])
            if kind not in self._middle and stop > kept_to:
                self._keep(kind, text[max(start - BEFORE, kept_to) : stop + AFTER])
                kept_to = stop + AFTER
        self._looked = min(BEFORE, end)
        self._recent, self._cut = text[end - self._looked :], True

    def _keep(self, kind: str, excerpt: str) -> None:
        self._middle[kind] = excerpt
        self._middle_size += len(excerpt)
        while self._middle_size > MIDDLE:
            # The first complaints may be the cause and the last the failure, so drop from between.
            between = list(self._middle)[len(self._middle) // 2]
            self._middle_size -= len(self._middle.pop(between))


def _complaints(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Spans of lines. `str.find` reads many times faster than a pattern with alternatives."""
    # Only ASCII is lowered, since lowering some other letters changes the text's length.
    lowered = text.encode("ascii", "replace").lower()
    for word in _TROUBLE:
        at = start
        for _ in range(LOOKS_A_BLOCK):
            at = lowered.find(word, at, end)
            if at < 0:
                break
            first, last = max(at - 200, 0), at + 200
            stop = lowered.find(b"\n", at, last)
            yield max(lowered.rfind(b"\n", first, at) + 1, first), last if stop < 0 else stop
            at = last if stop < 0 else stop
