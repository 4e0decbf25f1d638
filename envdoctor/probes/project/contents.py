"""What an environment holds, as a sign of what it is for."""

from __future__ import annotations

import os

from envdoctor.model.snapshot import Snapshot
from envdoctor.probes.environment import Environment

_SEEDS = ("pip", "pkg-resources", "setuptools", "uv", "wheel")
_CHECKERS = ("envdoctor", "pre-commit")


def tools_packages(facts: Snapshot) -> set[str]:
    """The installed installers, envdoctor and pre-commit, with all that they require."""
    found = {name for name in (*_SEEDS, *_CHECKERS) if facts.get(f"package.{name}")}
    needed = facts.family("needed_by")
    while more := {n for n in needed.keys() - found if found & {*facts.items(f"needed_by.{n}")}}:
        found |= more
    return found & facts.family("package").keys()


def is_bare(facts: Snapshot) -> bool:
    """Whether nothing else is installed."""
    return facts.family("package").keys() <= tools_packages(facts)


def is_only_for_checking(facts: Snapshot) -> bool:
    """Whether it is a venv with envdoctor or pre-commit in it, and nothing else."""
    has_checker = any(facts.get(f"package.{name}") for name in _CHECKERS)
    return has_checker and facts.text("python.kind") == "venv" and is_bare(facts)


def installed_from(folder: str, env: Environment) -> str | None:
    """The package that is the folder's editable install, or was built from a file in it."""
    real = env.files.realpath(folder)
    for name, checkout in env.known.family("checkout").items():
        if isinstance(checkout, str) and env.files.realpath(checkout) == real:
            return name
    for name, url in env.known.family("source").items():
        if str(url).startswith("file:"):
            from urllib.parse import unquote

            path = env.files.realpath(unquote(str(url).removeprefix("file://")))
            if real in (path, path.rpartition(f"{os.sep}dist{os.sep}")[0]):
                return name
    return None
