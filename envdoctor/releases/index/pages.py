"""Parses a project's page, in JSON or HTML.

https://packaging.python.org/en/latest/specifications/simple-repository-api/
"""

from __future__ import annotations

import datetime
import json
import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from typing import Any, NamedTuple
from urllib.parse import unquote, urljoin

from packaging.utils import parse_wheel_filename
from packaging.version import Version

from envdoctor.releases.index.budget import Budget
from envdoctor.releases.index.urls import is_local, origin_of

JSON_TYPE = "application/vnd.pypi.simple.v1+json"
ACCEPT = f"{JSON_TYPE}, application/vnd.pypi.simple.v1+html;q=0.2, text/html;q=0.1"
_SDIST_SUFFIX = r"\.(?:zip|tar|tgz|tbz|txz|tar\.(?:gz|bz2|xz))"
_TAG_PARTS_LIMIT = 24  # a name stands for every combination of its tags' parts
_SLICE = 1 << 16


class Link(NamedTuple):
    filename: str
    url: str  # as the page gives it
    requires_python: str | None = None
    yanked: bool = False
    size: int | None = None
    sha256: str | None = None
    uploaded: str | None = None


class Listing(NamedTuple):
    """A wheel or sdist of the project. It holds only what JSON can, since it is cached."""

    filename: str
    url: str  # absolute, and possibly with credentials
    version: str
    tags: str  # such as `py2.py3-none-any`, or empty for an sdist
    requires_python: str | None
    yanked: bool
    size: int | None
    sha256: str | None
    uploaded: str | None  # the day, such as `2024-01-31`


def parse_json(content: bytes, url: str, project: str) -> list[Listing]:
    """Raises ValueError if it is not a project's page."""
    try:
        page = json.loads(content)
        if str(page.get("meta", {}).get("api-version", "1.0")).partition(".")[0] != "1":
            raise ValueError("a later version of the API")
        links = [_json_link(entry) for entry in page["files"]]
    except (AttributeError, KeyError, TypeError, RecursionError) as error:
        raise ValueError("not a project's page") from error
    return list(listings(links, url, project, allows_local=False))


def _json_link(entry: dict[str, Any]) -> Link:
    size, python = entry.get("size"), entry.get("requires-python")
    return Link(
        str(entry["filename"]),
        str(entry["url"]),
        python if isinstance(python, str) else None,
        entry.get("yanked", False) not in (False, None),
        size if isinstance(size, int) and size > 0 else None,
        str((entry.get("hashes") or {}).get("sha256")),
        str(entry.get("upload-time")),
    )


def parse_html(content: bytes, url: str, project: str, budget: Budget) -> list[Listing]:
    """Raises ValueError if it cannot be parsed."""
    parser, text = _LinkParser(), content.decode("utf-8", "replace")
    try:
        for start in range(0, len(text), _SLICE):
            if start:
                budget.seconds_left()
            parser.feed(text[start : start + _SLICE])
    except (AssertionError, NotImplementedError) as error:  # html.parser, on some `<![` sections
        raise ValueError("not HTML") from error
    base = urljoin(url, parser.base)
    return list(listings(parser.links, base, project, allows_local=is_local(url)))


class _LinkParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.base = ""
        self.links: list[Link] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        href = (attributes.get("href") or "").strip()
        if tag == "base":
            self.base = self.base or href
        elif tag == "a":
            url, _, fragment = href.partition("#")
            filename = unquote(url.partition("?")[0].rpartition("/")[2])
            python, yanked = attributes.get("data-requires-python"), "data-yanked" in attributes
            sha256 = fragment.partition("sha256=")[2][:64]
            uploaded = attributes.get("data-upload-time")
            self.links.append(Link(filename, url, python, yanked, None, sha256, uploaded))


def listings(
    links: Iterable[Link], base: str, project: str, *, allows_local: bool
) -> Iterator[Listing]:
    """The links that lead to a wheel or an sdist of `project`, whose name is normalized."""
    name = "[-_.]+".join(map(re.escape, project.split("-")))
    pattern = re.compile(rf"{name}-([\w.!+-]{{1,200}}?)(\.whl|{_SDIST_SUFFIX})", re.I | re.A)
    for link in links:
        if not (match := pattern.fullmatch(link.filename)):
            continue
        try:
            version, tags = _version_and_tags(match[1], is_wheel=match[2].lower() == ".whl")
            url = urljoin(base, link.url).partition("#")[0]
        except ValueError:
            continue
        if origin_of(url) or (allows_local and is_local(url)):
            sha256 = (link.sha256 or "").lower()
            yield Listing(
                *(link.filename, url, version, tags),
                *(link.requires_python or None, link.yanked, link.size),
                sha256 if is_sha256(sha256) else None,
                _day_of(link.uploaded or ""),
            )


def _day_of(timestamp: str) -> str | None:
    try:
        return datetime.date.fromisoformat(timestamp[:10]).isoformat()
    except ValueError:
        return None


def is_sha256(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{64}", text) is not None


def _version_and_tags(stem: str, *, is_wheel: bool) -> tuple[str, str]:
    """`stem` is a file's name without the project and the suffix. Raises ValueError."""
    if not is_wheel:
        return str(Version(stem)), ""
    tags = "-".join(stem.split("-")[-3:])
    if tags.count(".") > _TAG_PARTS_LIMIT:
        raise ValueError("too many tags")
    return str(parse_wheel_filename(f"project-{stem}.whl")[1]), tags
