"""Reads a uv project: the [tool.uv] table, and the members of its workspace."""

from __future__ import annotations

import glob
import os
from collections.abc import Iterator

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from envdoctor.environment.requirements import applies, parse_requirement
from envdoctor.project.declarations import Declarations
from envdoctor.project.documents import TomlFile, as_list, table_at, text_at
from envdoctor.project.read_pyproject import add_requirements, read_pyproject
from envdoctor.project.requirements_file import read_requirement


def workspace_members(root: TomlFile) -> list[str]:
    """The pyproject.toml of each member of the workspace, without that of the root."""
    folder = glob.escape(os.path.dirname(root.path))

    def matching(key: str) -> set[str]:
        patterns = root.texts("tool", "uv", "workspace", key)
        paths = (os.path.join(folder, pattern, "pyproject.toml") for pattern in patterns)
        return {os.path.normpath(p) for path in paths for p in glob.glob(path, recursive=True)}

    return sorted(matching("members") - matching("exclude") - {root.path})


def read_uv(root: TomlFile, current: str, found: Declarations) -> None:
    """`current` is the pyproject.toml in use. All members share a lock file, so all are read."""
    members = [root, *map(TomlFile, workspace_members(root))]
    for file in members:
        start = len(found.requirements)
        # In a root that is not a project itself, uv installs every member.
        is_installed = file.path == current or (current == root.path and "project" not in root.data)
        read_pyproject(file, "required" if is_installed else "optional", found)
        add_requirements(file.texts("tool", "uv", "dev-dependencies"), file, "optional", found)
        is_elsewhere = {**_sources(root, found), **_sources(file, found)}
        found.requirements[start:] = [
            declared._replace(is_from_index=False) if is_elsewhere.get(declared.name) else declared
            for declared in found.requirements[start:]
        ]
    # uv takes these two settings only from the root.
    add_requirements(root.texts("tool", "uv", "constraint-dependencies"), root, "constraint", found)
    _read_overrides(root, found)
    found.make_optional({*_never_installed(root, members, found)})


def _never_installed(root: TomlFile, files: list[TomlFile], found: Declarations) -> Iterator[str]:
    """What is excluded, is overridden only for other platforms, or is not built as a package."""
    settings = root.table("tool", "uv")

    def named(key: str) -> list[Requirement]:
        lines = (line for line in as_list(settings.get(key, [])) if isinstance(line, str))
        return list(filter(None, map(parse_requirement, lines)))

    overrides = named("override-dependencies")
    kept = {override.name for override in overrides if applies(override, found.markers)}
    yield from {override.name for override in overrides} - kept
    yield from (requirement.name for requirement in named("exclude-dependencies"))
    for file in files:
        if file.table("tool", "uv").get("package") is False:
            yield canonicalize_name(str(file.table("project").get("name")))
        for name, sources in file.table("tool", "uv", "sources").items():
            if any(source.get("package") is False for source in as_list(sources)):
                yield canonicalize_name(name)


def _sources(file: TomlFile, found: Declarations) -> dict[str, bool]:
    """For each package with a source: whether that is a path, a URL or a repository."""
    is_elsewhere: dict[str, bool] = {}
    for name, sources in file.table("tool", "uv", "sources").items():
        with file.faults_at(name):
            for source in map(table_at, as_list(sources)):
                marker = text_at(source, "marker")
                if not marker or applies(read_requirement(f"{name}; {marker}"), found.markers):
                    is_elsewhere[canonicalize_name(name)] = "index" not in source
    return is_elsewhere


def _read_overrides(root: TomlFile, found: Declarations) -> None:
    overrides = Declarations(found.markers)
    entries = as_list(root.table("tool", "uv").get("override-dependencies", []))
    add_requirements((e for e in entries if isinstance(e, str)), root, "constraint", overrides)
    found.override(overrides.requirements)
