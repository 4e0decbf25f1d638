"""Decides whether the examined environment is a project's, and whether its tool manages it."""

from __future__ import annotations

import functools
import itertools
import os
from collections.abc import Mapping
from typing import Literal

from envdoctor.environment.places import Place, project_places
from envdoctor.model.snapshot import Snapshot
from envdoctor.probes.environment import Environment
from envdoctor.probes.project.contents import installed_from, is_bare, tools_packages
from envdoctor.system.repository import folders_upwards, is_repository

# With `maybe`, remedies keep the project's pins, but what the environment lacks is only a note.
Answer = Literal["yes", "maybe", "no"]

_PIXI_ENVIRONMENTS = os.path.join(".pixi", "envs")
_MANIFESTS = ("pyproject.toml", "pixi.toml", "Pipfile")
_SIDE_FOLDERS = ("benchmarks", "binder", "ci", "doc", "docs", "examples", "test", "tests")


class Belonging:
    """`required` tells whether each package that the project requires is installed."""

    def __init__(
        self, folder: str, tool: str | None, required: Mapping[str, bool], env: Environment
    ) -> None:
        self.folder, self._tool, self._required, self._env = folder, tool, required, env
        self._prefix = env.interpreter.prefix

    @functools.cached_property
    def answer(self) -> Answer:
        """A user may stand in one project while they examine the environment of another."""
        if self.is_certain:
            return "yes"
        target, share = self._env.target, self._installed_share()
        if self._is_same(os.path.dirname(self._prefix), self.folder):  # such as .venv-docs
            is_only = not (self.places or target.is_guess)
            return "yes" if is_only or share > 0.5 else "maybe"
        if self.places and not target.is_guess:
            is_used = self.is_activated or self._place is not None
            return "no" if not is_used or share < 0.5 else "yes" if share > 0.5 else "maybe"
        if share > 0.5:
            return "yes"
        has_packages = not is_bare(self._env.known)
        if share == 0 and has_packages and self.is_merely_above:
            return "no"
        is_empty = target.chosen_by == "--python" and self._required and not has_packages
        if self._is_in_use() or is_empty:
            return "maybe" if self._is_for_task() else "yes"
        return "maybe" if share == 0.5 else "no"

    @functools.cached_property
    def is_certain(self) -> bool:
        """Whether the environment is where the project keeps its own, or has the project in it."""
        if self._is_made_by_tool() or installed_from(self.folder, self._env):
            return True
        return self._place is not None and self._place.is_main

    @functools.cached_property
    def places(self) -> list[Place]:
        return list(project_places(self.folder, self._env.variables))

    @property
    def is_activated(self) -> bool:
        return self._is_same(self._prefix, self._active_environment())

    @property
    def is_side_folder(self) -> bool:
        """Whether its files are for one task of a larger project, as docs/requirements.txt is."""
        _, *above = folders_upwards(self.folder)
        return bool(above) and os.path.basename(self.folder).lstrip(".") in _SIDE_FOLDERS

    @property
    def is_merely_above(self) -> bool:
        """Whether the user is in a subfolder with its own venv, or in one outside a repository."""
        start, holder = start_folder(self._env), os.path.dirname(self._prefix)
        between = [*itertools.takewhile(self.folder.__ne__, folders_upwards(start))]
        *_, top = folders_upwards(start)
        has_own = any(self._is_same(folder, holder) for folder in between)
        return bool(between) and (has_own or not is_repository(top))

    def is_managed(self) -> bool:
        """Whether `uv add`, `poetry add` or `pixi add` would change this environment."""
        if not self._env.files.which(self._tool or "", self._env.variables.get("PATH")):
            return False
        if self._tool == "poetry" and self._active_environment():
            return self.is_activated  # Poetry prefers it to its own
        return self._is_made_by_tool()

    def installer(self) -> str | None:
        """The tool whose own command installs the project's requirements in this environment."""
        if self._tool in ("uv", "pixi"):
            return self._tool if self._is_made_by_tool() else None
        tool = (self._place and self._place.tool) or self._tool
        if tool not in ("poetry", "pipenv", "pdm"):
            return "conda" if self._tool == "conda" else None
        known = [p.prefix for p in self.places if p.tool == tool or p.prefix.endswith(".venv")]
        if not known:
            return tool if self.is_activated else None
        is_diverted = self._active_environment() and not self.is_activated
        return tool if self._is_same(known[0], self._prefix) and not is_diverted else None

    @functools.cached_property
    def _place(self) -> Place | None:
        return next((p for p in self.places if self._is_same(p.prefix, self._prefix)), None)

    def _is_made_by_tool(self) -> bool:
        """Whether the environment is where the project's tool keeps the project's."""
        parent, name = os.path.split(self._prefix)
        if self._tool == "pixi":
            return self._is_same(parent, os.path.join(self.folder, _PIXI_ENVIRONMENTS))
        if self._tool == "poetry" and "-py" in name:
            from envdoctor.environment.tool_places import poetry_mark

            if poetry_mark(self._env.files.realpath(self.folder)) in name:
                return True
        chosen = self._env.variables.get("UV_PROJECT_ENVIRONMENT") if self._tool == "uv" else None
        return self._is_same(self._prefix, os.path.join(self.folder, chosen or ".venv"))

    def _is_in_use(self) -> bool:
        """Whether it is active, or is the one environment of a repository of several projects."""
        is_found_above = self._env.target.chosen_by.startswith("the nearest") and any(
            self._is_same(os.path.dirname(self._prefix), f) for f in folders_upwards(self.folder)
        )
        return self.is_activated or is_found_above

    def _is_for_task(self) -> bool:
        return self.is_side_folder or bool({".tox", ".nox"} & {*self._prefix.split(os.sep)})

    def _active_environment(self) -> str | None:
        """conda's base does not count, since most of its users have it active all the time."""
        variables = self._env.variables
        is_base = variables.get("CONDA_DEFAULT_ENV") == "base"
        return variables.get("VIRTUAL_ENV") or (None if is_base else variables.get("CONDA_PREFIX"))

    def _installed_share(self) -> float:
        """Of the required packages. Those that came with pip or envdoctor prove little."""
        brought = tools_packages(self._env.known)
        telling = [has for name, has in self._required.items() if name not in brought]
        return sum(telling) / len(telling) if telling else float(bool(self._required))

    def _is_same(self, one: str, other: str | None) -> bool:
        return _is_same(one, other, self._env)


def start_folder(env: Environment) -> str:
    return os.path.abspath(env.request.folder or env.working_folder or env.interpreter.prefix)


def is_here(facts: Snapshot, env: Environment) -> bool:
    """Whether the working folder is in the project, and in no other project below that."""
    home = os.path.dirname(facts.text("project.file") or "")
    for folder in folders_upwards(env.working_folder) if env.working_folder else ():
        if _is_same(folder, home, env) or _is_same(folder, facts.text("project.folder"), env):
            return True
        if any(env.files.exists(os.path.join(folder, name)) for name in _MANIFESTS):
            break
    return False


def _is_same(one: str, other: str | None, env: Environment) -> bool:
    return bool(other) and env.files.realpath(one) == env.files.realpath(other or "")
