"""Keeps the facts of a running notebook kernel, so that `%envdoctor watch` can answer quickly."""

from __future__ import annotations

import os
import sys
import traceback
from collections.abc import Sequence
from typing import TYPE_CHECKING

from envdoctor.examination.diagnosis import diagnose
from envdoctor.examination.examiner import Examiner
from envdoctor.logs.sources import read_exception
from envdoctor.model.report import Finding
from envdoctor.model.snapshot import Snapshot
from envdoctor.probes.python.notebook import restart_facts, session_facts
from envdoctor.system.files import stamp, stat_or_none

if TYPE_CHECKING:
    from envdoctor.probes.packages.installed import InstalledPackage

_STDLIB = os.path.dirname(os.__file__)


class KernelMonitor:
    """Examines the environment of this process when it is created, and again after an install."""

    def __init__(self, examiner: Examiner) -> None:
        self._examiner = examiner
        self._examine()

    def _examine(self) -> None:
        self._stamps = _site_packages_stamps()
        self._snapshot = self._examiner.examine()
        findings = self._examiner.evaluate(self._snapshot).findings
        affected = {name for finding in findings for name in finding.packages}
        installed: Sequence[InstalledPackage] = self._snapshot.items("packages.all")
        # Each top-level module of a package that has a finding, mapped to that package.
        self.affected_modules: dict[str, str] = {
            module: item["package"]
            for item in installed
            if item["package"] in affected
            for module in item["modules"]
        }

    def refresh(self) -> None:
        """Examine the environment again if a package has been installed or removed."""
        if self._stamps != _site_packages_stamps():
            self._examine()

    def predict_crashes(self, package: str) -> list[Finding]:
        """The findings which say that importing the package now would kill the kernel."""
        findings = self._examiner.evaluate(self._current_facts()).findings
        return [finding for finding in findings if package in finding.fatal_imports]

    def find_cause(self, error: Exception) -> Finding | None:
        """The likeliest cause of a cell's exception, or None if the environment is not at fault."""
        failure = read_exception(error)
        # Most failing cells are ordinary bugs. The stored facts rule those out without probing.
        facts = self._current_facts().updated(restart_facts(self._snapshot, failure, quick=True))
        is_suspect = isinstance(error, ImportError) and not _may_be_typo(
            error, facts.items("packages.all")
        )
        if not is_suspect and not self._examiner.evaluate(facts, failure).fails():
            return None
        report = diagnose(self._examiner, failure, from_target=True)
        return report.findings[0] if report.fails() else None

    def _current_facts(self) -> Snapshot:
        return self._snapshot.updated(session_facts(self._snapshot))


def _may_be_typo(error: ImportError, installed: Sequence[InstalledPackage]) -> bool:
    """Whether the cell itself asked for a module or a name that does not exist."""
    *_, (frame, _line) = traceback.walk_tb(error.__traceback__)
    name = error.name or ""
    if frame.f_globals.get("__name__") != "__main__":
        return False
    if isinstance(error, ModuleNotFoundError):
        if any(name in package["modules"] for package in installed):
            return False
        name = name.rpartition(".")[0]
    elif not str(error).startswith("cannot import name"):
        return False
    # A file of the user's may have come to hide a module since the facts were stored.
    path = getattr(sys.modules.get(name), "__file__", None)
    return not isinstance(path, str) or "-packages" in path or path.startswith(_STDLIB)


def _site_packages_stamps() -> list[int]:
    return [stamp(stat_or_none(entry)) for entry in sys.path if entry.endswith("-packages")]
