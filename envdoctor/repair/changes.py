"""Lists what a cure changes, each with its reason, and the bounds that make it last."""

from __future__ import annotations

import re
from collections.abc import Iterator

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name

from envdoctor.environment.dependencies import Dependency
from envdoctor.environment.requirements import allows, requirement_name
from envdoctor.model.repair import Change
from envdoctor.project.model import Bound
from envdoctor.repair.attempt import Attempt, Range
from envdoctor.repair.install.installer import FILE_ACTIONS
from envdoctor.repair.packages import Packages, differences
from envdoctor.repair.pins import Pins


class Changes:
    def __init__(self, attempt: Attempt, before: Packages, after: Packages, pins: Pins) -> None:
        self._attempt, self._before, self._after, self._pins = attempt, before, after, pins
        self._moved = differences(before, after)

    def to_packages(self) -> list[Change]:
        """Those that cure come first, and then those that only follow them."""
        reasons = {one.name: one.why for one in self._attempt.ranges if one.name in self._moved}
        for action in self._attempt.actions:
            for step in action.steps:
                for word in step.words if step.action in FILE_ACTIONS else ():
                    reasons.setdefault(canonicalize_name(requirement_name(word)), action.why)
        old, new = self._before.all_versions, self._after.all_versions
        return [
            Change(name, old.get(name), new.get(name), why or self._why_follows(name), not why)
            for name, why in {**reasons, **{n: reasons.get(n) for n in self._moved}}.items()
            if name in old or name in new
        ]

    def bounds(self) -> list[Bound]:
        """A package that the project does not bring is no business of the project's files."""
        broken = {pin.name for pin in self._pins.broken_by(self._after)}
        brought = self._after.with_requirements(self._pins.required)
        bounds = {
            one.name: self._bound(one.name, _short(one.specifier), one.why, one.extras)
            for one in self._attempt.ranges
            if (
                one.name in brought or not (self._pins.project and self._after.dependents(one.name))
            )
            and one.basis != "project"
            and not self._is_enforced(one)
        }
        why = {change.package: change.why for change in self.to_packages()}
        for name in sorted(broken & {*self._after.all_versions}):
            is_exact = any("==" in clause.operator for clause in self._pins.specifier(name))
            exact = SpecifierSet(f"=={self._after.all_versions[name].partition('+')[0]}")
            if is_exact or name not in bounds:
                bounds[name] = self._bound(name, exact, why[name])
            bounds[name] = bounds[name]._replace(replaces_pin=True)
        return list(bounds.values())

    def _bound(
        self, name: str, specifier: SpecifierSet, why: str, extras: tuple[str, ...] = ()
    ) -> Bound:
        conda_name = self._after.conda_name(name)
        project = self._pins.project
        is_conda = conda_name is not None and project is not None and project.uses_conda
        return Bound(
            (conda_name if is_conda else None) or name,
            specifier,
            why,
            is_new=name not in self._after.with_requirements(self._pins.required),
            is_conda=is_conda,
            extras=extras,
            requires_python=self._requires_python(name),
        )

    def _is_enforced(self, wanted: Range) -> bool:
        """Whether a package that stays required this all along, so a fresh install has it."""
        old = self._before.all_versions.get(wanted.name)
        return any(
            one.dependent.name not in self._moved
            and (not allows(one.requirement.specifier, old) if old else not wanted.has_cap)
            for one in _requirements_on(wanted.name, self._after)
        )

    def _why_follows(self, name: str) -> str:
        old, new = self._moved.get(name, (None, None))
        if new is None:
            return "only a release that is replaced needed it"
        for one in _requirements_on(name, self._after):
            if old is None or not allows(one.requirement.specifier, old):
                return f"{one.dependent.label} requires {one.pip_argument}"
        for one in self._before.dependencies:
            version = self._after.versions.get(one.name)
            if one.dependent.name == name and not allows(one.requirement.specifier, version):
                return f"{old} requires {one.pip_argument}"
        if self._attempt.python:
            return "the newest that fits Python {}.{}".format(*self._attempt.python.version)
        return "the resolver chose it to go with the others"

    def _requires_python(self, name: str) -> SpecifierSet | None:
        found = self._after.distributions.get(name)
        oldest = found.age_hints.oldest_python if found else None
        try:
            return SpecifierSet(f">={oldest}") if oldest else None
        except InvalidSpecifier:
            return None


def _requirements_on(name: str, packages: Packages) -> Iterator[Dependency]:
    return (one for one in packages.dependencies if one.name == name)


def _short(specifier: SpecifierSet) -> SpecifierSet:
    """`<2` for `<2.0.0`."""
    clauses = (
        re.sub(r"(\.0)+$", "", str(one)) if one.operator in ("<", ">=") else str(one)
        for one in specifier
    )
    return SpecifierSet(",".join(clauses))
