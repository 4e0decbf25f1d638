"""Lists a project's files on one index, from a folder, from the cache or over the network."""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING
from urllib.parse import quote, urlsplit

from envdoctor.releases.index import budget as limits
from envdoctor.releases.index import pages
from envdoctor.releases.index.budget import Budget
from envdoctor.releases.index.errors import IndexUnavailable, UnreadableFile, too_large
from envdoctor.releases.index.index_settings import IndexLocation
from envdoctor.releases.index.pages import Link, Listing
from envdoctor.releases.index.store import Store
from envdoctor.releases.index.urls import is_local, local_path, without_credentials
from envdoctor.system.files import read_bytes

if TYPE_CHECKING:
    from envdoctor.releases.index.client import Answer, Client

PAGE_SECONDS = 600
PAGE_LIMIT = 100_000_000  # unpacked
# This index answers 403 for a project that it does not have. uv makes the same exception.
_FORBIDS_ABSENT = "download.pytorch.org"


class ProjectPages:
    def __init__(self, client: Callable[[], Client], store: Store, budget: Budget) -> None:
        self._client = client
        self._store = store
        self._budget = budget

    def read(self, index: IndexLocation, project: str) -> list[Listing] | None:
        """None if the index does not have the project, whose name is normalized."""
        parts = urlsplit(index.url)
        path = parts.path if index.is_flat else f"{parts.path.rstrip('/')}/{project}/"
        url = parts._replace(path=path, netloc=parts.netloc.rpartition("@")[2]).geturl()
        if is_local(url):
            return self._read_local(url, project, is_flat=index.is_flat)
        key = f"page 3 {project} {url}"
        if (stored := self._store.get(key, PAGE_SECONDS)) is not None:
            rows = json.loads(stored)
            return None if rows is None else list(map(Listing._make, rows))
        found = self._fetch(index, url, project)
        if all(listing.url == without_credentials(listing.url) for listing in found or ()):
            self._store.put(key, json.dumps(found, separators=(",", ":")).encode())
        return found

    def _read_local(self, url: str, project: str, *, is_flat: bool) -> list[Listing] | None:
        path = local_path(url)
        try:
            if is_flat and os.path.isdir(path):
                links = [Link(name, quote(os.fsencode(name))) for name in sorted(os.listdir(path))]
                return list(pages.listings(links, f"{url}/", project, allows_local=True))
            content = read_bytes(path if is_flat else os.path.join(path, "index.html"))
            return pages.parse_html(content, url, project, self._budget)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError):
            raise IndexUnavailable(f"cannot read the index page in {path}") from None

    def _fetch(self, index: IndexLocation, url: str, project: str) -> list[Listing] | None:
        absent = [404, 410, *index.absent_statuses]
        if urlsplit(url).hostname == _FORBIDS_ABSENT:
            absent.append(403)
        headers = {"Accept": pages.ACCEPT, "Accept-Encoding": "gzip"}
        with self._client().get(url, headers, (200, *absent)) as answer:
            if answer.status != 200:
                return None
            name = f"the page of {project} on {answer.origin}"
            try:
                return self._parse(answer, _read_body(answer, name), project)
            except UnreadableFile as error:  # without the page, there is no release to skip to
                raise IndexUnavailable(str(error)) from None
            except (ValueError, zlib.error):
                raise IndexUnavailable(f"{name} is not a valid index page") from None

    def _parse(self, answer: Answer, content: bytes, project: str) -> list[Listing]:
        kind = answer.headers.get_content_type()
        if kind.endswith("json"):
            return pages.parse_json(content, answer.url, project)
        if kind.endswith("html"):
            return pages.parse_html(content, answer.url, project, self._budget)
        raise ValueError("neither JSON nor HTML")


def _read_body(answer: Answer, name: str) -> bytes:
    content = b"".join(answer.chunks(name, limits.FILE_FETCH_LIMIT))
    if answer.headers.get("Content-Encoding", "").lower() != "gzip":
        return content
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 16)
    content = unpacker.decompress(content, PAGE_LIMIT + 1)
    if len(content) > PAGE_LIMIT:
        raise too_large(name, PAGE_LIMIT)
    if not unpacker.eof:
        raise ValueError("cut short")
    return content
