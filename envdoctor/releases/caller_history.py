"""Finds the nearest release of the calling package that does without a name."""

from __future__ import annotations

from envdoctor.imports.reliance import Reliance
from envdoctor.releases.answers import CallerMove
from envdoctor.releases.bisection import Bisection, Edge, sample_order
from envdoctor.releases.index_project import IndexProject, Release, first_to_exclude, position_of
from envdoctor.releases.sought import Sought
from envdoctor.releases.source import ReleaseSource

LATEST = 3
SAMPLES = 24  # releases to read in search of one that needs the name


class CallerHistory:
    def __init__(
        self, project: IndexProject, module: str, sought: Sought, installed: str | None
    ) -> None:
        """`module` is the caller's module that uses the name."""
        self._project, self._module, self._sought = project, module, sought
        self._releases = project.releases(installed)
        self._installed = position_of(installed, self._releases)
        self._search = Bisection(self._releases, lambda release: self._reliance(release, module))

    def _reliance(self, release: Release, module: str | None) -> int | None:
        top_level = self._module.partition(".")[0]
        return self._project.read(
            release, top_level, ReleaseSource.reliance_on, self._sought, module
        )

    def find(self, *, forward: bool) -> CallerMove | None:
        """None if no release is found that needs the name, so that there is nothing to compare.

        A release does without the name if it relies on it less than the failing one: it no longer
        uses it, or it has put a guard around it.
        """
        start = self._failing_release()
        if start is None:
            return None
        level = self._search.levels[start] or Reliance.CERTAIN
        limit = len(self._releases) - 1 if forward else 0
        edge = self._search.edge(start, limit, level)
        if edge and forward and self._search.levels[edge.outside] == Reliance.NO_MODULE:
            edge = self._in_other_modules(edge, level)
        if edge is None:
            return CallerMove(None, None) if self._search.passes(limit, Reliance.CERTAIN) else None
        return self._move_forward(edge.outside) if forward else self._move_back(edge)

    def _failing_release(self) -> int | None:
        if self._installed is not None:
            return self._search.find([self._installed], Reliance.GUARDED)
        wheels = [release for release in self._releases if release.is_wheel] or self._releases
        # The caller often catches up in a patch release, so the latest ones are all read.
        samples = [
            *wheels[: -LATEST - 1 : -1],
            *(wheels[at] for at in sample_order(wheels, SAMPLES)),
        ]
        order = list(dict.fromkeys(map(self._releases.index, samples)))
        found = self._search.find(order, Reliance.CERTAIN)
        return self._search.find(order, Reliance.GUARDED) if found is None else found

    def _in_other_modules(self, edge: Edge, level: int) -> Edge | None:
        """The module is gone, and its code may have moved."""
        search = Bisection(self._releases, lambda release: self._reliance(release, None))
        if not search.passes(edge.outside, level):
            return edge
        return search.edge(edge.outside, len(self._releases) - 1, level)

    def _move_forward(self, first: int) -> CallerMove:
        releases = self._releases
        fitting = [at for at in range(first, len(releases)) if releases[at].fits]
        if not fitting:
            return CallerMove(releases[first], None)
        cap = first_to_exclude(releases[fitting[-1] + 1 :])
        return CallerMove(releases[first], self._project.requirement(releases[first], cap))

    def _move_back(self, edge: Edge) -> CallerMove:
        release = self._releases[edge.outside]
        # Without the module, the release lacks the feature that the program was using.
        if self._search.levels[edge.outside] == Reliance.NO_MODULE:
            return CallerMove(None, None)
        requirement = self._project.requirement(None, self._releases[edge.inside])
        return CallerMove(release, requirement if release.fits else None)
