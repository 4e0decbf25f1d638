"""Turns a project into facts, with what its tool's `add` must know: the table of each entry."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from packaging.utils import canonicalize_name

from envdoctor.environment.requirements import is_index_requirement, requirement_name
from envdoctor.model.errors import EnvdoctorError
from envdoctor.project.documents import TomlFile, read_text
from envdoctor.project.model import Declared, Project
from envdoctor.project.requirements_file import logical_lines
from envdoctor.system.files import Files

if TYPE_CHECKING:
    from envdoctor.probes.project.pins import ProjectPin

_WITH_ADD = ("uv", "poetry", "pixi")
_GROUP_NAME = re.compile(r"\w[\w.-]*")  # it becomes a word of a command
_INCLUDE = re.compile(rb"(?m)^[\s-]*-(?:r|c|-requirement|-constraint)[ =]*(\S+)")


class _Entry(NamedTuple):
    name: str
    is_plain: bool  # it has no marker, source or other setting
    group: str | None = None
    extra: str | None = None


def summarize(project: Project, listed: Sequence[str], files: Files) -> dict[str, Any]:
    """Also stamps the files that the facts depend on. `listed` are those with the usual names."""
    paths = list(dict.fromkeys(declared.path for declared in project.requirements))
    _stamp(project, [*listed, *paths], files)
    manifest = TomlFile(project.main_file) if project.tool in _WITH_ADD else None
    entries: dict[str, list[_Entry]] = {}
    for entry in _entries(manifest) if manifest else ():
        entries.setdefault(canonicalize_name(entry.name), []).append(entry)
    # uv cannot add to the root of a workspace that is not a project itself.
    can_add = manifest is not None and (project.tool != "uv" or "project" in manifest.data)
    try:
        locked, problem = sorted(project.locked) if can_add else [], None
    except EnvdoctorError as error:  # the pins still hold, but the tool would not run
        locked, problem = [], str(error)
    return {
        "project.tool": project.tool,
        "project.folder": project.folder,
        "project.file": project.main_file,
        "project.lock_file": project.lock_file,
        "project.locked": locked,
        "project.lock_is_stale": _is_lock_stale(project) if project.lock_file else None,
        "project.pins": [
            _pin(
                declared,
                entries.get(declared.name, []) if declared.path == project.main_file else [],
            )
            for declared in project.requirements
        ],
        "project.constraint_files": list(filter(_is_constraint_file, paths)),
        "project.unread": len(project.unread),
        "project.manages": can_add and not problem,
        "project.problem": problem,
    }


def _is_lock_stale(project: Project) -> bool:
    """Whether the lock file lacks a requirement, or has a version that one excludes."""
    wanted = (d for d in project.requirements if d.role == "required" and d.is_from_index)
    locked = project.locked
    try:
        return not all(one.name in locked and one.allows(locked[one.name]) for one in wanted)
    except EnvdoctorError:
        return True


def _stamp(project: Project, paths: Sequence[str], files: Files) -> None:
    """An included file matters while it is still empty, and so does a workspace's next member."""
    pending = list(dict.fromkeys([project.main_file, *paths]))
    for path in pending:
        content = b"" if path.endswith(".lock") else files.read(path) or b""
        names = map(os.fsdecode, _INCLUDE.findall(content.replace(b"\0", b"")))
        included = (files.realpath(os.path.join(os.path.dirname(path), name)) for name in names)
        pending += [other for other in included if other not in pending]
        if path.endswith("pyproject.toml") and path.startswith(os.path.join(project.folder, "")):
            members = os.path.dirname(os.path.dirname(path))
            files.stat(members if members.startswith(project.folder) else path)
    files.stat(project.lock_file or project.main_file)


def _pin(declared: Declared, entries: Sequence[_Entry]) -> ProjectPin:
    first = entries[0] if entries else _Entry(declared.name, is_plain=False)
    return {
        "package": declared.name,
        "name": first.name if declared.is_conda else declared.name,
        "range": str(declared.specifier),
        "extras": list(declared.extras),
        "file": declared.path,
        "role": declared.role,
        "from_index": declared.is_from_index,
        "conda": declared.is_conda,
        "group": first.group,
        "extra": first.extra,
        "plain": len(entries) == 1 and first.is_plain and declared.role != "constraint",
    }


def _is_constraint_file(path: str) -> bool:
    """pip refuses a constraint with extras or a path, and one hash makes it ask for all."""
    if not path.endswith((".txt", ".in")):
        return False
    lines = (text.partition(";")[0].strip() for *_, text in logical_lines(read_text(path)))
    is_plain = all(is_index_requirement(line) and "[" not in line for line in lines if line)
    return is_plain and "--hash" not in read_text(path)


def _entries(manifest: TomlFile) -> Iterator[_Entry]:
    """Every requirement in the manifest, those of the main table first."""
    data = manifest.data
    poetry = _table(data, "tool", "poetry")
    pixi = data if os.path.basename(manifest.path) == "pixi.toml" else _table(data, "tool", "pixi")
    yield from _of_list(_table(data, "project").get("dependencies"))
    yield from _of_table(_table(poetry, "dependencies"))
    yield from _of_feature(pixi, None)
    for extra, lines in _groups(data, "project", "optional-dependencies"):
        yield from (entry._replace(extra=extra) for entry in _of_list(lines))
    for group, lines in _groups(data, "dependency-groups"):
        yield from (entry._replace(group=group) for entry in _of_list(lines))
    for entry in _of_list(_table(data, "tool", "uv").get("dev-dependencies")):
        yield entry._replace(group="dev")
    for group, table in _groups(poetry, "group"):
        yield from (
            entry._replace(group=group) for entry in _of_table(_table(table, "dependencies"))
        )
    # Poetry no longer writes to this table.
    yield from (_Entry(name, is_plain=False) for name in _table(poetry, "dev-dependencies"))
    for feature, table in _groups(pixi, "feature"):
        yield from _of_feature(table, feature)


def _of_list(lines: Any) -> Iterator[_Entry]:
    for line in lines if isinstance(lines, list) else ():
        if isinstance(line, str):
            yield _Entry(requirement_name(line), is_plain=not {*line} & {*";@"})


def _of_table(table: dict[str, Any]) -> Iterator[_Entry]:
    for name, value in table.items():
        has_only_range = isinstance(value, dict) and value.keys() <= {"version", "extras"}
        yield _Entry(name, (isinstance(value, str) or has_only_range) and "|" not in str(value))


def _of_feature(feature: Any, name: str | None) -> Iterator[_Entry]:
    for key in ("dependencies", "pypi-dependencies"):
        yield from (entry._replace(group=name) for entry in _of_table(_table(feature, key)))
        for target in _table(feature, "target").values():
            yield from (_Entry(package, is_plain=False) for package in _table(target, key))


def _groups(data: Any, *keys: str) -> list[tuple[str, Any]]:
    return [pair for pair in _table(data, *keys).items() if _GROUP_NAME.fullmatch(pair[0])]


def _table(data: Any, *keys: str) -> dict[str, Any]:
    """Empty for anything but a table: a mistake in another tool's settings does not matter."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}
