"""Reads one .dist-info or .egg-info, tolerating whatever state it is in."""

from __future__ import annotations

import csv
import json
import os
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from envdoctor.environment.distribution import AgeHints, RecordedFile
from envdoctor.system.files import Files

_HEADER = re.compile(r"^([\w-]+):(.*)", re.MULTILINE)


class Headers(NamedTuple):
    name: str
    version: str | None
    requires: tuple[str, ...]
    age_hints: AgeHints = AgeHints()


def read_headers(metadata: str, files: Files) -> Headers:
    """What is missing is taken from the folder's name, which also holds name and version."""
    # distutils writes a lone file in place of the folder.
    candidates = (os.path.join(metadata, "METADATA"), os.path.join(metadata, "PKG-INFO"), metadata)
    text = next(filter(None, map(files.text, candidates)), "")
    fields: dict[str, list[str]] = {}
    for key, value in _HEADER.findall(re.split(r"\r?\n\r?\n", text, maxsplit=1)[0]):
        fields.setdefault(key.lower(), []).append(value.strip())
    name, version, *_ = [*os.path.splitext(os.path.basename(metadata))[0].split("-"), ""]
    return Headers(
        fields.get("name", [""])[0] or name,
        fields.get("version", [""])[0] or version or None,
        tuple(fields.get("requires-dist") or _egg_requirements(metadata, files)),
        _age_hints(fields),
    )


def _age_hints(fields: Mapping[str, list[str]]) -> AgeHints:
    oldest = re.search(r">= *(\d[\d.]*\d)", " ".join(fields.get("requires-python", ())))
    minors = re.findall(r":: Python :: 3\.(\d\d?)\b", " ".join(fields.get("classifier", ())))
    return AgeHints(
        next(iter(fields.get("metadata-version", ())), None),
        oldest[1] if oldest else None,
        max(map(int, minors), default=0),
    )


def _egg_requirements(metadata: str, files: Files) -> list[str]:
    if not files.read(os.path.join(metadata, "requires.txt")):
        return []
    import pathlib

    import importlib_metadata

    try:
        return importlib_metadata.PathDistribution(pathlib.Path(metadata)).requires or []
    except (OSError, ValueError):
        return []


def zipped_headers(archive: str, files: Files) -> list[Headers]:
    """The distributions inside a zipped egg or another archive on `sys.path`."""
    import importlib_metadata

    files.stat(archive)
    try:
        return [
            Headers(found.name, found.version, tuple(found.requires or ()))
            for found in importlib_metadata.distributions(path=[archive])
        ]
    except (OSError, ValueError, KeyError, TypeError):
        return []


def read_record(metadata: str, files: Files) -> tuple[RecordedFile, ...] | None:
    """RECORD itself, since importlib's `.files` hides the files that were deleted."""
    if record := files.text(os.path.join(metadata, "RECORD")):
        return tuple(_record_rows(record))
    if listing := files.text(os.path.join(metadata, "installed-files.txt")):
        folder = os.path.basename(metadata)
        paths = (os.path.normpath(os.path.join(folder, line)) for line in listing.splitlines())
        return tuple(RecordedFile(path) for path in paths if path != folder)
    return None


def _record_rows(record: str) -> Iterator[RecordedFile]:
    for line in record.split("\n"):
        try:
            row = next(csv.reader([line])) if '"' in line else line.rstrip("\r").split(",")
        except csv.Error:
            continue
        if len(row) == 3 and row[0]:
            path, digest, size = row
            yield RecordedFile(
                path, digest, int(size) if size.isdecimal() and len(size) < 19 else None
            )


def read_tag(metadata: str, files: Files) -> str | None:
    """The first tag of the wheel that it was installed from."""
    wheel = files.text(os.path.join(metadata, "WHEEL")) or ""
    tag = re.search(r"^Tag: *(\S+)", wheel, re.MULTILINE)
    return tag[1] if tag else None


class Origin(NamedTuple):
    url: str | None = None  # as pip takes it
    checkout: str | None = None


def read_origin(metadata: str, files: Files) -> Origin:
    """Where `direct_url.json` says that it came from, if not from an index (PEP 610)."""
    content = files.read(os.path.join(metadata, "direct_url.json"))
    if not content:
        return Origin()
    from urllib.parse import unquote, urlsplit

    try:
        origin = json.loads(content)
        url, vcs = str(origin["url"]), origin.get("vcs_info")
        if origin.get("dir_info", {}).get("editable"):
            return Origin(checkout=re.sub(r"^/(?=[A-Za-z]:)", "", unquote(urlsplit(url).path)))
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}" if vcs else url
        inner = origin.get("subdirectory")
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return Origin()
    return Origin(f"{url}#subdirectory={inner}" if inner else url)
