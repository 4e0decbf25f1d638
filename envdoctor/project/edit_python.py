"""Records in a project's files that it now runs on another Python."""

from __future__ import annotations

import os
import re

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from envdoctor.environment.requirements import allows
from envdoctor.project.drafts import with_line
from envdoctor.project.model import Project
from envdoctor.project.narrowing import spelled
from envdoctor.project.ranges import poetry_alternatives
from envdoctor.project.requirements_file import read_requirement
from envdoctor.project.toml_text import set_value, value_at
from envdoctor.settings import parse_toml


def series_of(python: str) -> str:
    return ".".join(python.split(".")[:2])


def version_files(project: Project) -> list[str]:
    """The .python-version files to write. uv needs one; for other tools, none is created."""
    paths = [declared.path for declared in project.pythons]
    paths = [path for path in paths if os.path.basename(path) == ".python-version"]
    own = os.path.join(project.folder, ".python-version")
    if project.tool == "uv" or os.path.isfile(own):
        paths.append(own)
    return list(dict.fromkeys(paths))


def name_python(text: str, python: str) -> str:
    """A .python-version that names this Python first, as exactly as it named the old one."""
    first = re.search(r"(?m)^[ \t]*([^#\s]+)", text)
    if first is None:
        return with_line(text, series_of(python))
    version = series_of(python) if re.fullmatch(r"\d+(\.\d+)?", first[1]) else python
    return text[: first.start(1)] + version + text[first.end(1) :]


def allow_python(text: str, python: str) -> str:
    """A pyproject.toml whose ranges of Python, the standard one and Poetry's, allow this one."""
    data = parse_toml(text)
    standard, poetry = ("project", "requires-python"), ("tool", "poetry", "dependencies", "python")
    if written := value_at(data, standard):
        old = read_requirement(f"python ({written})").specifier
        if not allows(old, python):
            text = set_value(text, standard, _widened(old, python))
    if isinstance(written := value_at(data, poetry), str):
        sides = poetry_alternatives(written)
        if not any(allows(side, python) for side in sides):
            one_more = f"{written} || ~{series_of(python)}"
            text = set_value(text, poetry, one_more if sides[1:] else _widened(sides[0], python))
    return text


def _widened(specifier: SpecifierSet, python: str) -> str:
    """The range, with each clause that excludes this Python moved just far enough."""
    major, minor = Version(python).release[:2]
    lowest, next_series = f">={major}.{minor}", f"<{major}.{minor + 1}"
    clauses = []
    for clause in specifier:
        if clause.contains(python, prereleases=True):
            clauses.append(str(clause))
        elif clause.operator != "!=":
            moved = {">": lowest, "<": next_series}
            clauses.append(moved.get(clause.operator[0], f"=={major}.{minor}.*"))
    return spelled(SpecifierSet(",".join(clauses))) or lowest
