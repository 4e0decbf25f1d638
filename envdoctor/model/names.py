"""Conventions of Python names that apply to both logs and source code."""

from __future__ import annotations

CONSTRUCTORS = ("__init__", "__new__")


def is_module_name(name: str) -> bool:
    return all(map(str.isidentifier, name.split(".")))


def with_parents(name: str) -> list[str]:
    """For `a.b.c`: `a`, `a.b` and `a.b.c`, in the order in which Python loads them."""
    parts = name.split(".")
    return [".".join(parts[:end]) for end in range(1, len(parts) + 1)]
