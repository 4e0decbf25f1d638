"""Which folders can hold a project, and which of their files belong to it. Parses nothing."""

from __future__ import annotations

import os
import re
import stat
from typing import NamedTuple

from envdoctor.system.files import read_bytes, stat_or_none

ENVIRONMENT_FILES = ("environment.yml", "environment.yaml")

_MANIFESTS = ("pyproject.toml", "pixi.toml", "Pipfile", "setup.cfg", *ENVIRONMENT_FILES)
_OTHERS = (
    *("uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock", "pixi.lock", "pylock.toml"),
    *("constraints.txt", ".python-version", ".pdm-python", "setup.py"),
)
_REQUIREMENTS = re.compile(r"(?:requirements(?:[-_.].+)?|\w+[-_]requirements)\.(?:txt|in)")
_IN_REQUIREMENTS_FOLDER = re.compile(r"(?i)(?!readme|licen[cs]e|\.).+\.(?:txt|in)")
# With none of these words, such a file has only the settings of tools.
_PROJECT_WORDS = {
    "pyproject.toml": rb"\b(?:project|dependency-groups|poetry|pixi|workspace)\b",
    "setup.cfg": rb"\binstall_requires\b",
}


class ProjectFiles(NamedTuple):
    folder: str
    named: dict[str, str]  # the path of each file with a fixed name, such as pyproject.toml
    requirements: list[str]  # the paths of the requirements files, with those of pip-tools

    @property
    def has_manifest(self) -> bool:
        return bool(self.requirements or self.named.keys() & _MANIFESTS)


def project_files(folder: str) -> ProjectFiles:
    named, requirements = {}, []
    for name in _names(folder):
        path = os.path.join(folder, name)
        if name in _MANIFESTS or name in _OTHERS:
            if _is_usable(path) and (name not in _PROJECT_WORDS or _may_be_project(path)):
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


def _may_be_project(path: str) -> bool:
    words = _PROJECT_WORDS[os.path.basename(path)]
    try:
        # UTF-16 and UTF-32 put zero bytes between the letters.
        return bool(re.search(words, read_bytes(path).replace(b"\0", b"")))
    except OSError:
        return True  # the reader reports it
