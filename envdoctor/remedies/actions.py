"""What a remedy can do. Each action has a default wording and a spelling for one environment."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from envdoctor.model.report import Step
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.words import join_words
from envdoctor.remedies import installers, shell, system_packages


class Action(NamedTuple):
    wording: str  # {} stands for what it acts on
    render_command: Callable[[Step, Snapshot], str | None]  # None if it cannot be done here
    takes_mapping: bool = False
    names_packages: bool = False
    names_variables: bool = False
    is_python: bool = False  # spelled as Python for the top of the program, not for a shell
    # Whether it installs or runs something, which text from a log must never choose.
    runs_code: bool = True

    def describe(self, step: Step) -> str:
        if step.action == "system":
            return self.wording.format(next(iter(step.pairs.values())))
        return self.wording.format(join_words([*step.words, *step.pairs]))


def _on_packages(wording: str, plan: installers.Plan) -> Action:
    return Action(wording, installers.spelled(plan), names_packages=True)


def _import_first(step: Step, _snapshot: Snapshot) -> str | None:
    named = all(part.isidentifier() for module in step.words for part in module.split("."))
    return "\n".join(f"import {module}" for module in step.words) if named else None


def _load_first(step: Step, _snapshot: Snapshot) -> str:
    return "import ctypes\n" + "\n".join(f"ctypes.CDLL({library!r})" for library in step.words)


ACTIONS: Mapping[str, Action] = {
    "install": _on_packages("install {}", installers.install),
    "upgrade": _on_packages("upgrade {}", installers.upgrade),
    "reinstall": _on_packages("reinstall {}", installers.reinstall),
    "rebuild": _on_packages("rebuild {} from source", installers.rebuild),
    "uninstall": _on_packages("uninstall {}", installers.uninstall),
    "conda": _on_packages("install {} from conda-forge", installers.conda_install),
    "system": Action("install the system package {}", system_packages.install, takes_mapping=True),
    # Only looks its argument up in a shipped table, so the name may come from a log.
    "system_library": Action(
        "install the system package that has {}", system_packages.install_library, runs_code=False
    ),
    "set": Action("set {}", shell.set_variables, takes_mapping=True, names_variables=True),
    "prepend": Action("extend {}", shell.prepend, takes_mapping=True, names_variables=True),
    "drop": Action("drop that entry of {}", shell.drop, takes_mapping=True, names_variables=True),
    "unset": Action("unset {}", shell.unset, names_variables=True),
    "rename": Action("rename {}", shell.rename, takes_mapping=True),
    "run": Action("run this", shell.run),
    "run_as_root": Action("run this as root", shell.run_as_root),
    "import_first": Action("import {} before anything else", _import_first, is_python=True),
    "load_first": Action("load {} before any import", _load_first, is_python=True),
}
