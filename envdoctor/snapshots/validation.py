"""Holds the values in a snapshot file against the fact registry, so the engine can trust them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from envdoctor.model.facts import (
    COMMON_FIELDS,
    AnyItem,
    Fact,
    Facts,
    Kind,
    Unknown,
    Value,
    normal_name,
)
from envdoctor.model.report import SEVERITIES
from envdoctor.probes.registry import find_fact

# The type of the value, the type of its entries, and both in words.
_SHAPES: Mapping[Kind, tuple[type, type | None, str]] = {
    Kind.FLAG: (bool, None, "true or false"),
    Kind.NUMBER: (int, None, "a whole number"),
    Kind.SIZE: (int, None, "a whole number"),
    Kind.LIST: (list, str, "a list of text"),
    Kind.PACKAGES: (list, str, "a list of text"),
    Kind.ITEMS: (list, dict, "a list of objects"),
}
_TEXT = (str, None, "text")


class Damaged(Exception):
    """What is wrong inside a file that is meant to be a snapshot."""


def read_facts(document: Mapping[str, Any]) -> Facts:
    stored, fields = document.get("facts"), document.get("fields", {})
    if not isinstance(stored, dict) or not stored:
        raise Damaged("it has no `facts`")
    if not isinstance(fields, dict):
        raise Damaged("`fields` should be an object")
    for name, listed in fields.items():
        _require(listed, Kind.LIST, f"`fields` of `{name[:80]}`")
    return {
        normal_name(name): _value(name, value, fields.get(name))
        for name, value in stored.items()
        # Only a log can say what failed.
        if not name.startswith("failure.")
    }


def _value(name: str, stored: Any, recorded_fields: list[str] | None) -> Value:
    if stored is None:
        return None
    if isinstance(stored, dict) and isinstance(stored.get("unknown"), str):
        return Unknown(stored["unknown"])
    fact = find_fact(name)
    if fact is None:
        # No rule can name it, so only `diff` sees it. A wildcard would answer for facts we know.
        if name.endswith(".*"):
            return Unknown("the snapshot did not record it")
        if isinstance(stored, list):
            return [_limit_depth(entry) for entry in stored]
        return stored if isinstance(stored, (str, int)) else json.dumps(stored)
    _require(stored, fact.kind, f"`{name[:80]}`")
    if fact.kind is Kind.ITEMS:
        return [_item(item, fact, recorded_fields) for item in stored]
    value: Value = stored
    return value


def _item(stored: dict[str, Any], fact: Fact, recorded_fields: list[str] | None) -> AnyItem:
    item = {name: _limit_depth(value) for name, value in stored.items() if value is not None}
    for name, field in {**COMMON_FIELDS, **fact.fields}.items():
        if name in item:
            _require(item[name], field.kind, f"`{name}` in `{fact.name}`")
    if item.get("severity", SEVERITIES[0]) not in SEVERITIES:
        raise Damaged(f"`severity` in `{fact.name}` should be one of {', '.join(SEVERITIES)}")
    # A field that the writer did not yet know is unknown, where one that it left out is absent.
    known = fact.fields if recorded_fields is None else recorded_fields
    newer = (name for name in fact.fields if name not in known and name not in COMMON_FIELDS)
    return {**dict.fromkeys(newer, Unknown("the snapshot did not record it")), **item}


def _limit_depth(value: Any, levels: int = 16) -> Any:
    """Replace whatever is nested below `levels` with its JSON text.

    Facts and fields from a later version may have any shape, and the code that masks and compares
    them is recursive.
    """
    if not isinstance(value, (list, dict)):
        return value
    if not levels:
        return json.dumps(value)
    if isinstance(value, list):
        return [_limit_depth(entry, levels - 1) for entry in value]
    return {key: _limit_depth(entry, levels - 1) for key, entry in value.items()}


def _require(value: Any, kind: Kind, what: str) -> None:
    outer, inner, words = _SHAPES.get(kind, _TEXT)
    entries = value if isinstance(value, list) else ()
    if type(value) is not outer or any(type(entry) is not inner for entry in entries):
        raise Damaged(f"{what} should be {words}, not {json.dumps(value)[:60]}")
