"""Reads a pixi manifest: pixi.toml, or the [tool.pixi] table of pyproject.toml."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from typing import Any

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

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
        read_pyproject(file, "required", found)
        manifest = file.table("tool", "pixi")
    with faults_of(file.path):
        for key in ("workspace", "project"):
            _read_indexes(table_at(manifest, key, "pypi-options"), file.path, found)
        for feature in _features(manifest, environment):
            _read_feature(feature, file, found)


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


def _read_feature(feature: Table, file: TomlFile, found: Declarations) -> None:
    for key, role in _CONDA_TABLES.items():
        for name, details in _dependencies(feature, key, found.markers):
            with file.faults_at(name):
                sides = conda_alternatives(text_at(details, "version"))
            found.add_conda(name.lower(), sides, file.path, role)
    for name, details in _dependencies(feature, "pypi-dependencies", found.markers):
        with file.faults_at(name):
            found.requirements.append(_pypi_dependency(name, details, file.path))
    _read_indexes(table_at(feature, "pypi-options"), file.path, found)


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
        yield name, entry if isinstance(entry, dict) else {"version": entry}


def _pypi_dependency(name: str, details: Table, path: str) -> Declared:
    version = text_at(details, "version").strip()
    is_any = version in ("", "*")
    specifier = SpecifierSet() if is_any else read_requirement(f"{name} {version}").specifier
    extras = tuple(sorted(texts_at(details, "extras")))
    is_from_index = not _LOCATIONS & details.keys()
    return Declared(canonicalize_name(name), specifier, path, extras, "required", is_from_index)


def _read_indexes(options: Table, path: str, found: Declarations) -> None:
    found.index_url = text_at(options, "index-url") or found.index_url
    found.extra_index_urls += texts_at(options, "extra-index-urls")
    for link in list_at(options, "find-links"):
        folder = os.path.normpath(os.path.join(os.path.dirname(path), text_at(link, "path")))
        found.find_links.append(text_at(link, "url") or folder)
