"""Finds the run of releases that pass a test, while reading as few of them as it can."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from envdoctor.releases.index_project import Release

THREADS = 4
MAJORS = 8  # the latest major versions, which are sampled first
CUTS = 2  # releases to read at once while narrowing: more take fewer rounds, and more bytes

Item = TypeVar("Item")


class Edge(NamedTuple):
    """Where a run ends. Both are positions in the list of releases."""

    inside: int
    outside: int

    @property
    def between(self) -> range:
        """The releases that had to be passed over."""
        return range(min(self) + 1, max(self))


class Bisection:
    def __init__(self, releases: Sequence[Release], read: Callable[[Release], int | None]) -> None:
        """`read` gives a level, or None for a release that cannot be read and is passed over."""
        self.releases, self._read = releases, read
        self.levels: dict[int, int | None] = {}

    def read(self, positions: Iterable[int]) -> None:
        new = [at for at in dict.fromkeys(positions) if at not in self.levels]
        with ThreadPoolExecutor(THREADS) as pool:
            self.levels.update(zip(new, pool.map(self._read, (self.releases[at] for at in new))))

    def passes(self, at: int, level: int) -> bool:
        if at not in self.levels:
            self.read([at])
        return (self.levels[at] or 0) >= level

    def find(self, order: Sequence[int], level: int) -> int | None:
        """A release that reaches the level: the newest of the first batch that has one."""
        start, size = 0, 1
        while batch := order[start : start + size]:
            self.read(batch)
            if passing := [at for at in batch if self.passes(at, level)]:
                return max(passing)
            start, size = start + size, min(2 * size, THREADS)
        return None

    def edge(self, start: int, limit: int, level: int) -> Edge | None:
        """Where the run around `start` ends, on the way to `limit`. None if it reaches `limit`."""
        if self.passes(limit, level):
            return None
        step = 1 if limit > start else -1
        path = range(start, limit + step, step)
        while True:
            known = [at for at in path if self.levels.get(at) is not None]
            outside = next((at for at in known if not self.passes(at, level)), limit + step)
            inside = known[known.index(outside) - 1] if outside in known else known[-1]
            unread = [at for at in range(inside + step, outside, step) if at not in self.levels]
            if not unread:
                return Edge(inside, outside) if outside in known else None
            # A wheel is read in part, and an sdist only whole.
            self.read(_evenly([at for at in unread if self.releases[at].is_wheel] or unread))


def sample_order(releases: Sequence[Release], count: int, near: int | None = None) -> list[int]:
    """Positions that cover the history ever more finely, with the likeliest first.

    Names mostly come and go between series, and above all between major versions. So the last
    release of each comes first.
    """
    newest = len(releases) - 1
    majors, ends = _last_of_each(releases, 1)[::-1][:MAJORS], _last_of_each(releases, 2)
    earlier = [at for at in ends if at < (newest if near is None else near)][::-1]
    close = [earlier[distance] for distance in (0, 1, 3, 7) if distance < len(earlier)]
    wheel_ends = [at for at in ends if releases[at].is_wheel]
    starts = [end + 1 for end in ends[:-1]]
    rest = map(_coarse_to_fine, (wheel_ends, ends, starts, range(newest)))
    return list(dict.fromkeys(itertools.chain(majors[:1], close[:2], majors, close, *rest)))[:count]


def _last_of_each(releases: Sequence[Release], parts: int) -> list[int]:
    """The last of each group of releases whose versions start with the same `parts` numbers."""
    return sorted({one.version.release[:parts]: at for at, one in enumerate(releases)}.values())


def _evenly(items: Sequence[Item]) -> list[Item]:
    return [items[len(items) * cut // (CUTS + 1)] for cut in range(1, CUTS + 1)]


def _coarse_to_fine(items: Sequence[Item]) -> Iterator[Item]:
    """The middle item, then the middles of both halves, and so on."""
    parts = [items]
    for part in parts:
        if part:
            middle = len(part) // 2
            yield part[middle]
            parts += [part[middle + 1 :], part[:middle]]
