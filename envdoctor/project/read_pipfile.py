"""Reads Pipenv's Pipfile."""

from __future__ import annotations

import re

from envdoctor.environment.requirements import applies
from envdoctor.project.declarations import Declarations
from envdoctor.project.documents import (
    Table,
    TomlFile,
    faults_of,
    list_at,
    table_at,
    text_at,
    texts_at,
)
from envdoctor.project.model import Declared, Role
from envdoctor.project.requirements_file import read_requirement

_NOT_PACKAGES = ("source", "requires", "scripts", "pipenv", "pipfile")
_LOCATIONS = {"git", "hg", "svn", "bzr", "path", "file"}
_MARKER_KEY = re.compile(r"(?:os|sys|platform|python|implementation)_\w+")


def read_pipfile(file: TomlFile, found: Declarations) -> None:
    """Every other table is a category of packages, which `pipenv install` leaves out."""
    with faults_of(file.path):
        sources = [*map(table_at, list_at(file.data, "source"))]
        # Pipenv takes a package from the first source, unless the entry names another.
        name, url = (text_at(sources[0] if sources else {}, key) for key in ("name", "url"))
    found.index_url = url if url and name != "pypi" and "$" not in url else None
    for category, table in file.data.items():
        if category in _NOT_PACKAGES or not isinstance(table, dict):
            continue
        role: Role = "required" if category == "packages" else "optional"
        for package, entry in table.items():
            details = entry if isinstance(entry, dict) else {"version": entry}
            with file.faults_at(package):
                _read_entry(package, details, file.path, role, name, found)


def _read_entry(
    name: str, details: Table, path: str, role: Role, first_source: str, found: Declarations
) -> None:
    if text_at(details, "path") in (".", "./"):
        return  # the project itself, under any name
    version = text_at(details, "version").strip()
    is_elsewhere = bool(_LOCATIONS & details.keys()) or "/" in version
    version = "" if version == "*" or is_elsewhere else re.sub(r"^(?=\d)", "==", version)
    markers = [f"{key} {text_at(details, key)}" for key in details if _MARKER_KEY.fullmatch(key)]
    markers += filter(None, [text_at(details, "markers")])
    condition = " and ".join(f"({marker})" for marker in markers)
    requirement = read_requirement(name + version + (f"; {condition}" if condition else ""))
    if applies(requirement, found.markers):
        extras = tuple(sorted({*requirement.extras, *texts_at(details, "extras")}))
        is_from_index = not is_elsewhere and text_at(details, "index") in ("", first_source)
        found.requirements.append(
            Declared(requirement.name, requirement.specifier, path, extras, role, is_from_index)
        )
