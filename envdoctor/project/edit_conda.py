"""Writes a bound into the text of conda's environment.yml."""

from __future__ import annotations

import contextlib
import json
import re
from typing import Any

import yaml

from envdoctor.project.drafts import CannotEdit, comment
from envdoctor.project.narrowing import Change, changed_requirement, conda_range, new_requirement
from envdoctor.project.ranges import parse_conda_spec
from envdoctor.project.requirements_file import split_lines
from envdoctor.project.toml_text import Keys, matching, value_at


def change_entry(text: str, change: Change) -> str:
    pattern = "dependencies.*" if change.bound.is_conda else "dependencies.*.pip.*"
    changed_entry = _changed_spec if change.bound.is_conda else _changed_pip_line
    for keys, entry in matching(_load(text), pattern):
        if entry and isinstance(entry, str) and (changed := changed_entry(entry, change)):
            text = _replace(text, keys, changed, change.bound.why)
    return text


def add_entry(text: str, change: Change) -> str:
    bound, top = change.bound, ("dependencies",)
    if bound.is_conda:
        return _append(text, top, _spec(bound.name, change), bound.why)
    entries = value_at(_load(text), top) or ()
    for at, entry in enumerate(entries):
        if isinstance(entry, dict) and "pip" in entry:
            return _append(text, (*top, at, "pip"), new_requirement(change), bound.why)
    if not any(e and isinstance(e, str) and parse_conda_spec(e).name == "pip" for e in entries):
        text = _append(text, top, "pip", "")
    return _append(text, top, {"pip": [new_requirement(change)]}, bound.why)


def _changed_spec(entry: str, change: Change) -> str | None:
    old = parse_conda_spec(entry)
    if not change.is_for(old.name, old.specifier):
        return None
    if "[" in entry or entry.endswith((".conda", ".tar.bz2")):
        raise CannotEdit("the package is given by a URL or with [options]")
    name = f"{old.channel}::{old.name}" if old.channel else old.name
    if old.build and not change.bound.replaces_pin:
        return f"{name} {conda_range(change.new_ranges())} {old.build}"
    return _spec(name, change)


def _spec(name: str, change: Change) -> str:
    version = conda_range(change.new_ranges())
    if re.fullmatch(r"[\d.]+\.\*", version):
        return f"{name}={version.removesuffix('.*')}"
    return name if version == "*" else name + " " * version[0].isdigit() + version


def _changed_pip_line(entry: str, change: Change) -> str | None:
    for line in split_lines(entry):
        if line.requirement and change.is_for(line.requirement.name, line.requirement.specifier):
            return changed_requirement(line.text, change)[0]
    return None


def _load(text: str) -> Any:
    return yaml.load(text, Loader=yaml.BaseLoader)  # every scalar stays text


def _node_at(text: str, keys: Keys) -> Any:
    """The parser's record of a value, with its place in the text."""
    node: Any = yaml.compose(text, Loader=yaml.BaseLoader)
    for key in keys:
        is_list = isinstance(key, int)
        node = node.value[key] if is_list else {k.value: v for k, v in node.value}[key]
    return node


def _replace(text: str, keys: Keys, entry: str, why: str) -> str:
    node, expected = _node_at(text, keys), _load(text)
    value_at(expected, keys[:-1])[keys[-1]] = entry
    is_quoted = node.style or _node_at(text, keys[:-1]).flow_style
    written = json.dumps(entry) if is_quoted else entry
    start, end = node.start_mark.index, node.end_mark.index
    return _checked(text[:start] + written + _commented(text[end:], why), expected)


def _append(text: str, keys: Keys, entry: str | dict[str, list[str]], why: str) -> str:
    """Add an item after the last one that is text, so that a pip: section stays at the end."""
    expected = _load(text)
    items = value_at(expected, keys)
    texts = [at for at, item in enumerate(items or ()) if isinstance(item, str)]
    if not texts:
        raise CannotEdit(f"its {keys[-1]}: list has no package that a new one could follow")
    items.insert(texts[-1] + 1, entry)
    node = _node_at(text, keys)
    last = node.value[texts[-1]]
    end = last.end_mark.index
    if node.flow_style:
        return _checked(f"{text[:end]}, {json.dumps(entry)}{_commented(text[end:], why)}", expected)
    dash = text[last.start_mark.index - last.start_mark.column : last.start_mark.index]
    written = entry if isinstance(entry, str) else f"pip:\n{' ' * len(dash)}  - {entry['pip'][0]}"
    rest_of_line, _, rest = text[end:].partition("\n")
    return _checked(f"{text[:end]}{rest_of_line}\n{dash}{written}{comment(why)}\n{rest}", expected)


def _commented(text: str, why: str) -> str:
    """The text, with a comment at the end of its first line. A `# [linux]` selector stays last."""
    line, newline, rest = text.partition("\n")
    return line + ("" if re.search(r"#.*\]\s*$", line) else comment(why)) + newline + rest


def _checked(text: str, expected: Any) -> str:
    with contextlib.suppress(yaml.YAMLError):
        if _load(text) == expected:
            return text
    raise CannotEdit("its layout is not supported")
