"""One project on the index: its releases in order, and cached answers about their source."""

from __future__ import annotations

import datetime
import json
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from packaging.version import InvalidVersion, Version

from envdoctor.releases.index.package_index import Index, ReleaseFile, UnreadableFile
from envdoctor.releases.index.store import Store
from envdoctor.releases.platform_fit import Platform
from envdoctor.releases.source import ReleaseSource
from envdoctor.system.cache import own_code_stamp

Result = TypeVar("Result")


class Release(NamedTuple):
    version: Version
    file: ReleaseFile  # the one to read
    is_yanked: bool
    allows_python: bool  # whether an installer would consider it, if only to build its sdist
    # Whether it can be offered: it is not yanked, and it installs here without a compiler.
    fits: bool
    uploaded: datetime.date | None = None  # of its first file

    @property
    def is_wheel(self) -> bool:
        return bool(self.file.tags)


class IndexProject:
    def __init__(self, name: str, index: Index, store: Store, platform: Platform) -> None:
        self.name = name
        self._index, self._store = index, store
        self.all_releases = _group_into_releases(index.files(name), platform)

    def releases(self, installed: str | None) -> list[Release]:
        """Pre-releases are left out, unless one is installed or there is nothing else."""
        final = [
            release
            for release in self.all_releases
            if not release.version.is_prerelease or str(release.version) == installed
        ]
        return final or self.all_releases

    def requirement(self, first: Release | None, excluded: Release | None) -> str:
        bounds = [first and f">={first.version}", excluded and f"<{excluded.version}"]
        return self.name + ",".join(filter(None, bounds))

    def read(
        self,
        release: Release,
        top_level: str,
        method: Callable[..., Result],
        *arguments: object,
    ) -> Result | None:
        """Calls a method of `ReleaseSource` for a release. None if its file cannot be read.

        A published file never changes, so the answer is stored, as JSON.
        """
        file = release.file
        key = ascii((own_code_stamp(), file.url, file.key, top_level, method.__name__, arguments))
        stored = self._store.get(key)
        if stored is None:
            try:
                source = ReleaseSource(self._index.open(file), top_level)
                stored = json.dumps(method(source, *arguments)).encode()
            except (UnreadableFile, RecursionError):
                return None
            self._store.put(key, stored)
        answer: Result = json.loads(stored)
        return answer


def _group_into_releases(files: Sequence[ReleaseFile], platform: Platform) -> list[Release]:
    by_version: dict[str, list[ReleaseFile]] = {}
    for file in files:
        by_version.setdefault(file.version.public, []).append(file)
    groups = sorted(by_version.values(), key=lambda group: group[0].version)
    # An sdist needs a compiler if the wheels of the project's other releases are compiled.
    is_pure = all(tag.platform == "any" for file in files for tag in file.tags)
    return [_make_release(group, platform, is_pure=is_pure) for group in groups]


def _make_release(files: Sequence[ReleaseFile], platform: Platform, *, is_pure: bool) -> Release:
    allowed = [file for file in files if platform.meets(file.requires_python)]
    wheels = [file for file in allowed if any(map(platform.accepts, file.tags))]
    sdists = [file for file in allowed if not file.tags]
    installable = [*wheels, *(sdists if is_pure else ())]

    def cost(file: ReleaseFile) -> tuple[bool, bool, int, str]:
        return not file.tags, file not in wheels, file.size or 0, file.filename

    first_day = min(filter(None, (file.uploaded for file in files)), default=None)
    return Release(
        version=Version(files[0].version.public) if files[0].version.local else files[0].version,
        file=min(files, key=cost),
        is_yanked=all(file.yanked for file in files),
        allows_python=bool(wheels or sdists),
        fits=any(not file.yanked for file in installable),
        uploaded=datetime.date.fromisoformat(first_day) if first_day else None,
    )


def first_to_exclude(unwanted: Sequence[Release]) -> Release | None:
    """The first of these releases that an installer would take, unless a bound keeps it out."""
    return next((one for one in unwanted if one.allows_python and not one.is_yanked), None)


def position_of(version: str | None, releases: Sequence[Release]) -> int | None:
    """None if the version is not given or not published. A local part such as `+cpu` is ignored."""
    try:
        public = Version(Version(version or "").public)
    except InvalidVersion:
        return None
    return next((at for at, release in enumerate(releases) if release.version == public), None)
