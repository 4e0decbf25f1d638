"""Turns a rule's structured remedies into words, steps and one line to paste."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Optional

from envdoctor.engine.conditions import evaluate_condition
from envdoctor.engine.rule import Rule, as_list
from envdoctor.engine.scope import Scope
from envdoctor.engine.templates import fill_exactly, first_filled, sketch
from envdoctor.model.report import Remedy, Step
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.words import join_words
from envdoctor.remedies.actions import ACTIONS
from envdoctor.remedies.dependents import conflicting_dependents

_Fill = Callable[[str], Optional[list[str]]]
_REQUIREMENT = re.compile(r"[A-Za-z0-9][\w.-]*(\[[\w.,-]+\])?([<>=!~][\w.*+!<>=~, -]*)?")


def remedies_for(rule: Rule, scope: Scope) -> tuple[Remedy, ...]:
    """Those that apply here and that can be spelled out in full."""
    spelled = (_remedy(data, scope) for data in rule.remedies if _applies(data, scope))
    distinct: dict[str, Remedy] = {}
    for remedy in filter(None, spelled):
        distinct.setdefault(remedy.command or remedy.text, remedy)
    return tuple(distinct.values())


def remedies_in_outline(rule: Rule, scope: Scope) -> tuple[Remedy, ...]:
    """For the page of a rule that does not apply here, with stand-ins for what is not known."""
    outlined, patchy = [], []
    for data in rule.remedies:
        readings = evaluate_condition(data.get("when", {}), scope).readings
        if any(reading.holds is False and reading.name.startswith("host.") for reading in readings):
            continue  # it is for another system
        if remedy := _remedy(data, scope):
            outlined.append(remedy)
        elif "text" in data:
            wordings = as_list(data["text"])
            if whole := first_filled(wordings, scope):
                outlined.append(Remedy(whole))
            patchy.append(Remedy(sketch(wordings[-1], scope).strip()))
        elif steps := _steps(data, scope, lambda template: [sketch(template, scope)]):
            outlined.append(Remedy(_wording(steps)))
    return tuple({remedy.text: remedy for remedy in outlined or patchy}.values())


def _applies(data: Mapping[str, Any], scope: Scope) -> bool:
    """`when` must be known to hold; `unless` stops it only if that is known to hold."""
    if "unless" in data and evaluate_condition(data["unless"], scope).holds:
        return False
    return bool(evaluate_condition(data.get("when", {}), scope).holds)


def _remedy(data: Mapping[str, Any], scope: Scope) -> Remedy | None:
    steps = _steps(data, scope, lambda template: fill_exactly(template, scope))
    if steps is None or not all(map(_is_safe, steps)):
        return None
    text = first_filled(as_list(data["text"]), scope) if "text" in data else _wording(steps)
    if not text:
        return None
    note = first_filled(as_list(data.get("note")), scope)
    steps, moved = _with_bystanders(steps, scope.snapshot)
    also = f"{join_words(moved, most=6)} would no longer fit, and must move too." if moved else None
    remedy = build_remedy(" ".join(filter(None, [text, note, also])), steps, scope.snapshot)
    # A default wording promises a command, so it is no use without one.
    return remedy if remedy.command or remedy.code or "text" in data else None


def _with_bystanders(steps: Sequence[Step], snapshot: Snapshot) -> tuple[list[Step], list[str]]:
    names = [
        [*filter(_REQUIREMENT.fullmatch, conflicting_dependents(step, snapshot))] for step in steps
    ]
    widened = [replace(step, words=(*step.words, *more)) for step, more in zip(steps, names)]
    return widened, [name for more in names for name in more]


def build_remedy(text: str, steps: Sequence[Step], snapshot: Snapshot) -> Remedy:
    lines = [
        (ACTIONS[step.action], ACTIONS[step.action].render_command(step, snapshot))
        for step in steps
    ]
    if any(line is None for _, line in lines):
        return Remedy(text, steps=tuple(steps))
    command = " && ".join(line for action, line in lines if line and not action.is_python)
    code = "\n".join(line for action, line in lines if line and action.is_python)
    return Remedy(text, command or None, code=code or None, steps=tuple(steps))


def _steps(data: Mapping[str, Any], scope: Scope, fill: _Fill) -> list[Step] | None:
    """None if a placeholder has no value."""
    parts = [part for part in data.get("steps", [data]) if part is data or _applies(part, scope)]
    steps = []
    for action, body in ((key, part[key]) for part in parts for key in part if key in ACTIONS):
        templates = [*body, *body.values()] if isinstance(body, dict) else as_list(body)
        filled = [words for words in map(fill, templates) if words is not None]
        if len(filled) < len(templates):
            return None
        if isinstance(body, dict):
            joined = [":".join(words) for words in filled]
            steps.append(Step(action, pairs=dict(zip(joined, joined[len(body) :]))))
        else:
            steps.append(Step(action, tuple(word for words in filled for word in words)))
    return steps


def _is_safe(step: Step) -> bool:
    """Names come from installed metadata, and one must never pass for an option, path or URL."""
    action = ACTIONS[step.action]
    if action.names_packages:
        return all(_REQUIREMENT.fullmatch(word) for word in step.words)
    names = [*step.words, *step.pairs] if action.names_variables else []
    return all(name.isidentifier() for name in names)


def _wording(steps: Sequence[Step]) -> str:
    sentence = ", then ".join(ACTIONS[step.action].describe(step) for step in steps)
    return f"{sentence[:1].upper()}{sentence[1:]}." if sentence else ""
