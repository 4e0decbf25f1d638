"""Asks uv for the fewest changes that bring some packages into new ranges and break no others.

uv is asked only about the packages that have to move, and about those that a move would break. So
an unrelated conflict, or a package that no index has, does not stand in the way.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Collection, Iterable, Sequence

from envdoctor.environment.requirements import allows
from envdoctor.repair.attempt import Range
from envdoctor.repair.install.uv import Conflict, Uv
from envdoctor.repair.packages import Packages
from envdoctor.repair.pins import Pins

_NEVER = "sys_platform == 'never'"


class Resolver:
    """`before` is the environment before any change. Its faults are not ours to mend.

    `lacks_wheel` tells whether the newest release in a range has only an sdist.
    """

    def __init__(
        self, uv: Uv, pins: Pins, before: Packages, lacks_wheel: Callable[[Range], bool]
    ) -> None:
        self._uv, self._pins, self._before, self._lacks_wheel = uv, pins, before, lacks_wheel
        self._already_unmet = before.unmet()

    def resolve(
        self, now: Packages, ranges: Sequence[Range], *, may_unpin: bool
    ) -> dict[str, str | None]:
        """The new version of each package that changes, or None to remove it. Raises NotTried."""
        if locked := self._locked(now, ranges):
            with contextlib.suppress(Conflict):
                return self._resolve(now, ranges, released=(), locked=locked)
        if not may_unpin:
            return self._resolve(now, ranges, released=())
        with contextlib.suppress(Conflict):
            return self._resolve(now, ranges, released=[one.name for one in ranges])
        return self._resolve(now, ranges, released=[one.name for one in self._pins.declared])

    def _locked(self, now: Packages, ranges: Sequence[Range]) -> list[str]:
        """To install only what the project asks for, take the versions that it has locked."""
        project, names = self._pins.project, {one.name for one in ranges}
        if project is None or not ranges or any(one.basis != "project" for one in ranges):
            return []
        return [
            f"{name}=={version}"
            for name, version in project.locked.items()
            if (name in names or name not in now.versions)
            and not project.uses_conda
            and allows(self._pins.specifier(name), version)
        ]

    def _resolve(
        self,
        now: Packages,
        ranges: Sequence[Range],
        released: Collection[str],
        locked: Sequence[str] = (),
    ) -> dict[str, str | None]:
        wanted = [str(one) for one in ranges]
        names = [one.name for one in ranges]
        roots: list[str] = []
        changes: dict[str, str | None] = {}
        while True:
            if wanted or roots:
                # uv decides in this order, so the roots keep their versions if they can.
                planned = self._uv.plan(
                    now.interpreter.executable,
                    [*map(self._pins.with_extras, roots), *wanted],
                    constraints=[*self._constraints(now, names, released), *locked],
                    overrides=[*self._overrides(now, names)],
                    from_source=[one.name for one in ranges if self._lacks_wheel(one)],
                )
                changes = {name: v for name, v in planned.items() if v != now.versions.get(name)}
            broken = self._broken_by(changes, now)
            more = [name for name in self._roots_above(broken, now) if name not in roots]
            if not more:
                return self._without_stranded(changes, now)
            roots += more

    def _constraints(
        self, now: Packages, names: Collection[str], released: Collection[str]
    ) -> Iterable[str]:
        for name in dict.fromkeys(one.name for one in self._pins.declared):
            specifier = self._pins.specifier(name)
            # A pin that the environment has left already binds only a package that we move.
            binds = name in names or allows(specifier, self._before.versions.get(name))
            if specifier and binds and name not in released:
                yield f"{name}{specifier}"
        yield from (f"{n}=={v}" for n, v in now.versions.items() if not now.is_from_index(n))

    def _overrides(self, now: Packages, names: Collection[str]) -> Iterable[str]:
        """Leave alone what is missing or in conflict already, unless we move either side."""
        mended = {needed for dependent, needed in self._already_unmet if dependent in names}
        for name in sorted({needed for _, needed in self._already_unmet} - mended - {*names}):
            yield f"{name}=={now.versions[name]}" if name in now.versions else f"{name}; {_NEVER}"

    def _broken_by(self, changes: dict[str, str | None], now: Packages) -> list[str]:
        return sorted({dependent for dependent, _ in now.unmet(changes) - self._already_unmet})

    def _roots_above(self, names: Iterable[str], now: Packages) -> list[str]:
        """The packages that the user asked for, and that bring these."""
        roots: list[str] = []
        for name in names:
            above = now.with_dependents([name])
            asked = [one for one in above if one in self._pins.required or not now.dependents(one)]
            roots += asked or [name]
        return list(dict.fromkeys(roots))

    def _without_stranded(
        self, changes: dict[str, str | None], now: Packages
    ) -> dict[str, str | None]:
        """Remove what no longer fits, and was there only for a release that is now replaced."""
        while stranded := self._broken_by(changes, now):
            changes = {**changes, **dict.fromkeys(stranded)}
        return changes
