"""Parses one module, and lists the import statements that are certain to run when it loads.

An import is left out if the source does not decide whether it runs or must succeed: for example,
under a condition on a variable, or in a `try` whose handler continues.
"""

from __future__ import annotations

import ast
import operator
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from envdoctor.model.names import is_module_name

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
COMPARISONS: Mapping[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda left, right: left in right,
    ast.NotIn: lambda left, right: left not in right,
}
_CATCH_IMPORTS = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}


class Import(NamedTuple):
    module: str  # never relative
    names: tuple[str, ...]  # those of `from module import names`
    line: int
    instead_of: str | None = None  # for an import in `except`: the module that failed in `try`


class _NotConstant(Exception):
    """The value of an expression cannot be known without running the code."""


def parse(source: bytes | str) -> ast.Module | None:
    """None if the source has syntax that is too old or too new for envdoctor's own Python."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def absolute_name(module: str | None, level: int, package: str) -> str:
    """The module that `from ..module import` means in `package`, with `level` dots."""
    if not level:
        return module or ""
    parents = package.split(".")
    return ".".join(filter(None, [*parents[: len(parents) - level + 1], module]))


class ModuleReader:
    """Goes through a module's statements in order, and tracks the constants that it assigns."""

    def __init__(
        self, package: str, constants: Mapping[str, Any], is_missing: Callable[[str], bool]
    ) -> None:
        """`constants` has values of the examined interpreter, such as `sys.version_info`."""
        self._package, self._is_missing = package, is_missing
        self._constants = {"TYPE_CHECKING": False, "typing.TYPE_CHECKING": False, **constants}
        self._functions: dict[str, ast.FunctionDef] = {}

    def imports(self, body: Sequence[ast.stmt]) -> Iterator[Import]:
        for node in body:
            yield from self._statement(node)
            if isinstance(node, (ast.Raise, ast.Return)) or may_return(node):
                return

    def _statement(self, node: ast.stmt) -> Iterator[Import]:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            yield from self._import_statement(node)
        elif isinstance(node, ast.If):
            yield from self.imports(self._branch_taken(node))
        elif isinstance(node, ast.Try):
            yield from self._try_statement(node)
        elif isinstance(node, ast.With):
            # Any other context manager might suppress an ImportError.
            if all(ast.unparse(item).startswith("warnings.") for item in node.items):
                yield from self.imports(node.body)
        elif isinstance(node, ast.FunctionDef) and not node.decorator_list:
            self._functions[node.name] = node
        elif isinstance(node, (ast.Expr, ast.Assign)):
            yield from self._call(node.value)
            if isinstance(node, ast.Assign):
                self._assign(node)

    def _import_statement(self, node: ast.Import | ast.ImportFrom) -> Iterator[Import]:
        if isinstance(node, ast.Import):
            yield from (Import(alias.name, (), node.lineno) for alias in node.names)
            return
        if module := absolute_name(node.module, node.level, self._package):
            yield Import(module, tuple(alias.name for alias in node.names), node.lineno)

    def _branch_taken(self, node: ast.If) -> list[ast.stmt]:
        try:
            return node.body if self._value(node.test) else node.orelse
        except _NotConstant:
            self._forget(node)
        # If one branch raises, an import that succeeds must have taken the other.
        if _raises(node.body):
            return node.orelse
        return node.body if _raises(node.orelse) else []

    def _try_statement(self, node: ast.Try) -> Iterator[Import]:
        first = node.body[0]
        handler = next(filter(_catches_imports, node.handlers), None)
        if isinstance(first, ast.Expr) and isinstance(first.value, ast.Name) and node.handlers:
            # NumPy sets a default with `try: __FLAG__ / except NameError: __FLAG__ = False`, so
            # the handler runs. Any other kind of name may be a built-in, as in `try: unicode`.
            flag = first.value.id.startswith("__") and first.value.id.isupper()
            if flag and first.value.id not in self._constants and handler is None:
                yield from self.imports(node.handlers[0].body)
        elif handler is None or (_raises(handler.body) and not contains_return(handler)):
            yield from self.imports([*node.body, *node.orelse])
        else:
            tried = (
                list(self._import_statement(first))
                if isinstance(first, (ast.Import, ast.ImportFrom))
                else []
            )
            if tried and self._is_missing(tried[0].module):
                for fallback in self.imports(handler.body):
                    yield fallback._replace(instead_of=tried[0].module)
            self._forget(node)
        yield from self.imports(node.finalbody)

    def _call(self, value: ast.expr) -> Iterator[Import]:
        called = dotted_name(value.func) if isinstance(value, ast.Call) else ""
        if isinstance(value, ast.Call) and called == "importlib.import_module":
            yield from self._import_module_call(value)
        function = self._functions.pop(called, None)  # popped, so that recursion ends
        if function is None:
            return
        outer = dict(self._constants)
        self._forget(function.args)
        if not any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in ast.walk(function)):
            yield from self.imports(function.body)
        self._constants = outer
        self._forget(function)

    def _import_module_call(self, call: ast.Call) -> Iterator[Import]:
        name = call.args[0].value if call.args and isinstance(call.args[0], ast.Constant) else None
        if isinstance(name, str) and is_module_name(name):
            # A package that imports its own name has put its folder on the path, as OpenCV does.
            # It then gets the submodule of that name.
            yield Import(name, (name,) if name == self._package else (), call.lineno)

    def _assign(self, node: ast.Assign) -> None:
        for target in node.targets:
            if isinstance(target, ast.Name):
                try:
                    self._constants[target.id] = self._value(node.value)
                except _NotConstant:
                    self._constants.pop(target.id, None)

    def _forget(self, skipped: ast.AST) -> None:
        """Drop the constants that code which was not followed may have changed."""
        for node in ast.walk(skipped):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self._constants.pop(node.id, None)
            elif isinstance(node, ast.arg):
                self._constants.pop(node.arg, None)

    def _value(self, node: ast.expr | None) -> Any:
        try:
            return None if node is None else self._compute(node)
        except (TypeError, LookupError, ValueError):
            raise _NotConstant from None

    def _compute(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Tuple):
            return tuple(map(self._value, node.elts))
        if isinstance(node, (ast.Name, ast.Attribute)):
            return self._constants[dotted_name(node)]
        if isinstance(node, ast.Slice):
            return slice(*map(self._value, (node.lower, node.upper, node.step)))
        if isinstance(node, ast.Subscript):
            return self._value(node.value)[self._value(node.slice)]
        return self._compute_condition(node)

    def _compute_condition(self, node: ast.expr) -> Any:
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return not self._value(node.operand)
        if isinstance(node, ast.BoolOp):
            return (all if isinstance(node.op, ast.And) else any)(map(self._value, node.values))
        if isinstance(node, ast.Compare) and len(node.ops) == 1:
            operands = self._value(node.left), self._value(node.comparators[0])
            return COMPARISONS[type(node.ops[0])](*operands)
        if isinstance(node, ast.Call) and dotted_name(node.func) == "sys.platform.startswith":
            return self._constants["sys.platform"].startswith(self._value(node.args[0]))
        raise _NotConstant


def dotted_name(node: ast.expr) -> str:
    """An attribute chain as text, such as `os.path.join`. Any other part becomes `?`."""
    if isinstance(node, ast.Attribute):
        return f"{dotted_name(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else "?"


def _raises(body: Sequence[ast.stmt]) -> bool:
    return bool(body) and isinstance(body[-1], ast.Raise)


def contains_return(node: ast.AST) -> bool:
    """Whether there is a `return` anywhere inside, even in a nested function."""
    return any(isinstance(inner, ast.Return) for inner in ast.walk(node))


def may_return(node: ast.stmt) -> bool:
    """Whether a compound statement may return from the function that it is in."""
    if not isinstance(node, (ast.If, ast.Try, ast.With, ast.For, ast.While)):
        return False
    blocks = [getattr(node, name, []) for name in ("body", "orelse", "finalbody")]
    blocks += [handler.body for handler in getattr(node, "handlers", [])]
    return any(isinstance(n, ast.Return) or may_return(n) for block in blocks for n in block)


def _catches_imports(handler: ast.ExceptHandler) -> bool:
    if handler.type is None:
        return True
    caught = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    return any(dotted_name(kind) in _CATCH_IMPORTS for kind in caught)


def bound_modules(node: ast.Import) -> Iterator[tuple[str, str]]:
    """Each name that the statement binds, with its module. `import a.b` binds only `a`."""
    for alias in node.names:
        top = alias.name.partition(".")[0]
        yield (alias.asname, alias.name) if alias.asname else (top, top)


def imported_names(node: ast.AST) -> list[str]:
    """The module and the names in an import statement, as written. Other nodes have none."""
    if not isinstance(node, (ast.Import, ast.ImportFrom)):
        return []
    return [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]
