"""Decides which tool manages a project, and reads the files that speak for the environment."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from envdoctor.project.declarations import Declarations
from envdoctor.project.documents import TomlFile, read_text
from envdoctor.project.folders import (
    ENVIRONMENT_FILES,
    ProjectFiles,
    project_files,
)
from envdoctor.project.model import Project, Role, Tool
from envdoctor.project.read_pip import read_requirements_file, source_of
from envdoctor.project.read_pipfile import read_pipfile
from envdoctor.project.read_pixi import read_pixi
from envdoctor.project.read_poetry import read_poetry
from envdoctor.project.read_pyproject import read_pyproject
from envdoctor.project.read_setup_cfg import read_setup_cfg
from envdoctor.project.read_uv import read_uv, workspace_members
from envdoctor.project.versions_file import LockedVersions
from envdoctor.system.repository import folders_upwards

# The usual names of the main file in a requirements/ folder, the likeliest first.
_BASE_NAMES = ("requirements", "base", "common", "main", "default")  # every install has these
_MAIN_NAMES = (*_BASE_NAMES, "prod", "production")


class _Layout(NamedTuple):
    folder: str
    tool: Tool
    main_file: str
    lock_file: str | None = None


def read_project(
    files: ProjectFiles, markers: Mapping[str, str], prefix: str | None, nearby: Sequence[str]
) -> Project | None:
    """None if no file here speaks for the environment. `nearby` is the user's folder and above."""
    found = Declarations(markers)
    pyproject = _open_pyproject(files)
    if pyproject:
        tables = (pyproject.table("project"), pyproject.table("tool", "poetry"))
        found.name = next((str(table["name"]) for table in tables if "name" in table), None)
    if _is_conda(prefix):
        files = files._replace(requirements=[p for p in files.requirements if not _is_export(p)])
    layout = (
        _read_pixi_project(files, pyproject, prefix, found)
        or _read_conda_project(files, pyproject, prefix, found)
        or _read_pipenv_project(files, pyproject, prefix, found)
        or (pyproject and _read_managed_project(files, pyproject, nearby, found))
        or _read_pip_project(files, pyproject, found)
    )
    if layout is None:
        return None
    # A requirements file here is an export of the lock, unless pyproject.toml asks for nothing.
    if layout.tool in ("uv", "poetry", "pdm") and not found.requirements:
        _read_other_files(files, found)
    if layout.tool not in ("conda", "pixi"):
        _read_python_version(files, found)
    lock_file = layout.lock_file
    return Project(
        layout.folder,
        layout.tool,
        layout.main_file,
        found.consistent_requirements(),
        tuple(dict.fromkeys(found.pythons)),
        lock_file,
        LockedVersions(lock_file, markers, _pixi_environment(prefix)) if lock_file else {},
        found.index_url,
        tuple(dict.fromkeys(found.extra_index_urls)),
        tuple(dict.fromkeys(found.find_links)),
        tuple(dict.fromkeys(found.unread)),
        found.name and canonicalize_name(found.name),
    )


def _open_pyproject(files: ProjectFiles) -> TomlFile | None:
    """None if there is none, or if it has only the settings of tools."""
    if "pyproject.toml" not in files.named:
        return None
    file = TomlFile(files.named["pyproject.toml"])
    is_project = (
        file.data.keys() & {"project", "dependency-groups"}
        or file.table("tool").keys() & {"poetry", "pixi"}
        or "workspace" in file.table("tool", "uv")
    )
    return file if is_project else None


def _is_conda(prefix: str | None) -> bool:
    return prefix is not None and os.path.isdir(os.path.join(prefix, "conda-meta"))


def _pixi_environment(prefix: str | None) -> str:
    """Wherever pixi keeps an environment, it is in a folder named envs."""
    parent, name = os.path.split(os.path.abspath(prefix or os.sep))
    return name if os.path.basename(parent) == "envs" else "default"


def _read_pixi_project(
    files: ProjectFiles, pyproject: TomlFile | None, prefix: str | None, found: Declarations
) -> _Layout | None:
    is_venv = prefix is not None and os.path.isfile(os.path.join(prefix, "pyvenv.cfg"))
    if is_venv:  # pixi makes none, so its manifest is about another environment
        return None
    if "pixi.toml" in files.named:
        manifest = TomlFile(files.named["pixi.toml"])
    elif pyproject and "pixi" in pyproject.table("tool"):
        manifest = pyproject
    else:
        return None
    read_pixi(manifest, _pixi_environment(prefix), found)
    return _Layout(files.folder, "pixi", manifest.path, files.named.get("pixi.lock"))


def _read_conda_project(
    files: ProjectFiles, pyproject: TomlFile | None, prefix: str | None, found: Declarations
) -> _Layout | None:
    path = next(filter(None, map(files.named.get, ENVIRONMENT_FILES)), None)
    if path is None or not _is_conda(prefix):
        return None
    from envdoctor.project.read_conda import read_environment_file  # imports PyYAML

    read_environment_file(path, found)
    # What it does not include may have been installed on top, or be for those who use pip.
    if pyproject:
        read_pyproject(pyproject, "optional", found)
    _read_other_files(files, found)
    return _Layout(files.folder, "conda", path)


def _read_pipenv_project(
    files: ProjectFiles, pyproject: TomlFile | None, prefix: str | None, found: Declarations
) -> _Layout | None:
    """Beside files for another tool, a Pipfile counts only if Pipenv made the environment."""
    if "Pipfile" not in files.named:
        return None
    is_pipenvs = prefix is not None and os.path.isfile(os.path.join(prefix, ".project"))
    has_others = any(_stem(path) == "requirements" for path in files.requirements)
    if pyproject and not has_others:
        listed = pyproject.texts("project", "dependencies")
        has_others = bool(listed or _pyproject_tool(files, pyproject))
    if has_others and not is_pipenvs:
        return None
    read_pipfile(TomlFile(files.named["Pipfile"]), found)
    lock = files.named.get("Pipfile.lock") or files.named.get("pylock.toml")
    return _Layout(files.folder, "pipenv", files.named["Pipfile"], lock)


def _read_managed_project(
    files: ProjectFiles, pyproject: TomlFile, nearby: Sequence[str], found: Declarations
) -> _Layout | None:
    root = _workspace_root(pyproject)
    tool = "uv" if root else _pyproject_tool(files, pyproject)
    if tool == "poetry":
        read_poetry(pyproject, found)
        return _Layout(files.folder, tool, pyproject.path, files.named.get("poetry.lock"))
    if tool in ("pdm", "pipenv"):
        read_pyproject(pyproject, "required", found)
        lock = "pdm.lock" if tool == "pdm" else "pylock.toml"
        return _Layout(files.folder, tool, pyproject.path, files.named.get(lock))
    if tool != "uv":
        return None
    root = root or pyproject
    members = workspace_members(root)
    paths = (os.path.join(folder, "pyproject.toml") for folder in nearby)
    current = next((path for path in paths if path in members), pyproject.path)
    read_uv(root, current, found)
    folder = os.path.dirname(root.path)
    return _Layout(folder, tool, current, project_files(folder).named.get("uv.lock"))


def _pyproject_tool(files: ProjectFiles, pyproject: TomlFile) -> Tool | None:
    """A lock file shows which tool is in use better than a table does."""
    tools = pyproject.table("tool")
    # uv cannot read Poetry's dependencies, although it writes a lock file beside them.
    is_only_for_poetry = "poetry" in tools and "project" not in pyproject.data
    if "uv.lock" in files.named and not is_only_for_poetry:
        return "uv"
    if "poetry.lock" in files.named or is_only_for_poetry:
        return "poetry"
    if files.named.keys() & {"pdm.lock", ".pdm-python"}:
        return "pdm"
    # [tool.uv.pip] is for `uv pip`, which manages no project.
    if "uv" in tools and pyproject.table("tool", "uv").keys() != {"pip"}:
        return "uv"
    if "pipenv" in tools and "Pipfile" not in files.named:
        return "pipenv"
    return "poetry" if "poetry" in tools else None


def _workspace_root(member: TomlFile) -> TomlFile | None:
    """The uv workspace above a project that lists it as a member."""
    _, *above = folders_upwards(os.path.dirname(member.path))
    for folder in above:
        path = project_files(folder).named.get("pyproject.toml")
        if path and "workspace" in read_text(path):
            root = TomlFile(path)
            if member.path in workspace_members(root):
                return root
    return None


def _read_pip_project(
    files: ProjectFiles, pyproject: TomlFile | None, found: Declarations
) -> _Layout | None:
    main = _main_requirements_file(files)
    is_plain = main is not None and _stem(main) == "requirements"
    setup = files.named.get("setup.cfg")
    if not (main or pyproject or setup):
        return None
    has_list = pyproject is not None and "dependencies" in pyproject.table("project")
    if main and (is_plain or (_short_name(main) in _BASE_NAMES and not (has_list or setup))):
        read_requirements_file(main, "required", found)
    if setup and not has_list:
        read_setup_cfg(setup, found)
    if pyproject:
        read_pyproject(pyproject, "required", found)
    if "constraints.txt" in files.named:
        read_requirements_file(files.named["constraints.txt"], "constraint", found)
    _read_other_files(files, found)
    if setup and not (has_list or is_plain):
        return _Layout(files.folder, "pip", setup)
    if pyproject and not is_plain and (main is None or has_list):
        return _Layout(files.folder, "pip", pyproject.path)
    assert main is not None
    compiled = os.path.splitext(main)[0] + ".txt"
    if compiled != main and compiled in files.requirements:
        return _Layout(files.folder, "pip-tools", main, compiled)
    return _Layout(files.folder, "pip", main)


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _short_name(path: str) -> str:
    return re.sub(r"^requirements[-_.]", "", _stem(path))


def _is_export(path: str) -> bool:
    """`conda list --export` writes name=version=build, often to a file with such a name."""
    return bool(re.search(r"(?m)^[\w.-]+=\d|^@EXPLICIT", read_text(path)))


def _written_files(files: ProjectFiles) -> list[str]:
    """The requirements files that are not compiled from another."""
    paths = files.requirements
    return [path for path in paths if source_of(path) == path or source_of(path) not in paths]


def _main_requirements_file(files: ProjectFiles) -> str | None:
    def rank(path: str) -> tuple[int, int]:
        name = _short_name(path)
        return (_MAIN_NAMES.index(name) if name in _MAIN_NAMES else len(_MAIN_NAMES), len(path))

    return min(_written_files(files), key=rank, default=None)


def _read_other_files(files: ProjectFiles, found: Declarations) -> None:
    for path in _written_files(files):
        if not _is_export(path):
            role: Role = "constraint" if _stem(path) == "constraints" else "optional"
            read_requirements_file(path, role, found)


def _read_python_version(files: ProjectFiles, found: Declarations) -> None:
    """The file may also name an environment of pyenv, or a path, which tell no version."""
    path = files.named.get(".python-version")
    words = re.sub(r"#.*", "", read_text(path)).split() if path else []
    named = words and re.match(r"(?:c?python|pypy)?[@-]?(\d+(?:\.\d+){1,2}|\d$)", words[0])
    if path and named:
        wildcard = "" if named[1].count(".") == 2 else ".*"
        found.add_python(SpecifierSet(f"=={named[1]}{wildcard}"), path)
