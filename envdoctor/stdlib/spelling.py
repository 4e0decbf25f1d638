"""Recognizes a misspelled name in a module of the standard library."""

from __future__ import annotations

import difflib
import functools
from collections.abc import Collection

from envdoctor.stdlib.table import Entry, Version

_SIMILAR = 0.85  # `pth` for `path` is just above it


def find_intended_name(name: str, module: Entry, possible: Collection[Version]) -> str | None:
    """A name that is close to one which no version of the module has, on any system.

    Constants are left out, since each system and library adds its own, which differ by a letter.
    """
    if name in module.members or name.startswith("_") or name.isupper():
        return None
    usable = [
        other
        for other, history in module.members.items()
        if history and history.releases.issuperset(possible) and not other.startswith("_")
    ]
    similarity = {other: _similarity(name.lower(), other.lower()) for other in usable}
    best = max(usable, key=similarity.__getitem__, default=None)
    return best if best and similarity[best] >= _SIMILAR else None


@functools.lru_cache(maxsize=4096)  # every rule about the standard library asks for the same name
def _similarity(one: str, other: str) -> float:
    ratio = difflib.SequenceMatcher(None, one, other).ratio()
    wrong = [(a, b) for a, b in zip(one, other) if a != b]
    is_slip = len(wrong) == 1 or (len(wrong) == 2 and wrong[0] == wrong[1][::-1])
    return max(ratio, _SIMILAR) if is_slip and len(one) == len(other) > 3 else ratio
