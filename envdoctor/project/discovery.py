"""Finds the project that an environment belongs to.

This runs on every check, so it imports no parser until it has seen a project's file.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

from envdoctor.project.folders import project_files
from envdoctor.system.repository import folders_upwards, is_top

if TYPE_CHECKING:
    from envdoctor.project.model import Project


def find_project(folder: str, markers: Mapping[str, str], prefix: str | None) -> Project | None:
    """The project whose folder holds the environment, or else the nearest at or above `folder`.

    Raises EnvdoctorError if one of its files does not parse.
    """
    nearby = list(folders_upwards(os.path.abspath(folder)))
    for candidate in dict.fromkeys([*_holders(prefix), *nearby]):
        files = project_files(candidate)
        if files.has_manifest:
            from envdoctor.project.reading import read_project

            if project := read_project(files, markers, prefix, nearby):
                return project
    return None


def _holders(prefix: str | None) -> list[str]:
    """The folder that the environment lies in, unless that holds all sorts of things."""
    if prefix is None:
        return []
    holder = os.path.dirname(os.path.abspath(prefix))
    holder = holder.removesuffix(os.path.join(os.sep, ".pixi", "envs"))
    return [] if is_top(holder) else [holder]
