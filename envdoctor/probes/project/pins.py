"""The project that the environment belongs to: its tool, its files and its pins.

Parsing is slow, so its result is cached, and no parser is imported unless that is out of date.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Annotated, Any, Optional, TypedDict

from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.facts import Fact, Facts, Kind, Package, items_fact
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.probes.project.belonging import belongs, is_here, is_managed
from envdoctor.project.discovery import find_project
from envdoctor.project.folders import folders_upwards, project_files
from envdoctor.system.files import Files


class ProjectPin(TypedDict):
    package: Package
    name: Annotated[str, "The name in the file, which may be that of a conda package."]
    range: Annotated[str, "The versions that it allows; empty for any."]
    extras: Annotated[Sequence[str], "The extras that it asks for."]
    file: Annotated[str, "The file that has it."]
    role: Annotated[str, "`required`, `optional` (of an extra or a group) or `constraint`."]
    from_index: Annotated[bool, "False if the project names another source for the package."]
    conda: Annotated[bool, "Whether it asks for a conda package."]
    group: Annotated[Optional[str], "The dependency group, or pixi's feature, that has it."]
    extra: Annotated[Optional[str], "The project's extra that has it."]
    plain: Annotated[bool, "Whether it is the manifest's only entry for it, with only a range."]


FACTS = (
    Fact(
        "project.tool",
        Kind.TEXT,
        "`pip`, `pip-tools`, `uv`, `poetry`, `conda` or `pixi`; absent if there is no project.",
        "the project's tool",
    ),
    Fact("project.folder", Kind.TEXT, "The project's folder."),
    Fact("project.file", Kind.TEXT, "The file that a new requirement goes into."),
    Fact("project.lock_file", Kind.TEXT, "The file that the tool generates from the requirements."),
    Fact("project.locked", Kind.PACKAGES, "The packages in the lock file."),
    items_fact("project.pins", ProjectPin, "Each requirement in the project's own files."),
    Fact("project.constraint_files", Kind.LIST, "Those of its files that pip accepts after `-c`."),
    Fact("project.unread", Kind.NUMBER, "How many files it includes by URL, which are not read."),
    Fact("project.is_here", Kind.FLAG, "Whether its tool finds it from the working folder."),
    Fact(
        "project.manages",
        Kind.FLAG,
        "Whether uv, Poetry or pixi is on `PATH`, and its `add` changes this very environment.",
    ),
    Fact("project.problem", Kind.TEXT, "Why the project's files could not be read."),
)
_NO_PROJECT: Facts = dict.fromkeys(fact.name for fact in FACTS)


def probe(env: Environment) -> Facts:
    if not env.request.project:
        return _NO_PROJECT
    try:
        found = _read(env)
    except EnvdoctorError as error:
        return {**_NO_PROJECT, "project.problem": str(error)}
    if found is None:
        return _NO_PROJECT
    holders = {held: name for name, held in env.known.family("installed_as").items() if held}
    for pin in (pin for pin in found["project.pins"] if pin["conda"]):
        pin["package"] = holders.get(pin["name"], pin["name"])
    project = env.known.updated(found)
    if not belongs(project, env):
        return _NO_PROJECT
    manages = found["project.manages"] and is_managed(project, env)
    return {
        **_NO_PROJECT,
        **found,
        "project.is_here": is_here(project, env),
        "project.manages": manages,
    }


PROBE = LiveProbe("The project", FACTS, probe)


def _read(env: Environment) -> dict[str, Any] | None:
    """The facts that depend only on the project's files and on the interpreter."""
    python = env.interpreter
    start = os.path.abspath(env.request.folder or env.working_folder or python.prefix)
    holder = os.path.dirname(python.prefix)
    folders = dict.fromkeys([*folders_upwards(start), *folders_upwards(holder)])
    listed = [files for files in map(project_files, folders) if files.has_manifest]
    if not listed:
        return None
    paths = sorted(path for each in listed for path in (*each.named.values(), *each.requirements))

    def compute(files: Files) -> dict[str, Any] | None:
        from envdoctor.environment.requirements import marker_values
        from envdoctor.probes.project.summary import summarize

        for path in paths:
            files.stat(path)
        project = find_project(start, marker_values(python), python.prefix)
        return summarize(project, paths, files) if project else None

    inputs = ascii((paths, python.version, python.implementation, python.platform, python.uname))
    found: dict[str, Any] | None = env.cache.remember(f"project {python.prefix}", inputs, compute)
    return found
