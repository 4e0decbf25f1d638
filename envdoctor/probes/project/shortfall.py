"""What a check says about the project: what is lacking, or that this is the wrong environment."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Any

from envdoctor.environment.places import project_places
from envdoctor.model.facts import Facts, Unknown
from envdoctor.probes.environment import Environment
from envdoctor.probes.project.belonging import Belonging, start_folder
from envdoctor.probes.project.contents import (
    installed_from,
    is_bare,
    is_only_for_checking,
    tools_packages,
)
from envdoctor.probes.project.readings import Reading
from envdoctor.project.folders import ENVIRONMENT_FILES, project_files
from envdoctor.system.repository import folders_upwards

if TYPE_CHECKING:
    from envdoctor.probes.project.pins import Empty, NotFound

_FOR_OTHER_TOOLS = {"pixi.toml": "pixi", **dict.fromkeys(ENVIRONMENT_FILES, "conda")}
_REQUIRES_SOMETHING = re.compile(rb"(?m)^[^#\n]*\binstall_requires\s*=(?!\s*[\[(]\s*[\])])")


def lacking(reading: Reading, env: Environment) -> Facts:
    """For an environment that is, or may be, the project's."""
    unmet, belonging = reading.unmet, reading.belonging
    if belonging.answer != "yes":
        unmet = [{**item, "severity": "note"} for item in unmet]
    elif unmet and (own := installed_from(belonging.folder, env)):
        unmet = [_with_own_package(item, own, env) for item in _without_unused_file(reading)]
    if all(item["version"] is not None for item in unmet):
        return {"project.unmet": unmet}
    from envdoctor.probes.project.modules import with_modules

    unmet = [with_modules(item, env.known) if item["version"] is None else item for item in unmet]
    missing = [item for item in unmet if item["version"] is None]
    return {
        "project.unmet": unmet,
        "project.missing": [item["package"] for item in missing],
        "project.empty": [_empty(missing, env)] if _is_empty(reading, env) else None,
    }


def _empty(missing: list[Any], env: Environment) -> Empty:
    """Any module that the program lacks here may come with the requirements, or with theirs."""
    from envdoctor.logs.providers import likely_modules

    names = [item["package"] for item in missing]
    imports = env.known.items("usage.not_installed")
    imported = [one["module"] for one in imports if one["severity"] != "note"]
    imported += [module for item in missing for module in item.get("imported", ())]
    return {
        "packages": names,
        "modules": [module for name in names for module in likely_modules(name)],
        "imported": list(dict.fromkeys(imported)),
        "file": missing[0]["file"] if missing else "setup.py",
        "severity": missing[0]["severity"] if missing and not imported else "error",
    }


def _with_own_package(item: Any, own: str, env: Environment) -> Any:
    """The metadata of the installed project repeats a requirement, which needs only one finding."""
    is_repeated = item["version"] is None and own in env.known.items(f"needed_by.{item['package']}")
    return {**item, "packages": [item["package"], own]} if is_repeated else item


def _is_empty(reading: Reading, env: Environment) -> bool:
    present = {name for name, is_there in reading.required.items() if is_there}
    return is_bare(env.known) and present <= tools_packages(env.known)


def _without_unused_file(reading: Reading) -> list[Any]:
    """A library's requirements.txt may be for its developers. `pip install .` leaves that out."""
    pins = [pin for pin in reading.facts["project.pins"] if pin["role"] == "required"]
    declared = {pin["package"] for pin in pins if not pin["file"].endswith((".txt", ".in"))}
    others = [has for name, has in reading.required.items() if name not in declared]
    if 2 * sum(others) >= len(others):
        return reading.unmet
    is_unused = {item["package"]: item["file"].endswith((".txt", ".in")) for item in reading.unmet}
    return [{**i, "severity": "note"} if is_unused[i["package"]] else i for i in reading.unmet]


def empty_for_setup_py(reading: Reading | None, env: Environment) -> Facts:
    """Only running setup.py would tell its requirements, but an empty environment has none."""
    if (reading and reading.required) or not is_bare(env.known):
        return {}
    unread = _unread_project(env)
    if unread is None or not (unread[0].is_certain or unread[0].is_activated):
        return {}
    folder = unread[0].folder
    source = env.files.read(os.path.join(folder, "setup.py")) or b""
    if not _REQUIRES_SOMETHING.search(source):
        return {}
    return {"project.empty": [{**_empty([], env), "folder": folder}]}


def not_found(reading: Reading | None, env: Environment) -> Facts:
    """Whether the examined environment only stands in for that of the project here."""
    if reading:
        belonging, tool = reading.belonging, reading.facts["project.tool"]
        needs_packages = bool(reading.required)
    elif unread := _unread_project(env):
        belonging, tool, needs_packages = unread
    else:
        return {}
    if belonging.is_side_folder or belonging.is_certain:
        return {}
    target, answer = env.target, belonging.answer
    needs_packages &= not env.request.modules  # `check MODULE` is not about the requirements
    is_ours = is_only_for_checking(env.known) and not (belonging.is_activated and answer == "yes")
    if (is_ours and not target.is_named) or (
        target.is_guess and needs_packages and answer != "yes"
    ):
        own = next((place.prefix for place in belonging.places), None)
        item: NotFound = {"folder": belonging.folder, "tool": tool, "other": own}
        return {"project.not_found": [item]}
    is_deliberate = target.is_named and (belonging.places or reading is None)
    is_worth_saying = needs_packages and answer == "no" and not is_deliberate
    return {"project.passed_over": belonging.folder if is_worth_saying else None}


def _unread_project(env: Environment) -> tuple[Belonging, str, bool] | None:
    """A project with only a setup.py, or with only a file for another kind of environment."""
    for folder in folders_upwards(start_folder(env)):
        named = project_files(folder).named
        tool = next((tool for name, tool in _FOR_OTHER_TOOLS.items() if name in named), None)
        if tool or "setup.py" in named:
            needs_packages = "setup.py" not in named or is_bare(env.known)
            return Belonging(folder, None, {}, env), tool or "pip", needs_packages
    return None


def unreadable(env: Environment) -> Facts:
    """It is a finding unless the user named an environment that shows no tie to the project."""
    prefix = env.files.realpath(env.interpreter.prefix)

    def holds_it(folder: str) -> bool:
        places = (place.prefix for place in project_places(folder, env.variables))
        return project_files(folder).has_manifest and (
            env.files.realpath(folder) == os.path.dirname(prefix)
            or prefix in map(env.files.realpath, places)
        )

    folders = [os.path.dirname(prefix), *folders_upwards(start_folder(env))]
    unknown = Unknown("a file of the project cannot be read")
    return {
        "project.unmet": unknown,
        "project.empty": unknown,
        "project.unreadable": not env.target.is_named or any(map(holds_it, folders)),
    }
