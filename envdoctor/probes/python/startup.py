"""Why an interpreter does not start, found by starting it again with one thing changed."""

from __future__ import annotations

import glob
import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, TypedDict

from envdoctor.environment.introspect import StartupFailure, last_error
from envdoctor.model.facts import AnyItem, Facts, Unknown, items_fact
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.probes.python.interpreter import read_pyvenv
from envdoctor.system.process import run_command

SECONDS = 5
SEARCH_PATHS = ("PYTHONPATH", "LD_PRELOAD", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
MOST_ENTRIES = 30
_STARTED = "print('started')"
_ONE_HOOK = (
    "import site, sys; sys.path.append(sys.argv[1]); "
    f"site.addpackage(sys.argv[1], sys.argv[2], set()); {_STARTED}"
)


class FatalVariable(TypedDict):
    variable: Annotated[str, "Its name."]
    value: Annotated[str, "Its value."]
    entry: Annotated[str, "The one entry of a search path that is to blame."]


class ChangedBase(TypedDict):
    change: Annotated[str, "`gone` or `upgraded`."]
    venv: Annotated[str, "The venv's folder."]
    made_for: Annotated[str, "The version that it was made for, such as 3.10."]
    base: Annotated[str, "The interpreter that it leads to."]
    link: Annotated[str, "The link in the venv that leads there."]
    substitute: Annotated[str, "Another interpreter of that version."]
    options: Annotated[Sequence[str], "What `-m venv` needs to adopt the venv as it is."]


class FailingHook(TypedDict):
    file: Annotated[str, "The file."]
    error: Annotated[str, "How it fails."]
    fatal: Annotated[bool, "Whether that stops the interpreter."]


FACTS = (
    items_fact(
        "startup.variables",
        FatalVariable,
        "If the interpreter does not start: the variable without which it does.",
    ),
    items_fact(
        "startup.base",
        ChangedBase,
        "The Python that a venv was made from, if it is gone or is now another version.",
    ),
    items_fact("startup.hooks", FailingHook, "`.pth` files that fail."),
)


def probe(env: Environment) -> Facts:
    answer = env.introspection
    if not isinstance(answer, StartupFailure):
        hooks: list[AnyItem] = [
            {"file": file, "error": error, "fatal": False, "severity": "warning"}
            for file, error in answer.failed_hooks
        ]
        base = list(_changed_base(env))
        return {"startup.variables": [], "startup.base": base, "startup.hooks": hooks}
    variables = list(_guilty_variables(env))
    base = [] if variables else list(_changed_base(env))
    hooks = [] if variables or base else list(_fatal_hooks(env))
    return {"startup.variables": variables, "startup.base": base, "startup.hooks": hooks}


PROBE = LiveProbe("Start-up", FACTS, probe)


def _attempt(command: Sequence[str], variables: Mapping[str, str]) -> str | None:
    """What went wrong, or None if the interpreter ran to the end of its script."""
    ran = run_command(command, seconds=SECONDS, variables=variables)
    if isinstance(ran, Unknown):
        return ran.reason
    if ran.status == 0 and "started" in ran.stdout:
        return None
    return last_error(ran.stderr) or f"it ends the interpreter with status {ran.status}"


def _guilty_variables(env: Environment) -> Iterator[AnyItem]:
    given = env.variables

    def starts(changes: Mapping[str, str]) -> bool:
        variables = {name: value for name, value in {**given, **changes}.items() if value}
        return _attempt([env.target.python, "-B", "-c", _STARTED], variables) is None

    def guilty_entry(name: str, others: Mapping[str, str]) -> str | None:
        entries = given[name].split(os.pathsep) if name in SEARCH_PATHS else []
        rests = {entry: os.pathsep.join(e for e in entries if e != entry) for entry in entries}
        tried = list(filter(None, rests))[:MOST_ENTRIES]
        return next((entry for entry in tried if starts({**others, name: rests[entry]})), None)

    unset = {name: "" for name in sorted(given) if name.startswith(("PYTHON", "LD_", "DYLD_"))}
    # It must fail on a bare script too, as ours may be all that it cannot run.
    if not unset or starts({}):
        return
    if not starts(unset):
        # It needs one part of a search path, and another part may stop it.
        hung = isinstance(env.introspection, StartupFailure) and env.introspection.status is None
        for name in () if hung else unset:
            if entry := guilty_entry(name, {}):
                yield {"variable": name, "value": given[name], "entry": entry}
        return
    # Two may each be enough to stop it, so they are put back one at a time.
    for name in list(unset):
        if starts({**unset, name: given[name]}):
            del unset[name]
        else:
            yield {"variable": name, "value": given[name], "entry": guilty_entry(name, unset)}


def _changed_base(env: Environment) -> Iterator[AnyItem]:
    python, files = env.target.python, env.files
    venv = os.path.dirname(os.path.dirname(python))
    settings = read_pyvenv(venv, files)
    version = re.match(r"\d+\.\d+", settings.get("version_info") or settings.get("version", ""))
    if version is None:
        return
    link, base = _way_out(python)
    if isinstance(env.introspection, StartupFailure):
        # A copied interpreter outlives its base, but cannot find the standard library.
        lost = "encodings" in env.introspection.reason or "libpython" in env.introspection.reason
        if files.exists(python) and files.is_folder(settings.get("home", "")) and not lost:
            return
    else:
        series = ".".join(map(str, env.introspection.version[:2]))
        if series == version[0] or not files.is_folder(f"{venv}/lib/python{version[0]}"):
            return
    shared = settings.get("include-system-site-packages", "").lower() == "true"
    yield {
        "change": "gone" if isinstance(env.introspection, StartupFailure) else "upgraded",
        "venv": venv,
        "made_for": version[0],
        "base": base if base != link else settings.get("home"),
        "link": link,
        "substitute": next(_substitutes(version[0], base, env), None),
        "options": ["--upgrade", "--without-pip", *(["--system-site-packages"] if shared else [])],
    }


def _way_out(python: str) -> tuple[str, str]:
    """The last link in the venv's own folder, and what it points to."""
    link = target = python
    for _ in range(8):
        if not os.path.islink(target) or os.path.dirname(target) != os.path.dirname(python):
            break
        link = target
        target = os.path.normpath(os.path.join(os.path.dirname(link), os.readlink(link)))
    return link, target


def _substitutes(series: str, base: str, env: Environment) -> Iterator[str]:
    """Working interpreters of a version: beside the old one, where tools keep them, or on PATH."""
    name, given = f"python{series}", env.variables
    stores = [
        os.path.dirname(os.path.dirname(os.path.dirname(base))),
        os.path.join(given.get("PYENV_ROOT") or os.path.expanduser("~/.pyenv"), "versions"),
        os.path.expanduser("~/.local/share/uv/python"),
    ]
    patterns = (os.path.join(glob.escape(store), f"*{series}*", "bin", name) for store in stores)
    candidates = [path for pattern in patterns for path in sorted(glob.glob(pattern), reverse=True)]
    folders = given.get("PATH", os.defpath).split(os.pathsep)
    candidates += filter(None, (shutil.which(name, path=folder) for folder in folders))
    script = "import sys, venv; print('%d.%d' % sys.version_info[:2] + sys.executable)"
    for candidate in candidates:
        # Examining an interpreter runs it, so another user's will not do.
        if hasattr(os, "getuid") and os.stat(candidate).st_uid not in (0, os.getuid()):
            continue
        ran = run_command([candidate, "-I", "-c", script], seconds=SECONDS)
        if not isinstance(ran, Unknown) and ran.stdout.startswith(series + os.sep):
            yield os.path.realpath(ran.stdout[len(series) :].strip())


def _fatal_hooks(env: Environment) -> Iterator[AnyItem]:
    python, given = env.target.python, env.variables
    if _attempt([python, "-B", "-S", "-c", _STARTED], given):
        return
    prefix = glob.escape(os.path.dirname(os.path.dirname(python)))
    sites = [f"{prefix}/lib/python*/*-packages", f"{prefix}/Lib/site-packages"]
    if not read_pyvenv(os.path.dirname(os.path.dirname(python)), env.files):
        sites.append(os.path.expanduser("~/.local/lib/python*/site-packages"))
    folders = {os.path.realpath(folder) for site in sites for folder in glob.glob(site)}
    for folder in sorted(folders):
        for name in (name for name in env.files.names(folder) if name.endswith(".pth")):
            if error := _attempt([python, "-B", "-S", "-c", _ONE_HOOK, folder, name], given):
                yield {"file": os.path.join(folder, name), "error": error, "fatal": True}
