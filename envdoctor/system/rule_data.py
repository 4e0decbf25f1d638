"""Locates the shipped rules, and reads the lookup tables under `rules/data/`."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
# The wheel carries the rules inside the package; a checkout has them beside it.
_IN_WHEEL = os.path.join(_PACKAGE, "rules")
RULES = _IN_WHEEL if os.path.isdir(_IN_WHEEL) else os.path.join(os.path.dirname(_PACKAGE), "rules")
DATA = os.path.join(RULES, "data")
# Even a warm check reads these tables. They are cached with the rules, to spare it the YAML parser.
CHECK_TOPICS = (
    "apt-packages",
    "apt-releases",
    "forced-kernels",
    "linked-libraries",
    "shadowing",
    "system-libraries",
    "torch-companions",
)

_tables: dict[str, Mapping[str, Any]] = {}


def table(topic: str) -> Mapping[str, Any]:
    """The mappings of all files in `rules/data/TOPIC/`, merged. Scalars are text."""
    if topic not in _tables:
        _tables[topic] = read_table(topic)
    return _tables[topic]


def preload_tables(tables: Mapping[str, Mapping[str, Any]]) -> None:
    _tables.update(tables)


def read_table(topic: str) -> Mapping[str, Any]:
    from envdoctor.system.yaml_files import read_document

    folder = os.path.join(DATA, topic)
    merged: dict[str, Any] = {}
    for name in sorted(name for name in os.listdir(folder) if name.endswith(".yaml")):
        merged.update(read_document(os.path.join(folder, name)).data)
    return merged


def text_table(topic: str, name: str) -> str:
    """A table that is too large to read as YAML."""
    with open(os.path.join(DATA, topic, name), encoding="utf-8") as file:
        return file.read()
