"""Follows the parts of an expression that are evaluated, and gives its value if that is known."""

from __future__ import annotations

import ast
import dataclasses
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Union

from envdoctor.imports.statements import COMPARISONS
from envdoctor.program.attributes import attribute_of, check_method
from envdoctor.program.calls import Arguments, call
from envdoctor.program.faults import Reach
from envdoctor.program.frame import Frame
from envdoctor.program.guards import tests_a_feature
from envdoctor.program.values import Class, Constant, Coroutine, NonEmpty, Scope, Standard, Value

_Comprehension = Union[ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp]
_SINGLETONS = (None, True, False)


def evaluate(frame: Frame, node: ast.AST) -> Value:
    return _BY_TYPE.get(type(node), _other)(frame, node)


def truth_of(frame: Frame, node: ast.expr) -> bool | None:
    constant = frame.constant(evaluate(frame, node))
    return None if constant is None else bool(constant.value)


def _other(frame: Frame, node: ast.AST) -> None:
    for part in ast.iter_child_nodes(node):
        evaluate(frame, part)


def _attribute(frame: Frame, node: ast.Attribute) -> Value:
    return attribute_of(frame, evaluate(frame, node.value), node)


def _call(frame: Frame, node: ast.Call) -> Value:
    if isinstance(node.func, ast.Attribute):
        holder = evaluate(frame, node.func.value)
        callee = attribute_of(frame, holder, node.func)
        if callee is None:
            check_method(frame, holder, node.func)
    else:
        callee = evaluate(frame, node.func)
    return call(frame, callee, read_arguments(frame, node), node)


def read_arguments(frame: Frame, node: ast.Call) -> Arguments:
    values = [evaluate(frame, argument) for argument in node.args]
    keywords = {keyword.arg or "": evaluate(frame, keyword.value) for keyword in node.keywords}
    starred = [at for at, one in enumerate(node.args) if isinstance(one, ast.Starred)]
    is_complete = not starred and "" not in keywords
    keywords.pop("", None)
    return Arguments(values[: starred[0]] if starred else values, keywords, is_complete)


def _tuple(frame: Frame, node: ast.Tuple) -> Value:
    values = [evaluate(frame, item) for item in node.elts]
    constants = [value.value for value in values if isinstance(value, Constant)]
    return Constant(tuple(constants)) if len(constants) == len(values) else _if_filled(node.elts)


def _collection(frame: Frame, node: ast.List | ast.Set | ast.Dict) -> Value:
    items = [*node.keys, *node.values] if isinstance(node, ast.Dict) else node.elts
    for item in items:
        if item and not isinstance(item, ast.Constant):
            evaluate(frame, item)
    return _if_filled(node.keys if isinstance(node, ast.Dict) else node.elts)


def _if_filled(items: Iterable[ast.expr | None]) -> Value:
    return NonEmpty() if any(item and not isinstance(item, ast.Starred) for item in items) else None


def _subscript(frame: Frame, node: ast.Subscript) -> Value:
    holder, index = evaluate(frame, node.value), evaluate(frame, node.slice)
    frame.doubts += 1
    if constant := frame.constant(holder):
        if not isinstance(index, Constant):
            return None
        key = slice(*index.value) if isinstance(node.slice, ast.Slice) else index.value
        return _computed(lambda: constant.value[key])
    # `Generic[T]` stands for the class. So does `Base[T]`, unless a metaclass makes it an item.
    is_generic = isinstance(holder, Standard) and holder.name.startswith("typing.")
    return holder if is_generic or (isinstance(holder, Class) and holder.is_plain) else None


def _slice(frame: Frame, node: ast.Slice) -> Value:
    parts = [part or ast.Constant(None) for part in (node.lower, node.upper, node.step)]
    value = _tuple(frame, ast.Tuple(parts))
    return value if isinstance(value, Constant) else None


def _compare(frame: Frame, node: ast.Compare) -> Value:
    # A list that is written in the comparison cannot have been changed.
    sides = (
        ast.Tuple(side.elts) if isinstance(side, (ast.List, ast.Set)) else side
        for side in (node.left, *node.comparators)
    )
    left, right, *more = [frame.constant(evaluate(frame, side)) for side in sides]
    if left is None or right is None or more:
        return None
    operator = node.ops[0]
    if isinstance(operator, (ast.Is, ast.IsNot)):
        is_sure = any(right.value is singleton for singleton in _SINGLETONS)
        is_same = left.value is right.value
        return Constant(is_same == isinstance(operator, ast.Is)) if is_sure else None
    return _computed(lambda: COMPARISONS[type(operator)](left.value, right.value))


def _computed(compute: Callable[[], Any]) -> Value:
    try:
        return Constant(compute())
    except (TypeError, LookupError, ValueError):
        return None


def _unary(frame: Frame, node: ast.UnaryOp) -> Value:
    truth = truth_of(frame, node.operand)
    return Constant(not truth) if isinstance(node.op, ast.Not) and truth is not None else None


def _boolean(frame: Frame, node: ast.BoolOp) -> Value:
    for at, operand in enumerate(node.values[:-1]):
        constant = frame.constant(evaluate(frame, operand))
        if constant is None:
            _perhaps(frame, node.values[at + 1 :], node.values[:-1])
            return None
        if bool(constant.value) == isinstance(node.op, ast.Or):
            return constant
    return evaluate(frame, node.values[-1])


def _conditional(frame: Frame, node: ast.IfExp) -> Value:
    truth = truth_of(frame, node.test)
    if truth is None:
        _perhaps(frame, [node.body, node.orelse], [node.test])
        return None
    return evaluate(frame, node.body if truth else node.orelse)


def _perhaps(frame: Frame, nodes: Iterable[ast.AST], conditions: Iterable[ast.expr]) -> None:
    """Only in the user's own code is a part followed that may not be evaluated."""
    if frame.is_own and not any(map(tests_a_feature, conditions)):
        with frame.at_most(Reach.POSSIBLE):
            for node in nodes:
                evaluate(frame, node)


def _comprehension(frame: Frame, node: _Comprehension) -> None:
    evaluate(frame, node.generators[0].iter)
    if frame.is_own:
        targets = (part for loop in node.generators for part in ast.walk(loop.target))
        local = [part.id for part in targets if isinstance(part, ast.Name)]
        results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        conditions = [test for loop in node.generators for test in loop.ifs]
        _perhaps(_with_locals(frame, local), results, conditions)


def _lambda(frame: Frame, node: ast.Lambda) -> None:
    if frame.is_own:
        local = [part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)]
        _perhaps(_with_locals(frame, local), [node.body], ())


def _with_locals(frame: Frame, names: Iterable[str]) -> Frame:
    outer = frame.scope
    return dataclasses.replace(
        frame, scope=Scope(outer.module, dict.fromkeys(names), outer, outer.function)
    )


def _await(frame: Frame, node: ast.Await) -> Value:
    awaited = evaluate(frame, node.value)
    frame.doubts += 1
    return awaited.run(frame) if isinstance(awaited, Coroutine) else None


def _named(frame: Frame, node: ast.NamedExpr) -> Value:
    value = evaluate(frame, node.value)
    frame.bind(node.target.id, value)
    return value


_BY_TYPE: Mapping[type, Callable[[Frame, Any], Value]] = {
    ast.Constant: lambda _, node: Constant(node.value),
    ast.Name: lambda frame, node: frame.look_up(node.id),
    ast.Attribute: _attribute,
    ast.Call: _call,
    ast.Tuple: _tuple,
    ast.Subscript: _subscript,
    ast.Slice: _slice,
    ast.Compare: _compare,
    ast.UnaryOp: _unary,
    ast.BoolOp: _boolean,
    ast.IfExp: _conditional,
    ast.Lambda: _lambda,
    ast.Await: _await,
    ast.NamedExpr: _named,
    **dict.fromkeys([ast.List, ast.Set, ast.Dict], _collection),
    **dict.fromkeys([ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp], _comprehension),
}
