"""Opens a project's files, and turns each fault in one into a message that names the file."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from envdoctor.model.errors import EnvdoctorError
from envdoctor.settings import SIZE_LIMIT, parse_toml
from envdoctor.system.files import read_bytes
from envdoctor.system.text import decode_text, pasting_hint

Table = dict[str, Any]


@contextlib.contextmanager
def faults_of(path: str, text: str = "") -> Iterator[None]:
    """Report an OSError or a ValueError as a fault of this file, whose content is `text`."""
    try:
        yield
    except OSError as error:
        raise EnvdoctorError(f"{path}: cannot be read: {error.strerror}") from None
    except RecursionError:
        raise EnvdoctorError(f"{path}: nested deeper than the parser's limit") from None
    except ValueError as error:
        raise EnvdoctorError(f"{path}: {error}{pasting_hint(text)}") from None


def read_text(path: str, limit: int = SIZE_LIMIT) -> str:
    with faults_of(path):
        return decode_text(read_bytes(path, limit))


def _parse_any_toml(text: str) -> Table:
    """pixi accepts TOML 1.1, where an inline table may span lines. tomllib may know only 1.0."""
    try:
        return parse_toml(text)
    except ValueError as error:
        if type(error) is ValueError:  # over a limit, and not a syntax error
            raise
        import tomlkit  # much slower

        try:
            return dict(tomlkit.parse(text).unwrap())
        except tomlkit.exceptions.TOMLKitError:
            raise error from None


class TomlFile:
    def __init__(self, path: str) -> None:
        self.path = path
        self.text = read_text(path)
        with faults_of(path, self.text):
            self.data = _parse_any_toml(self.text)

    def table(self, *keys: str) -> Table:
        with faults_of(self.path):
            return table_at(self.data, *keys)

    def texts(self, *keys: str) -> list[str]:
        with faults_of(self.path):
            return texts_at(self.data, *keys)

    @contextlib.contextmanager
    def faults_at(self, written: str) -> Iterator[None]:
        """Report a ValueError at the line that has this key or value. tomllib keeps no lines."""
        try:
            yield
        except ValueError as error:
            starts = (f"{written} ", f"{written}=", f"{written}.")
            quotes = (f'"{written}"', f"'{written}'")
            lines = list(enumerate(self.text.split("\n"), 1))
            numbers = [number for number, line in lines if line.lstrip().startswith(starts)]
            numbers += [number for number, line in lines if any(q in line for q in quotes)]
            place = f"line {numbers[0]}: " if numbers else ""
            raise EnvdoctorError(f"{self.path}: {place}{error}") from None


def table_at(table: Any, *keys: str) -> Table:
    """The table that the keys lead to, or an empty one. Raises ValueError for another type."""
    for depth in range(len(keys) + 1):
        if not isinstance(table, dict):
            raise ValueError(f"{'.'.join(keys[:depth]) or 'each entry'} must be a table")
        if depth < len(keys):
            table = table.get(keys[depth], {})
    return dict(table)


def list_at(table: Any, *keys: str) -> list[Any]:
    value = table_at(table, *keys[:-1]).get(keys[-1], [])
    if not isinstance(value, list):
        raise ValueError(f"{'.'.join(keys)} must be a list")
    return value


def texts_at(table: Any, *keys: str) -> list[str]:
    values = list_at(table, *keys)
    if not all(isinstance(value, str) for value in values):
        raise ValueError(f"{'.'.join(keys)} must be a list of text")
    return values


def text_at(table: Any, *keys: str) -> str:
    value = table_at(table, *keys[:-1]).get(keys[-1], "")
    if not isinstance(value, str):
        raise ValueError(f"{'.'.join(keys)} must be text in quotes")
    return value


def as_list(value: Any) -> list[Any]:
    """For a setting that is either one value or a list of them."""
    return value if isinstance(value, list) else [value]
