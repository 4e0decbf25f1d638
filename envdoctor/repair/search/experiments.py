"""Moves to try when no rule knows the failure: back in time, or forward for an old environment."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from envdoctor.environment.requirements import allows
from envdoctor.model.facts import Unknown
from envdoctor.repair.attempt import Attempt, Range
from envdoctor.repair.packages import Packages
from envdoctor.repair.pins import Pins
from envdoctor.repair.search.catalog import Catalog, parse_version
from envdoctor.system.process import run_command

MOST_SUSPECTS = 4
MOST_DATES = 5
MONTH, YEAR = datetime.timedelta(30), datetime.timedelta(365)


class Experiments:
    """Each experiment is a list of ranges, with the likeliest package first."""

    def __init__(self, catalog: Catalog, packages: Packages, pins: Pins, attempt: Attempt) -> None:
        """`attempt` is what has led to these packages."""
        self._catalog, self._packages, self._pins = catalog, packages, pins
        self._may_unpin = attempt.may_unpin
        self._held_back = {one.name for one in attempt.ranges if one.has_cap}

    def in_time(self, named: Sequence[str], involved: Sequence[str]) -> Iterator[list[Range]]:
        """The suspects move first, since that is quick and leaves little to narrow down."""
        named, involved = self._load(named, involved)
        suspects = named[:MOST_SUSPECTS]
        if self._may_unpin:
            pinned = [name for name in named or involved if self._pins.is_capped(name)]
            yield from self._forward(pinned[:MOST_SUSPECTS])
            yield from (self._series_back(pinned[:MOST_SUSPECTS], steps) for steps in (1, 4))
            return
        dates = self._dates(named, involved)
        for day in dates[:1]:
            yield self._back_to(day, suspects)
            yield self._back_to(day, involved)
        yield from self._forward(suspects)
        yield from (self._back_to(day, involved) for day in dates[1:])
        if not dates:  # the index gives none
            yield from (self._series_back(involved, steps) for steps in (1, 3, 9))
        yield from self._forward(involved)

    def likeliest(self, named: Sequence[str], involved: Sequence[str]) -> list[Range]:
        """A single experiment: all of them go back to the likeliest day."""
        named, involved = self._load(named, involved)
        days = self._dates(named, involved)
        return self._back_to(days[0], involved) if days else []

    def as_in(self, good: Mapping[str, str], order: Sequence[str]) -> Iterator[list[Range]]:
        """The versions that once worked: of the installed packages, and then of the others too."""
        installed = self._packages.all_versions
        names = [name for name in dict.fromkeys([*order, *good]) if name in good]
        moves = [self._to(name, parse_version(good[name])) for name in names if name in installed]
        yield (moved := [move for move in moves if move])
        gone = (name for name in names if name not in installed and self._pins.is_from_index(name))
        yield [*moved, *(Range(name, SpecifierSet(), at_most=good[name]) for name in gone)]

    def _load(self, named: Sequence[str], involved: Sequence[str]) -> tuple[list[str], list[str]]:
        """Read the releases of those that are from an index, and return only those."""
        self._catalog.load(filter(self._is_listed, dict.fromkeys([*involved, *self._pinned()])))
        return [*filter(self._is_listed, named)], [*filter(self._is_listed, involved)]

    def _is_listed(self, name: str) -> bool:
        return name in self._packages.versions and self._pins.is_from_index(name)

    def _pinned(self) -> list[str]:
        return [name for name in self._packages.versions if self._pins.is_capped(name)]

    def _released(self, names: Iterable[str]) -> list[datetime.date]:
        listed = filter(self._is_listed, names)
        days = (self._catalog.date_of(name, self._packages.versions[name]) for name in listed)
        return [day for day in days if day]

    def _dates(self, named: Sequence[str], involved: Sequence[str]) -> list[datetime.date]:
        """Days on which the code probably worked: just after its last commit, or after its pins or
        the packages that fail were released. Failing that, some years before the newest package."""
        newest = max(self._released(involved), default=None)
        if newest is None:
            return []
        pinned = sorted(self._released(self._pinned()))
        suspect = self._released(name for name in named if self._pins.is_capped(name))
        oldest_named = sorted(self._released(named))[:1]
        anchors = [*_last_commit(), *pinned[-1:], *suspect[:1], *oldest_named, *pinned[:1]]
        days = [day + MONTH for day in anchors] + [newest - n * YEAR for n in (1, 2, 4, 6)]
        distinct: list[datetime.date] = []
        for day in days:
            if day < newest and all(abs(day - other) > 4 * MONTH for other in distinct):
                distinct.append(day)
        return distinct[:MOST_DATES]

    def _back_to(self, day: datetime.date, names: Sequence[str]) -> list[Range]:
        then = ((name, self._catalog.newest_on(name, day)) for name in names)
        older = ((name, one) for name, one in then if one and one < self._installed(name))
        return [move for name, version in older if (move := self._to(name, version))]

    def _series_back(self, names: Sequence[str], steps: int) -> list[Range]:
        moves = []
        for name in names:
            series = self._installed(name).release[:2]
            older = {v.release[:2]: v for v in self._catalog.versions(name) if v.release < series}
            if older:
                moves.append(self._to(name, [*older.values()][-steps:][0]))
        return [move for move in moves if move]

    def _forward(self, names: Sequence[str]) -> Iterator[list[Range]]:
        """To the newest releases. They may have dropped other names, so then only by two years."""
        outdated = [name for name in names if self._newer(name) and name not in self._held_back]
        yield [Range(name, SpecifierSet(f">{self._installed(name)}")) for name in outdated]
        moves = []
        for name in outdated:
            for day in self._released([name]):
                later = self._catalog.newest_on(name, day + 2 * YEAR)
                if later in self._newer(name):
                    moves.append(Range(name, SpecifierSet(f">{self._installed(name)},<={later}")))
        yield moves

    def _newer(self, name: str) -> list[Version]:
        versions = self._catalog.versions(name)
        return [one for one in versions if one > self._installed(name) and self._allows(name, one)]

    def _to(self, name: str, version: Version) -> Range | None:
        """None if the package is there already, or is pinned. A lower bound stops it on the way."""
        installed = self._installed(name)
        if version == installed or not self._pins.is_from_index(name):
            return None
        if version > installed:
            wanted = Range(name, SpecifierSet(f">{installed}"), at_most=str(version))
            return wanted if self._allows(name, version) else None
        if not self._allows(name, version):
            between = (one for one in self._catalog.versions(name) if version < one < installed)
            version = next((one for one in between if self._allows(name, one)), installed)
        return Range(name, SpecifierSet(f"<={version}")) if version < installed else None

    def _allows(self, name: str, version: Version) -> bool:
        return self._may_unpin or allows(self._pins.specifier(name), str(version))

    def _installed(self, name: str) -> Version:
        return parse_version(self._packages.all_versions[name])


def _last_commit() -> list[datetime.date]:
    """The day of the latest commit, if the working folder is in a git repository."""
    # Unlike `git log`, this starts no program that the repository's settings name.
    ran = run_command(["git", "rev-list", "--max-count=1", "--timestamp", "HEAD"], seconds=10)
    if isinstance(ran, Unknown) or ran.status:
        return []
    return [datetime.date.fromtimestamp(int(ran.stdout.split()[0]))]
