"""Reads the [tool.poetry] table, as Poetry 1 and Poetry 2 write it."""

from __future__ import annotations

import re
from collections.abc import Mapping

from envdoctor.environment.requirements import allows, applies
from envdoctor.project.declarations import Declarations, ranged
from envdoctor.project.documents import (
    Table,
    TomlFile,
    as_list,
    faults_of,
    list_at,
    table_at,
    text_at,
    texts_at,
)
from envdoctor.project.model import Role
from envdoctor.project.ranges import poetry_alternatives, poetry_range
from envdoctor.project.read_pyproject import read_pyproject
from envdoctor.project.requirements_file import read_requirement

_LOCATIONS = {"git", "path", "url", "file"}


def read_poetry(file: TomlFile, found: Declarations) -> None:
    read_pyproject(file, "required", found)
    with faults_of(file.path):
        explicit = _read_sources(file, found)
    # Beside project.dependencies, Poetry's own table only adds details to those.
    main: Role = "constraint" if file.texts("project", "dependencies") else "required"
    tables: list[tuple[Table, Role]] = [
        (file.table("tool", "poetry", "dependencies"), main),
        (file.table("tool", "poetry", "dev-dependencies"), "optional"),
    ]
    for group in file.table("tool", "poetry", "group"):
        tables.append((file.table("tool", "poetry", "group", group, "dependencies"), "optional"))
    for table, role in tables:
        for name, value in table.items():
            with file.faults_at(name):
                for entry in as_list(value):
                    details = entry if isinstance(entry, dict) else {"version": entry}
                    _read_dependency(name, details, file.path, role, explicit, found)


def _read_dependency(
    name: str, details: Table, path: str, role: Role, explicit: set[str], found: Declarations
) -> None:
    version = text_at(details, "version") or "*"
    if name.lower() == "python":
        found.add_python(poetry_range(version), path)
    elif _applies(name, details, found.markers):
        role = "optional" if details.get("optional") else role
        is_elsewhere = _LOCATIONS & details.keys() or text_at(details, "source").lower() in explicit
        declared = ranged(name, poetry_alternatives(version), path, role)
        extras = tuple(sorted(texts_at(details, "extras")))
        found.requirements.append(declared._replace(extras=extras, is_from_index=not is_elsewhere))


def _applies(name: str, details: Table, markers: Mapping[str, str]) -> bool:
    marker, python, platform = (text_at(details, key) for key in ("markers", "python", "platform"))
    if marker and not applies(read_requirement(f"{name}; {marker}"), markers):
        return False
    if platform and not _allows_platform(platform, markers.get("sys_platform", "")):
        return False
    return not python or allows_python(python, markers)


def allows_python(constraint: str, markers: Mapping[str, str]) -> bool:
    """As the condition of a dependency, a bare 3.9 stands for all of 3.9.*."""
    series = re.sub(r"(^|\|)[\s=]*(\d+\.\d+)\s*(?=\||$)", r"\1\2.*", constraint)
    version = markers.get("python_full_version")
    return any(allows(side, version) for side in poetry_alternatives(series))


def _allows_platform(constraint: str, platform: str) -> bool:
    def holds(clause: str) -> bool:
        return (clause.lstrip("!=") in (platform, "*")) != clause.startswith("!=")

    sides = re.split(r"\|\|?", "".join(constraint.split()))
    return any(all(map(holds, side.split(","))) for side in sides)


def _read_sources(file: TomlFile, found: Declarations) -> set[str]:
    """Returns the names of the sources that serve only the packages that ask for them."""
    primary: list[str] = []
    supplemental: list[str] = []
    explicit = set()
    for source in map(table_at, list_at(file.data, "tool", "poetry", "source")):
        url = text_at(source, "url")  # PyPI has none
        priority = source.get("priority", "secondary" if source.get("secondary") else "primary")
        if priority != "explicit":
            (primary if priority in ("primary", "default") else supplemental).append(url)
        elif url:
            explicit.add(text_at(source, "name").lower())
    # A primary source turns PyPI off, unless PyPI is listed too.
    if primary and "" not in (*primary, *supplemental):
        found.index_url = primary.pop(0)
    found.extra_index_urls += filter(None, (*primary, *supplemental))
    return explicit
