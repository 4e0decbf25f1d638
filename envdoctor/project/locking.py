"""Refreshes a project's lock file with the project's own tool, and changes no environment."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import tomlkit
from packaging.utils import canonicalize_name

from envdoctor.environment.requirements import without_credentials
from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.facts import Unknown
from envdoctor.project.compile_header import compile_call, read_header
from envdoctor.project.documents import faults_of, read_text
from envdoctor.project.drafts import saved_like
from envdoctor.project.model import Project
from envdoctor.system.files import READ_LIMIT, read_bytes, write_atomically
from envdoctor.system.process import run_command

SECONDS = 900  # for one run of a tool
_PROGRAMS = {"uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm", "pixi.lock": "pixi"}
_FORBID_LOCKING = ("UV_FROZEN", "UV_LOCKED", "PIXI_FROZEN", "PIXI_LOCKED")


@dataclass(frozen=True)
class _Locker:
    """A tool, ready to be run for one lock file."""

    program: str
    lock_file: str
    python: str
    variables: Mapping[str, str]

    def run(self, *arguments: str, folder: str | None = None, **more_variables: str) -> str:
        result = run_command(
            [self.program, *arguments],
            seconds=SECONDS,
            variables={**self.variables, **more_variables},
            folder=folder or os.path.dirname(self.lock_file),
        )
        if isinstance(result, Unknown):
            raise EnvdoctorError(f"Cannot refresh {self.lock_file}: {result.reason}.")
        if result.status:
            name = os.path.basename(self.program)
            reason = _reason(result.stderr.strip() or result.stdout)
            raise _Refused(f"{name} cannot refresh {self.lock_file}: {reason}")
        return result.stdout + result.stderr


class _Refused(EnvdoctorError):
    """The tool ran and failed, so it may succeed when it is asked for less."""


def missing_tool(project: Project, variables: Mapping[str, str], python: str) -> str | None:
    """A sentence that says which tool must be installed before the lock can be refreshed."""
    if not project.lock_file:
        return None
    lock = os.path.basename(project.lock_file)
    if project.tool == "pipenv":
        return f"`pipenv sync` would undo this, until you refresh {lock} with `pipenv lock`."
    name = _tool_name(project.lock_file)
    if name == "uv":  # envdoctor brings its own
        return None
    program = _find_program(name, variables, python)
    if program is None:
        return f"{lock} must be refreshed with {name}, which is not installed or not on PATH."
    if name == "pip-compile":
        return _on_wrong_python(_Locker(program, project.lock_file, python, variables))
    return None


def refresh_lock(
    project: Project,
    versions: Mapping[str, str],
    *,
    python: str,
    uv: str,
    variables: Mapping[str, str],
) -> None:
    """Bring the lock up to date with the project's files, and with `versions` where they fit.

    Other packages stay as they are locked. After a failure, the lock is as it was.
    """
    if not project.lock_file:
        return
    if missing := missing_tool(project, variables, python):
        raise EnvdoctorError(missing)
    name = _tool_name(project.lock_file)
    kept = {key: value for key, value in variables.items() if key not in _FORBID_LOCKING}
    locker = _Locker(
        _find_program(name, variables, python) or uv,
        project.lock_file,
        python,
        {**kept, "UV_PYTHON_DOWNLOADS": "never", "NO_COLOR": "1"},
    )
    refreshers = {
        "uv.lock": _lock_uv,
        "poetry.lock": _lock_poetry,
        "pdm.lock": _lock_pdm,
        "pixi.lock": _lock_pixi,
    }
    refresh = refreshers.get(os.path.basename(project.lock_file), _compile)
    try:
        before, mode = read_bytes(project.lock_file), os.stat(project.lock_file).st_mode
        after = before
        try:
            refresh(locker, project, versions)
            after = saved_like(before, read_text(project.lock_file, READ_LIMIT))
        finally:
            write_atomically(project.lock_file, after)
            os.chmod(project.lock_file, mode)
    except OSError as error:
        raise EnvdoctorError(f"Cannot refresh {project.lock_file}: {error.strerror}.") from None


def _tool_name(lock_file: str) -> str:
    name = _PROGRAMS.get(os.path.basename(lock_file))
    return name or ("uv" if read_header(read_text(lock_file, READ_LIMIT)).is_uv else "pip-compile")


def _find_program(name: str, variables: Mapping[str, str], python: str) -> str | None:
    """pip-compile resolves for the Python that it runs on, so the environment's own comes first."""
    on_path = shutil.which(name, path=variables.get("PATH", os.defpath))
    beside = shutil.which(name, path=os.path.dirname(python))
    found = (beside or on_path) if name == "pip-compile" else (on_path or beside)
    return found and os.path.abspath(found)


def _on_wrong_python(locker: _Locker) -> str | None:
    """A sentence if pip-compile runs on neither the lock's Python nor the environment's."""
    locked_for = read_header(read_text(locker.lock_file, READ_LIMIT)).python
    if locked_for is None:
        return None
    with tempfile.TemporaryDirectory() as folder:
        write_atomically(os.path.join(folder, "requirements.in"), b"")
        try:
            output = locker.run("--dry-run", "--no-index", folder=folder)
        except EnvdoctorError as error:
            return str(error)
    runs_on = read_header(output[output.find("#") :]).python
    needed = _python_series(locker)
    if runs_on in (None, locked_for, needed):
        return None
    return (
        f"{os.path.basename(locker.lock_file)} must be compiled for Python {needed}, but "
        f"{locker.program} runs on Python {runs_on}. Install pip-tools for Python {needed}."
    )


def _python_series(locker: _Locker) -> str:
    code = "import sys; print('%d.%d' % sys.version_info[:2])"
    result = run_command([locker.python, "-E", "-S", "-c", code], seconds=60)
    if isinstance(result, Unknown) or result.status:
        raise EnvdoctorError(f"Cannot refresh {locker.lock_file}: {locker.python} does not start.")
    return result.stdout.strip()


def _lock_uv(locker: _Locker, _: Project, versions: Mapping[str, str]) -> None:
    def lock(options: Sequence[str]) -> None:
        locker.run("lock", "--python", locker.python, *options)

    _lock_exactly(lock, versions, _python_series(locker))


def _compile(locker: _Locker, project: Project, versions: Mapping[str, str]) -> None:
    text = read_text(locker.lock_file, READ_LIMIT)
    header, call = read_header(text), compile_call(locker.lock_file, text, project.main_file)
    start = ["pip", "compile", "--python", locker.python] if header.is_uv else []
    output = ["--quiet", "--output-file", os.path.relpath(locker.lock_file, call.folder)]
    # With these variables, the tools write the header's command as it was.
    names = ("CUSTOM_COMPILE_COMMAND", "UV_CUSTOM_COMPILE_COMMAND")
    same_header = dict.fromkeys(names, header.command)

    def lock(options: Sequence[str]) -> None:
        locker.run(*start, *call.arguments, *output, *options, folder=call.folder, **same_header)

    write_atomically(locker.lock_file, text.encode())  # pip-compile cannot update UTF-16
    _lock_exactly(lock, versions, _python_series(locker) if header.is_uv else None)


def _lock_exactly(
    lock: Callable[[Sequence[str]], None], versions: Mapping[str, str], series: str | None
) -> None:
    """Lock with as many of the versions as the tool accepts.

    A lock may cover Pythons that a version does not support. If so, and if `series` is given, the
    version is asked for only on that Python.
    """

    def accepts(pins: Sequence[str], marker: str = "") -> bool:
        with contextlib.suppress(_Refused):
            lock([f"--upgrade-package={pin}{marker}" for pin in pins])
            return True
        return False

    def accepts_somehow(pins: Sequence[str]) -> bool:
        return accepts(pins) or (bool(series) and accepts(pins, f"; python_version == '{series}'"))

    pins = [f"{name}=={version}" for name, version in versions.items()]
    if pins and accepts_somehow(pins):
        return
    lock([])
    for pin in pins if len(pins) > 1 else ():
        accepts_somehow([pin])


def _lock_poetry(locker: _Locker, project: Project, versions: Mapping[str, str]) -> None:
    """Poetry has no option for a version, but it keeps those that it finds in the lock."""
    text = read_text(locker.lock_file, READ_LIMIT)
    # Poetry 1 updates every package without this option, and Poetry 2 does not have it.
    options = ["--no-update"] if re.search(r"version 1\.", locker.run("--version")) else []
    folder = os.path.dirname(locker.python)
    prefix = os.path.dirname(folder) if os.path.basename(folder) in ("bin", "Scripts") else folder

    def lock(start: str) -> None:
        write_atomically(locker.lock_file, start.encode())
        with tempfile.TemporaryDirectory() as no_environments:
            locker.run(
                *("lock", "--no-interaction", *options),
                VIRTUAL_ENV=prefix,
                CONDA_DEFAULT_ENV="",  # with "base", Poetry ignores VIRTUAL_ENV
                POETRY_VIRTUALENVS_CREATE="false",
                POETRY_VIRTUALENVS_PATH=no_environments,
            )

    with faults_of(locker.lock_file):
        wanted = _with_versions(text, versions, project.locked)
    try:
        lock(wanted)
    except _Refused:
        lock(text)


def _with_versions(text: str, versions: Mapping[str, str], locked: Mapping[str, str]) -> str:
    """A poetry.lock with these versions. Poetry then fills in their files and dependencies."""
    lock = tomlkit.parse(text).unwrap()
    packages = lock.setdefault("package", [])
    for name, version in versions.items():
        entries = [entry for entry in packages if canonicalize_name(entry["name"]) == name]
        if any(entry["version"] == version for entry in entries):
            continue
        used = [entry for entry in entries if entry["version"] == locked.get(name)] or entries
        if used:
            used[0]["version"] = version
        else:
            blank = {"description": "", "optional": False, "python-versions": "*", "files": []}
            packages.append({"name": name, "version": version, **blank})
    lock.setdefault("metadata", {})["content-hash"] = ""  # so that Poetry writes the file anew
    return tomlkit.dumps(lock)


def _lock_pdm(locker: _Locker, _project: Project, _versions: Mapping[str, str]) -> None:
    """PDM cannot be asked for a version. `--skip` keeps it from running the project's hooks."""
    locker.run("lock", "--update-reuse", "--skip", ":all", PDM_PYTHON=locker.python)


def _lock_pixi(locker: _Locker, project: Project, _: Mapping[str, str]) -> None:
    """pixi cannot be asked for a version. It takes the newest that the bounds allow."""
    locker.run("lock", "--no-install", "--manifest-path", project.main_file)


def _reason(output: str) -> str:
    """A tool's error in one line, without its progress, its hints or a traceback."""
    lines = [line.strip(" \t│├╰─▶×") for line in output.splitlines()]  # noqa: RUF001
    errors = (at for at, line in enumerate(lines) if re.match(r"(?i)error\b|No solution", line))
    start = next(errors, -1 if "Traceback (most recent call last):" in lines else 0)
    progress = re.compile(r"(?i)warning|using |resolving dep|updating dep")
    text = " ".join(line for line in lines[start:] if not progress.match(line))
    text = re.split(r"\b(?:hint:|help:|Traceback \(most)", text)[0]
    words = " ".join(map(without_credentials, text.split()))
    return words[:400] + "..." * (len(words) > 400) or "it gave no reason"
