"""Which folders can hold a project, and which of their files belong to it. Parses nothing."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterator
from typing import NamedTuple

from envdoctor.system.files import read_bytes, stat_or_none

ENVIRONMENT_FILES = ("environment.yml", "environment.yaml")

_REPOSITORIES = (".git", ".hg", ".jj")
_MANIFESTS = ("pyproject.toml", "pixi.toml", *ENVIRONMENT_FILES)
_OTHERS = ("uv.lock", "poetry.lock", "pixi.lock", "constraints.txt", ".python-version")
_REQUIREMENTS = re.compile(r"(?:requirements(?:[-_.].+)?|\w+[-_]requirements)\.(?:txt|in)")
_IN_REQUIREMENTS_FOLDER = re.compile(r"(?i)(?!readme|licen[cs]e|\.).+\.(?:txt|in)")
# A pyproject.toml with none of these words has only the settings of tools.
_PROJECT_WORDS = re.compile(rb"\b(?:project|dependency-groups|poetry|pixi|workspace)\b")


class ProjectFiles(NamedTuple):
    folder: str
    named: dict[str, str]  # the path of each file with a fixed name, such as pyproject.toml
    requirements: list[str]  # the paths of the requirements files, with those of pip-tools

    @property
    def has_manifest(self) -> bool:
        return bool(self.requirements or self.named.keys() & _MANIFESTS)


def is_top(folder: str) -> bool:
    """Whether this is the home folder or the root, which hold files of many projects."""
    return folder == os.path.dirname(folder) or _is_home(folder)


def _is_home(folder: str) -> bool:
    return os.path.realpath(folder) == os.path.realpath(os.path.expanduser("~"))


def folders_upwards(folder: str) -> Iterator[str]:
    """The folder and those above it: up to a repository's root, and short of the home folder."""
    yield folder
    while not is_top(folder):
        if any(os.path.lexists(os.path.join(folder, name)) for name in _REPOSITORIES):
            return
        folder = os.path.dirname(folder)
        if not _is_home(folder):
            yield folder


def project_files(folder: str) -> ProjectFiles:
    named, requirements = {}, []
    for name in _names(folder):
        path = os.path.join(folder, name)
        if name in _MANIFESTS or name in _OTHERS:
            if _is_usable(path) and (name != "pyproject.toml" or _may_be_project(path)):
                named[name] = path
        elif name == "requirements" and not _is_planted(path):
            inside = filter(_IN_REQUIREMENTS_FOLDER.fullmatch, _names(path))
            requirements += [os.path.join(path, name) for name in inside]
        elif "requirements" in name and _REQUIREMENTS.fullmatch(name):
            requirements.append(path)
    return ProjectFiles(folder, named, sorted(filter(_is_usable, requirements)))


def _names(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except (OSError, ValueError):
        return []


def _is_usable(path: str) -> bool:
    return os.path.isfile(path) and not _is_planted(path)


def _is_planted(path: str) -> bool:
    """Whether another user owns this file, in a folder such as /tmp that all users share."""
    folder = stat_or_none(os.path.dirname(path))
    shared = stat.S_IWOTH | stat.S_ISVTX
    if folder is None or folder.st_mode & shared != shared or not hasattr(os, "getuid"):
        return False
    try:
        return {os.lstat(path).st_uid, os.stat(path).st_uid} != {os.getuid()}
    except OSError:
        return True


def _may_be_project(pyproject: str) -> bool:
    try:
        # UTF-16 and UTF-32 put zero bytes between the letters.
        return bool(_PROJECT_WORDS.search(read_bytes(pyproject).replace(b"\0", b"")))
    except OSError:
        return True  # the reader reports it
