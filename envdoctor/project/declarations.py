"""Collects what a project's files ask for, while they are read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from envdoctor.environment.requirements import allows, applies, is_satisfiable
from envdoctor.project.model import Declared, DeclaredPython, Role
from envdoctor.project.ranges import covering


@dataclass
class Declarations:
    markers: Mapping[str, str]
    requirements: list[Declared] = field(default_factory=list)
    pythons: list[DeclaredPython] = field(default_factory=list)
    index_url: str | None = None
    extra_index_urls: list[str] = field(default_factory=list)
    find_links: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    # The requirements files that were read, by real path, each with the role that it had.
    seen: set[tuple[str, Role]] = field(default_factory=set)

    def add(self, requirement: Requirement, path: str, role: Role) -> None:
        if applies(requirement, self.markers):
            extras, is_from_index = tuple(sorted(requirement.extras)), not requirement.url
            self.requirements.append(
                Declared(requirement.name, requirement.specifier, path, extras, role, is_from_index)
            )

    def add_conda(self, name: str, sides: Sequence[SpecifierSet], path: str, role: Role) -> None:
        if name != "python":
            self.requirements.append(ranged(name, sides, path, role)._replace(is_conda=True))
        else:
            self.add_python(covering(sides), path)

    def add_python(self, specifier: SpecifierSet, path: str) -> None:
        if specifier:
            self.pythons.append(DeclaredPython(specifier, path))

    def consistent_requirements(self) -> tuple[Declared, ...]:
        """Each requirement once, without the optional ones that contradict another.

        Files such as requirements-cpu.txt and requirements-gpu.txt are for different environments.
        """
        by_name: dict[str, list[Declared]] = {}
        unique = dict.fromkeys(self.requirements)
        for declared in unique:
            by_name.setdefault(declared.name, []).append(declared)
        return tuple(
            declared
            for declared in unique
            if declared.role != "optional" or _can_hold(declared, by_name[declared.name])
        )


def ranged(name: str, sides: Sequence[SpecifierSet], path: str, role: Role) -> Declared:
    """The requirement that any one of several ranges meets."""
    alternatives = tuple(sides) if len(sides) > 1 else ()
    name = canonicalize_name(name)
    return Declared(name, covering(sides), path, role=role, alternatives=alternatives)


def _can_hold(optional: Declared, namesakes: list[Declared]) -> bool:
    others = [other for other in namesakes if other is not optional]
    binding = [other for other in others if other.role != "optional"]

    def fits(declared: Declared, among: list[Declared]) -> bool:
        return all(_overlap(declared.specifier, other.specifier) for other in among)

    return fits(optional, binding) and all(
        fits(optional, [other]) or not fits(other, binding) for other in others
    )


def _overlap(first: SpecifierSet, second: SpecifierSet) -> bool:
    both = first & second
    local_versions = (clause.version for clause in both if "+" in clause.version)
    return is_satisfiable(both) or any(allows(both, version) for version in local_versions)
