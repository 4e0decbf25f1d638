"""`%envdoctor watch`: shows a hint under a failed cell, and a warning before a fatal import."""

from __future__ import annotations

import contextlib
import sys
import time
from collections.abc import Iterator
from typing import Any

from envdoctor.doctor import Doctor
from envdoctor.model.report import Finding
from envdoctor.notebook.display import DisplayedPage
from envdoctor.notebook.wording import for_notebook
from envdoctor.render.page import Heading, Prose, Rows, Section
from envdoctor.render.report import remedy_rows

FLUSH_SECONDS = 0.3  # time for a warning to reach the browser before the import kills the kernel


class KernelHooks:
    """An IPython callback that runs after each cell, and a finder on `sys.meta_path`.

    The finder only observes. It never returns a module spec, so it changes no import.
    """

    def __init__(self, shell: Any, doctor: Doctor) -> None:
        self._shell, self._monitor = shell, doctor.monitor_kernel()
        self._in_hook = False
        self._warned: set[tuple[str, str]] = set()
        shell.events.register("post_run_cell", self._after_cell)
        sys.meta_path.insert(0, self)

    def remove(self) -> None:
        self._shell.events.unregister("post_run_cell", self._after_cell)
        with contextlib.suppress(ValueError):
            sys.meta_path.remove(self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        package = self._monitor.affected_modules.get(name)
        if package and not self._in_hook and _is_called_by_import():
            with self._guard():
                self._warn_before_import(package)

    def _warn_before_import(self, package: str) -> None:
        for finding in self._monitor.predict_crashes(package):
            if (finding.id, package) not in self._warned:
                self._warned.add((finding.id, package))
                _display(finding, f"Importing {package} now is likely to kill this kernel")
                sys.stdout.flush()
                time.sleep(FLUSH_SECONDS)

    def _after_cell(self, result: Any) -> None:
        error = getattr(result, "error_in_exec", None)
        with self._guard():
            self._monitor.refresh()
            if isinstance(error, Exception) and (cause := self._monitor.find_cause(error)):
                _display(cause, cause.title)

    @contextlib.contextmanager
    def _guard(self) -> Iterator[None]:
        """Keep envdoctor's own imports out of the finder, and its exceptions out of the cell."""
        self._in_hook = True
        try:
            with contextlib.suppress(Exception):
                yield
        finally:
            self._in_hook = False


def _is_called_by_import() -> bool:
    """`importlib.util.find_spec` also calls the finders, although it imports nothing."""
    caller = sys._getframe(2).f_back
    return caller is not None and caller.f_code.co_name == "_find_and_load_unlocked"


def _display(finding: Finding, headline: str) -> None:
    from IPython.display import display

    section: Section = [
        Heading(headline, f"envdoctor[{finding.id}]", finding.severity),
        Prose(finding.message, indent=True),
        Rows(remedy_rows(finding.remedies[:1])),
        Prose(f"More: `%envdoctor explain {finding.id}`", "quiet", indent=True),
    ]
    display(DisplayedPage(for_notebook([section], is_about_kernel=True)))
