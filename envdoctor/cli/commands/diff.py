"""Compare a working environment with a broken one, the differences that matter first."""

from __future__ import annotations

import argparse
import dataclasses
import os
import re

from envdoctor.cli import options
from envdoctor.cli.result import Result
from envdoctor.doctor import Doctor
from envdoctor.environment.discovery import named_target
from envdoctor.model.report import Report
from envdoctor.model.snapshot import Snapshot
from envdoctor.publishing import fit_to_publish
from envdoctor.snapshots.comparison import compare
from envdoctor.snapshots.file import load_snapshot
from envdoctor.snapshots.page import comparison_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    either = "a snapshot, or an environment's folder or interpreter"
    parser.add_argument("good", metavar="GOOD", help=f"the one that works: {either}")
    parser.add_argument("bad", metavar="BAD", help="the one that fails, given in the same way")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    options.add_evaluation(parser)
    options.add_output(parser)


def execute(arguments: argparse.Namespace) -> Result:
    doctor = options.make_doctor(arguments)
    names = (arguments.good, arguments.bad)
    masked = not all(map(_is_environment, names))
    good, bad = (_side(name, doctor, masked=masked) for name in names)
    comparison = compare(doctor.rule_set, *good, *bad)
    new = tuple(change.finding for change in comparison.only_bad)
    threshold = arguments.fail_on or doctor.settings.fail_on
    failed = dataclasses.replace(comparison.bad, findings=new).fails(threshold)
    page = comparison_page(comparison, names, verbose=arguments.verbose)
    return Result(page, comparison.to_dict(), int(failed), comparison)


def _is_environment(name: str) -> bool:
    """Any other file is read as a snapshot, and never run, whatever its mode says."""
    is_python = re.fullmatch(r"(python|pypy)[\d.]*[a-z]?(\.exe)?", os.path.basename(name))
    return os.path.isdir(name) or bool(is_python)


def _side(name: str, doctor: Doctor, *, masked: bool) -> tuple[Snapshot, Report]:
    if not _is_environment(name):
        snapshot = load_snapshot(name)
        return snapshot, doctor.evaluate(snapshot)
    snapshot = doctor.examine(target=named_target(name, doctor.options.variables, "diff"))
    # Beside a file it is masked like one, or every path in the home folder would differ.
    return fit_to_publish(snapshot, doctor) if masked else snapshot, doctor.evaluate(snapshot)
