"""Reads a pixi manifest: pixi.toml, or the [tool.pixi] table of pyproject.toml."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from typing import Any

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
from envdoctor.project.ranges import conda_alternatives
from envdoctor.project.read_pyproject import read_pyproject
from envdoctor.project.requirements_file import read_requirement

_LOCATIONS = {"git", "path", "url"}
_CONDA_TABLES: dict[str, Role] = {"dependencies": "required", "constraints": "constraint"}


def read_pixi(file: TomlFile, environment: str, found: Declarations) -> None:
    """Read the features that make up one environment of the manifest."""
    manifest = file.data
    if os.path.basename(file.path) == "pyproject.toml":
        manifest = file.table("tool", "pixi")
        with faults_of(file.path):
            has_default = any(one is manifest for one in _features(manifest, environment))
        read_pyproject(file, "required" if has_default else "optional", found)
    with faults_of(file.path):
        workspace = table_at(manifest, "workspace") or table_at(manifest, "project")
        features = list(_features(manifest, environment))
        for feature in features:
            _read_feature(feature, table_at(workspace, "dependencies"), file, found)
        for table in (workspace, *features):
            _read_pypi_options(table_at(table, "pypi-options"), file, found)


def conda_platform(markers: Mapping[str, str]) -> str:
    """conda's name for the platform, such as linux-64."""
    system = {"darwin": "osx", "win32": "win"}.get(markers.get("sys_platform", ""), "linux")
    machine = markers.get("platform_machine", "x86_64").lower()
    return f"{system}-{'64' if machine in ('x86_64', 'amd64') else machine}"


def _features(manifest: Table, environment: str) -> Iterator[Table]:
    entry = table_at(manifest, "environments").get(environment, [])
    details = entry if isinstance(entry, dict) else {"features": entry}
    if not details.get("no-default-feature"):
        yield manifest
    for name in texts_at(details, "features"):
        yield table_at(manifest, "feature", name)


def _read_feature(feature: Table, shared: Table, file: TomlFile, found: Declarations) -> None:
    """`shared` has the entries that `workspace = true` refers to."""
    for key, role in _CONDA_TABLES.items():
        for name, details in _dependencies(feature, key, found.markers):
            with file.faults_at(name):
                entry = _details(shared.get(name, "")) if details.get("workspace") else details
                sides = conda_alternatives(text_at(entry, "version"))
            found.add_conda(name.lower(), sides, file.path, role)
    for name, details in _dependencies(feature, "pypi-dependencies", found.markers):
        found.requirements.append(_pypi_dependency(name, details, file))


def _dependencies(
    feature: Table, key: str, markers: Mapping[str, str]
) -> Iterator[tuple[str, Table]]:
    """The entries of a table, where those of a matching [target] replace the general ones."""
    platform = conda_platform(markers)
    system = platform.partition("-")[0]
    targets = {platform, system, "win" if system == "win" else "unix"}
    entries: dict[str, Any] = table_at(feature, key)
    for target in table_at(feature, "target"):
        if target in targets:
            entries.update(table_at(feature, "target", target, key))
    for name, entry in entries.items():
        yield name, _details(entry)


def _details(entry: Any) -> Table:
    return entry if isinstance(entry, dict) else {"version": entry}


def _pypi_dependency(name: str, details: Table, file: TomlFile) -> Declared:
    with file.faults_at(name):
        version = text_at(details, "version").strip()
        requirement = read_requirement(f"{name} ({'' if version == '*' else version})")
        extras = tuple(sorted(texts_at(details, "extras")))
    declared = Declared(requirement.name, requirement.specifier, file.path, extras)
    return declared._replace(is_from_index=not _LOCATIONS & details.keys())


def _read_pypi_options(options: Table, file: TomlFile, found: Declarations) -> None:
    found.index_url = text_at(options, "index-url") or found.index_url
    found.extra_index_urls += texts_at(options, "extra-index-urls")
    for link in list_at(options, "find-links"):
        folder = os.path.join(os.path.dirname(file.path), text_at(link, "path"))
        found.find_links.append(text_at(link, "url") or os.path.normpath(folder))
    overrides = table_at(options, "dependency-overrides").items()
    found.override([_pypi_dependency(name, _details(entry), file) for name, entry in overrides])
