"""Reads the standard tables of pyproject.toml: [project] and [dependency-groups]."""

from __future__ import annotations

import os
from collections.abc import Iterable

from packaging.utils import canonicalize_name

from envdoctor.project.declarations import Declarations
from envdoctor.project.documents import TomlFile, as_list, faults_of, list_at, table_at, text_at
from envdoctor.project.model import Role
from envdoctor.project.read_pip import read_requirements_file
from envdoctor.project.requirements_file import quoted, read_requirement


def read_pyproject(file: TomlFile, role: Role, found: Declarations) -> None:
    """`role` is that of the main dependencies."""
    with faults_of(file.path):
        add_requirements(file.texts("project", "dependencies"), file, role, found)
        _read_dynamic(file, role, found)
        read_requires_python(file, found)
        for extra in file.table("project", "optional-dependencies"):
            lines = file.texts("project", "optional-dependencies", extra)
            add_requirements(lines, file, "optional", found)
        for group in file.table("dependency-groups"):
            # The other entries include a group, and every group is read anyway.
            entries = list_at(file.data, "dependency-groups", group)
            add_requirements((e for e in entries if isinstance(e, str)), file, "optional", found)


def add_requirements(lines: Iterable[str], file: TomlFile, role: Role, found: Declarations) -> None:
    own_name = canonicalize_name(str(file.table("project").get("name", "")))
    for line in lines:
        with file.faults_at(line):
            requirement = read_requirement(line)
        if requirement.name != own_name:  # an extra may name the project's other extras
            found.add(requirement, file.path, role)


def read_requires_python(file: TomlFile, found: Declarations) -> None:
    with file.faults_at("requires-python"):
        text = text_at(file.data, "project", "requires-python")
        try:
            found.add_python(read_requirement(f"python ({text})").specifier, file.path)
        except ValueError:
            raise ValueError(f'{quoted(text)} is not a range such as ">=3.9"') from None


def _read_dynamic(file: TomlFile, role: Role, found: Declarations) -> None:
    """Read the requirements files that setuptools, or Hatch's plugin, takes dependencies from."""
    dynamic = file.texts("project", "dynamic")
    setuptools = file.table("tool", "setuptools", "dynamic")
    hatch = file.table("tool", "hatch", "metadata", "hooks", "requirements_txt")
    names: list[tuple[object, Role]] = []
    if "dependencies" in dynamic:
        main = table_at(setuptools, "dependencies").get("file", hatch.get("files", []))
        names += [(name, role) for name in as_list(main)]
    if "optional-dependencies" in dynamic:
        for extra in table_at(setuptools, "optional-dependencies").values():
            names += [(name, "optional") for name in as_list(table_at(extra).get("file", []))]
    for name, its_role in names:
        path = os.path.normpath(os.path.join(os.path.dirname(file.path), str(name)))
        with file.faults_at(str(name)):
            if not os.path.exists(path):
                raise ValueError(f"the file {quoted(str(name))} does not exist")
        read_requirements_file(path, its_role, found)
