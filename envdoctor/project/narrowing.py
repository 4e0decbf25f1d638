"""Combines a project's range with a bound, and spells the result."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from packaging.specifiers import Specifier, SpecifierSet
from packaging.utils import canonicalize_name

from envdoctor.environment.requirements import allows, lower_bound
from envdoctor.project.drafts import CannotEdit
from envdoctor.project.model import Bound, Declared
from envdoctor.project.requirements_file import read_requirement

_REQUIREMENT = re.compile(
    r"(?P<name>\s*[\w.-]+)(?P<extras>\s*\[[^\]]*\])?(?P<range>[^;]*?)"
    r"(?P<marker>\s*;.*?)?(?P<options>\s+-.*)?\s*",
    re.DOTALL,
)
_OPPOSITES = {">=": "<", ">": "<=", "<": ">=", "<=": ">"}


class Change(NamedTuple):
    """A bound, and the requirement that takes it. Without one, a requirement is added."""

    bound: Bound
    declared: Declared | None = None
    # If not empty, the bound holds only on these Pythons. Each clause is `<`, `<=`, `>` or `>=`.
    pythons: tuple[Specifier, ...] = ()

    def is_for(self, name: str, specifier: SpecifierSet) -> bool:
        """Whether an entry in a file is the declared one, and not one for another platform."""
        wanted = self.declared and (self.declared.name, self.declared.specifier)
        return (canonicalize_name(name), specifier) == wanted

    def new_ranges(self) -> list[SpecifierSet]:
        """The requirement's range after the change: one for each side of an "or"."""
        if self.declared is None or self.bound.replaces_pin:
            return [self.bound.specifier]
        sides = self.declared.alternatives or (self.declared.specifier,)
        narrowed = [side & self.bound.specifier for side in sides]
        ranges = [_without_redundancy(side) for side in narrowed if _allows_any(side)]
        if not ranges:
            raise CannotEdit(f"it asks for {self.declared}, which rules that out")
        return ranges

    def new_extras(self) -> list[str]:
        old = self.declared.extras if self.declared else ()
        if self.declared and self.declared.role == "constraint":  # pip allows no extras there
            return []
        known = set(map(canonicalize_name, old))
        return [extra for extra in self.bound.extras if canonicalize_name(extra) not in known]

    @property
    def marker(self) -> str:
        return " and ".join(_python_marker(c.operator, c.version) for c in self.pythons)

    @property
    def opposite_marker(self) -> str:
        return " or ".join(_python_marker(_OPPOSITES[c.operator], c.version) for c in self.pythons)


def implies(narrow: SpecifierSet, wide: SpecifierSet) -> bool:
    """Whether every version in the first range is in the second."""
    return all(allows(wide, v) for v in _edge_versions(narrow & wide) if allows(narrow, v))


def _allows_any(specifier: SpecifierSet) -> bool:
    return any(allows(specifier, version) for version in _edge_versions(specifier))


def _edge_versions(specifier: SpecifierSet) -> Iterator[str]:
    """The versions at which a clause starts or stops to hold, and one just above each."""
    yield "0"
    for clause in specifier:
        if numbers := re.match(r"v?(\d+!)?(\d+(?:\.\d+)*)", clause.version):
            yield clause.version.removesuffix(".*")
            epoch, parts = numbers[1] or "", numbers[2].split(".")
            series = [".".join([*parts[:at], str(int(n) + 1)]) for at, n in enumerate(parts)]
            for version in (numbers[2], *series):
                yield from (epoch + version, f"{epoch}{version}.0.0.0.1")


def _without_redundancy(specifier: SpecifierSet) -> SpecifierSet:
    kept = sorted(map(str, specifier))
    for clause in list(kept):
        others = [other for other in kept if other != clause]
        if others and implies(SpecifierSet(",".join(others)), SpecifierSet(clause)):
            kept = others
    return SpecifierSet(",".join(kept))


def unsupported_pythons(bound: Bound, project_range: SpecifierSet) -> tuple[Specifier, ...]:
    """The limits of the release's Requires-Python that cut off some of the project's Pythons."""
    supported = bound.requires_python or SpecifierSet()
    lowest = lower_bound(supported)
    limits = [f">={lowest}"] if lowest else []
    limits += sorted(str(clause) for clause in supported if clause.operator in ("<", "<="))
    return tuple(Specifier(c) for c in limits if not implies(project_range, SpecifierSet(c)))


def _python_marker(operator: str, version: str) -> str:
    is_series = version.count(".") < 2 and operator in (">=", "<")
    return f"python{'' if is_series else '_full'}_version {operator} '{version}'"


def both_markers(first: str, second: str) -> str:
    markers = [marker.strip() for marker in (first, second) if marker.strip()]
    if len(markers) > 1:
        markers = [f"({marker})" if re.search(r"\bor\b", marker) else marker for marker in markers]
    return " and ".join(markers)


def spelled(specifier: SpecifierSet) -> str:
    """A range as people write it, with the lower bound first."""
    return ",".join(sorted(map(str, specifier), key=lambda c: ("=~><!".index(c[0]), c)))


def conda_range(ranges: Sequence[SpecifierSet]) -> str:
    """A series is written `1.2.*`, since conda reads `==1.2.*` in a list of clauses as `==1.2`."""
    return "|".join(re.sub(r"==(?=[\d.]+\*)", "", spelled(side)) or "*" for side in ranges)


def new_requirement(change: Change) -> str:
    """The PEP 508 text of a requirement to add."""
    return changed_requirement(change.bound.name, change)[0]


def changed_requirement(text: str, change: Change) -> list[str]:
    """PEP 508 text with the new range. If that is only for some Pythons, the old one follows."""
    parts = _REQUIREMENT.fullmatch(text)
    if parts is None or "@" in parts["range"]:
        raise CannotEdit("the requirement is not a name with a range")
    old_extras, old_marker = parts["extras"] or "", parts["marker"] or ""
    extras = old_extras
    if added := change.new_extras():
        extras = f"[{','.join(filter(None, (old_extras.strip('[] '), *added)))}]"
    (specifier,) = change.new_ranges()
    space = " " if parts["range"].startswith(" ") and specifier else ""
    versions = [(extras + space + spelled(specifier), change.marker)]
    if change.pythons and change.declared:
        versions.append((old_extras + parts["range"], change.opposite_marker))
    lines = []
    for wanted, marker in versions:
        ending = f"; {both_markers(old_marker.lstrip('; '), marker)}" if marker else old_marker
        read_requirement(parts["name"] + wanted + ending)
        lines.append(parts["name"] + wanted + ending + (parts["options"] or ""))
    return lines
