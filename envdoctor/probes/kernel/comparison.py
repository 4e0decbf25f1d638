"""Compares a module in memory with its file, without running that file.

A new file alone proves nothing, since a package is often installed and only then imported. Values
are not compared, since a program may set them.
"""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from types import CodeType, FunctionType

from envdoctor.imports.statements import DEFINITIONS, parse
from envdoctor.probes.kernel.modules import LoadedModule
from envdoctor.system.files import Files

_EDITS_NAMES = re.compile(r"\b(?:globals|locals|vars|delattr)\(|sys\.modules|__dict__")


def has_other_code(module: LoadedModule) -> bool:
    """Whether a function in memory is not in the file any more."""
    running = [code for code in _function_code(module) if code.co_filename == module.path]
    if not running:
        return False
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # This reads the cached bytecode if that is up to date, as an import does.
            on_disk = SourceFileLoader(module.name, module.path).get_code(module.name)
    except (OSError, SyntaxError, ValueError, ImportError, EOFError):
        return True
    known = {*map(_identity, _nested_code(on_disk))} if on_disk else set()
    return not known.issuperset(map(_identity, running))


def lacks_new_name(module: LoadedModule, files: Files) -> bool:
    """Whether the file is certain to define a name that the module in memory does not have."""
    source = files.text(module.path) or ""
    if not module.is_plain or _EDITS_NAMES.search(source):
        return False
    tree = parse(source)
    if tree is None:
        return False
    defined = {name for statement in tree.body for name in _bound_names(statement)}
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    deleted = {node.id for node in names if isinstance(node.ctx, ast.Del)}
    deleted |= {node.name or "" for node in ast.walk(tree) if isinstance(node, ast.ExceptHandler)}
    return any(name not in module.attributes for name in defined - deleted)


def _function_code(module: LoadedModule) -> Iterator[CodeType]:
    # `isinstance` would ask a proxy for its `__class__`, which may run any code.
    for value in list(module.attributes.values()):
        is_class = issubclass(type(value), type)
        members = type.__dict__["__dict__"].__get__(value).values() if is_class else [value]
        yield from (member.__code__ for member in members if type(member) is FunctionType)


def _nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested_code(constant)


def _identity(code: CodeType) -> tuple[object, ...]:
    """Decorators may change the name and the flags of a function's code, but not these."""
    constants = tuple(c for c in code.co_consts if type(c) in (str, bytes, int))
    return code.co_firstlineno, code.co_code, code.co_names, code.co_varnames, constants


def _bound_names(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, DEFINITIONS):
        yield statement.name
    elif isinstance(statement, (ast.Import, ast.ImportFrom)):
        names = (alias.asname or alias.name.partition(".")[0] for alias in statement.names)
        yield from (name for name in names if name != "*")
    elif isinstance(statement, ast.Assign):
        yield from (target.id for target in statement.targets if isinstance(target, ast.Name))
