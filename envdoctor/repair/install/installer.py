"""Changes the packages of an environment, with uv, or with conda for those that conda owns."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Callable, Mapping, Sequence

from envdoctor.environment.conda import CondaPackage
from envdoctor.model.facts import Unknown
from envdoctor.model.report import Step
from envdoctor.model.snapshot import Snapshot
from envdoctor.remedies import installers
from envdoctor.repair.attempt import Installation
from envdoctor.repair.install.uv import REASON_LIMIT, Uv
from envdoctor.repair.packages import Packages
from envdoctor.repair.sandbox import file_changes
from envdoctor.repair.sandbox.redirection import Redirection
from envdoctor.repair.sandbox.rerun import NotTried
from envdoctor.system.process import run_command

_PLANS = {
    **file_changes.PLANS,
    "rebuild": installers.rebuild,
    "install_source": installers.install_source,
    "conda": installers.conda_install,
}
RANGE_ACTIONS = ("install", "upgrade")  # the search chooses the versions for these
FILE_ACTIONS = ("rename", *(action for action in _PLANS if action not in RANGE_ACTIONS))
_CONDA_TOOLS = ("micromamba", "mamba", "conda")  # the fastest solver first
# A temporary copy must not be listed among the user's environments.
_UNREGISTERED = {"CONDA_REGISTER_ENVS": "false", "MAMBA_REGISTER_ENVS": "false"}


class Installer:
    """Works on the user's environment or on a copy of it. `snapshot` has the facts of the former.

    Every method raises NotTried if an installer fails.
    """

    def __init__(
        self, uv: Uv, original: Packages, snapshot: Snapshot, variables: Mapping[str, str]
    ) -> None:
        self.uv, self._original, self._variables = uv, original, variables
        # With these facts, a remedy's commands are uv's.
        self._snapshot = snapshot.updated(
            {
                "python.creator": "uv",
                "python.externally_managed": False,
                "program.uv": "uv",
                **{f"outside.{name}": None for name in snapshot.family("outside")},
            }
        )

    def carry_out(self, installation: Installation, prefix: str) -> None:
        for step in installation.steps:
            self.apply_step(step, prefix)
        self.install_with_conda(installation.conda_specs, prefix)
        self.set_versions(installation.versions, prefix)

    def apply_step(self, step: Step, prefix: str) -> None:
        if step.action == "rename":
            file_changes.rename(step, self._path_translator(prefix))
            return
        there = {"python.executable": python_in(prefix), "python.prefix": prefix}
        commands = _PLANS[step.action](step, self._snapshot.updated(there))
        if not commands or any(command[0] not in ("uv", *_CONDA_TOOLS) for command in commands):
            raise NotTried("it needs the system's own installer")
        for tool, *words in commands:
            if tool != "uv":
                self._run_conda(words)
            elif words[1] == "install" and not {"--no-binary", "-e"} & {*words}:
                self.uv.with_wheels(words)
            else:
                self.uv.run(words)

    def install_with_conda(self, specs: Sequence[str], prefix: str) -> None:
        if specs:
            channels = filter(None, map(_channel_of, self._original.conda.values()))
            options = [word for channel in dict.fromkeys(channels) for word in ("-c", channel)]
            self._run_conda(["install", "-y", "-p", prefix, *options, *specs])

    def set_versions(self, versions: Mapping[str, str | None], prefix: str) -> None:
        if removed := [name for name, version in versions.items() if version is None]:
            self.uv.run(["pip", "uninstall", "--python", python_in(prefix), *removed])
        if lines := [f"{name}=={version}" for name, version in versions.items() if version]:
            self.uv.install_exactly(python_in(prefix), lines)

    def make_venv(self, python: str, prefix: str, *options: str) -> None:
        self.uv.run(["venv", "--no-project", "--python", python, *options, prefix])

    def _path_translator(self, prefix: str) -> Callable[[str], str | None]:
        original = self._original.interpreter
        return Redirection(original, prefix, replaces_prefix=True).translate_path

    def _run_conda(self, words: Sequence[str]) -> None:
        variables = {**self._variables, **_UNREGISTERED}
        found = (shutil.which(tool, path=variables.get("PATH")) for tool in _CONDA_TOOLS)
        tool = next(filter(None, found), variables.get("CONDA_EXE") or variables.get("MAMBA_EXE"))
        if tool is None:
            raise NotTried("conda owns the package, and conda, mamba or micromamba is not on PATH")
        seconds = file_changes.INSTALL_SECONDS
        ran = run_command([tool, *words, "--quiet"], seconds=seconds, variables=variables)
        if isinstance(ran, Unknown):
            raise NotTried(ran.reason)
        if ran.status:
            message = re.sub(r"[\s\u2500-\u25ff]+", " ", ran.stderr or ran.stdout).strip()
            raise NotTried(f"conda failed: {message[:REASON_LIMIT]}")


def python_in(prefix: str) -> str:
    return os.path.join(prefix, "bin", "python")


def _channel_of(package: CondaPackage) -> str | None:
    """A well-known channel by its name, and any other by its URL."""
    url = str(package.record.get("url") or "")
    return package.public_channel or (url.rsplit("/", 2)[0] if url.count("/") > 4 else None)
