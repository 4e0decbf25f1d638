"""The records of what a piece of code fails on, and of how sure it is to get there."""

from __future__ import annotations

import enum
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from envdoctor.imports.finder import Module
from envdoctor.model.facts import Severity

if TYPE_CHECKING:
    from envdoctor.program.values import LoadedModule

# `import` is `from module import name`, and `attribute` is `module.name`. A `refusal` is a module
# that raises an exception of its own when it is imported, or does not parse.
Kind = Literal["module", "import", "attribute", "method", "keyword", "refusal"]
_EXCEPTIONS: dict[Kind, str] = {
    "module": "ModuleNotFoundError",
    "import": "ImportError",
    "attribute": "AttributeError",
    "method": "AttributeError",
    "keyword": "TypeError",
}


class Reach(enum.IntEnum):
    """Ordered so that `min` combines the steps of a path, and `max` combines several paths."""

    OPTIONAL = 0  # the program can do without it, or nothing leads there
    POSSIBLE = 1  # it depends on the input, or on a function being called
    CERTAIN = 2

    @property
    def severity(self) -> Severity:
        severities: tuple[Severity, ...] = ("note", "warning", "error")
        return severities[self]


class Missing(NamedTuple):
    kind: Kind
    module: str  # the module that lacks it; empty for a top-level module
    name: str  # for a refusal, the exception and its message
    owner: str = ""  # the class of a method, or the `function` or `Class.method` of a keyword
    provider: Module | None = None  # the installed module that lacks it

    @property
    def dotted(self) -> str:
        return f"{self.module}.{self.name}" if self.module else self.name

    @property
    def exception(self) -> str:
        return _EXCEPTIONS.get(self.kind) or self.name.partition(":")[0]


class Place(NamedTuple):
    module: LoadedModule
    line: int
    function: str | None  # None for code that runs while the module is imported

    def describe(self) -> str:
        return self.module.source.describe_line(self.line)


class Fault(NamedTuple):
    missing: Missing
    trail: tuple[Place, ...]  # as in a traceback, the failing line comes last
    exception: str | None  # None if the code may raise some other exception first
    reach: Reach = Reach.CERTAIN

    @property
    def place(self) -> Place:
        return self.trail[-1]

    @property
    def last_own_place(self) -> Place | None:
        """The line at which the path leaves the user's code."""
        return next((place for place in reversed(self.trail) if place.module.is_own), None)

    @property
    def failing_import(self) -> str | None:
        """The outermost module of a package that cannot be imported because of it, if any."""
        loading = (place.module for place in self.trail if place.function is None)
        names = (module.module.name for module in loading if not module.is_own)
        return next((name for name in names if name != "__main__"), None)


@dataclass
class Outcome:
    """What running some code leads to. Each reach is relative to the start of that code."""

    faults: dict[tuple[Missing, str], Fault] = field(default_factory=dict)
    loads: dict[LoadedModule, Reach] = field(default_factory=dict)

    def add_faults(
        self, faults: Iterable[Fault], reach: Reach = Reach.CERTAIN, via: Place | None = None
    ) -> None:
        """One fault is kept for each missing thing and each package that uses it: the surest."""
        for fault in faults:
            key, combined = (fault.missing, fault.place.module.party), min(fault.reach, reach)
            if key not in self.faults or self.faults[key].reach < combined:
                trail = (via, *fault.trail) if via else fault.trail
                self.faults[key] = fault._replace(trail=trail, reach=combined)

    def add_loads(self, loads: dict[LoadedModule, Reach], reach: Reach = Reach.CERTAIN) -> None:
        for module, own in loads.items():
            self.loads[module] = max(min(own, reach), self.loads.get(module, Reach.OPTIONAL))

    def add(self, other: Outcome, reach: Reach = Reach.CERTAIN, via: Place | None = None) -> None:
        self.add_faults(other.faults.values(), reach, via)
        self.add_loads(other.loads, reach)
