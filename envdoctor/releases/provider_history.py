"""Finds the releases of a package that have a name."""

from __future__ import annotations

from collections.abc import Sequence

from packaging.specifiers import SpecifierSet

from envdoctor.imports.presence import Presence
from envdoctor.model.versions import compare
from envdoctor.releases.answers import NoRelease, NotTheVersion, Offer, Outcome, Span, Unlikely
from envdoctor.releases.bisection import Bisection, Edge, sample_order
from envdoctor.releases.index_project import IndexProject, Release, position_of
from envdoctor.releases.offers import list_offers
from envdoctor.releases.sought import Sought
from envdoctor.releases.source import ReleaseSource

# The releases to read before concluding that none has the name. A module or a plain name costs
# one or two requests for each, and a method or a keyword many more.
SAMPLES, DEEP_SAMPLES = 64, 32
GAP_SAMPLES, PRERELEASE_SAMPLES = 12, 6
SDIST_SERIES = 3  # series before a project's first wheel that may still be in use
FOUND = Presence.DECLARED


class ProviderHistory:
    def __init__(self, project: IndexProject, sought: Sought, installed: str | None) -> None:
        self._project, self._sought, self._version = project, sought, installed
        self._releases = project.releases(installed)
        self._installed = position_of(installed, self._releases)
        self._search = Bisection(self._releases, self._presence_in)

    def _presence_in(self, release: Release) -> int | None:
        return self._project.read(release, self._sought.top_level, ReleaseSource.has, self._sought)

    def find(self, accepted: Sequence[SpecifierSet]) -> Outcome:
        """`accepted` are the ranges that installed packages require of this one."""
        search, installed = self._search, self._installed
        order = sample_order(
            self._releases, DEEP_SAMPLES if self._sought.owner else SAMPLES, installed
        )
        if installed is not None:
            search.read([installed, order[0]])
            if search.passes(installed, FOUND):
                return NotTheVersion(self._releases[installed])
        start = search.find(order, FOUND)
        if start is None:
            return self._in_prerelease() or self._no_release()
        lower, upper = self._edges(start)
        if lower is None and upper is None:
            return NotTheVersion(None)
        # A class or a module may have had nearly any short name at some time.
        if (
            upper
            and self._sought.kind in ("method", "attribute")
            and self._is_ancient(upper.inside)
        ):
            return Unlikely(self._releases[upper.inside])
        return self._span(lower, upper, accepted)

    def _edges(self, start: int) -> tuple[Edge | None, Edge | None]:
        """The ends of the run, towards the releases that the failing program may have used."""
        search, installed, newest = self._search, self._installed, len(self._releases) - 1
        if installed is not None:
            lower = search.edge(start, installed, FOUND) if installed < start else None
            return lower, search.edge(start, newest if installed < start else installed, FOUND)
        upper = self._if_real(search.edge(start, newest, FOUND))
        # A release that does not fit may still be installed, by conda or from source. That is
        # worth considering only if no removal explains the failure.
        allowed = [at for at, release in enumerate(self._releases) if release.allows_python]
        possible = [at for at in allowed if self._releases[at].fits or not upper] or allowed or [0]
        oldest = next((at for at in possible if self._releases[at].is_wheel), possible[0])
        if upper is None and search.passes(oldest, FOUND):
            gap = self._find_gap([at for at in possible if self._releases[at].is_wheel])
            oldest = self._shortly_before(oldest, possible) if gap is None else gap
        return self._if_real(search.edge(start, oldest, FOUND)) if oldest < start else None, upper

    def _find_gap(self, positions: Sequence[int]) -> int | None:
        """The newest sample without the name, which may have been removed and then added again."""
        self._search.read(positions[:: max(1, len(positions) // GAP_SAMPLES)])
        levels = self._search.levels
        return max((at for at in positions if levels.get(at) == Presence.ABSENT), default=None)

    def _shortly_before(self, first_wheel: int, possible: Sequence[int]) -> int:
        """Every name is missing from an early enough release, but nobody uses those."""
        series = {self._releases[at].version.release[:2]: at for at in possible if at < first_wheel}
        return min(list(series.values())[-SDIST_SERIES:], default=first_wheel)

    def _is_ancient(self, at: int) -> bool:
        wheels = (position for position, release in enumerate(self._releases) if release.is_wheel)
        first_wheel = next(wheels, 0)
        between = {release.version.release[:2] for release in self._releases[at:first_wheel]}
        return len(between) > SDIST_SERIES

    def _if_real(self, edge: Edge | None) -> Edge | None:
        """A compiled package may have the name also in the releases that come without stubs."""
        levels = edge and (self._search.levels[edge.inside], self._search.levels[edge.outside])
        return None if levels == (Presence.DECLARED, Presence.UNCLEAR) else edge

    def _span(
        self, lower: Edge | None, upper: Edge | None, accepted: Sequence[SpecifierSet]
    ) -> Span | NotTheVersion:
        releases = self._releases
        first = lower.inside if lower else 0
        having = releases[first : upper.inside + 1 if upper else None]
        # The installed version may not be on the index, so compare it and not its position.
        is_older = compare(self._version or "", str(having[0].version)) == -1
        is_newer = compare(self._version or "", str(having[-1].version)) == 1
        if (
            self._version
            and self._installed is None
            and not ((lower and is_older) or (upper and is_newer))
        ):
            return NotTheVersion(None)
        span = Span(
            added=having[0] if lower else None,
            last=next((r for r in having[::-1] if not r.is_yanked), having[-1]) if upper else None,
            removed=releases[upper.outside] if upper else None,
            is_upgrade=upper is None
            or (is_older if self._installed is None else self._installed < first),
            unread=[releases[at] for edge in (lower, upper) if edge for at in edge.between],
        )
        run = releases[first : upper.outside if upper else None]
        offers = list_offers(self._project, span, run, accepted)
        checked = (one for one in offers if self._search.passes(releases.index(one.release), FOUND))
        return span._replace(offer=next(checked, None))

    def _in_prerelease(self) -> Span | Unlikely | None:
        everything = self._project.all_releases
        others = [release for release in everything[::-1] if release.version.is_prerelease]
        search = Bisection(others[:PRERELEASE_SAMPLES], self._presence_in)
        found = search.find(range(len(search.releases)), FOUND)
        if found is None:
            return None
        newest = everything[-1]
        if others[found] != newest:
            return Unlikely(others[found])
        offer = Offer(newest, f"{self._project.name}=={newest.version}", True)
        return Span(newest, None, None, True, offer if newest.fits else None)

    def _no_release(self) -> NoRelease:
        project, sought = self._project, self._sought
        levels = [level for level in self._search.levels.values() if level is not None]
        current = self._releases[-1 if self._installed is None else self._installed]
        has_place = project.read(current, sought.top_level, ReleaseSource.has_place, sought)
        return NoRelease(
            read=len(levels),
            unread=len(self._search.levels) - len(levels),
            total=len(self._releases),
            is_certain=all(level == Presence.ABSENT for level in levels),
            has_place=bool(has_place),
            similar=project.read(current, sought.top_level, ReleaseSource.similar_name, sought),
        )
