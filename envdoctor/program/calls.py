"""Follows a call: it checks the keywords, and goes on into the function that is called."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from envdoctor.model.names import is_module_name
from envdoctor.program.attributes import find_member, is_other_package
from envdoctor.program.faults import Missing, Outcome
from envdoctor.program.frame import Flow, Frame, Walk
from envdoctor.program.import_statements import as_value, import_modules
from envdoctor.program.values import (
    Class,
    Constant,
    Coroutine,
    Function,
    Instance,
    Method,
    NonEmpty,
    Scope,
    Standard,
    Value,
)

DEPTH_LIMIT = 6  # calls within packages, counted from the user's code or from an import
VARIANT_LIMIT = 3  # sets of arguments with which one function is followed
# They change neither what a function accepts, nor whether its body runs.
TRANSPARENT_DECORATORS = frozenset(
    Standard(name)
    for name in (
        *("builtins.staticmethod", "builtins.classmethod", "abc.abstractmethod"),
        *("functools.wraps", "functools.cache", "functools.lru_cache", "functools.total_ordering"),
        *("typing.final", "typing.override", "typing.no_type_check"),
    )
)
_KEEP_ITEMS = ("enumerate", "list", "reversed", "sorted", "tuple")


class Arguments(NamedTuple):
    positional: Sequence[Value]  # up to the first with a `*`
    keywords: Mapping[str, Value]
    is_complete: bool  # False if a `*` or a `**` may give more

    def after(self, first: Value) -> Arguments:
        return self._replace(positional=[first, *self.positional])


UNKNOWN_ARGUMENTS = Arguments((), {}, is_complete=False)


def call(frame: Frame, callee: Value, arguments: Arguments, node: ast.Call) -> Value:
    frame.doubts += 1
    if isinstance(callee, Standard):
        return _call_standard(frame, callee.name, arguments, node)
    if isinstance(callee, Method):
        return _call_function(frame, callee.function, arguments.after(callee.receiver), node)
    if isinstance(callee, Function):
        return _call_function(frame, callee, arguments, node)
    if isinstance(callee, Class):
        return _construct(frame, callee, arguments, node)
    return callee if isinstance(callee, NonEmpty) else None


def _call_standard(frame: Frame, name: str, arguments: Arguments, node: ast.Call) -> Value:
    for keyword in arguments.keywords:
        if frame.walk.absence.lacks_standard_keyword(name, keyword):
            module, _, function = name.rpartition(".")
            frame.fail(Missing("keyword", module, keyword, function), node)
    first = arguments.positional[0] if arguments.positional else None
    text = first.value if isinstance(first, Constant) and isinstance(first.value, str) else ""
    if name == "asyncio.run" and isinstance(first, Coroutine):
        return first.run(frame)
    if name == "builtins.super" and not node.args:
        return _super(frame)
    if name == "sys.platform.startswith" and text:
        return Constant(frame.walk.constants["sys.platform"].startswith(text))
    if name == "importlib.import_module" and is_module_name(text):
        modules = import_modules(frame, text, node)
        return as_value(modules[-1]) if len(modules) > text.count(".") else None
    keeps_items = name.removeprefix("builtins.") in _KEEP_ITEMS
    return first if keeps_items and isinstance(first, NonEmpty) else None


def _super(frame: Frame) -> Value:
    function = frame.scope.function
    parameters = [*function.node.args.posonlyargs, *function.node.args.args] if function else []
    if function is None or function.cls is None or not parameters:
        return None
    receiver = frame.scope.names.get(parameters[0].arg)
    if isinstance(receiver, Instance):
        return Instance(receiver.cls, after=function.cls)
    # The user's own class has hardly any subclass that puts another base in between.
    return Instance(function.cls, after=function.cls) if frame.is_own and not receiver else None


def _construct(frame: Frame, cls: Class, arguments: Arguments, node: ast.Call) -> Value:
    if not all(base and base.is_plain and "__new__" not in base.names for base in cls.lineage):
        return None
    instance = Instance(cls)
    if initializer := find_member(instance, "__init__"):
        call(frame, initializer, arguments, node)
    return instance


def _call_function(frame: Frame, function: Function, arguments: Arguments, node: ast.Call) -> Value:
    home = function.scope.module
    if is_other_package(frame, home):
        for keyword in arguments.keywords:
            if _refuses(function, keyword):
                missing = Missing("keyword", home.module.name, keyword, function.name, home.module)
                frame.fail(missing, node)
    if not TRANSPARENT_DECORATORS.issuperset(function.decorators):
        if home.is_own and frame.scope.function is None:
            frame.walk.started.add(function)
        return None
    if function.is_generator:
        return None
    if isinstance(function.node, ast.AsyncFunctionDef):
        return Coroutine(lambda waiting: _run_function(waiting, function, arguments, node))
    return _run_function(frame, function, arguments, node)


def _run_function(frame: Frame, function: Function, arguments: Arguments, node: ast.Call) -> Value:
    depth = 0 if function.scope.module.is_own else frame.depth + 1
    if depth > DEPTH_LIMIT:
        return None
    if function is not frame.scope.function:
        frame.walk.called.add(function)
    outcome, value = follow(frame.walk, function, arguments, depth)
    frame.enter(outcome, node)
    frame.outcome.add_loads(outcome.loads)
    return value


def _refuses(function: Function, keyword: str) -> bool:
    signature = function.node.args
    names = [parameter.arg for parameter in (*signature.args, *signature.kwonlyargs)]
    if signature.kwarg or keyword in names:
        return False
    if TRANSPARENT_DECORATORS.issuperset(function.decorators):
        return True
    # A decorator may take the keyword itself, or make a property whose value is what is called.
    word = re.compile(rf"\b{keyword}\b".encode())
    written = "".join(map(ast.unparse, function.node.decorator_list)).encode()
    wrappers = (one for one in function.decorators if one not in TRANSPARENT_DECORATORS)
    return (
        len(names) > bool(function.cls)
        and not word.search(written)
        and not any(_may_take(wrapper, function, word) for wrapper in wrappers)
    )


def _may_take(decorator: Value, function: Function, word: re.Pattern[bytes]) -> bool:
    if not isinstance(decorator, Function):
        return True
    home = decorator.scope.module
    return home.party != function.scope.module.party or bool(word.search(home.source.text))


def follow(
    walk: Walk, function: Function, arguments: Arguments, depth: int = 0
) -> tuple[Outcome, Value]:
    """What running the function's body leads to, and the value that it is certain to return."""
    known = walk.calls.setdefault(function, {})
    names = _bind_parameters(function, arguments)
    if tuple(names.values()) not in known and len(known) >= VARIANT_LIMIT:
        names = dict.fromkeys(names)
    key = tuple(names.values())
    if key not in known:
        known[key] = Outcome(), None  # so that a recursion ends
        scope = Scope(function.scope.module, names, function.scope, function)
        frame = Frame(walk, scope, depth)
        flow = walk.run(frame, function.body)
        known[key] = frame.outcome, frame.returned if flow is Flow.RETURNS else None
    return known[key]


def _bind_parameters(function: Function, arguments: Arguments) -> dict[str, Value]:
    signature = function.node.args
    positional = [parameter.arg for parameter in (*signature.posonlyargs, *signature.args)]
    others = filter(None, [*signature.kwonlyargs, signature.vararg, signature.kwarg])
    names: dict[str, Value] = dict.fromkeys([*positional, *(other.arg for other in others)])
    if arguments.is_complete:
        names.update(function.defaults)
    names.update(zip(positional, arguments.positional))
    names.update((name, value) for name, value in arguments.keywords.items() if name in names)
    return names
