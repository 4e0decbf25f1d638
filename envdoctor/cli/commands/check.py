"""Predict what fails in an environment. Without --import, none of its packages is imported."""

from __future__ import annotations

import argparse

from envdoctor.cli import cluster, options
from envdoctor.cli.result import Result, report_result
from envdoctor.doctor import Doctor
from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.report import Report
from envdoctor.system.process import seconds

IMPORT_SECONDS = 120


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "modules", metavar="MODULE", nargs="*", help="check only what importing these needs"
    )
    parser.add_argument(
        "--import",
        dest="really_import",
        action="store_true",
        help="also import the modules (by default, those of every package) in child processes, "
        "alone and together; this runs their code",
    )
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=seconds,
        help=f"with --import: how long one process may take (default: {IMPORT_SECONDS})",
    )
    parser.add_argument(
        "--hashes", action="store_true", help="compare every file with its recorded hash (slow)"
    )
    options.add_environment(parser)
    cluster.add_arguments(parser)
    options.add_evaluation(parser)
    options.add_output(parser)


def execute(arguments: argparse.Namespace) -> Result:
    if arguments.timeout and not arguments.really_import:
        raise EnvdoctorError("--timeout goes with --import")
    if arguments.really_import and cluster.is_wanted(arguments):
        raise EnvdoctorError("--import works on this machine only, so not with --ray or --spark")
    doctor = options.make_doctor(arguments)
    if cluster.is_wanted(arguments):
        return cluster.execute(doctor, arguments)
    if arguments.really_import:
        return report_result(_with_imports(doctor, arguments), doctor, arguments)
    report = doctor.check(arguments.modules, hashes=arguments.hashes)
    return report_result(report, doctor, arguments)


def _with_imports(doctor: Doctor, arguments: argparse.Namespace) -> Report:
    from envdoctor.render.progress import progress_bar
    from envdoctor.runner.import_check import check_imports

    limit = arguments.timeout or IMPORT_SECONDS
    with progress_bar(arguments.variables) as show:
        return check_imports(
            doctor, arguments.modules, hashes=arguments.hashes, seconds=limit, show=show
        )
