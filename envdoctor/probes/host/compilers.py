"""The C and C++ compilers that building an extension would use."""

from __future__ import annotations

import os
import re
import shlex
import shutil
from collections.abc import Mapping, Sequence

from envdoctor.model.facts import Fact, Facts, Kind, Unknown, Value
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.system.process import run_command

SECONDS = 5


FACTS = (
    Fact("cc.path", Kind.TEXT, "The C compiler that a build would use.", "the C compiler"),
    Fact("cc.chosen_by", Kind.TEXT, "The variable that selects it, or `PATH`."),
    Fact("cc.name", Kind.TEXT, "`gcc`, `clang` or `other`.", "the C compiler"),
    Fact("cc.version", Kind.VERSION, "Its version.", "the C compiler's version"),
    Fact("cxx.path", Kind.TEXT, "The C++ compiler that a build would use.", "the C++ compiler"),
    Fact("cxx.chosen_by", Kind.TEXT, "The variable that selects it, or `PATH`."),
    Fact("cxx.name", Kind.TEXT, "`gcc`, `clang` or `other`.", "the C++ compiler"),
    Fact("cxx.version", Kind.VERSION, "Its version.", "the C++ compiler's version"),
)


def probe(env: Environment) -> Facts:
    return {
        **_compiler("cc", "CC", ("cc", "gcc", "clang"), env),
        **_compiler("cxx", "CXX", ("c++", "g++", "clang++"), env),
    }


PROBE = LiveProbe("Compilers", FACTS, probe)


def _compiler(prefix: str, variable: str, usual: Sequence[str], env: Environment) -> Facts:
    command, chosen_by = _choose(variable, usual, env)
    name, version = _identify(command, env.variables) if command else (None, None)
    return {
        f"{prefix}.path": " ".join(command) or None,
        f"{prefix}.chosen_by": chosen_by,
        f"{prefix}.name": name,
        f"{prefix}.version": version,
    }


def _choose(variable: str, usual: Sequence[str], env: Environment) -> tuple[list[str], str | None]:
    path = env.variables.get("PATH")
    try:
        words = shlex.split(env.variables.get(variable, ""))  # as in CC="ccache gcc -m64"
    except ValueError:
        return [], variable
    if words:
        found = shutil.which(words[0], path=path)
        return [found, *words[1:]] if found else [], variable
    # Activating a conda environment points the variable at its own compiler, if it has one.
    if env.known.text("python.kind") == "conda":
        folder = os.path.join(env.interpreter.prefix, "bin")
        for name in env.files.names(folder):
            if re.fullmatch(rf"\w+-conda\w*-linux-gnu-{re.escape(usual[0])}", name):
                return [os.path.join(folder, name)], "conda"
    found = next(filter(None, (shutil.which(name, path=path) for name in usual)), None)
    return ([found], "PATH") if found else ([], None)


def _identify(command: Sequence[str], variables: Mapping[str, str]) -> tuple[Value, Value]:
    """By its predefined macros, which neither a wrapper's name nor the locale can disguise."""
    ran = run_command(
        [*command, "-dM", "-E", "-x", "c", os.devnull], seconds=SECONDS, variables=variables
    )
    if isinstance(ran, Unknown):
        return ran, ran
    macros = dict(re.findall(r"^#define (\w+) (\d+)$", ran.stdout, re.MULTILINE))
    if ran.status or not ran.stdout:
        unknown = Unknown(f"{command[0]} ended with status {ran.status} when asked its version")
        return unknown, unknown
    # Others define GCC's macros too, so GCC comes last.
    for name, parts in (
        ("clang", ("__clang_major__", "__clang_minor__", "__clang_patchlevel__")),
        ("other", ("__INTEL_COMPILER",)),
        ("other", ("__NVCOMPILER_MAJOR__",)),
        ("gcc", ("__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__")),
    ):
        if all(part in macros for part in parts):
            return name, ".".join(macros[part] for part in parts)
    return "other", None
