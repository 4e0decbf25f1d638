"""Compares a version with a rule's bound, both for packages and for the system's programs.

If the bound has only numbers, then only the version's numbers count: 2.0.0rc1 and 2.0.0+cpu both
equal 2. This also works for versions such as 5.15.0-91-generic, which do not follow PEP 440.
"""

from __future__ import annotations

import re

_RELEASE = re.compile(r"v?(?:\d+!)?(\d{1,18}(?:\.\d{1,18})*)")


def release(version: str) -> tuple[int, ...] | None:
    """The leading numbers, or None if the text does not start like a version."""
    match = _RELEASE.match(version.strip())
    return tuple(map(int, match[1].split("."))) if match else None


def compare(version: str, bound: str) -> int | None:
    """-1, 0 or 1 as `version` is below, at or above `bound`; None if either is unreadable."""
    ours, theirs = release(version), release(bound)
    if ours is None or theirs is None:
        return None
    if bound.endswith(".*"):
        ours = ours[: len(theirs)]
    width = max(len(ours), len(theirs))
    ours, theirs = (numbers + (0,) * (width - len(numbers)) for numbers in (ours, theirs))
    if ours == theirs and re.search(r"\d\.?(a|b|rc|post|dev)\d", bound):
        return _compare_suffixes(version, bound)
    return (ours > theirs) - (ours < theirs)


def _compare_suffixes(version: str, bound: str) -> int | None:
    from packaging.version import InvalidVersion, Version

    try:
        ours, theirs = (Version(Version(text).public) for text in (version, bound))
    except InvalidVersion:
        return None
    return (ours > theirs) - (ours < theirs)
