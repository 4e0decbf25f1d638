"""Lists the names that the body of a module or a class binds, on any of its branches."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Union

from envdoctor.imports.statements import DEFINITIONS, absolute_name, bound_modules, dotted_name

Function = Union[ast.FunctionDef, ast.AsyncFunctionDef]
# The statement that binds a name or, for an import, the dotted name that is imported.
Binding = Union[ast.stmt, str]


@dataclass
class Scope:
    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    stars: list[str] = field(default_factory=list)  # the modules of `from module import *`
    imported: list[str] = field(default_factory=list)  # the modules of all import statements


def read_scope(body: Sequence[ast.stmt], package: str, *, type_checking: bool = False) -> Scope:
    """`type_checking` includes what only type checkers see, under `if TYPE_CHECKING`."""
    scope = Scope()
    for node in statements(body, type_checking=type_checking):
        if isinstance(node, ast.Delete) and node in body:
            for target in node.targets:
                scope.bindings.pop(dotted_name(target), None)
        for name, binding in _bindings_of(node, package):
            if name == "*":
                scope.stars.append(str(binding).removesuffix(".*"))
            else:
                scope.bindings.setdefault(name, []).append(binding)
        if isinstance(node, ast.ImportFrom):
            scope.imported.append(absolute_name(node.module, node.level, package))
        elif isinstance(node, ast.Import):
            scope.imported += [alias.name for alias in node.names]
    return scope


def statements(body: Sequence[ast.stmt], *, type_checking: bool = False) -> Iterator[ast.stmt]:
    """The statements of a body and of its blocks, but not those inside a function or a class."""
    for node in body:
        yield node
        if not isinstance(node, DEFINITIONS):
            for block in _blocks_of(node, type_checking=type_checking):
                yield from statements(block, type_checking=type_checking)


def _blocks_of(node: ast.stmt, *, type_checking: bool) -> list[list[ast.stmt]]:
    if isinstance(node, ast.If) and not type_checking:
        condition = dotted_name(node.test)
        if condition.endswith("TYPE_CHECKING") or "__main__" in strings_in(node.test):
            return [node.orelse]
    blocks = [getattr(node, name, []) for name in ("body", "orelse", "finalbody")]
    return blocks + [handler.body for handler in getattr(node, "handlers", [])]


def _bindings_of(node: ast.stmt, package: str) -> Iterator[tuple[str, Binding]]:
    if isinstance(node, DEFINITIONS):
        yield node.name, node
    elif isinstance(node, ast.ImportFrom):
        module = absolute_name(node.module, node.level, package)
        yield from ((alias.asname or alias.name, f"{module}.{alias.name}") for alias in node.names)
    elif isinstance(node, ast.Import):
        yield from bound_modules(node)
    else:
        # `name` is the target of a `type` statement.
        targets = [getattr(node, "target", None), getattr(node, "name", None)]
        for target in filter(None, [*targets, *getattr(node, "targets", [])]):
            for part in ast.walk(target):
                if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                    yield part.id, node


def literal_exports(tree: ast.Module) -> set[str] | None:
    """The names in `__all__`. None if there is no such list, or if the module computes it."""
    names: set[str] | None = None
    for node in statements(tree.body):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target, values = dotted_name(node.value.func), node.value.args
        elif isinstance(node, (ast.Assign, ast.AugAssign, ast.AnnAssign)) and node.value:
            first = node.targets[0] if isinstance(node, ast.Assign) else node.target
            target, values = dotted_name(first), [node.value]
        else:
            continue
        if target in ("__all__", "__all__.append", "__all__.extend"):
            parts = [part for value in values for part in ast.walk(value)]
            if any(isinstance(part, (ast.Name, ast.Call)) for part in parts):
                return None
            names = (names or set()).union(*map(strings_in, values))
    return names


def strings_in(node: ast.AST) -> set[str]:
    constants = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
    return {value for value in constants if isinstance(value, str)}


def always_raises(tree: ast.Module) -> bool:
    """Whether the module is kept only to tell those who import it that it is gone."""
    return any(isinstance(node, ast.Raise) for node in tree.body)
