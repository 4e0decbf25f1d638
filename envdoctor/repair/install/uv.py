"""Runs uv, which resolves and installs for `fix`."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterable, Mapping, Sequence

from packaging.utils import canonicalize_name

from envdoctor.model.facts import Unknown
from envdoctor.repair.sandbox.file_changes import INSTALL_SECONDS
from envdoctor.repair.sandbox.rerun import NotTried
from envdoctor.system.process import CommandResult, run_command

REASON_LIMIT = 400  # characters
_NEEDS_BUILD = re.compile(r"Wheels\s+are\s+required\s+for\s+`([^`]+)`")
_DEPENDENT = re.compile(r"(?<!\S)([\w.-]+)\S* depends on")
_UNREACHABLE = re.compile(r"error\s+sending\s+request|Request\s+failed\s+after|was\s+disabled")
_PLANNED = re.compile(r"^ \+ ([\w.-]+)==(\S+)", re.MULTILINE)


class Unreachable(NotTried):
    """The package index does not answer."""


class Conflict(NotTried):
    """No versions meet all the requirements. `explanation` is the solver's own, in full."""

    def __init__(self, explanation: str) -> None:
        super().__init__(_shortened(explanation))
        self.explanation = explanation


def find_uv(variables: Mapping[str, str]) -> str:
    """The uv that was installed with envdoctor. The single-file build has to find one on PATH."""
    try:
        from uv import find_uv_bin

        return str(find_uv_bin())
    except (ImportError, FileNotFoundError):
        if found := shutil.which("uv", path=variables.get("PATH")):
            return found
    raise NotTried("changing packages needs uv, and there is none on PATH")


class Uv:
    """It takes wheels. If a package in `buildable` has none that would do, it builds the sdist."""

    def __init__(
        self, variables: Mapping[str, str], buildable: Collection[str], outage: str | None
    ) -> None:
        """`outage` says why no index can be used, if that is known already."""
        self._variables = {**variables, "UV_PYTHON_DOWNLOADS": "never", "NO_COLOR": "1"}
        self._buildable = buildable
        self._outage = Unreachable(outage) if outage else None

    def plan(
        self,
        python: str,
        requirements: Sequence[str],
        *,
        constraints: Sequence[str],
        overrides: Sequence[str],
        from_source: Collection[str],
    ) -> dict[str, str]:
        """The versions that uv would install. It keeps whatever is installed and fits.

        `from_source` names packages whose best release has no wheel. uv would take an older one.
        """
        with tempfile.TemporaryDirectory() as folder:
            words = ["pip", "install", "--dry-run", "--python", python]
            words += ["-r", _write_lines(folder, "requirements.txt", requirements)]
            words += ["-c", _write_lines(folder, "constraints.txt", constraints)]
            words += ["--override", _write_lines(folder, "overrides.txt", overrides)]
            planned = _PLANNED.findall(self.with_wheels(words, from_source).stderr)
        return {canonicalize_name(name): version for name, version in planned}

    def compile(
        self,
        python: str,
        requirements: Sequence[str],
        *,
        constraints: Sequence[str],
        preferred: Mapping[str, str],
    ) -> list[str]:
        """The lines of a requirements file for an empty environment."""
        with tempfile.TemporaryDirectory() as folder:
            # uv keeps the versions that it finds in its output file, where they fit.
            output = _write_lines(folder, "locked.txt", map("==".join, preferred.items()))
            words = ["pip", "compile", "--no-header", "--no-annotate", "--python", python]
            words += ["-o", output, "-c", _write_lines(folder, "constraints.txt", constraints)]
            words.append(_write_lines(folder, "requirements.in", requirements))
            return self.with_wheels(words).stdout.splitlines()

    def install_exactly(self, python: str, lines: Sequence[str]) -> None:
        """Install the lines of a requirements file, and nothing else."""
        with tempfile.TemporaryDirectory() as folder:
            path = _write_lines(folder, "requirements.txt", lines)
            self.with_wheels(["pip", "install", "--no-deps", "--python", python, "-r", path])

    def with_wheels(self, words: Sequence[str], from_source: Collection[str] = ()) -> CommandResult:
        built = [name for name in from_source if name in self._buildable]
        while True:
            try:
                return self.run(
                    [*words, "--only-binary=:all:", *(f"--no-binary={name}" for name in built)]
                )
            except Conflict as conflict:
                lacking = _without_wheels(conflict)
                more = [name for name in lacking if name in self._buildable and name not in built]
                if not more:
                    raise
                built += more

    def run(self, words: Sequence[str]) -> CommandResult:
        """Raises NotTried if uv fails."""
        if self._outage and words[1] in ("install", "compile"):
            raise self._outage  # each new try would wait for the network again
        command = [find_uv(self._variables), *words]
        ran = run_command(command, seconds=INSTALL_SECONDS, variables=self._variables)
        if isinstance(ran, Unknown):
            raise NotTried(ran.reason)
        if not ran.status:
            return ran
        message = _error_message(ran.stderr)
        if _UNREACHABLE.search(message):
            last_cause = ran.stderr.strip().rpartition("\n")[2].rpartition(": ")[2]
            self._outage = Unreachable(f"the package index cannot be reached: {last_cause}")
            raise self._outage
        if "No solution found" in message:
            raise Conflict(message.partition("dependencies")[2].lstrip(": "))
        raise NotTried(f"uv failed: {_shortened(message)}")


def _without_wheels(conflict: Conflict) -> list[str]:
    """uv also names a package whose wheels it rejected for their requirements, once it has gone
    back to old releases that have none. Building those is slow, and does not end the conflict."""
    had_wheels = _DEPENDENT.findall(conflict.explanation)
    return [name for name in _NEEDS_BUILD.findall(conflict.explanation) if name not in had_wheels]


def _write_lines(folder: str, name: str, lines: Iterable[str]) -> str:
    path = os.path.join(folder, name)
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
    return path


def _error_message(stderr: str) -> str:
    """uv's error on one line, without its progress, its labels and its line drawing."""
    error = re.split(r"^(?:error:|  \xd7)", stderr, maxsplit=1, flags=re.MULTILINE)[-1]
    return " ".join(re.sub(r"cause:|Caused by:|[\u2500-\u25ff]", " ", error).split())


def _shortened(message: str) -> str:
    reason = message.partition(" hint:")[0]
    reason = re.sub(r"we can conclude that your requirements are.*", "no versions fit", reason)
    half = REASON_LIMIT // 2  # the root cause, such as a full disk, comes last
    return reason if len(reason) <= REASON_LIMIT else f"{reason[:half]} ... {reason[-half:]}"
