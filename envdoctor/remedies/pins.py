"""Fits the steps of a remedy to the project's pins, and finds the pins that they must break."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet

from envdoctor.environment.requirements import allows, is_index_requirement, parse_requirement
from envdoctor.model.report import Step
from envdoctor.model.snapshot import Snapshot
from envdoctor.remedies.ranges import beyond, intersection, is_within, overlap, spelled

MOST_NAMED = 6  # pins that a command repeats, before it looks for a shorter way to keep them
_RESOLVING = ("install", "upgrade", "install_wheel", "conda")  # they may change dependencies too
_FROM_SAME_SOURCE = ("reinstall", "rebuild", "install_source")  # unless the step gives a range


class Pin(NamedTuple):
    """A requirement of the project: an item of the fact `project.pins`, with its range parsed."""

    package: str
    specifier: SpecifierSet
    name: str
    file: str
    extras: Sequence[str] = ()
    role: str = "required"
    from_index: bool = True
    conda: bool = False
    group: str | None = None
    extra: str | None = None
    plain: bool = False

    def __str__(self) -> str:
        return f"{self.name}{spelled(self.specifier)}"


class Move(NamedTuple):
    """What a remedy does to one package, from the project's point of view."""

    package: str
    specifier: SpecifierSet  # the range for the project to ask for, so that the cure lasts
    extras: Sequence[str]
    pins: Sequence[Pin]  # all that the project says about the package
    broken: Sequence[Pin]
    is_asked: bool = True  # False for a dependent that only has to follow another package
    is_removed: bool = False

    @property
    def line(self) -> str:
        """The requirement for the project's file."""
        name = self.pins[0].name if self.pins else self.package
        extras = {*self.extras, *(extra for pin in self.pins for extra in pin.extras)}
        return requirement_text(name, extras, self.specifier)


class Fitted(NamedTuple):
    steps: tuple[Step, ...]
    moves: tuple[tuple[Move, ...], ...]  # for each step

    @property
    def broken(self) -> list[Pin]:
        return [pin for moves in self.moves for move in moves for pin in move.broken]


def read_pins(snapshot: Snapshot) -> list[Pin]:
    """A snapshot file may hold anything, so an item that is not a requirement is skipped."""
    pins = []
    for item in snapshot.items("project.pins"):
        fields = {f: item[f] for f in Pin._fields if isinstance(item.get(f), (str, bool, list))}
        with contextlib.suppress(InvalidSpecifier, TypeError):
            pin = Pin(**{**fields, "specifier": SpecifierSet(item.get("range") or "")})
            if is_index_requirement(requirement_text(pin.package, pin.extras, pin.specifier)):
                pins.append(pin)
    return pins


def pinned_range(package: str, snapshot: Snapshot) -> SpecifierSet:
    return _combined(_pins_in_force(package, read_pins(snapshot), snapshot))


def requirement_text(name: str, extras: Collection[str], specifier: SpecifierSet) -> str:
    return name + (f"[{','.join(sorted(extras))}]" if extras else "") + spelled(specifier)


def fit_to_pins(steps: Sequence[Step], dependents: Collection[str], snapshot: Snapshot) -> Fitted:
    """`dependents` are the packages that the steps name only because they must move too."""
    if not snapshot.text("project.tool"):
        return Fitted(tuple(steps), ((),) * len(steps))
    pins = read_pins(snapshot)
    installed = {wanted.name for s in steps if s.action != "uninstall" for wanted in _named(s)}
    moves = tuple(
        tuple(_removals(step, installed, pins))
        if step.action == "uninstall"
        else tuple(_moves(step, dependents, pins, snapshot))
        for step in steps
    )
    changed = {move.package for each in moves for move in each}
    others = [pin for pin in pins if pin.package not in changed]
    closed = {pin.file for each in moves for move in each for pin in move.broken}
    files = [f for f in snapshot.items("project.constraint_files") if f not in closed]
    narrowed = (_narrowed(step, each) for step, each in zip(steps, moves))
    return Fitted(tuple(_keeping(step, others, files, snapshot) for step in narrowed), moves)


def _parse(word: str) -> Requirement | None:
    """conda's `numpy=1.26` means `numpy==1.26.*`. A range with a build in it counts as none."""
    return parse_requirement(re.sub(r"^([\w.-]+)=(\d[\d.]*\d|\d)(?:\.?\*)?$", r"\1==\2.*", word))


def _named(step: Step) -> list[Requirement]:
    """The packages that a step installs or removes."""
    words = step.words
    if step.action == "run" and "--torch-backend" in words:  # as `torch_plan` writes it
        words = tuple(word for word in words if is_index_requirement(word) and "=" in word)
    elif step.action not in (*_RESOLVING, *_FROM_SAME_SOURCE, "uninstall"):
        return []
    return list(filter(None, map(_parse, words)))


def _removals(step: Step, installed: Collection[str], pins: Sequence[Pin]) -> Iterator[Move]:
    for name in (wanted.name for wanted in _named(step) if wanted.name not in installed):
        own = [pin for pin in pins if name in (pin.package, pin.name)]
        required = [pin for pin in own if pin.role != "constraint"]
        yield Move(name, SpecifierSet(), (), own, required, is_removed=True)


def _moves(
    step: Step, dependents: Collection[str], pins: Sequence[Pin], snapshot: Snapshot
) -> Iterator[Move]:
    named = _named(step)
    for name in dict.fromkeys(wanted.name for wanted in named):
        mine = [wanted for wanted in named if wanted.name == name]
        needed = SpecifierSet(",".join(str(wanted.specifier) for wanted in mine))
        if step.action in _FROM_SAME_SOURCE and not needed:
            continue  # the version stays
        if step.action == "upgrade":
            needed = intersection(beyond(">", _version(name, snapshot)), needed)
        elif name in dependents and not needed:
            needed = beyond(_direction(named, snapshot), _version(name, snapshot))
        own = _pins_in_force(name, pins, snapshot)
        broken, specifier = [], needed
        for pin in own:
            if overlap(specifier, pin.specifier):
                specifier = intersection(specifier, pin.specifier)
            else:
                broken.append(pin)
        extras = [extra for wanted in mine for extra in wanted.extras]
        yield Move(name, specifier, extras, own, broken, is_asked=name not in dependents)


def _direction(named: Sequence[Requirement], snapshot: Snapshot) -> str:
    """A dependent goes back if what it requires goes back, and forward if that goes forward."""
    goes_back = {
        is_within(wanted.specifier, beyond("<", _version(wanted.name, snapshot)))
        for wanted in named
        if wanted.specifier and _version(wanted.name, snapshot)
    }
    return "!=" if len(goes_back) != 1 else "<" if goes_back.pop() else ">"


def _pins_in_force(name: str, pins: Sequence[Pin], snapshot: Snapshot) -> list[Pin]:
    """Two extras or groups may exclude each other. Then the one that is installed counts."""
    version = _version(name, snapshot)
    own = (pin for pin in pins if name in (pin.package, pin.name))
    kept: list[Pin] = []
    for pin in sorted(own, key=lambda p: (p.role == "optional", not allows(p.specifier, version))):
        if pin.role != "optional" or overlap(_combined(kept), pin.specifier):
            kept.append(pin)
    return kept


def _combined(pins: Sequence[Pin]) -> SpecifierSet:
    return SpecifierSet(",".join(str(pin.specifier) for pin in pins))


def _version(name: str, snapshot: Snapshot) -> str | None:
    return snapshot.text(f"package.{name}") or snapshot.text(f"conda.{name}")


def _narrowed(step: Step, moves: Sequence[Move]) -> Step:
    """The step with each range cut down to the pins that it can keep."""

    def narrow(word: str) -> str:
        wanted = _parse(word)
        move = next((move for move in moves if wanted and move.package == wanted.name), None)
        if not wanted or not move or move.is_removed or not is_index_requirement(word):
            return word
        allowed = _combined([pin for pin in move.pins if pin not in move.broken])
        if is_within(wanted.specifier, allowed):
            return word
        return requirement_text(wanted.name, wanted.extras, intersection(wanted.specifier, allowed))

    if step.action == "run" or not moves:
        return step
    return replace(step, words=tuple(dict.fromkeys(map(narrow, step.words))))


def _keeping(step: Step, others: Sequence[Pin], files: Sequence[str], snapshot: Snapshot) -> Step:
    """The step with the pins of other packages, which an installer would move to make it fit."""
    if step.action not in _RESOLVING:
        return step
    at_risk = [pin for pin in others if _is_at_risk(pin, snapshot)]
    used: list[str] = []
    if len(at_risk) > MOST_NAMED:
        used = [file for file in files if os.path.isabs(file) and file in {p.file for p in at_risk}]
        at_risk = [pin for pin in at_risk if pin.file not in used]
    names = {wanted.name for wanted in _named(step)}
    if len(at_risk) > MOST_NAMED and all(_version(name, snapshot) for name in names):
        at_risk = [pin for pin in at_risk if _is_required_by(names, pin.package, snapshot)]
    kept = (pin.package + spelled(pin.specifier) for pin in at_risk)
    return replace(step, kept=tuple(dict.fromkeys(kept)), constraint_files=tuple(used))


def _is_at_risk(pin: Pin, snapshot: Snapshot) -> bool:
    """Whether the pin holds now. To name any other in a command would change its package."""
    version = _version(pin.package, snapshot)
    is_from_index = not any(snapshot.text(f"{f}.{pin.package}") for f in ("source", "checkout"))
    return bool(version and pin.specifier and is_from_index) and allows(pin.specifier, version)


def _is_required_by(names: Collection[str], package: str, snapshot: Snapshot) -> bool:
    """Whether one of the named packages requires this one, directly or through others."""
    users = [package]
    for user in users:
        users += [more for more in snapshot.items(f"needed_by.{user}") if more not in users]
    return any(user in names for user in users)
