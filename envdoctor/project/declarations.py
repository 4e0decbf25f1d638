"""Collects what a project's files ask for, while they are read."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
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
    name: str | None = None  # the project's own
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

    def override(self, overrides: Sequence[Declared]) -> None:
        """An override takes the place of the range in each requirement for its package."""
        names = {override.name for override in overrides}
        for at, declared in enumerate(self.requirements):
            if declared.name in names and declared.role != "constraint" and not declared.is_conda:
                self.requirements[at] = declared._replace(specifier=SpecifierSet())
        self.requirements += (override._replace(role="constraint") for override in overrides)

    def make_optional(self, names: Collection[str]) -> None:
        """For requirements that the tool is told not to install."""
        self.requirements[:] = [
            d._replace(role="optional") if d.name in names and d.role == "required" else d
            for d in self.requirements
        ]

    def consistent_requirements(self) -> tuple[Declared, ...]:
        """Each requirement once, without the optional ones that contradict another.

        Files such as requirements-cpu.txt and requirements-gpu.txt are for different environments.
        """
        by_name: dict[str, list[Declared]] = {}
        unique = dict.fromkeys(self.requirements)
        for declared in unique:
            by_name.setdefault(declared.name, []).append(declared)
        dropped = {declared for group in by_name.values() for declared in _contradictory(group)}
        # One file may give the range of a package, and another its path or URL.
        elsewhere = {
            (d.name, d.is_conda) for d in unique if not d.is_from_index and d.role != "optional"
        }
        return tuple(
            d._replace(is_from_index=False) if (d.name, d.is_conda) in elsewhere else d
            for d in unique
            if d not in dropped
        )


def ranged(name: str, sides: Sequence[SpecifierSet], path: str, role: Role) -> Declared:
    """The requirement that any one of several ranges meets."""
    alternatives = tuple(sides) if len(sides) > 1 else ()
    name = canonicalize_name(name)
    return Declared(name, covering(sides), path, role=role, alternatives=alternatives)


def _contradictory(namesakes: list[Declared]) -> list[Declared]:
    """The optional ranges that contradict a binding one, or all if they contradict each other."""
    optional = [d for d in namesakes if d.role == "optional" and d.specifier]
    if not optional or len(namesakes) == 1:
        return []
    binding = [declared for declared in namesakes if declared.role != "optional"]
    fitting = [declared for declared in optional if _can_all_hold([declared, *binding])]
    kept = set(fitting) if _can_all_hold([*fitting, *binding]) else set()
    return [declared for declared in optional if declared not in kept]


def _can_all_hold(requirements: list[Declared]) -> bool:
    combined = SpecifierSet(",".join(str(declared.specifier) for declared in requirements))
    local_versions = (clause.version for clause in combined if "+" in clause.version)
    return is_satisfiable(combined) or any(allows(combined, v) for v in local_versions)
