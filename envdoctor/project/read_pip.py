"""Reads a requirements file, and the files that it includes."""

from __future__ import annotations

import os
from collections.abc import Iterable

from envdoctor.environment.requirements import without_credentials
from envdoctor.project.declarations import Declarations
from envdoctor.project.documents import faults_of, read_text
from envdoctor.project.model import Role
from envdoctor.project.requirements_file import Line, LineError, quoted, split_lines


def read_requirements_file(path: str, role: Role, found: Declarations) -> None:
    """An optional file is left out if another file has included it."""
    real = os.path.realpath(path)
    earlier: list[Role] = [role, "required", "constraint"] if role == "optional" else [role]
    if any((real, other) in found.seen for other in earlier):
        return
    found.seen.add((real, role))
    text = read_text(path)
    with faults_of(path, text):
        read_lines(split_lines(text), path, role, found)


def read_lines(lines: Iterable[Line], path: str, role: Role, found: Declarations) -> None:
    """Raises LineError for a file that is included and missing."""
    for line in lines:
        if line.requirement:
            found.add(line.requirement, path, role)
        for option, value in line.options:
            if option in ("--requirement", "--constraint"):
                # pip installs what -r names even from a constraints file. What an optional file
                # includes binds no more than that file does.
                included: Role = "constraint" if option == "--constraint" else "required"
                _include(value, line, path, role if role == "optional" else included, found)
            elif role != "optional":
                _read_source(option, value, path, found)


def source_of(path: str) -> str:
    """The .in file that a file is compiled from, or else the file itself."""
    source = os.path.splitext(path)[0] + ".in"
    return source if os.path.isfile(source) else path


def _include(name: str, line: Line, parent: str, role: Role, found: Declarations) -> None:
    if "://" in name:
        found.unread.append(without_credentials(name))
        return
    path = os.path.join(os.path.dirname(parent), name)
    if not os.path.exists(path):
        path = os.path.join(os.path.dirname(parent), name.replace("\\", "/"))
    path = os.path.normpath(path)
    # The versions in a compiled file are locked, and may move. But they are pins where a file that
    # is itself never compiled, such as environment.yml, installs them.
    if role == "optional" or parent.endswith(".in"):
        path = source_of(path)
    if not os.path.exists(path):
        raise LineError(line.start + 1, f"{quoted(line.text)} names a file that does not exist")
    read_requirements_file(path, role, found)


def _read_source(option: str, value: str, path: str, found: Declarations) -> None:
    if option == "--index-url":
        found.index_url = value
    elif option == "--extra-index-url":
        found.extra_index_urls.append(value)
    elif option == "--find-links":
        beside = os.path.normpath(os.path.join(os.path.dirname(path), value))
        found.find_links.append(beside if os.path.exists(beside) else value)
