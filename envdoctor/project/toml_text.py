"""Sets one value in the text of a TOML file, with a comment, and keeps the rest as it is."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from typing import Any, Union

import tomlkit
from tomlkit.exceptions import TOMLKitError

from envdoctor.project.drafts import CannotEdit, comment, with_line
from envdoctor.settings import parse_toml

Keys = tuple[Union[str, int], ...]

# tomlkit cannot attach a comment to every kind of value. So it writes this word in the value's
# place, which shows the line that gets the value and the comment.
_PLACEHOLDER = "envdoctor-placeholder-5f1c9e"
# tomlkit puts a new key below the comments that introduce the next table.
_BELOW_COMMENTS = re.compile(rf'(?m)(^\n(?:#.*\n|\n)+)([^\[#\n].*"{_PLACEHOLDER}"\n)')


def value_at(data: Any, keys: Keys) -> Any:
    """The value that the keys lead to, or None."""
    with contextlib.suppress(LookupError, TypeError):
        for key in keys:
            data = data[key]
        return data
    return None


def matching(data: Any, pattern: str, start: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    """The values at dotted keys, in which `*` stands for every key of a table or item of a list."""
    value = value_at(data, start)
    key, _, rest = pattern.partition(".")
    if not key:
        yield start, value
    elif isinstance(value, (dict, list)):
        for child in value if isinstance(value, dict) else range(len(value)):
            if key in ("*", child):
                yield from matching(data, rest, (*start, child))


def set_value(text: str, keys: Keys, value: Any, why: str = "") -> str:
    return _checked(text, _filled(_with_placeholder(text, keys), _literal(value), why), keys, value)


def append_value(text: str, keys: Keys, value: Any, why: str = "") -> str:
    """Add an item to a list, which is created if need be."""
    old = value_at(parse_toml(text), keys)
    if old is None:
        draft = _filled(_with_placeholder(text, keys), f'[\n    "{_PLACEHOLDER}",\n]', "")
    else:
        with _tomlkit_document(text) as document:
            array = value_at(document, keys)
            indents = re.findall(r"\n([ \t]*)[\"'{]", array.as_string())
            if indents or not old:
                array.add_line(_PLACEHOLDER, indent=indents[-1] if indents else "    ")
                if not re.search(r"\n[ \t]*\]$", array.as_string()):
                    array.add_line(indent="")
            else:
                array.append(_PLACEHOLDER)
            draft = document.as_string()
    return _checked(text, _filled(draft, _literal(value), why), keys, [*(old or ()), value])


@contextlib.contextmanager
def _tomlkit_document(text: str) -> Iterator[tomlkit.TOMLDocument]:
    try:
        yield tomlkit.parse(text)
    except TOMLKitError as error:
        raise CannotEdit(f"its layout is not supported ({error})") from None


def _with_placeholder(text: str, keys: Keys) -> str:
    with _tomlkit_document(text) as document:
        parent = value_at(document, keys[:-1])
        if parent is not None:
            is_new = isinstance(parent, dict) and keys[-1] not in parent
            parent[keys[-1]] = _PLACEHOLDER
            draft = document.as_string()
            return _BELOW_COMMENTS.sub(r"\2\1", draft) if is_new else draft
    *header, key = (tomlkit.key(str(key)).as_string() for key in keys)
    return with_line(text, f'\n[{".".join(header)}]\n{key} = "{_PLACEHOLDER}"')


def _filled(draft: str, literal: str, why: str) -> str:
    before, _, after = draft.partition(f'"{_PLACEHOLDER}"')
    rest_of_line, newline, after = after.partition("\n")
    return before + literal + rest_of_line + comment(why) + newline + after


def _literal(value: Any) -> str:
    """A value as TOML on one line."""
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_literal(v)}" for key, v in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, str) and '"' in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    return str(tomlkit.item(value).as_string())


def _checked(before: str, after: str, keys: Keys, value: Any) -> str:
    """Return `after` if it differs from `before` in this one value."""
    expected = parse_toml(before)
    parent: Any = expected
    for key in keys[:-1]:
        parent = parent[key] if isinstance(key, int) else parent.setdefault(key, {})
    parent[keys[-1]] = value
    with contextlib.suppress(ValueError):
        if parse_toml(after) == expected:
            return after
    raise CannotEdit("its layout is not supported")
