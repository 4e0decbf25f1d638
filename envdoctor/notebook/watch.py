"""`%envdoctor watch`: a hint under a cell that fails, and a warning before an import that kills."""

from __future__ import annotations

import contextlib
import sys
import time
from collections.abc import Iterator
from typing import Any

from envdoctor.diagnosis import diagnose
from envdoctor.doctor import Doctor
from envdoctor.logs.sources import read_exception
from envdoctor.model.report import Finding, Report
from envdoctor.notebook.display import Shown
from envdoctor.probes.python.notebook import session_facts
from envdoctor.render.page import Heading, Prose, Rows, Section
from envdoctor.render.report import remedy_rows
from envdoctor.system.files import stamp, stat_or_none

SENDING_SECONDS = 0.3  # for a message to leave the kernel before the import kills it


def diagnose_exception(doctor: Doctor, error: BaseException, *, probe: bool = True) -> Report:
    target = None if doctor.options.snapshot else doctor.target()
    return diagnose(doctor, read_exception(error), probe=probe, target=target)


class Watch:
    """Also a finder on `sys.meta_path`, which never finds anything and so blocks no import."""

    def __init__(self, shell: Any, doctor: Doctor) -> None:
        self._shell, self._doctor = shell, doctor
        self._busy = False
        self._warned: set[tuple[str, str]] = set()
        self._examine()
        shell.events.register("post_run_cell", self._after_cell)
        sys.meta_path.insert(0, self)

    def stop(self) -> None:
        self._shell.events.unregister("post_run_cell", self._after_cell)
        with contextlib.suppress(ValueError):
            sys.meta_path.remove(self)

    def _examine(self) -> None:
        self._stamps = _path_stamps()
        self._snapshot = self._doctor.examine()
        suspects = {
            name
            for found in self._doctor.evaluate(self._snapshot).findings
            for name in found.packages
        }
        installed = (
            found for found in self._snapshot.items("packages.all") if found["package"] in suspects
        )
        self._suspects = {
            module: found["package"] for found in installed for module in found["modules"]
        }

    @contextlib.contextmanager
    def _guard(self) -> Iterator[None]:
        """Our own imports must not come back here, and our own faults must not reach the cell."""
        self._busy = True
        try:
            with contextlib.suppress(Exception):
                yield
        finally:
            self._busy = False

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        # importlib.util.find_spec comes here too, though it imports nothing.
        if name in self._suspects and not self._busy and _is_importing():
            with self._guard():
                self._before_import(self._suspects[name])

    def _before_import(self, package: str) -> None:
        now = self._snapshot.updated(session_facts(self._snapshot))
        for finding in self._doctor.evaluate(now).findings:
            if package in finding.fatal_imports and (finding.id, package) not in self._warned:
                self._warned.add((finding.id, package))
                _show(finding, f"Importing {package} now is likely to kill this kernel")
                sys.stdout.flush()
                time.sleep(SENDING_SECONDS)

    def _after_cell(self, result: Any) -> None:
        error = getattr(result, "error_in_exec", None)
        with self._guard():
            if self._stamps != _path_stamps():  # something was installed
                self._examine()
            if isinstance(error, Exception):
                self._hint(error)

    def _hint(self, error: Exception) -> None:
        # Most failing cells are plain bugs, and the facts at hand settle those at once.
        now = self._snapshot.updated(session_facts(self._snapshot))
        if self._doctor.evaluate(now, read_exception(error)).fails() or isinstance(
            error, ImportError
        ):
            report = diagnose_exception(self._doctor, error)
            if report.fails():
                _show(report.findings[0], report.findings[0].title)


def _path_stamps() -> list[int]:
    return [stamp(stat_or_none(entry)) for entry in sys.path if entry.endswith("-packages")]


def _is_importing() -> bool:
    caller = sys._getframe(2).f_back
    return caller is not None and caller.f_code.co_name == "_find_and_load_unlocked"


def _show(finding: Finding, headline: str) -> None:
    from IPython.display import display

    section: Section = [
        Heading(headline, f"envdoctor[{finding.id}]", finding.severity),
        Prose(finding.message, indent=True),
        Rows(remedy_rows(finding.remedies[:1])),
        Prose(f"More: `%envdoctor explain {finding.id}`", "quiet", indent=True),
    ]
    display(Shown([section]))
