"""What is known, without running anything, about the value of a name. None stands for "nothing"."""

from __future__ import annotations

import ast
import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Union

from envdoctor.imports import scopes
from envdoctor.imports.finder import Finder, Module
from envdoctor.program.faults import Outcome
from envdoctor.program.sources import Source

if TYPE_CHECKING:
    from envdoctor.program.frame import Frame

OWN_CODE = "the program"  # the `party` of the user's own modules; no distribution has this name
# Bases that add no attribute which a caller would ask for, and leave the constructor alone.
_PLAIN_BASES = frozenset(["builtins.object", "abc.ABC", "typing.Generic", "typing.Protocol"])


@dataclass(frozen=True)
class Constant:
    value: Any


@dataclass(frozen=True)
class Standard:
    """Something of the standard library, whose source is not followed."""

    name: str  # dotted; a built-in starts with `builtins.`


@dataclass(frozen=True)
class NonEmpty:
    """A collection that has items, so that a loop over it runs."""


@dataclass(eq=False)
class LoadedModule:
    module: Module
    source: Source
    party: str  # who answers for its code: a distribution's name, or OWN_CODE
    finder: Finder  # finds its submodules
    names: dict[str, Value] = field(default_factory=dict)
    outcome: Outcome = field(default_factory=Outcome)
    is_loading: bool = True

    @property
    def is_own(self) -> bool:
        return self.party == OWN_CODE


@dataclass(eq=False)
class Scope:
    module: LoadedModule
    names: dict[str, Value]
    outer: Scope | None = None  # that of the enclosing function, or of the module
    function: Function | None = None  # the function that is running
    cls: Class | None = None  # the class, if this is the body of one


@dataclass(eq=False)
class Function:
    node: scopes.Function  # in a package, without its body: few are called, and trees are large
    scope: Scope  # where it looks up the names that are not its own
    decorators: list[Value]  # for `@name(...)`, the value of `name`
    defaults: dict[str, Value]
    cls: Class | None  # the class whose body defines it

    @property
    def name(self) -> str:
        return f"{self.cls.node.name}.{self.node.name}" if self.cls else self.node.name

    @functools.cached_property
    def body(self) -> list[ast.stmt]:
        return self.node.body or self.scope.module.source.parse_body(self.node)

    @functools.cached_property
    def is_generator(self) -> bool:
        """A nested generator makes this true too, which only keeps the walk out of the function."""
        if b"yield" not in self.scope.module.source.text_of(self.node):
            return False
        parts = (part for statement in self.body for part in ast.walk(statement))
        return any(isinstance(part, (ast.Yield, ast.YieldFrom)) for part in parts)


@dataclass(eq=False)
class Class:
    node: ast.ClassDef
    module: LoadedModule
    bases: list[Value]
    is_plain: bool  # no decorator or metaclass may have changed it
    names: dict[str, Value] = field(default_factory=dict)

    @functools.cached_property
    def lineage(self) -> list[Class | None]:
        """The class and its bases, in the order of look-up. None is a base that is not known."""
        found = list(self._depth_first())
        # Keeping the last mention of each class puts a shared base after all its subclasses.
        return [cls for at, cls in enumerate(found) if cls is None or cls not in found[at + 1 :]]

    def _depth_first(self) -> Iterator[Class | None]:
        yield self
        for base in self.bases:
            if isinstance(base, Class):
                yield from base.lineage
            elif not (isinstance(base, Standard) and base.name in _PLAIN_BASES):
                yield None


@dataclass(frozen=True)
class Instance:
    cls: Class  # exactly this class, and no subclass
    after: Class | None = None  # for `super()`: look-ups start after this class


@dataclass(frozen=True)
class Method:
    function: Function
    receiver: Instance | Class


@dataclass(eq=False)
class Coroutine:
    """The result of calling an `async` function, whose body runs only when it is awaited."""

    run: Callable[[Frame], Value]


Value = Union[
    Constant, Standard, NonEmpty, LoadedModule, Function, Class, Instance, Method, Coroutine, None
]
