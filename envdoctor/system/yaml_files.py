"""Reads a YAML file, such as a rule, and records the line of each value for error messages.

Every scalar stays text, so that the version 2.30 does not become 2.3, nor `no` become False.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Union

import yaml

from envdoctor.system.files import read_bytes
from envdoctor.system.text import decode_text, pasting_hint

SIZE_LIMIT = 1 << 20
DEPTH_LIMIT = 32

# The keys and indexes that lead to a value.
KeyPath = tuple[Union[str, int], ...]


class DocumentError(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class Document:
    data: Any
    lines: dict[KeyPath, int]
    mistakes: list[tuple[int, str]]  # line and message of each error that did not stop parsing

    def line_of(self, key_path: KeyPath) -> int:
        while key_path and key_path not in self.lines:
            key_path = key_path[:-1]
        return self.lines.get(key_path, 1)


def read_document(path: str) -> Document:
    try:
        # PyYAML accepts bytes too, but not UTF-32, or UTF-16 without a byte order mark.
        text = decode_text(read_bytes(path, SIZE_LIMIT))
    except OSError as error:
        raise DocumentError(1, f"cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise DocumentError(1, f"cannot be read: {error}") from None
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        return _Builder(yaml.parse(text, Loader=loader)).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        source = "".join(text.split("\n")[line : line + 1])
        hint = pasting_hint(text) or _syntax_hint(source)
        raise DocumentError(line + 1, f"not valid YAML: {error.problem}{hint}") from None
    except yaml.YAMLError as error:
        raise DocumentError(1, f"not valid YAML: {str(error).splitlines()[0]}") from None


def _syntax_hint(source: str) -> str:
    if "\t" in source[: len(source) - len(source.lstrip())]:
        return " (indent with spaces, not tabs)"
    value = source.partition(": ")[2].strip()
    return (
        " (put the value in quotes)" if value.startswith(tuple(">!*`{@%")) or ": " in value else ""
    )


class _Builder:
    """Builds a Document from parser events, to refuse deep nesting and aliases before expansion."""

    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._lines: dict[KeyPath, int] = {}
        self._mistakes: list[tuple[int, str]] = []

    def document(self) -> Document:
        data = None
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                if self._lines:
                    raise DocumentError(_line(event), "a file holds one document; remove this ---")
                data = self._value(next(self._events), ())
        return Document(data, self._lines, self._mistakes)

    def _value(self, event: Any, key_path: KeyPath) -> Any:
        self._lines.setdefault(key_path, _line(event))
        if len(key_path) > DEPTH_LIMIT:
            raise DocumentError(_line(event), f"nested more than {DEPTH_LIMIT} levels deep")
        if isinstance(event, yaml.AliasEvent):
            raise DocumentError(_line(event), "YAML aliases (*name) are not supported")
        if event.tag:
            raise DocumentError(
                _line(event), "YAML tags are not supported; put the value in quotes"
            )
        if isinstance(event, yaml.ScalarEvent):
            return event.value
        if isinstance(event, yaml.SequenceStartEvent):
            return [
                self._value(child, (*key_path, at)) for at, child in enumerate(self._children())
            ]
        return self._mapping(key_path)

    def _mapping(self, key_path: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key in self._children():
            if not isinstance(key, yaml.ScalarEvent):
                raise DocumentError(_line(key), "a key must be plain text")
            if key.value in mapping:
                self._mistakes.append((_line(key), f"the key `{key.value}` is given twice"))
            self._lines[(*key_path, key.value)] = _line(key)
            mapping[key.value] = self._value(next(self._events), (*key_path, key.value))
        return mapping

    def _children(self) -> Iterator[Any]:
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
