"""Environment variables and programs on `PATH`: those that a rule names, and a few more."""

from __future__ import annotations

import os
import shutil

from envdoctor.model.facts import Fact, Facts, Kind
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe

# Worth recording whether or not a rule reads them. None of them holds a secret.
VARIABLES = (
    "CC",
    "CONDA_PREFIX",
    "CUDA_HOME",
    "CUDA_VISIBLE_DEVICES",
    "CXX",
    "DYLD_LIBRARY_PATH",
    "GLIBC_TUNABLES",
    "LANG",
    "LC_ALL",
    "LD_LIBRARY_PATH",
    "LD_PRELOAD",
    "MKL_THREADING_LAYER",
    "OMP_NUM_THREADS",
    "PATH",
    "PYTHONHOME",
    "PYTHONNOUSERSITE",
    "PYTHONPATH",
    "TMPDIR",
    "VIRTUAL_ENV",
)
INSTALLERS = ("conda", "mamba", "micromamba", "uv")


FACTS = (
    Fact("env.*", Kind.TEXT, "An environment variable; absent if it is not set.", "{}"),
    Fact(
        "env_path.*",
        Kind.TEXT,
        "What a variable points to: `file`, `folder` or `missing`; absent if unset or empty.",
        "the path in {}",
    ),
    Fact("program.*", Kind.TEXT, "Where a program is on `PATH`.", "the program {}"),
)


def probe(env: Environment) -> Facts:
    variables, request = env.variables, env.request
    path = variables.get("PATH")
    programs = (*INSTALLERS, *request.keys("program"))
    return {
        **{f"env.{name}": variables.get(name) for name in (*VARIABLES, *request.keys("env"))},
        **{f"env_path.{name}": _kind_of(variables.get(name)) for name in request.keys("env_path")},
        **{f"program.{name}": shutil.which(name, path=path) for name in programs},
    }


PROBE = LiveProbe("Variables and programs", FACTS, probe)


def _kind_of(path: str | None) -> str | None:
    if not path:
        return None
    return "folder" if os.path.isdir(path) else "file" if os.path.exists(path) else "missing"
