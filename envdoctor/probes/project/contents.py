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


def is_installed_from(folder: str, env: Environment) -> bool:
    """Whether a package is the folder's editable install, or was built from a file in it."""
    real = env.files.realpath(folder)
    checkouts = (path for path in env.known.family("checkout").values() if isinstance(path, str))
    if any(env.files.realpath(path) == real for path in checkouts):
        return True
    urls = [url for url in env.known.family("source").values() if str(url).startswith("file:")]
    if not urls:
        return False
    from urllib.parse import unquote

    paths = (env.files.realpath(unquote(str(url).removeprefix("file://"))) for url in urls)
    return any(real in (path, path.rpartition(f"{os.sep}dist{os.sep}")[0]) for path in paths)
