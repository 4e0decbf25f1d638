"""Checks the steps of every remedy against the environment before the remedy is offered.

A rule's author cannot know what else is installed. So the review drops what is already so, extends
an install to the packages that must move with it, fits it to the project's pins, and objects to
a step that would do harm.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from packaging.utils import canonicalize_name

from envdoctor.environment.requirements import requirement_name
from envdoctor.model.report import Step
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.words import join_words
from envdoctor.remedies import installers
from envdoctor.remedies.dependents import conflicting_dependents, upper_bounds
from envdoctor.remedies.pins import Fitted, fit_to_pins, read_pins
from envdoctor.remedies.project_tools import shown_path
from envdoctor.remedies.redundancy import without_redundant_steps

_FROM_INDEX = ("install", "upgrade", "install_wheel", "conda")
_FROM_SAME_SOURCE = ("reinstall", "rebuild", "install_source")  # unless the step gives a range
_INSTALLING = (*_FROM_INDEX, *_FROM_SAME_SOURCE)


class Review(NamedTuple):
    fitted: Fitted
    cautions: tuple[str, ...]  # sentences that the user should read before running the command
    objection: str | None  # why there must be no command

    @property
    def steps(self) -> tuple[Step, ...]:
        """The steps that are left to do."""
        return self.fitted.steps


def review_steps(steps: Sequence[Step], snapshot: Snapshot) -> Review:
    needed = without_redundant_steps(steps, snapshot)
    moved = [conflicting_dependents(step, snapshot) for step in needed]
    extended = [replace(step, words=(*step.words, *more)) for step, more in zip(needed, moved)]
    dependents = [name for names in moved for name in names]
    fitted = fit_to_pins(extended, dependents, snapshot)
    cautions = _cautions(extended, dependents, snapshot)
    return Review(fitted, tuple(cautions), next(_objections(extended, snapshot), None))


def _objections(steps: Sequence[Step], snapshot: Snapshot) -> Iterator[str]:
    removed = _removed_packages(steps)
    for name in removed:
        if users := [user for user in snapshot.items(f"needed_by.{name}") if user not in removed]:
            yield f"it would remove {name}, which is required by {join_words(users)}"
        if installers.is_owned_by_system(name, snapshot):
            yield f"it would remove {name}, which belongs to the operating system"
    for name in _taken_from_index(steps):
        origin = snapshot.text(f"checkout.{name}") or snapshot.text(f"source.{name}")
        # On an index, the name of a private package may belong to someone else.
        if origin and _is_installed(name, snapshot):
            yield f"{name} came from {origin}, not from an index. Get the other version there too"
        for pin in read_pins(snapshot) if not origin else ():
            if pin.package == name and not pin.from_index:
                file = shown_path(pin.file, snapshot)
                yield f"{file} takes {name} from a source of its own. Install it from there"
    for name in _names(steps, (*_INSTALLING, "uninstall")):
        if snapshot.text(f"outside.{name}") == "PYTHONPATH":
            yield (
                f"Python finds {name} through PYTHONPATH, where an installer would not change it."
                " Change that copy, or take its folder out of PYTHONPATH"
            )


def _cautions(steps: Sequence[Step], moved: Sequence[str], snapshot: Snapshot) -> Iterator[str]:
    if moved:
        yield f"{join_words(moved, most=6)} would no longer fit, and must move too."
    if bounds := [bound for step in steps for bound in upper_bounds(step, snapshot)]:
        yield f"The latest release may be too new: {join_words(bounds, most=3)}."
    if removed := _removed_packages(steps):
        yield _describe_removal(removed, snapshot)
    changed = _names(steps, (*_INSTALLING, "uninstall"))
    if any(installers.makes_venv(step, snapshot) for step in steps):
        yield "This Python may not be changed, so the command makes a venv on top of it."
    elif shared := [name for name in changed if installers.is_in_user_site(name, snapshot)]:
        yield (
            f"This changes {join_words(shared)} in your user site, which every Python"
            f" {snapshot.text('python.series') or 'of this version'} that you run shares."
        )
    channel = snapshot.text("channel.python")
    if _names(steps, ["conda"]) and channel not in (None, "conda-forge"):
        yield f"This environment is from the {channel} channel, so conda may replace much of it."


def _describe_removal(removed: Sequence[str], snapshot: Snapshot) -> str:
    names, them = join_words(removed), "them" if len(removed) > 1 else "it"
    if not all(_is_installed(name, snapshot) for name in removed):
        return f"This removes {names}. Check first that no other package requires {them}."
    return (
        f"This removes {names}, which you probably asked for, as no other package requires {them}."
    )


def _taken_from_index(steps: Sequence[Step]) -> list[str]:
    words = (word for step in steps if step.action in _FROM_SAME_SOURCE for word in step.words)
    with_range = (requirement_name(word) for word in words if word != requirement_name(word))
    return [*_names(steps, _FROM_INDEX), *map(canonicalize_name, with_range)]


def _removed_packages(steps: Sequence[Step]) -> list[str]:
    """The packages that the steps uninstall, and do not install again."""
    restored = _names(steps, _INSTALLING)
    return [name for name in _names(steps, ["uninstall"]) if name not in restored]


def _names(steps: Sequence[Step], actions: Sequence[str]) -> list[str]:
    """The packages that the steps with one of these actions name."""
    words = (word for step in steps if step.action in actions for word in step.words)
    return list(dict.fromkeys(canonicalize_name(requirement_name(word)) for word in words))


def _is_installed(name: str, snapshot: Snapshot) -> bool:
    return bool(snapshot.text(f"package.{name}") or snapshot.text(f"conda.{name}"))
