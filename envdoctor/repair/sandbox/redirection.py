"""Makes a command that was written for one environment run in another."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

from envdoctor.environment.discovery import is_named_like_python
from envdoctor.environment.interpreter import Interpreter
from envdoctor.repair.sandbox.rerun import Rerun
from envdoctor.runner.launch import find_program, read_shebang

# No variable leads the `run` of these tools to another environment.
_CONDA_RUNNERS = ("pixi", "conda", "mamba", "micromamba")
_RUNNERS = ("uv", "poetry", "pdm", "hatch", "pipenv", "rye", *_CONDA_RUNNERS)
_OPTIONS_WITH_VALUE = (
    *("-n", "--name", "-p", "--prefix", "--cwd"),
    *("-e", "--environment", "--manifest-path"),
    *("--python", "--with", "--extra", "--group", "--package", "--env-file"),
)


def wrapped_program(command: Sequence[str]) -> int | None:
    """The position of the program in a command such as `conda run -n work python app.py`."""
    is_wrapper = os.path.basename(command[0]) in _RUNNERS and [*command[1:2]] == ["run"]
    for at in range(2, len(command)) if is_wrapper else ():
        if not command[at].startswith("-") and command[at - 1] not in _OPTIONS_WITH_VALUE:
            return at
    return None


class Redirection:
    """`replaces_prefix` says that `root` has all that the original's prefix has, in its place."""

    def __init__(self, original: Interpreter, root: str, *, replaces_prefix: bool = False) -> None:
        self._original, self.root, self._replaces_prefix = original, root, replaces_prefix
        self.python = os.path.join(root, "bin", "python")

    def translate_path(self, path: str) -> str | None:
        """The new path of a file of the original, or None if that is outside the new root."""
        prefix = os.path.join(self._original.prefix, "")
        if not self._replaces_prefix or not path.startswith(prefix):
            return None
        copied = os.path.join(self.root, path[len(prefix) :])
        return copied if self.contains(os.path.dirname(copied)) else None

    def contains(self, folder: str) -> bool:
        inside = os.path.join(os.path.realpath(self.root), "")
        return os.path.join(os.path.realpath(folder), "").startswith(inside)

    def redirect(self, rerun: Rerun) -> Rerun:
        """The same command, with the paths of the original replaced."""
        command = list(rerun.command)
        if os.path.basename(command[0]) in _CONDA_RUNNERS:
            at = wrapped_program(command)
            if at and os.path.isfile(own := os.path.join(self.root, "bin", command[at])):
                command[at] = own
        if program := find_program(command[0], rerun.variables):
            command[:1] = [*self._own_shebang(program), program]
        variables = {name: self._replace_prefix(value) for name, value in rerun.variables.items()}
        path = rerun.variables.get("PATH", os.defpath).split(os.pathsep)
        if (programs := os.path.dirname(self._original.executable)) in path:
            path.insert(path.index(programs), os.path.join(self.root, "bin"))
        variables["PATH"] = os.pathsep.join(path)
        # `uv run` and `poetry run` follow these, and uv must not sync the changes away.
        variables.update(UV_PROJECT_ENVIRONMENT=self.root, UV_NO_SYNC="1")
        if os.path.exists(os.path.join(self.root, "pyvenv.cfg")):
            variables["VIRTUAL_ENV"] = self.root
        return rerun._replace(
            command=[self.replace_programs(word) for word in command], variables=variables
        )

    def replace_programs(self, text: str) -> str:
        def replacement(found: re.Match[str]) -> str:
            path = os.path.join(self.root, "bin", found[1])
            if os.path.lexists(path):
                return path
            return self.python if found[1] in self._python_names else found[0]

        folder = os.path.dirname(self._original.executable)
        programs = rf"(?:{re.escape(folder)}|(?:\./)?{re.escape(os.path.relpath(folder))})"
        return re.sub(rf"(?<![\w./-]){programs}/([\w.-]+)", replacement, text)

    @property
    def _python_names(self) -> tuple[str, ...]:
        series = "python{}.{}".format(*self._original.version)
        return series, os.path.basename(self._original.executable)

    def _own_shebang(self, script: str) -> list[str]:
        """The `#!` line of a script, if it names an interpreter that has to be replaced."""
        words = read_shebang(script)
        is_python = words and is_named_like_python(words[0])
        return words if is_python and self.replace_programs(words[0]) != words[0] else []

    def _replace_prefix(self, value: str) -> str:
        prefix = re.escape(self._original.prefix)
        moved = re.sub(rf"(?<![^: ]){prefix}(?![^/: ])", lambda _: self.root, value)
        return moved if self._replaces_prefix else value
