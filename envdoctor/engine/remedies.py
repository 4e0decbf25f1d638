"""Builds a finding's remedies from its rule: the text, the steps and one command to paste."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Optional

from envdoctor.engine.conditions import evaluate_condition
from envdoctor.engine.dependents import conflicting_dependents
from envdoctor.engine.rule import Rule, as_list
from envdoctor.engine.scope import Scope
from envdoctor.engine.templates import fill_first_complete, fill_for_command, fill_with_stand_ins
from envdoctor.model.report import Remedy, Step
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.words import join_words
from envdoctor.remedies.actions import ACTIONS

_Fill = Callable[[str], Optional[list[str]]]


def build_remedies(rule: Rule, scope: Scope) -> tuple[Remedy, ...]:
    """The rule's remedies that apply here and whose placeholders all have values."""
    filled = (_fill_remedy(data, scope) for data in rule.remedies if _applies(data, scope))
    distinct: dict[str, Remedy] = {}
    for remedy in filter(None, filled):
        distinct.setdefault(remedy.command or remedy.text, remedy)
    return tuple(distinct.values())


def outline_remedies(rule: Rule, scope: Scope) -> tuple[Remedy, ...]:
    """The remedies for `explain`, when the rule does not apply and so many values are missing.

    Texts that need stand-ins such as `<package>` are used only if there is nothing else.
    """
    outlined, incomplete = [], []
    for data in rule.remedies:
        checks = evaluate_condition(data.get("when", {}), scope).checks
        if any(check.holds is False and check.name.startswith("host.") for check in checks):
            continue  # the remedy is for another system
        if remedy := _fill_remedy(data, scope):
            outlined.append(remedy)
        elif "text" in data:
            wordings = as_list(data["text"])
            if whole := fill_first_complete(wordings, scope):
                outlined.append(Remedy(whole))
            incomplete.append(Remedy(fill_with_stand_ins(wordings[-1], scope).strip()))
        elif steps := _fill_steps(data, scope, lambda text: [fill_with_stand_ins(text, scope)]):
            outlined.append(Remedy(_describe(steps)))
    return tuple({remedy.text: remedy for remedy in outlined or incomplete}.values())


def _applies(data: Mapping[str, Any], scope: Scope) -> bool:
    """`when` must be true. `unless` must not be true, so it may be unknown."""
    if "unless" in data and evaluate_condition(data["unless"], scope).holds:
        return False
    return bool(evaluate_condition(data.get("when", {}), scope).holds)


def _fill_remedy(data: Mapping[str, Any], scope: Scope) -> Remedy | None:
    steps = _fill_steps(data, scope, lambda template: fill_for_command(template, scope))
    if steps is None or not all(ACTIONS[step.action].is_safe(step) for step in steps):
        return None
    text = fill_first_complete(as_list(data["text"]), scope) if "text" in data else _describe(steps)
    if not text:
        return None
    note = fill_first_complete(as_list(data.get("note")), scope)
    steps, added = _add_conflicting_dependents(steps, scope.snapshot)
    also = f"{join_words(added, most=6)} would no longer fit, and must move too." if added else None
    remedy = build_remedy(" ".join(filter(None, [text, note, also])), steps, scope.snapshot)
    # The default text only describes the command, so it is useless without a command.
    return remedy if remedy.command or remedy.code or "text" in data else None


def _add_conflicting_dependents(
    steps: Sequence[Step], snapshot: Snapshot
) -> tuple[list[Step], list[str]]:
    """The extended steps, and the names that were added to them."""
    names = [conflicting_dependents(step, snapshot) for step in steps]
    extended = [replace(step, words=(*step.words, *more)) for step, more in zip(steps, names)]
    return extended, [name for more in names for name in more]


def build_remedy(text: str, steps: Sequence[Step], snapshot: Snapshot) -> Remedy:
    """The remedy has no command if any of its steps cannot be done in this environment."""
    lines = [
        (ACTIONS[step.action], ACTIONS[step.action].render_command(step, snapshot))
        for step in steps
    ]
    if any(line is None for _, line in lines):
        return Remedy(text, steps=tuple(steps))
    command = " && ".join(line for action, line in lines if line and not action.is_python)
    code = "\n".join(line for action, line in lines if line and action.is_python)
    return Remedy(text, command or None, code=code or None, steps=tuple(steps))


def _fill_steps(data: Mapping[str, Any], scope: Scope, fill: _Fill) -> list[Step] | None:
    """Returns None if a placeholder has no value."""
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


def _describe(steps: Sequence[Step]) -> str:
    sentence = ", then ".join(ACTIONS[step.action].describe(step) for step in steps)
    return f"{sentence[:1].upper()}{sentence[1:]}." if sentence else ""
