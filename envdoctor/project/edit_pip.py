"""Writes a bound into the text of a requirements file."""

from __future__ import annotations

import os
import re

from envdoctor.project.drafts import CannotEdit, comment, with_line
from envdoctor.project.narrowing import Change, changed_requirement, new_requirement
from envdoctor.project.read_pip import source_of
from envdoctor.project.requirements_file import split_lines

_PYTHON_NOTE = "# These requirements are installed on Python "


def change_line(text: str, change: Change) -> str:
    physical = text.split("\n")
    for line in reversed(split_lines(text)):
        if line.requirement and change.is_for(line.requirement.name, line.requirement.specifier):
            first, last = physical[line.start], physical[line.end - 1]
            indent = first[: len(first) - len(first.lstrip())]
            old_comment = re.search(r"(?:^|\s+)#.*", last)
            ending = (" " * last.startswith("#") + old_comment[0]) if old_comment else ""
            (changed,) = changed_requirement(line.text, change)
            physical[line.start : line.end] = [
                indent + changed + ending.rstrip("\\ ") + comment(change.bound.why)
            ]
    return "\n".join(physical)


def add_line(text: str, change: Change) -> str:
    if text.removesuffix("\n").endswith("\\"):  # it would be joined to the new line
        text = with_line(text, "")
    return with_line(text, new_requirement(change) + comment(change.bound.why))


def refuse_hashes(text: str) -> None:
    """With one hash anywhere, pip wants an exact version and hashes for every package."""
    if "-hash" in text and {"--hash", "--require-hashes"} & {name for name, _ in _options(text)}:
        raise CannotEdit("pip would then want the hashes of the new version, and no tool adds them")


def constraints_files(path: str, text: str) -> list[str]:
    """The files that this one names with -c, unless they are compiled or in another project."""
    folder = os.path.dirname(path)
    names = (value for option, value in _options(text) if option == "--constraint")
    paths = (os.path.normpath(os.path.join(folder, name)) for name in names)
    return [
        path
        for path in paths
        if path.startswith(os.path.join(folder, ""))
        and os.path.isfile(path)
        and source_of(path) == path
    ]


def _options(text: str) -> list[tuple[str, str]]:
    return [option for line in split_lines(text) for option in line.options]


def note_python(text: str, series: str) -> str:
    """The format cannot name a Python, so a comment does, below any comments at the top."""
    lines = [line for line in text.split("\n") if not line.startswith(_PYTHON_NOTE)]
    at = next((at for at, line in enumerate(lines) if not line.startswith("#")), len(lines))
    return "\n".join([*lines[:at], f"{_PYTHON_NOTE}{series}.", *lines[at:]])
