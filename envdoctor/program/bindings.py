"""Follows the statements that bind names: assignments, and definitions of functions and classes."""

from __future__ import annotations

import ast
import dataclasses
from collections.abc import Iterator, Sequence

from envdoctor.imports import scopes
from envdoctor.imports.statements import DEFINITIONS
from envdoctor.program.calls import TRANSPARENT_DECORATORS, call
from envdoctor.program.expressions import evaluate, read_arguments
from envdoctor.program.frame import Frame
from envdoctor.program.guards import expects_failure, nested_statements
from envdoctor.program.values import Class, Function, LoadedModule, Scope, Standard, Value

_LAZY_ANNOTATIONS = (3, 14)  # the first Python that evaluates none


def run_assignment(frame: Frame, node: ast.Assign | ast.AnnAssign | ast.AugAssign) -> None:
    if isinstance(node, ast.AnnAssign) and frame.scope.function is None:
        _evaluate_annotation(frame, node.annotation)
    if node.value is None:
        return
    value = evaluate(frame, node.value)
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        assign(frame, target, None if isinstance(node, ast.AugAssign) else value)


def assign(frame: Frame, target: ast.expr, value: Value) -> None:
    if isinstance(target, ast.Name):
        frame.bind(target.id, value)
    elif isinstance(target, ast.Attribute):
        holder = evaluate(frame, target.value)
        if isinstance(holder, (LoadedModule, Class)):
            holder.names[target.attr] = None
    elif isinstance(target, (ast.Tuple, ast.List)):
        for part in target.elts:
            assign(frame, part.value if isinstance(part, ast.Starred) else part, None)
    elif isinstance(target, ast.Subscript):
        evaluate(frame, target.value)


def run_delete(frame: Frame, node: ast.Delete) -> None:
    for target in node.targets:
        if isinstance(target, ast.Name):
            frame.scope.names.pop(target.id, None)


def define_function(frame: Frame, node: scopes.Function) -> None:
    decorators = [_decorator(frame, decorator) for decorator in node.decorator_list]
    signature = node.args
    positional = [*signature.posonlyargs, *signature.args]
    optional = [
        *zip(reversed(positional), reversed(signature.defaults)),
        *zip(signature.kwonlyargs, signature.kw_defaults),
    ]
    defaults = {one.arg: evaluate(frame, default) for one, default in optional if default}
    for annotation in [node.returns, *(one.annotation for one in positional)]:
        _evaluate_annotation(frame, annotation)
    function = Function(node, _enclosing(frame.scope), decorators, defaults, frame.scope.cls)
    frame.bind(node.name, function)
    if frame.is_own and not expects_failure(node.decorator_list):
        frame.walk.own_functions.append(function)
    elif not frame.is_own and frame.scope.function is None:
        node.body = []


def _decorator(frame: Frame, node: ast.expr) -> Value:
    if not isinstance(node, ast.Call):
        return evaluate(frame, node)
    factory = evaluate(frame, node.func)
    call(frame, factory, read_arguments(frame, node), node)
    return factory


def _evaluate_annotation(frame: Frame, annotation: ast.expr | None) -> None:
    is_eager = frame.walk.constants["sys.version_info"] < _LAZY_ANNOTATIONS
    if annotation and is_eager and not frame.scope.module.source.postpones_annotations:
        evaluate(frame, annotation)


def _enclosing(scope: Scope) -> Scope:
    """The names of a class's body are not visible in its methods."""
    return scope.outer if scope.cls and scope.outer else scope


def define_class(frame: Frame, node: ast.ClassDef) -> None:
    decorators = [_decorator(frame, decorator) for decorator in node.decorator_list]
    bases = [evaluate(frame, base) for base in node.bases]
    options = {evaluate(frame, keyword.value) for keyword in node.keywords}
    is_plain = TRANSPARENT_DECORATORS.issuperset(decorators) and options <= {_ABSTRACT}
    outer = frame.scope
    cls = Class(node, outer.module, bases, is_plain)
    body = Scope(outer.module, cls.names, _enclosing(outer), outer.function, cls)
    functions = len(frame.walk.own_functions)
    frame.walk.run(dataclasses.replace(frame, scope=body), node.body)
    if expects_failure(node.decorator_list):
        del frame.walk.own_functions[functions:]
    frame.bind(node.name, cls)


_ABSTRACT = Standard("abc.ABCMeta")


def forget(frame: Frame, body: Sequence[ast.stmt]) -> None:
    """Make unknown every name that these statements may bind."""
    frame.scope.names.update(dict.fromkeys(bound_names(body)))


def bound_names(body: Sequence[ast.stmt]) -> Iterator[str]:
    for node in nested_statements(body):
        if isinstance(node, DEFINITIONS):
            yield node.name
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            yield from (alias.asname or alias.name.partition(".")[0] for alias in node.names)
        elif not isinstance(node, (ast.Expr, ast.Return, ast.If)):
            yield from _targets_of(node)


def _targets_of(node: ast.stmt) -> Iterator[str]:
    yield from filter(None, (handler.name for handler in getattr(node, "handlers", ())))
    targets = [*getattr(node, "targets", ()), getattr(node, "target", None)]
    targets += [item.optional_vars for item in getattr(node, "items", ())]
    targets += [case.pattern for case in getattr(node, "cases", ())]
    for target in filter(None, targets):
        if isinstance(target, ast.Name):
            yield target.id
        elif not isinstance(target, (ast.Attribute, ast.Subscript)):
            parts = ast.walk(target)
            # `name` is that of a pattern in a `match` statement.
            yield from filter(None, (getattr(p, "id", getattr(p, "name", None)) for p in parts))
