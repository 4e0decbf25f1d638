"""Follows a block of statements in the order in which Python would run them."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from envdoctor.imports.statements import dotted_name
from envdoctor.program import bindings, branches, guards
from envdoctor.program.expressions import evaluate
from envdoctor.program.faults import Missing, Reach
from envdoctor.program.frame import Flow, Frame
from envdoctor.program.handlers import run_try
from envdoctor.program.import_statements import run_import, run_import_from


def run(frame: Frame, block: Sequence[ast.stmt]) -> Flow:
    for at, node in enumerate(block):
        flow = _BY_TYPE.get(type(node), _other)(frame, node) or Flow.NEXT
        if frame.is_own and flow is Flow.NEXT and guards.is_skip(node):
            flow = Flow.GUARDED
        if flow is not Flow.NEXT:
            return _run_rest(frame, block[at + 1 :], flow)
    return Flow.NEXT


def _run_rest(frame: Frame, rest: Sequence[ast.stmt], flow: Flow) -> Flow:
    if flow is Flow.MAY_LEAVE and frame.is_own:
        with frame.at_most(Reach.POSSIBLE):
            later = run(frame, rest)
        bindings.forget(frame, rest)
        return Flow.GUARDED if later is Flow.GUARDED else flow
    branches.skip(frame, rest)
    return flow


def _expression(frame: Frame, node: ast.Expr) -> Flow:
    evaluate(frame, node.value)
    return Flow.STOPS if guards.is_exit(node) else Flow.NEXT


def _return(frame: Frame, node: ast.Return) -> Flow:
    frame.returned = evaluate(frame, node.value) if node.value else None
    return Flow.RETURNS


def _raise(frame: Frame, node: ast.Raise) -> Flow:
    raised = node.exc
    if raised:
        evaluate(frame, raised)
    module = frame.scope.module
    if isinstance(raised, ast.Call) and frame.scope.function is None and not module.is_own:
        exception = dotted_name(raised.func).rpartition(".")[2]
        first = raised.args[0] if raised.args else None
        message = first.value if isinstance(first, ast.Constant) else None
        text = (
            f"{exception}: {' '.join(message.split())}" if isinstance(message, str) else exception
        )
        if re.search(r"(?i)error|exception", exception):
            frame.fail(Missing("refusal", module.module.name, text, provider=module.module), node)
    return Flow.STOPS


def _assert(frame: Frame, node: ast.Assert) -> Flow:
    evaluate(frame, node.test)
    frame.doubts += 1
    is_guard = frame.is_own and frame.scope.function and guards.tests_a_feature(node.test)
    return Flow.GUARDED if is_guard else Flow.NEXT


def _other(frame: Frame, node: ast.stmt) -> Flow:
    return branches.run_other_compound(frame, node) if guards.blocks_of(node) else Flow.NEXT


# A function that returns None lets the next statement run.
_BY_TYPE: Mapping[type, Callable[[Frame, Any], Flow | None]] = {
    ast.Expr: _expression,
    ast.Return: _return,
    ast.Raise: _raise,
    ast.Assert: _assert,
    ast.Import: run_import,
    ast.ImportFrom: run_import_from,
    ast.ClassDef: bindings.define_class,
    ast.Delete: bindings.run_delete,
    ast.If: branches.run_if,
    ast.Try: run_try,
    **dict.fromkeys([ast.Break, ast.Continue], lambda *_: Flow.STOPS),
    **dict.fromkeys([ast.Assign, ast.AnnAssign, ast.AugAssign], bindings.run_assignment),
    **dict.fromkeys([ast.FunctionDef, ast.AsyncFunctionDef], bindings.define_function),
    **dict.fromkeys([ast.For, ast.AsyncFor, ast.While], branches.run_loop),
    **dict.fromkeys([ast.With, ast.AsyncWith], branches.run_with),
}
