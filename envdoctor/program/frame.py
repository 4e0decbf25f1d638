"""The state of the walk through a program, and that of the module or function which it is in."""

from __future__ import annotations

import ast
import contextlib
import enum
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from envdoctor.program.absence import Absence
from envdoctor.program.faults import Fault, Missing, Outcome, Place, Reach
from envdoctor.program.importer import Importer
from envdoctor.program.values import Constant, Function, Scope, Standard, Value


class Flow(enum.Enum):
    """How some statements end."""

    NEXT = enum.auto()  # the next statement runs
    RETURNS = enum.auto()
    STOPS = enum.auto()  # it raises, exits, or ends a turn of a loop
    MAY_LEAVE = enum.auto()  # whether the next statement runs depends on the input
    GUARDED = enum.auto()  # whether it runs depends on what is installed


@dataclass(eq=False)
class Walk:
    importer: Importer
    absence: Absence
    constants: Mapping[str, Any]  # values of the standard library, such as `sys.version_info`
    run: Callable[[Frame, Sequence[ast.stmt]], Flow]
    # For each function, what its calls led to, by their arguments.
    calls: dict[Function, dict[object, tuple[Outcome, Value]]] = field(default_factory=dict)
    called: set[Function] = field(default_factory=set)  # those that a call was followed into
    # The user's functions that a module calls through a decorator, such as `click.command`.
    started: set[Function] = field(default_factory=set)
    own_functions: list[Function] = field(default_factory=list)
    # What the user's code mentions, and what it imports, where it expects that to fail.
    guarded_words: set[str] = field(default_factory=set)
    guarded_imports: set[str] = field(default_factory=set)


@dataclass(eq=False)
class Frame:
    walk: Walk
    scope: Scope
    depth: int = 0  # the number of calls into packages, since the last import or own code
    outcome: Outcome = field(default_factory=Outcome)
    doubts: int = 0  # counts the steps that may have raised an exception unseen
    may_have_raised: bool = False  # whether it has passed a `raise` under an unknown condition
    returned: Value = None

    @property
    def is_own(self) -> bool:
        return self.scope.module.is_own

    def place(self, node: ast.stmt | ast.expr) -> Place:
        function = self.scope.function
        return Place(self.scope.module, node.lineno, function.name if function else None)

    def fail(self, missing: Missing, node: ast.stmt | ast.expr) -> None:
        exception = None if self.may_have_raised else missing.exception
        self.outcome.add_faults([Fault(missing, (self.place(node),), exception)])

    def enter(self, outcome: Outcome, node: ast.stmt | ast.expr) -> None:
        """Take over the outcome of the import or the call at `node`."""
        if outcome.faults:
            faults = outcome.faults.values()
            unclear = (fault._replace(exception=None) for fault in faults)
            self.outcome.add_faults(
                unclear if self.may_have_raised else faults, via=self.place(node)
            )

    @contextlib.contextmanager
    def apart(self) -> Iterator[Outcome]:
        """Collect what happens meanwhile in an outcome of its own."""
        outer, self.outcome = self.outcome, Outcome()
        try:
            yield self.outcome
        finally:
            self.outcome = outer

    @contextlib.contextmanager
    def at_most(self, reach: Reach) -> Iterator[None]:
        with self.apart() as inner:
            yield
        self.outcome.add(inner, reach)

    def look_up(self, name: str) -> Value:
        scope: Scope | None = self.scope
        while scope:
            if name in scope.names:
                return scope.names[name]
            scope = scope.outer
        self.doubts += name not in _BUILTINS
        return Standard(f"builtins.{name}") if name in _BUILTINS else None

    def bind(self, name: str, value: Value) -> None:
        is_rebound = name in self.scope.module.source.rebound_names
        self.scope.names[name] = None if is_rebound else value

    def constant(self, value: Value) -> Constant | None:
        if isinstance(value, Standard) and value.name in self.walk.constants:
            return Constant(self.walk.constants[value.name])
        return value if isinstance(value, Constant) else None


_BUILTINS = frozenset(
    [
        *("classmethod", "enumerate", "list", "object", "open", "property", "reversed"),
        *("sorted", "staticmethod", "super", "tuple", "zip"),
    ]
)
