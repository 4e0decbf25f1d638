"""The package index that the user's pip or uv is set to: a project's files, and their content."""

from __future__ import annotations

import functools
import os
import re
import threading
from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from packaging.tags import Tag, parse_tag
from packaging.utils import canonicalize_name
from packaging.version import Version

from envdoctor.releases.index.archives import Archive
from envdoctor.releases.index.budget import SECONDS, Budget
from envdoctor.releases.index.errors import IndexUnavailable, UnreadableFile
from envdoctor.releases.index.index_settings import IndexLocation, IndexSettings, choose
from envdoctor.releases.index.pages import Listing, is_sha256
from envdoctor.releases.index.pip_settings import read_pip_settings
from envdoctor.releases.index.project_pages import ProjectPages
from envdoctor.releases.index.published import LocalFile, PublishedFile, RemoteFile
from envdoctor.releases.index.store import Store
from envdoctor.releases.index.tar_archive import TarArchive, pack_tar
from envdoctor.releases.index.urls import is_local, local_path, origin_of, without_credentials
from envdoctor.releases.index.uv_settings import read_uv_settings
from envdoctor.releases.index.zip_archive import ZipArchive
from envdoctor.system.files import stamp, stat_or_none

if TYPE_CHECKING:
    from envdoctor.releases.index.client import Client

__all__ = ["SECONDS", "Index", "IndexUnavailable", "ReleaseFile", "UnreadableFile"]

T = TypeVar("T")
_PROJECT_NAME = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._-]{0,200}[A-Za-z0-9])?")


class ReleaseFile(NamedTuple):
    filename: str
    url: str  # never with credentials
    version: Version
    tags: frozenset[Tag]  # empty for an sdist
    requires_python: str | None
    yanked: bool
    size: int | None
    key: str  # identifies the content: its SHA-256 or else its URL, and a local file's stamp
    uploaded: str | None = None  # the day, such as `2024-01-31`, if the index gives it


def read_index_settings(
    variables: Mapping[str, str], *, prefix: str | None, prefers_uv: bool
) -> IndexSettings:
    """The preferred tool's settings, or the other's if only that one has an index set."""
    read_pip = functools.partial(read_pip_settings, variables, prefix)
    read_uv = functools.partial(read_uv_settings, variables)
    read_preferred, read_other = (read_uv, read_pip) if prefers_uv else (read_pip, read_uv)
    preferred = read_preferred()
    return choose(preferred, read_other()) if preferred.is_default else preferred


class Index:
    """One look-up, with one limit on its time and bytes. Threads may share it, and its archives.

    `prefix` is the examined environment, which may have a pip.conf. The time counts from the first
    request.
    """

    def __init__(
        self,
        variables: Mapping[str, str],
        *,
        prefix: str | None,
        prefers_uv: bool,
        store: Store,
        seconds: float = SECONDS,
    ) -> None:
        self._variables = variables
        self._prefix = prefix
        self._prefers_uv = prefers_uv
        self._store = store
        self._budget = Budget(seconds)
        self._once = _Once()
        self._full_urls: dict[tuple[str, str], str] = {}  # of the links that hold credentials

    @property
    def bytes_fetched(self) -> int:
        return self._budget.fetched

    def files(self, project: str) -> list[ReleaseFile]:
        """The project's wheels and sdists, or none if no index has it."""
        if not _PROJECT_NAME.fullmatch(project):
            return []
        name = canonicalize_name(project)
        return list(self._once(("files", name), lambda: self._list(name)))

    def open(self, file: ReleaseFile) -> Archive:
        return self._once(("open", file.url, file.key), lambda: self._open(file))

    def _settings(self) -> IndexSettings:
        return self._once(
            "settings",
            lambda: read_index_settings(
                self._variables, prefix=self._prefix, prefers_uv=self._prefers_uv
            ),
        )

    def _client(self) -> Client:
        from envdoctor.releases.index.client import Client  # a look-up from the cache needs no ssl

        settings = self._settings()
        return self._once("client", lambda: Client(settings, self._variables, self._budget))

    def _list(self, project: str) -> list[ReleaseFile]:
        settings = self._settings()
        pages = ProjectPages(self._client, self._store, self._budget)
        found: dict[str, Listing] = {}
        for index in _usable(settings, project):
            listings = pages.read(index, project)
            for listing in listings or ():
                found.setdefault(listing.filename, listing)
            has_project = bool(listings) if index.is_flat else listings is not None
            if has_project and settings.stops_at_first and project not in settings.pinned:
                break
        version = functools.cache(Version)
        tags = functools.cache(lambda text: parse_tag(text) if text else frozenset())
        return [self._describe(row, version(row.version), tags(row.tags)) for row in found.values()]

    def _describe(self, listing: Listing, version: Version, tags: frozenset[Tag]) -> ReleaseFile:
        filename, size, url = listing.filename, listing.size, without_credentials(listing.url)
        key = listing.sha256 or url
        if url != listing.url:
            self._full_urls[url, filename] = listing.url
            key = listing.sha256 or f"{url}#{filename}"  # only the query may tell files apart
        if is_local(url):
            status = stat_or_none(local_path(url))
            key, size = f"{key} {stamp(status)}", status.st_size if status else None
        python, yanked = listing.requires_python, listing.yanked
        return ReleaseFile(
            filename, url, version, tags, python, yanked, size, key, listing.uploaded
        )

    def _open(self, file: ReleaseFile) -> Archive:
        # A hash cannot be checked on a part of a file, so one server's word does not bind another.
        key = f"{origin_of(file.url)} {file.key}"
        if file.filename.lower().endswith((".whl", ".zip")):
            return ZipArchive(file.filename, self._published(file, key), self._budget)
        packed = self._store.get(f"sdist 1 {key}")
        if packed is None:
            sha256 = file.key if is_sha256(file.key) else None
            packed = pack_tar(file.filename, self._published(file, key), sha256, self._budget)
            self._store.put(f"sdist 1 {key}", packed)
        return TarArchive(file.filename, packed)

    def _published(self, file: ReleaseFile, key: str) -> PublishedFile:
        if is_local(file.url):
            return LocalFile(file.filename, local_path(file.url))
        url = self._full_urls.get((file.url, file.filename), file.url)
        return RemoteFile(
            file.filename, url, file.size, client=self._client, store=self._store, key=key
        )


def _usable(settings: IndexSettings, project: str) -> list[IndexLocation]:
    """Like pip, pass over an index whose folder is gone, unless no other is left."""
    indexes = settings.pinned.get(project, settings.indexes)
    usable = [i for i in indexes if not is_local(i.url) or os.path.exists(local_path(i.url))]
    if not indexes:
        raise IndexUnavailable(f"{settings.tool} is set to use no index for {project}")
    if not usable or (settings.stops_at_first and len(usable) < len(indexes)):
        raise IndexUnavailable(f"the folder of {settings.tool}'s index does not exist")
    return usable


class _Once:
    """Computes each value once, even if several threads ask at once. A failure is kept too."""

    def __init__(self) -> None:
        self._locks: dict[Hashable, threading.Lock] = {}
        self._results: dict[Hashable, Any] = {}

    def __call__(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._results:
                try:
                    self._results[key] = compute()
                except IndexUnavailable as error:
                    self._results[key] = error
        result: T = self._results[key]
        if isinstance(result, IndexUnavailable):
            raise result
        return result
