"""Reads conda's environment.yml, with its pip: section."""

from __future__ import annotations

import re
from typing import Any

from envdoctor.model.errors import EnvdoctorError
from envdoctor.project.declarations import Declarations
from envdoctor.project.documents import faults_of, read_text
from envdoctor.project.model import Role
from envdoctor.project.ranges import parse_conda_spec
from envdoctor.project.read_pip import read_lines
from envdoctor.project.requirements_file import LineError, split_lines
from envdoctor.system.yaml_files import Document, DocumentError, KeyPath, read_document


def read_environment_file(path: str, found: Declarations) -> None:
    try:
        document = read_document(path)
    except DocumentError as error:
        raise EnvdoctorError(f"{path}: line {error.line}: {error}") from None
    with faults_of(path):
        for line, mistake in document.mistakes:
            raise LineError(line, mistake)
        top = document.data or {}
        if not isinstance(top, dict):
            raise LineError(1, "expected keys such as name: and dependencies:")
        lines = read_text(path).split("\n")
        for keys, entry in _entries(document, top.get("dependencies"), ("dependencies",)):
            if isinstance(entry, dict) and "pip" in entry:
                text = _pip_text(document, entry["pip"], (*keys, "pip"))
                read_lines(split_lines(text), path, "required", found)
            elif isinstance(entry, str) and entry:
                number = document.line_of(keys)
                # A comment such as `# [win]` is meant as a condition, which is not evaluated.
                has_selector = re.search(r"#\s*\[.+\]", "".join(lines[number - 1 : number]))
                _read_spec(entry, number, path, "optional" if has_selector else "required", found)


def _entries(document: Document, value: Any, keys: KeyPath) -> list[tuple[KeyPath, Any]]:
    if value and not isinstance(value, list):
        raise LineError(
            document.line_of(keys), f"{keys[-1]} must be a list, with - before each item"
        )
    return [((*keys, at), entry) for at, entry in enumerate(value or ())]


def _read_spec(text: str, line: int, path: str, role: Role, found: Declarations) -> None:
    try:
        spec = parse_conda_spec(text)
    except ValueError as error:
        raise LineError(line, str(error)) from None
    found.add_conda(spec.name, spec.alternatives, path, role)


def _pip_text(document: Document, value: Any, keys: KeyPath) -> str:
    """The section as a requirements file, with each entry on the line that it has in the YAML."""
    lines: list[str] = []
    for entry_keys, entry in _entries(document, value, keys):
        number = document.line_of(entry_keys)
        if not isinstance(entry, str):
            raise LineError(number, "an item under pip: must be text")
        lines += [""] * (number - 1 - len(lines)) + [entry]
    return "\n".join(lines)
