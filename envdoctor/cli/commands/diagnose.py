"""Find the cause of a failure from its log: a traceback, crash dump, build log or notebook."""

from __future__ import annotations

import argparse
import sys

from envdoctor.cli import options
from envdoctor.cli.result import Result, report_result
from envdoctor.diagnosis import diagnose
from envdoctor.logs.sources import read_file, read_stream
from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.failure import Failure


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "log", metavar="FILE", nargs="?", default="-", help="the log (default: -, standard input)"
    )
    parser.add_argument(
        "--no-probe", action="store_true", help="go by the log alone; examine no environment"
    )
    options.add_environment(parser)
    options.add_evaluation(parser)
    options.add_output(parser)


def execute(arguments: argparse.Namespace) -> Result:
    if arguments.no_probe and (arguments.python or arguments.snapshot):
        raise EnvdoctorError(
            "--no-probe examines no environment; drop it, or --python and --snapshot"
        )
    doctor = options.make_doctor(arguments)
    failure = _read_input() if arguments.log == "-" else read_file(arguments.log)
    return report_result(diagnose(doctor, failure, probe=not arguments.no_probe), doctor, arguments)


def _read_input() -> Failure:
    stream = getattr(sys.stdin, "buffer", None)
    if stream is None:
        raise EnvdoctorError("there is no standard input to read; give the log's file")
    if stream.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        sys.stderr.write(f"Paste the log, then press {end} on a new line.\n")
    return read_stream(stream, "the input")
