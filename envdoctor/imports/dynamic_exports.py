"""Whether a module may have names that its text does not spell out."""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Sequence

from envdoctor.imports.statements import dotted, has_way_out, parse

MIRROR_SIZE = 20  # names

_MAKES_NAMES = re.compile(rb"globals\(\)|locals\(\)|vars\(\)|exec\b|f_globals|global_enum|_convert")
_SERVES_NAMES = re.compile(
    rb"\n(?:[^\s#].{0,80})?__getattr__|def __getattr__\((?!self)|__getattr__ *=|sys\.modules"
)
_FOR_TYPE_CHECKERS = re.compile(rb"\nif [\w.]*TYPE_CHECKING\b.*((?:\n(?:[ \t#].*|\r?))*)")
_LISTED = re.compile(rb"\n +(?:from \.\S* import )?\w+(?:,| as )")


@functools.lru_cache(maxsize=256)
def is_open(source: bytes) -> bool:
    # A lazy package repeats all of its names for type checkers, and so does spell them out.
    blocks = _FOR_TYPE_CHECKERS.findall(source)
    if any(len(_LISTED.findall(block)) >= MIRROR_SIZE for block in blocks):
        return False
    if _MAKES_NAMES.search(source):
        return True
    return bool(_SERVES_NAMES.search(b"\n" + _without_spelled_hooks(source)))


def _without_spelled_hooks(source: bytes) -> bytes:
    """Less each `__getattr__` that serves only the names written in it, as deprecations do."""
    tree = parse(source) if re.search(rb"def __getattr__\((?!self)", source) else None
    lines = source.splitlines(keepends=True)
    for node in ast.walk(tree) if tree else ():
        if isinstance(node, ast.FunctionDef) and node.name == "__getattr__" and node.args.args:
            is_spelled = _refuses_others(node.body, node.args.args[0].arg)
            for number in range(node.lineno - 1, node.end_lineno or 0) if is_spelled else ():
                lines[number] = b"\n"
    return b"".join(lines)


def _refuses_others(body: Sequence[ast.stmt], argument: str) -> bool:
    """Whether it raises for every name that none of its tests spells."""
    path = list(body)
    while path:
        node = path.pop(0)
        if isinstance(node, ast.If) and _spells_names(node.test, argument):
            path[:0] = node.orelse
        elif isinstance(node, ast.Raise) or has_way_out(node):
            return isinstance(node, ast.Raise)
    return False


def _spells_names(test: ast.expr, argument: str) -> bool:
    """`name == "old"`, or `name in ("old", "older")`."""
    if not isinstance(test, ast.Compare) or dotted(test.left) != argument:
        return False
    right = test.comparators[0]
    if isinstance(test.ops[0], ast.In) and isinstance(right, (ast.Tuple, ast.List, ast.Set)):
        return all(isinstance(one, ast.Constant) for one in right.elts)
    return isinstance(test.ops[0], ast.Eq) and isinstance(right, ast.Constant)
