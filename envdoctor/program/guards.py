"""Recognises code that expects a failure: handlers, checks of a version, and skipped tests."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator, Sequence

from envdoctor.imports.statements import DEFINITIONS, dotted_name

_FEATURE_WORD = re.compile(
    r"(?i:version|vers?\b|hasattr|getattr|signature|find_spec|modules|platform|system|backend"
    r"|avail|install|support|legacy|compat|(?<![a-z])(?:has|have|old|new|win|mac|py\d?)(?![a-z]))"
    r"|^_*[A-Z][A-Z\d_]+$|^_*is_\w*\d|_v?\d+$|^dir$"
)
_EXPECTS_FAILURE = re.compile(r"(?i)suppress|raises|ignor|optional|try|import|patch|mock|skip|fail")
_LEAVES_PROGRAM = ("sys.exit", "exit", "quit", "os._exit")
_SKIPS = frozenset(["importorskip", "skip", "skipif", "skipTest", "SkipTest", "xfail"])
_BROAD = ("Exception", "BaseException")
_PARENTS = {"ModuleNotFoundError": "ImportError"}


def tests_a_feature(test: ast.expr) -> bool:
    """Whether a condition seems to be about the environment, and not about the program's input."""
    return any(map(_FEATURE_WORD.search, words_in([test])))


def expects_failure(nodes: Iterable[ast.expr]) -> bool:
    """Whether a context manager or a decorator seems to catch an error, or to skip the code."""
    called = (node.func if isinstance(node, ast.Call) else node for node in nodes)
    return any(_EXPECTS_FAILURE.search(dotted_name(node)) for node in called)


def is_skip(node: ast.stmt) -> bool:
    """Whether it may skip a test, as `pytest.importorskip(...)` and `raise SkipTest` do."""
    if isinstance(node, ast.Assign) and dotted_name(node.targets[0]) == "pytestmark":
        return not _SKIPS.isdisjoint(words_in([node.value]))
    value = node.exc if isinstance(node, ast.Raise) else getattr(node, "value", None)
    called = value.func if isinstance(value, ast.Call) else value
    is_use = isinstance(value, ast.Call) or isinstance(node, ast.Raise)
    return is_use and getattr(called, "attr", getattr(called, "id", "")) in _SKIPS


def may_skip(body: Sequence[ast.stmt]) -> bool:
    return any(map(is_skip, nested_statements(body)))


def words_in(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for part in (part for node in nodes for part in ast.walk(node)):
        if isinstance(part, ast.Name):
            yield part.id
        elif isinstance(part, ast.Attribute):
            yield part.attr


def is_exit(node: ast.stmt) -> bool:
    call = node.value if isinstance(node, ast.Expr) else None
    return isinstance(call, ast.Call) and dotted_name(call.func) in _LEAVES_PROGRAM


def ends_in_failure(body: Sequence[ast.stmt]) -> bool:
    return bool(body) and (isinstance(body[-1], ast.Raise) or is_exit(body[-1]))


def caught_by(handler: ast.ExceptHandler) -> list[str]:
    """The names of the exceptions. One that the source does not show counts as any."""
    if handler.type is None:
        return ["BaseException"]
    kinds = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    names = (dotted_name(kind).rpartition(".")[2] for kind in kinds)
    return [name if re.match(r"_?[A-Z]\w*[a-z]", name) else "BaseException" for name in names]


def is_broad(handler: ast.ExceptHandler) -> bool:
    return any(name in _BROAD for name in caught_by(handler))


def find_handler(node: ast.Try, exception: str | None) -> ast.ExceptHandler | None:
    """The handler that would run. An exception that is not known may be any handler's."""
    names = {exception, _PARENTS.get(exception or ""), *_BROAD}
    handlers = (h for h in node.handlers if caught_by(h) != ["KeyboardInterrupt"])
    return next((h for h in handlers if not exception or not names.isdisjoint(caught_by(h))), None)


def may_recover(node: ast.Try) -> bool:
    """Whether the code may go on after an error in the body."""
    handlers = (h for h in node.handlers if caught_by(h) != ["KeyboardInterrupt"])
    return any(map(recovers, handlers))


def recovers(handler: ast.ExceptHandler) -> bool:
    return not ends_in_failure(handler.body) or may_leave(handler.body) or may_skip(handler.body)


def may_leave(body: Sequence[ast.stmt], *, in_loop: bool = False) -> bool:
    """Whether a `return`, `break` or `continue` may skip the code that follows these statements."""
    for node in body:
        if isinstance(node, ast.Return if in_loop else (ast.Return, ast.Break, ast.Continue)):
            return True
        is_loop = in_loop or isinstance(node, (ast.For, ast.AsyncFor, ast.While))
        if any(may_leave(block, in_loop=is_loop) for block in blocks_of(node)):
            return True
    return False


def blocks_of(node: ast.stmt) -> list[list[ast.stmt]]:
    """The blocks that run as a part of the statement. The body of a definition is not one."""
    if isinstance(node, DEFINITIONS) or not (hasattr(node, "body") or hasattr(node, "cases")):
        return []
    parts = [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]
    return [getattr(part, name, []) for part in parts for name in ("body", "orelse", "finalbody")]


def nested_statements(body: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        yield node
        for block in blocks_of(node):
            yield from nested_statements(block)
