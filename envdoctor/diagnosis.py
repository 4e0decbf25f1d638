"""Joins a failure to an environment, unless its log comes from another one."""

from __future__ import annotations

import dataclasses
import os
import textwrap
from collections.abc import Iterator

from envdoctor.doctor import Doctor
from envdoctor.engine.findings import QUOTE_LIMIT
from envdoctor.environment.discovery import Target
from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.failure import USER, Failure
from envdoctor.model.report import Report
from envdoctor.model.snapshot import Snapshot

_SYSTEMS = {"linux": "Linux", "macos": "macOS", "windows": "Windows"}
_TELLING = {"host.os": "{}", "python.series": "Python {}", "cpu.architecture": "{}"}


def diagnose(
    doctor: Doctor, failure: Failure, *, probe: bool = True, target: Target | None = None
) -> Report:
    """A given `target` means that the failure is known to come from that interpreter."""
    report = _joined(doctor, failure, target) if probe else _from_log_alone(doctor, failure)
    if report.fails():
        return report
    return dataclasses.replace(report, remarks=(*report.remarks, *_what_was_read(failure, report)))


def _what_was_read(failure: Failure, report: Report) -> Iterator[str]:
    """With no cause to name, shows what was taken for the failure, so that a misreading is seen."""
    if not failure.error and not failure.signal:
        cut = "The traceback stops before its error: the lines after it are needed."
        yield cut if failure.frames else "No traceback or crash was found in the output."
        return
    error = failure.error.partition("\n")[0] or failure.signal or ""
    yield f"The failure: {textwrap.shorten(error, QUOTE_LIMIT, placeholder='...')}"
    own = [frame for frame in failure.frames if frame.origin == USER and frame.line]
    if own:
        yield f"The last line of your own code to run: {own[-1].path}, line {own[-1].line}."
    yield from (
        f.message for f in report.findings if f.confidence == "possible" and failure.missing_name
    )


def _joined(doctor: Doctor, failure: Failure, target: Target | None) -> Report:
    try:
        snapshot = doctor.examine(failure=failure, target=target)
    except EnvdoctorError as error:
        if doctor.options.python is not None or doctor.options.snapshot is not None:
            raise
        return _from_log_alone(doctor, failure, f"No environment could be examined: {error}.")
    if target is not None:
        return doctor.evaluate(snapshot, failure)
    # A snapshot's paths are another machine's, and have their user names masked.
    differs = _different_place if doctor.options.snapshot is None else _different_traits
    if difference := differs(failure, snapshot):
        advice = "To examine the right one, run envdoctor there or give --python."
        remark = f"This log comes from another environment: {difference}. {advice}"
        return _from_log_alone(doctor, failure, remark)
    return _best_of_both(doctor, failure, snapshot)


def _best_of_both(doctor: Doctor, failure: Failure, snapshot: Snapshot) -> Report:
    """Facts that bear nothing out may be another environment's, or this one's since repaired."""
    joined = doctor.evaluate(snapshot, failure)
    if joined.fails() and (failure.site_packages or joined.findings[0].confidence != "possible"):
        return joined
    place = snapshot.text("python.prefix") or "this environment"
    remark = (
        f"The facts of {place} do not bear this log out. It may come from another environment, "
        "or from before a change to this one."
    )
    alone = _from_log_alone(doctor, failure, remark)
    if not alone.fails() or (joined.fails() and joined.findings[0].id == alone.findings[0].id):
        return joined
    return alone


def _from_log_alone(doctor: Doctor, failure: Failure, *remarks: str) -> Report:
    report = doctor.evaluate(
        Snapshot(failure.environment_facts, "the log does not show it"), failure
    )
    shown = [_worded(name, failure.environment_facts.get(name)) for name in _TELLING]
    setting = ", ".join(filter(None, [*shown, failure.environment_facts.get("python.kind")]))
    heading = f"Going by the log alone ({setting})." if setting else "Going by the log alone."
    return dataclasses.replace(report, remarks=(*report.remarks, *remarks, heading))


def _different_traits(failure: Failure, snapshot: Snapshot) -> str | None:
    for name in _TELLING:
        logged, here = failure.environment_facts.get(name), snapshot.text(name)
        if logged and here and logged != here:
            return f"it shows {_worded(name, logged)}, and this one has {_worded(name, here)}"
    return None


def _different_place(failure: Failure, snapshot: Snapshot) -> str | None:
    """What shows that the log is not from the examined environment, if anything does."""
    path = snapshot.get("python.path")
    searched = {_real(str(entry)) for entry in path} if isinstance(path, (list, tuple)) else set()
    shared = tuple(site for site in failure.site_packages if _real(site) in searched)
    if shared:
        # Containers that were made from one image share their paths, but not their packages.
        files = [
            f.path for f in failure.frames if f.path.startswith(shared) and f.path.endswith(".py")
        ]
        gone = files and not any(os.path.exists(_real(file)) for file in files)
        return f"it ran {files[-1]}, which is not here" if gone else None
    traits = _different_traits(failure, snapshot)
    if traits or not (failure.site_packages and searched):
        return traits
    prefix = snapshot.text("python.prefix")
    return f"its packages are in {failure.site_packages[0]}, which {prefix} does not use"


def _real(path: str) -> str:
    return os.path.realpath(os.path.expanduser(path))


def _worded(name: str, value: str | None) -> str | None:
    return _TELLING[name].format(_SYSTEMS.get(value, value)) if value else None
