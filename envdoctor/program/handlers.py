"""Follows a `try` statement, and decides which faults its handlers deal with."""

from __future__ import annotations

import ast

from envdoctor.program import guards
from envdoctor.program.bindings import bound_names
from envdoctor.program.branches import Block, note_guarded, run_perhaps, skip
from envdoctor.program.faults import Fault, Outcome, Reach
from envdoctor.program.frame import Flow, Frame
from envdoctor.program.values import Constant

_ERRORS_OF_VERSIONS = ("ModuleNotFoundError", "AttributeError", "TypeError")
PROBE_LENGTH = 2  # a `try` with more statements than this does not just test for a feature


def run_try(frame: Frame, node: ast.Try) -> Flow:
    if guards.may_recover(node):
        flow = _run_recovering(frame, node)
    else:
        with frame.apart() as outcome:
            flow = frame.walk.run(frame, node.body)
        _pass_on(frame, node, outcome, Reach.CERTAIN)
        flow = frame.walk.run(frame, node.orelse) if flow is Flow.NEXT else flow
    last = frame.walk.run(frame, node.finalbody)
    return flow if last is Flow.NEXT else Flow.MAY_LEAVE


def _run_recovering(frame: Frame, node: ast.Try) -> Flow:
    """The body is certain only as far as nothing in it can have raised an exception unseen."""
    is_probe = any(guards.find_handler(node, error) for error in _ERRORS_OF_VERSIONS)
    if frame.is_own and is_probe and len(node.body) <= PROBE_LENGTH:
        note_guarded(frame, node.body)
    for at, statement in enumerate(node.body):
        doubts, rest = frame.doubts, node.body[at + 1 :]
        with frame.apart() as outcome:
            flow = frame.walk.run(frame, [statement])
            is_clean = flow is Flow.NEXT and frame.doubts == doubts
            if not is_clean and not _is_stopped(node, outcome):
                run_perhaps(frame, rest)
        if caught := _pass_on(frame, node, outcome, Reach.OPTIONAL if is_probe else Reach.CERTAIN):
            skip(frame, [statement, *rest, *node.orelse])
            return _run_handler(frame, node, caught)
        if not is_clean:
            (skip if is_probe else run_perhaps)(frame, node.orelse)
            return _after_unknown_ending(frame, node)
    with frame.apart() as outcome:
        frame.walk.run(frame, node.orelse)
    frame.outcome.add_faults(outcome.faults.values())
    frame.outcome.add_loads(outcome.loads, Reach.OPTIONAL)
    # An import can fail for a reason that no source shows, so a flag such as HAS_X stays unknown.
    names = frame.scope.names
    flags = (name for name in bound_names([node]) if isinstance(names.get(name), Constant))
    names.update(dict.fromkeys(flags))
    for name in bound_names([node]):
        names.setdefault(name, None)
    return Flow.GUARDED if guards.may_leave([node]) else Flow.NEXT


def _is_stopped(node: ast.Try, outcome: Outcome) -> bool:
    faults = outcome.faults.values()
    return any(f.reach is Reach.CERTAIN and guards.find_handler(node, f.exception) for f in faults)


def _pass_on(frame: Frame, node: ast.Try, outcome: Outcome, loads: Reach) -> Fault | None:
    """Keep the faults that no handler recovers from. Returns one that is certain to be caught."""
    frame.outcome.add_loads(outcome.loads, loads)
    for fault in outcome.faults.values():
        handler = guards.find_handler(node, fault.exception)
        if handler is None:
            frame.outcome.add_faults([fault])
        elif not (guards.recovers(handler) if fault.exception else guards.may_recover(node)):
            frame.outcome.add_faults([fault._replace(exception=None)])
        else:
            # The program survives, but a handler for any error was hardly written for this one.
            if frame.is_own and guards.is_broad(handler) and len(node.body) > PROBE_LENGTH:
                frame.outcome.add_faults([fault], Reach.OPTIONAL)
            if fault.reach is Reach.CERTAIN:
                return fault
    return None


def _run_handler(frame: Frame, node: ast.Try, caught: Fault) -> Flow:
    handler = guards.find_handler(node, caught.exception)
    if handler is None or caught.exception is None:
        return _after_unknown_ending(frame, node)
    if handler.name:
        frame.bind(handler.name, None)
    with frame.apart() as outcome:
        flow = frame.walk.run(frame, handler.body)
    # If the fallback for a removed module is missing too, the removal is the cause.
    faults = list(outcome.faults.values())
    if (
        faults
        and faults[0].reach is Reach.CERTAIN
        and frame.walk.absence.is_removed(caught.missing)
    ):
        faults[0] = caught._replace(exception=faults[0].exception)
    frame.outcome.add_faults(faults)
    frame.outcome.add_loads(outcome.loads)
    if flow is Flow.NEXT and not (frame.is_own and guards.may_skip(handler.body)):
        return flow
    return flow if flow is Flow.RETURNS else Flow.GUARDED


def _after_unknown_ending(frame: Frame, node: ast.Try) -> Flow:
    handlers: Block = [statement for handler in node.handlers for statement in handler.body]
    skip(frame, handlers)
    names = frame.scope.names
    flags = (name for name in bound_names([node]) if isinstance(names.get(name), Constant))
    names.update(dict.fromkeys([*flags, *filter(None, (h.name for h in node.handlers))]))
    if frame.is_own and guards.may_skip(handlers):
        return Flow.GUARDED
    if not guards.may_leave([node]):
        return Flow.NEXT
    return Flow.GUARDED if guards.find_handler(node, "ModuleNotFoundError") else Flow.MAY_LEAVE
