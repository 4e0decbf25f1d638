"""Decides whether a project is that of the examined environment, and whether its tool manages it.

Each function takes the facts of the project together with those of the environment.
"""

from __future__ import annotations

import binascii
import hashlib
import os

from envdoctor.model.snapshot import Snapshot
from envdoctor.probes.environment import Environment
from envdoctor.project.folders import folders_upwards

_PIXI_ENVIRONMENTS = os.path.join(".pixi", "envs")
_MANIFESTS = ("pyproject.toml", "pixi.toml")


def belongs(facts: Snapshot, env: Environment) -> bool:
    """A user may stand in one project while they examine the environment of another."""
    folder = facts.text("project.folder") or ""
    checkouts = (path for path in facts.family("checkout").values() if isinstance(path, str))
    if _is_made_by_tool(facts, env) or _is_same(os.path.dirname(_prefix(facts)), folder, env):
        return True
    if any(_is_same(checkout, folder, env) for checkout in checkouts):
        return True
    signs = (_is_activated(facts, env), _has_most_requirements(facts))
    has_own = any(env.files.exists(os.path.join(folder, f)) for f in (".venv", _PIXI_ENVIRONMENTS))
    return all(signs) if has_own else any(signs)


def is_managed(facts: Snapshot, env: Environment) -> bool:
    """Whether `uv add`, `poetry add` or `pixi add` would change this environment, and no other."""
    tool = facts.text("project.tool") or ""
    if not env.files.which(tool, env.variables.get("PATH")):
        return False
    if tool == "poetry" and _active_environment(env):
        return _is_activated(facts, env)  # Poetry prefers it to its own
    return _is_made_by_tool(facts, env)


def is_here(facts: Snapshot, env: Environment) -> bool:
    """Whether the working folder is in the project, and in no other project below that."""
    home = os.path.dirname(facts.text("project.file") or "")
    for folder in folders_upwards(env.working_folder) if env.working_folder else ():
        if _is_same(folder, home, env) or _is_same(folder, facts.text("project.folder"), env):
            return True
        if any(env.files.exists(os.path.join(folder, name)) for name in _MANIFESTS):
            break
    return False


def _is_made_by_tool(facts: Snapshot, env: Environment) -> bool:
    """Whether the environment is where the project's tool keeps the project's."""
    tool, folder = facts.text("project.tool"), facts.text("project.folder") or ""
    parent, name = os.path.split(_prefix(facts))
    if tool == "pixi":
        return _is_same(parent, os.path.join(folder, _PIXI_ENVIRONMENTS), env)
    if tool == "poetry" and f"-{_poetry_hash(env.files.realpath(folder))}-py" in name:
        return True
    chosen = env.variables.get("UV_PROJECT_ENVIRONMENT") if tool == "uv" else None
    return _is_same(_prefix(facts), os.path.join(folder, chosen or ".venv"), env)


def _poetry_hash(folder: str) -> str:
    """Poetry names an environment in its cache NAME-HASH-pyX.Y, after the project's folder."""
    digest = hashlib.sha256(os.fsencode(os.path.normcase(folder))).digest()
    return binascii.b2a_base64(digest).decode()[:8].replace("+", "-").replace("/", "_")


def _active_environment(env: Environment) -> str | None:
    """conda's base does not count, since most of its users have it active all the time."""
    is_base = env.variables.get("CONDA_DEFAULT_ENV") == "base"
    return env.variables.get("VIRTUAL_ENV") or (
        None if is_base else env.variables.get("CONDA_PREFIX")
    )


def _is_activated(facts: Snapshot, env: Environment) -> bool:
    return _is_same(_prefix(facts), _active_environment(env), env)


def _has_most_requirements(facts: Snapshot) -> bool:
    pins = facts.items("project.pins")
    names = {pin["package"] for pin in pins if pin["role"] == "required"}
    installed = [n for n in names if facts.text(f"package.{n}") or facts.text(f"conda.{n}")]
    return bool(installed) and 2 * len(installed) >= len(names)


def _prefix(facts: Snapshot) -> str:
    return facts.text("python.prefix") or ""


def _is_same(one: str, other: str | None, env: Environment) -> bool:
    return bool(other) and env.files.realpath(one) == env.files.realpath(other or "")
