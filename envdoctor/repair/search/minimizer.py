"""Makes a cure minimal: the fewest packages, each at the newest release that works."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Callable, Sequence

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from envdoctor.environment.requirements import allows, lower_bound
from envdoctor.repair.attempt import Attempt, Move, Range
from envdoctor.repair.install.uv import Unreachable
from envdoctor.repair.packages import differences
from envdoctor.repair.pins import Pins
from envdoctor.repair.sandbox.rerun import NotTried
from envdoctor.repair.search.catalog import Catalog, parse_version
from envdoctor.repair.search.trials import Trial, Trials


class Minimizer:
    """`best` is always a trial that passed, so the work can be broken off at any point."""

    def __init__(self, trials: Trials, catalog: Catalog, pins: Pins, cure: Trial) -> None:
        self._trials, self._catalog, self._pins = trials, catalog, pins
        self._subject = trials.judge.goal.subject
        self.best = cure

    def run(self) -> None:
        """Raises Stop or Unreachable."""
        self._drop_unneeded()
        if not self.best.attempt.ranges:
            return
        self._environment = self._trials.environment(self.best.attempt.python)
        for one in self.best.attempt.ranges:
            if one.basis == "experiment" and one in self.best.attempt.moves:
                self._blame_dragged(one)
        before = self.best.packages
        done = {one.name for one in self.best.attempt.ranges if one.basis == "project"}
        while names := [one.name for one in self.best.attempt.ranges if one.name not in done]:
            self._widen(names[0])  # which may add ranges
            done.add(names[0])
        if before and self.best.packages and differences(before, self.best.packages):
            # A range may have been needed only by a release that has now been left behind.
            # Most are still needed, so one test for each takes fewer runs than `_drop_unneeded`.
            for one in self.best.attempt.ranges:
                if one.basis != "project":
                    self._adopt(self.best.attempt.replacing(one))

    def _test(self, attempt: Attempt) -> Trial | None:
        """The trial, if it passed."""
        try:
            trial = self._trials.run(attempt)
        except Unreachable:
            raise
        except NotTried:
            return None
        return trial if trial.passed else None

    def _adopt(self, attempt: Attempt) -> bool:
        trial = self._test(attempt)
        self.best = trial or self.best
        return trial is not None

    def _drop_unneeded(self) -> None:
        attempt = self.best.attempt
        # What the project asks for stays, whether this command needs it or not.
        asked: list[Move] = [one for one in attempt.ranges if one.basis == "project"]
        others = [move for move in attempt.moves if move not in asked]

        def passes(moves: Sequence[Move]) -> bool:
            kept = (move for move in attempt.moves if move in asked or move in moves)
            return self._test(attempt.with_moves(kept)) is not None

        needed = [*asked, *minimal_subset(others, passes)]
        self._adopt(attempt.with_moves(move for move in attempt.moves if move in needed))

    def _blame_dragged(self, innocent: Range) -> None:
        """A range may work only because it drags the guilty package along. Try those alone."""
        attempt, dragged = self.best.attempt, self._dragged()
        trial = self._test(attempt.replacing(innocent, *dragged)) if dragged else None
        after = trial.packages if trial else None
        if trial and after and innocent.name not in differences(self._environment.start, after):
            self.best = trial
            self._drop_unneeded()

    def _dragged(self) -> list[Range]:
        """Ranges that would hold the packages which have moved only along with others."""
        attempt, after = self.best.attempt, self.best.packages
        changes = differences(self._environment.start, after) if after else {}
        return [
            _range_for(name, old, new)
            for name, (old, new) in changes.items()
            # uv would look on the index for a package that only conda's solver has added.
            if old or not (after and after.conda_name(name))
            if new and all(name != one.name for one in attempt.ranges)
        ]

    def _hold_dragged(self, name: str, later: Version) -> bool:
        """A later release may fail only because it no longer holds a second guilty package back."""
        wanted = self._range(name)
        raised = wanted._replace(specifier=SpecifierSet(f"=={later}"), at_most=None)
        attempt = self.best.attempt.replacing(wanted, raised)

        def holding(moves: Sequence[Move]) -> Attempt:
            return attempt.with_moves([*attempt.moves, *moves])

        held = [one for one in self._dragged() if one.has_cap]
        if not held or not self._test(holding(held)):
            return False
        return self._adopt(holding(minimal_subset(held, lambda m: bool(self._test(holding(m))))))

    def _widen(self, name: str) -> None:
        before = self._environment.start.all_versions.get(name)
        is_upgrade = before is not None and self._version(name) > parse_version(before)
        wanted = self._range(name)
        is_exact = any(clause.operator in ("==", "===") for clause in wanted.specifier)
        if is_exact:
            return
        if is_upgrade and before and allows(wanted.specifier, f"{parse_version(before)}.0.0.1"):
            self._lower_floor(name, parse_version(before))
        if is_upgrade and not allows(self._pins.specifier(name), str(self._version(name))):
            self._move_pin_least(name)
            return
        if wanted.has_cap and wanted.basis != "history":
            self._raise_cap(name, None if is_upgrade or not before else parse_version(before))
        elif is_upgrade:
            self._spare_others(name)
        if not self._range(name).why:
            self._restate(self._range(name)._replace(why=f"{self._subject} fails without it"))

    def _raise_cap(self, name: str, failing: Version | None) -> None:
        wanted, start = self._range(name), self._version(name)
        floor = SpecifierSet(",".join(str(c) for c in wanted.specifier if ">" in c.operator))
        later = [v for v in self._choices(name) if v > start and (failing is None or v < failing)]

        def passes(version: Version) -> bool:
            return self._adopt_range(
                wanted._replace(specifier=floor & f"<={version}", at_most=None)
            )

        # A rule's bound is usually right, and one run shows that.
        if wanted.basis == "experiment" or (later and passes(later[0])):
            last_passing(later, passes)
        later = [version for version in later if version > self._version(name)]
        if wanted.basis == "experiment" and later and self._hold_dragged(name, later[0]):
            last_passing(later[1:], passes)
        newest = self._version(name)
        if newest == start and wanted.why:
            self._restate(wanted)
        elif excluded := self._catalog.next_after(name, newest):
            why = f"{newest} is the newest release with which {self._subject} passes"
            self._restate(wanted._replace(specifier=floor & f"<{excluded}", why=why, at_most=None))
        else:
            self._restate(wanted._replace(specifier=floor, at_most=None))

    def _lower_floor(self, name: str, failing: Version) -> None:
        """Find the release that brought the cure, for the project's lower bound."""
        wanted, newest = self._range(name), self._version(name)
        earlier = [v for v in reversed(self._choices(name)) if failing < v < newest]

        def passes(version: Version) -> bool:
            exactly = wanted._replace(specifier=SpecifierSet(f"=={version}"), at_most=None)
            return self._test(self.best.attempt.replacing(wanted, exactly)) is not None

        oldest = last_passing(earlier, passes) or newest
        caps = (str(clause) for clause in wanted.specifier if "<" in clause.operator)
        why = wanted.why or f"{oldest} is the oldest release with which {self._subject} passes"
        specifier = SpecifierSet(",".join([f">={oldest}", *caps]))
        self._restate(wanted._replace(specifier=specifier, why=why))

    def _move_pin_least(self, name: str) -> None:
        """The author chose the pinned release, so stay as near to it as possible."""
        wanted = self._range(name)
        if floor := lower_bound(wanted.specifier):
            series = parse_version(floor).release[:2]
            near = [v for v in self._choices(name) if v.release[:2] == series]
            if near:
                self._adopt_range(wanted._replace(at_most=str(near[-1])))

    def _spare_others(self, name: str) -> None:
        """Take the newest release that moves no more packages than the oldest that would do."""
        wanted, newest = self._range(name), self._version(name)
        older = [v for v in self._choices(name) if v < newest and allows(wanted.specifier, str(v))]
        if not older or self._environment.start.conda_name(name):
            return

        def count(version: Version) -> float:
            attempt = self.best.attempt.replacing(wanted, wanted._replace(at_most=str(version)))
            with contextlib.suppress(NotTried):
                return len(self._environment.preview(attempt))
            return float("inf")

        fewest = count(older[0])
        if count(newest) > fewest:
            chosen = last_passing(older[1:], lambda v: count(v) <= fewest) or older[0]
            self._adopt_range(wanted._replace(at_most=str(chosen)))

    def _choices(self, name: str) -> list[Version]:
        pinned = SpecifierSet() if self.best.attempt.may_unpin else self._pins.specifier(name)
        return [one for one in self._catalog.versions(name) if allows(pinned, str(one))]

    def _range(self, name: str) -> Range:
        return next(one for one in self.best.attempt.ranges if one.name == name)

    def _version(self, name: str) -> Version:
        assert self.best.packages
        return parse_version(self.best.packages.all_versions.get(name))

    def _adopt_range(self, wanted: Range) -> bool:
        return self._adopt(self.best.attempt.replacing(self._range(wanted.name), wanted))

    def _restate(self, wanted: Range) -> None:
        """Describe the same versions by another range, which needs no new trial."""
        attempt = self.best.attempt.replacing(self._range(wanted.name), wanted)
        self.best = dataclasses.replace(self.best, attempt=attempt)


def _range_for(name: str, old: str | None, new: str) -> Range:
    if old is None:
        return Range(name, SpecifierSet())
    if parse_version(new) < parse_version(old):
        return Range(name, SpecifierSet(f"<={parse_version(new)}"))
    return Range(name, SpecifierSet(f">{parse_version(old)}"))


def minimal_subset(moves: Sequence[Move], passes: Callable[[Sequence[Move]], bool]) -> list[Move]:
    """The moves that cannot be left out, preferring earlier ones (Junker's QuickXplain).

    It takes about 2k log(n/k) tests to find k among n.
    """

    def narrow(kept: list[Move], candidates: Sequence[Move], *, is_new: bool) -> list[Move]:
        if not candidates or (is_new and passes(kept)):
            return []
        if len(candidates) == 1:
            return list(candidates)
        half = len(candidates) // 2
        first, second = candidates[:half], candidates[half:]
        of_second = narrow([*kept, *first], second, is_new=True)
        of_first = narrow([*kept, *of_second], first, is_new=bool(of_second))
        return [*of_first, *of_second]

    return narrow([], moves, is_new=True)


def last_passing(versions: Sequence[Version], passes: Callable[[Version], bool]) -> Version | None:
    """Bisect versions that lead away from one that passes. None if the first of them fails.

    Most changes come with a new series such as 2.1, so the ends of the series are tested first.
    """
    series = [version.release[:2] for version in versions]
    ends = [at for at in range(len(series)) if series[at + 1 : at + 2] != [series[at]]]
    good, bad = -1, len(versions)
    while bad - good > 1:
        if inner := [at for at in ends if good < at < bad - 1]:
            at = inner[len(inner) // 2]
        else:
            at = good + 1 if good == -1 or good in ends else (good + bad) // 2
        good, bad = (at, bad) if passes(versions[at]) else (good, at)
    return versions[good] if good >= 0 else None
