"""Whether typing `pip` changes the environment that is activated."""

from __future__ import annotations

import os
import re
import shutil
from typing import Annotated, TypedDict

from envdoctor.model.facts import Facts, items_fact
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe

# The first line, or the second where the path is too long for it or has a space.
_STARTS = re.compile(r"""\A#!(?:/bin/sh\n'''exec' ["']?(/[^"'\n]+?)["']? "\$0"|(/\S*python\S*))""")


class ForeignPip(TypedDict):
    program: Annotated[str, "The program that `pip` starts."]
    interpreter: Annotated[str, "The Python that its first line names."]
    scripts: Annotated[str, "This environment's folder of programs."]
    own: Annotated[str, "This environment's pip: `sound`, `stale` or absent."]


FACTS = (
    items_fact(
        "pip.foreign",
        ForeignPip,
        "The `pip` on `PATH`, if this environment is activated and that pip is not its own.",
    ),
)


def probe(env: Environment) -> Facts:
    python, variables = env.interpreter, env.variables
    activated = variables.get("VIRTUAL_ENV") or variables.get("CONDA_PREFIX")
    program = shutil.which("pip", path=variables.get("PATH")) if activated else None
    if not activated or not program or not _same(activated, python.prefix):
        return {"pip.foreign": []}
    scripts = os.path.join(python.prefix, "Scripts" if python.platform == "win32" else "bin")
    if _is_own(program, scripts, env):
        return {"pip.foreign": []}
    own = shutil.which("pip", path=scripts)
    # uv leaves pip out on purpose, and its users type `uv pip`.
    expected = own is None and env.known.text("python.creator") == "uv"
    item = {
        "program": program,
        "interpreter": _interpreter_of(program, env),
        "scripts": scripts,
        "own": own and ("sound" if _is_own(own, scripts, env) else "stale"),
        "severity": "note" if expected else "warning",
    }
    return {"pip.foreign": [item]}


PROBE = LiveProbe("The pip command", FACTS, probe)


def _is_own(program: str, scripts: str, env: Environment) -> bool:
    if interpreter := _interpreter_of(program, env):
        return _same(os.path.dirname(interpreter), scripts)
    if _same(os.path.dirname(program), scripts):
        return True
    # A shim's pip goes with the shim's python. Where any other wrapper leads cannot be told.
    first = shutil.which("python", path=env.variables.get("PATH")) or ""
    return "shims" not in program or os.path.dirname(first) == os.path.dirname(program)


def _interpreter_of(program: str, env: Environment) -> str | None:
    found = _STARTS.match(env.files.text(program, 1 << 16) or "")
    return (found[1] or found[2]) if found else None


def _same(folder: str, other: str) -> bool:
    return os.path.realpath(folder) == os.path.realpath(other)
