"""Lists the requirements of the installed distributions that apply on this platform."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Optional

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from envdoctor.environment.distribution import Distribution
from envdoctor.environment.interpreter import Interpreter
from envdoctor.environment.requirements import (
    allows,
    applies,
    is_satisfiable,
    marker_values,
    simplified,
)

_Start = tuple[Distribution, str, Optional[str]]  # a package, its extra or "", and who asks for it


class Dependency(NamedTuple):
    """One requirement of an installed distribution, which applies on this platform."""

    dependent: Distribution
    requirement: Requirement
    through: str | None  # for a requirement of an extra: who asks for that extra, in words

    @property
    def name(self) -> str:
        """The distribution that is required."""
        return self.requirement.name

    @property
    def pip_argument(self) -> str:
        """The requirement without its marker or URL."""
        extras = ",".join(sorted(self.requirement.extras))
        return f"{self.name}{f'[{extras}]' if extras else ''}{self.requirement.specifier}"

    def is_met_by(self, installed: Distribution) -> bool:
        return allows(self.requirement.specifier, installed.version)


def find_dependencies(
    active: Mapping[str, Distribution], python: Interpreter
) -> Iterator[Dependency]:
    """The requirements of an extra count only if another package asks for that extra.

    No installer records which extras the user asked for.
    """
    return _follow([(one, "", None) for one in active.values()], active, python)


def missing_for_extras(
    name: str, extras: Sequence[str], active: Mapping[str, Distribution], python: Interpreter
) -> list[str]:
    """The packages that these extras of an installed package require, and that are not there."""
    starts: list[_Start] = [(active[name], canonicalize_name(extra), None) for extra in extras]
    wanted = (dependency.name for dependency in _follow(starts, active, python))
    return list(dict.fromkeys(other for other in wanted if other not in active))


def _follow(
    queue: list[_Start], active: Mapping[str, Distribution], python: Interpreter
) -> Iterator[Dependency]:
    markers, followed = marker_values(python), set()
    for dependent, extra, through in queue:
        for requirement in dependent.optional_requirements if extra else dependent.requirements:
            if not applies(requirement, markers, extra):
                continue
            yield Dependency(dependent, requirement, through)
            name = requirement.name
            extras = sorted(map(canonicalize_name, requirement.extras)) if name in active else []
            for wanted in extras:
                if (name, wanted) not in followed:
                    followed.add((name, wanted))
                    asker = through if name == dependent.name else None
                    asker = asker or f"{dependent.label} requires {name}[{wanted}]"
                    queue.append((active[name], wanted, asker))


def common_range(broken: Sequence[Dependency], met: Sequence[Dependency]) -> SpecifierSet:
    """A range that meets all the dependencies, or as many as possible, the broken ones first."""
    agreed = broken[0].requirement.specifier
    for dependency in (*broken[1:], *met):
        both = agreed & dependency.requirement.specifier
        if is_satisfiable(both):
            agreed = both
    return simplified(agreed)
