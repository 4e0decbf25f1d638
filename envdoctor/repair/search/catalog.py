"""The releases of a package that the search can choose from, and their dates."""

from __future__ import annotations

import concurrent.futures
import datetime
from collections.abc import Callable, Iterable

from packaging.version import InvalidVersion, Version

from envdoctor.releases.index.package_index import Index, IndexUnavailable
from envdoctor.releases.index.store import Store
from envdoctor.releases.index_project import IndexProject, Release, first_to_exclude, position_of
from envdoctor.releases.platform_fit import Platform
from envdoctor.repair.attempt import Range
from envdoctor.repair.install.uv import Unreachable

THREADS = 8


def parse_version(text: str | None) -> Version:
    """Without a local part such as `+cpu`. A version of no standard counts as the oldest."""
    try:
        return Version(Version(text or "").public)
    except InvalidVersion:
        return Version("0")


class Catalog:
    """For one Python. A method raises Unreachable if the index does not answer.

    `open_index` is called for each reading, since an `Index` has one time limit for all its work.
    """

    def __init__(self, open_index: Callable[[], Index], platform: Platform) -> None:
        self._open_index, self._platform = open_index, platform
        self._releases: dict[str, list[Release]] = {}

    def load(self, names: Iterable[str]) -> None:
        """Read the pages of several packages at once."""
        unread = [name for name in names if name not in self._releases]
        index = self._open_index()

        def read(name: str) -> list[Release]:
            return IndexProject(name, index, Store(None), self._platform).releases(None)

        try:
            with concurrent.futures.ThreadPoolExecutor(THREADS) as pool:
                self._releases.update(zip(unread, pool.map(read, unread)))
        except IndexUnavailable as error:
            raise Unreachable(f"the package index cannot be read: {error}") from None

    def _all(self, name: str) -> list[Release]:
        if name not in self._releases:
            self.load([name])
        return self._releases[name]

    def versions(self, name: str) -> list[Version]:
        """Those that install here without a compiler, the oldest first."""
        return [release.version for release in self._all(name) if release.fits]

    def lacks_wheel(self, wanted: Range) -> bool:
        """Whether the newest release under a cap has only an sdist. False if that is not known."""
        try:
            releases = self._all(wanted.name) if wanted.has_cap or wanted.at_most else []
        except Unreachable:  # uv may still reach the packages, and reports it if not
            return False
        inside = [one for one in releases if one.fits and one.version in wanted.to_install]
        return bool(inside) and not inside[-1].is_wheel

    def date_of(self, name: str, version: str) -> datetime.date | None:
        releases = self._all(name)
        at = position_of(version, releases)
        return None if at is None else releases[at].uploaded

    def newest_on(self, name: str, day: datetime.date) -> Version | None:
        """None if the package did not exist yet. The oldest that fits, if none then did."""
        then = [one for one in self._all(name) if one.uploaded and one.uploaded <= day]
        fitting = [one.version for one in then if one.fits] or self.versions(name)[:1]
        return fitting[-1] if then and fitting else None

    def next_after(self, name: str, version: Version) -> Version | None:
        """The first later release that an installer would take, if only to build its sdist."""
        following = first_to_exclude([one for one in self._all(name) if one.version > version])
        return following.version if following else None
