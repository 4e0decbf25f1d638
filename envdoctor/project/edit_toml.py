"""Writes a bound into the text of a pyproject.toml or a pixi.toml."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from envdoctor.project.drafts import CannotEdit
from envdoctor.project.model import Bound, Declared, Role
from envdoctor.project.narrowing import (
    Change,
    both_markers,
    changed_requirement,
    conda_range,
    new_requirement,
    spelled,
)
from envdoctor.project.ranges import conda_alternatives, covering, poetry_range
from envdoctor.project.requirements_file import read_requirement
from envdoctor.project.toml_text import Keys, append_value, matching, set_value, value_at
from envdoctor.settings import parse_toml

_LISTS: dict[Role, tuple[str, ...]] = {
    "required": ("project.dependencies",),
    "constraint": ("tool.uv.constraint-dependencies", "tool.uv.override-dependencies"),
    # A member of a uv workspace is optional as a whole.
    "optional": (
        *("project.dependencies", "project.optional-dependencies.*"),
        *("dependency-groups.*", "tool.uv.dev-dependencies"),
    ),
}
_POETRY_GROUPS = ("dev-dependencies", "group.*.dependencies")
_PIXI_FEATURES = ("", "target.*.", "feature.*.", "feature.*.target.*.")


def change_in_lists(text: str, change: Change) -> str:
    """Change a requirement in the lists of PEP 508 text, such as project.dependencies."""
    assert change.declared
    data = parse_toml(text)
    for pattern in () if change.declared.is_conda else _LISTS[change.declared.role]:
        for keys, entry in matching(data, f"{pattern}.*"):
            old = read_requirement(entry) if isinstance(entry, str) else None
            if old and change.is_for(old.name, old.specifier):
                text = _replace(text, keys, changed_requirement(entry, change), change)
    return text


def _replace(text: str, keys: Keys, entries: list[Any], change: Change) -> str:
    """Put one entry, or two for different Pythons, in the place of another."""
    if len(entries) > 1 and not isinstance(keys[-1], int):
        return set_value(text, keys, entries, change.bound.why)
    text = set_value(text, keys, entries[0], change.bound.why)
    return append_value(text, keys[:-1], entries[1]) if entries[1:] else text


def is_overridden(text: str, name: str) -> bool:
    """Whether uv ignores every range for a package but that of its override."""
    overrides = matching(parse_toml(text), "tool.uv.override-dependencies.*")
    return any(isinstance(o, str) and read_requirement(o).name == name for _, o in overrides)


def has_dynamic_dependencies(text: str) -> bool:
    return "dependencies" in (value_at(parse_toml(text), ("project", "dynamic")) or ())


def add_dependency(text: str, change: Change) -> str:
    if "project" not in parse_toml(text):
        raise CannotEdit("it has no [project] table")
    if has_dynamic_dependencies(text):
        raise CannotEdit("its dependencies are dynamic, so they are listed elsewhere")
    keys = ("project", "dependencies")
    return append_value(text, keys, new_requirement(change), change.bound.why)


def add_uv_constraint(text: str, change: Change) -> str:
    keys = ("tool", "uv", "constraint-dependencies")
    return append_value(text, keys, new_requirement(change), change.bound.why)


def change_for_poetry(text: str, change: Change) -> str:
    assert change.declared
    text = change_in_lists(text, change)
    data = parse_toml(text)
    groups = _POETRY_GROUPS if change.declared.role == "optional" else ()
    for table in ("dependencies", *groups):
        for name, keys, entry in _entries(data, f"tool.poetry.{table}", ()):
            if change.is_for(name, poetry_range(_version(entry))):
                version = " || ".join(spelled(side) or "*" for side in change.new_ranges())
                text = _change_entry(text, keys, entry, version, change)
    return text


def add_for_poetry(text: str, change: Change) -> str:
    if change.pythons and not change.bound.is_new:
        # Poetry locks one version for all Pythons, unless the others have an entry too.
        unbounded = Bound(change.bound.name, SpecifierSet(), "")
        declared = Declared(unbounded.name, unbounded.specifier, "")
        text = add_for_poetry(text, Change(unbounded))
        return change_for_poetry(text, change._replace(declared=declared))
    data = parse_toml(text)
    table = ("tool", "poetry", "dependencies")
    is_standard = value_at(data, ("project", "dependencies")) or (
        "project" in data and value_at(data, table) is None
    )
    if is_standard:
        return add_dependency(text, change)
    return _add_entry(text, table, spelled(change.bound.specifier) or "*", change)


def change_for_pixi(text: str, change: Change, start: Keys) -> str:
    """`start` leads to pixi's tables: it is empty for a pixi.toml."""
    assert change.declared
    is_conda = change.declared.is_conda
    text = change_in_lists(text, change) if start else text
    data = parse_toml(text)
    table = "constraints" if change.declared.role == "constraint" else "dependencies"
    for feature in _PIXI_FEATURES:
        pattern = feature + (table if is_conda else "pypi-dependencies")
        for name, keys, entry in _entries(data, pattern, start):
            if change.is_for(name, _pixi_range(_version(entry), is_conda)):
                text = _change_entry(text, keys, entry, _pixi_version(change), change)
    return text


def add_for_pixi(text: str, change: Change, start: Keys) -> str:
    table = (*start, "dependencies" if change.bound.is_conda else "pypi-dependencies")
    return _add_entry(text, table, _pixi_version(change), change)


def _pixi_range(version: str, is_conda: bool) -> SpecifierSet:
    if is_conda:
        return covering(conda_alternatives(version))
    return read_requirement(f"name {'' if version.strip() == '*' else version}").specifier


def _pixi_version(change: Change) -> str:
    ranges = change.new_ranges()
    return conda_range(ranges) if change.bound.is_conda else spelled(ranges[0]) or "*"


def _entries(data: Any, table: str, start: Keys) -> Iterator[tuple[str, Keys, Any]]:
    """The name, keys and value of each entry. Poetry allows a list of entries for one name."""
    for keys, value in matching(data, f"{table}.*", start):
        if isinstance(value, list):
            yield from ((str(keys[-1]), (*keys, at), entry) for at, entry in enumerate(value))
        else:
            yield str(keys[-1]), keys, value


def _version(entry: Any) -> str:
    return str(_details(entry).get("version") or "*")


def _details(entry: Any) -> dict[str, Any]:
    return dict(entry) if isinstance(entry, dict) else {"version": entry}


def _change_entry(text: str, keys: Keys, entry: Any, version: str, change: Change) -> str:
    old, new = _details(entry), _changed_details(entry, version, change)
    if change.pythons:
        rest = {**old, "markers": both_markers(old.get("markers", ""), change.opposite_marker)}
        return _replace(text, keys, [new, rest], change)
    if new == {**old, "version": version} and "version" in old:
        keys = (*keys, "version") if isinstance(entry, dict) else keys
        return set_value(text, keys, version, change.bound.why)
    return set_value(text, keys, new, change.bound.why)


def _changed_details(entry: Any, version: str, change: Change) -> dict[str, Any]:
    details = {**_details(entry), "version": version}
    if extras := change.new_extras():
        details["extras"] = [*details.get("extras", ()), *extras]
    if change.pythons:
        details["markers"] = both_markers(details.get("markers", ""), change.marker)
    if change.bound.replaces_pin:
        details.pop("build", None)  # a build of a conda package belongs to one version
    return details


def _add_entry(text: str, table: Keys, version: str, change: Change) -> str:
    names = value_at(parse_toml(text), table) or ()
    if any(canonicalize_name(name) == canonicalize_name(change.bound.name) for name in names):
        raise CannotEdit("it names that package for another platform, or as optional")
    details = _changed_details(version, version, change)
    entry = details if len(details) > 1 else version
    return set_value(text, (*table, change.bound.name), entry, change.bound.why)
