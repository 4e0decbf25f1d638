"""Combines the range of versions that a remedy asks for with the range that a project allows."""

from __future__ import annotations

import re
from collections.abc import Iterator

from packaging.specifiers import SpecifierSet
from packaging.version import InvalidVersion, Version

from envdoctor.environment.requirements import allows, simplified


def overlap(one: SpecifierSet, other: SpecifierSet) -> bool:
    both = one & other
    return any(allows(both, version) for version in _edges(both))


def is_within(inner: SpecifierSet, outer: SpecifierSet) -> bool:
    return all(allows(outer, v) for v in _edges(inner & outer) if allows(inner, v))


def intersection(one: SpecifierSet, other: SpecifierSet) -> SpecifierSet:
    """The versions in both ranges. If one range says it all, it keeps its spelling."""
    if is_within(other, one):
        return other
    return one if is_within(one, other) else simplified(one & other)


def beyond(operator: str, version: str | None) -> SpecifierSet:
    """The versions that are `<`, `>` or `!=` this one. Any version, if it is not a valid one."""
    try:
        return SpecifierSet(f"{operator}{Version(version or '').public}")
    except InvalidVersion:
        return SpecifierSet()


def spelled(specifier: SpecifierSet) -> str:
    """The range as people write it, with the upper bound last."""
    return ",".join(sorted(map(str, specifier), key=lambda clause: (clause[0] in "<!", clause)))


def _edges(specifier: SpecifierSet) -> Iterator[str]:
    """A version from each of the intervals into which the range's clauses cut all versions."""
    yield "0"
    for clause in specifier:
        yield clause.version.removesuffix(".*")
        if release := re.match(r"\d+(\.\d+)*", clause.version):
            numbers = release[0].split(".")
            yield from (release[0], f"{release[0]}.0.0.1")
            # `~=1.2` and `==1.*` end at 2.
            yield from (".".join([*numbers[:at], str(int(n) + 1)]) for at, n in enumerate(numbers))
