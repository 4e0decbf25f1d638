"""Follows `if`, loops and `with`: statements whose blocks may or may not run.

In a package, only a block that is certain to run is followed. In the user's own code the others are
followed too, as possible, unless they depend on what is installed.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence

from envdoctor.imports.statements import absolute_name
from envdoctor.program import guards
from envdoctor.program.bindings import assign, bound_names, forget
from envdoctor.program.expressions import evaluate, truth_of
from envdoctor.program.faults import Reach
from envdoctor.program.frame import Flow, Frame
from envdoctor.program.values import Constant, Function, NonEmpty, Standard

Block = Sequence[ast.stmt]
_CONTEXT_MANAGER = Standard("contextlib.contextmanager")


def run_if(frame: Frame, node: ast.If) -> Flow:
    truth = truth_of(frame, node.test)
    if truth is not None:
        if frame.is_own and "__name__" not in guards.words_in([node.test]):
            note_guarded(frame, node.orelse if truth else node.body)
        return frame.walk.run(frame, node.body if truth else node.orelse)
    is_guard = frame.is_own and guards.tests_a_feature(node.test)
    for failing, other in ((node.body, node.orelse), (node.orelse, node.body)):
        # Code that gets any further has taken the other branch.
        if guards.ends_in_failure(failing) and not guards.may_leave(failing):
            if is_guard and (frame.scope.function or guards.may_skip(failing)):
                skip(frame, [node])
                return Flow.GUARDED
            frame.may_have_raised = True
            frame.doubts += 1
            return frame.walk.run(frame, other)
    if is_guard:
        skip(frame, [node])
    else:
        run_perhaps(frame, node.body, node.orelse)
    if frame.is_own and guards.may_skip([node]):
        return Flow.GUARDED
    if guards.may_leave([node]):
        return Flow.GUARDED if is_guard else Flow.MAY_LEAVE
    return Flow.NEXT


def run_perhaps(frame: Frame, *alternatives: Block) -> None:
    """Follow blocks of which none is certain to run. Each starts with the same names."""
    names = frame.scope.names
    frame.doubts += 1
    bound = [name for block in alternatives for name in bound_names(block)]
    before = {name: names.get(name) for name in bound if name in names}
    for block in filter(None, alternatives if frame.is_own else ()):
        names.update(before)
        with frame.at_most(Reach.POSSIBLE):
            frame.walk.run(frame, block)
    names.update(dict.fromkeys(bound))


def skip(frame: Frame, block: Block) -> None:
    """Pass over statements that may run, but only where they work."""
    frame.doubts += 1
    forget(frame, block)
    if frame.is_own:
        note_guarded(frame, block)


def note_guarded(frame: Frame, block: Block) -> None:
    """Remember the functions and modules that the user's code takes to be optional."""
    walk, package = frame.walk, frame.scope.module.module.package
    walk.guarded_words.update(frame.scope.module.source.words_of(block))
    for node in guards.nested_statements(block):
        if isinstance(node, ast.Import):
            walk.guarded_imports.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = absolute_name(node.module, node.level, package)
            walk.guarded_imports.update([module, *(f"{module}.{a.name}" for a in node.names)])


def run_loop(frame: Frame, node: ast.For | ast.AsyncFor | ast.While) -> Flow:
    """Only the first turn is followed."""
    if isinstance(node, ast.While):
        has_a_turn = bool(truth_of(frame, node.test))
    else:
        items = evaluate(frame, node.iter)
        has_a_turn = isinstance(items, NonEmpty) or (isinstance(items, Constant) and items.value)
        assign(frame, node.target, None)
    if has_a_turn:
        frame.walk.run(frame, node.body)
        forget(frame, node.body)
    else:
        run_perhaps(frame, node.body)
    run_perhaps(frame, node.orelse)
    return Flow.MAY_LEAVE if guards.may_leave([node]) else Flow.NEXT


def run_with(frame: Frame, node: ast.With | ast.AsyncWith) -> Flow:
    managers = [item.context_expr for item in node.items]
    for item in node.items:
        evaluate(frame, item.context_expr)
        if item.optional_vars:
            assign(frame, item.optional_vars, None)
    # A manager around an import is often there to catch its error, whatever it is called.
    has_import = any(isinstance(one, (ast.Import, ast.ImportFrom)) for one in node.body)
    may_catch = has_import and not all(_lets_errors_through(frame, one) for one in managers)
    if may_catch or guards.expects_failure(managers):
        skip(frame, node.body)
        return Flow.GUARDED if guards.may_leave(node.body) else Flow.NEXT
    return frame.walk.run(frame, node.body)


def _lets_errors_through(frame: Frame, manager: ast.expr) -> bool:
    factory = evaluate(frame, manager.func) if isinstance(manager, ast.Call) else None
    if isinstance(factory, Function) and factory.decorators == [_CONTEXT_MANAGER]:
        tries = (one for one in guards.nested_statements(factory.body) if isinstance(one, ast.Try))
        recovering = (part for one in tries if guards.may_recover(one) for part in ast.walk(one))
        return not any(isinstance(part, ast.Yield) for part in recovering)
    return isinstance(factory, Standard)


def run_other_compound(frame: Frame, node: ast.stmt) -> Flow:
    """For `match` and `except*`."""
    if hasattr(node, "subject") and not guards.tests_a_feature(node.subject):
        evaluate(frame, node.subject)
        forget(frame, [node])
        run_perhaps(frame, *guards.blocks_of(node))
    else:
        skip(frame, [node])
    return Flow.MAY_LEAVE if guards.may_leave([node]) else Flow.NEXT
