"""Run a command, and find the cause if it fails.

Its input, output, signals and exit status pass through. The report goes to stderr, or to --output.
"""

from __future__ import annotations

import argparse
import dataclasses
import os
import sys

from envdoctor.cli import options
from envdoctor.cli.output import write
from envdoctor.cli.result import Result, report_result
from envdoctor.doctor import Doctor
from envdoctor.environment.discovery import Target
from envdoctor.fix.rerun import Rerun
from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.report import EnvironmentSummary, Report
from envdoctor.render.page import Prose, printable
from envdoctor.runner.cause import find_cause, with_variables
from envdoctor.runner.child import RunResult, run_in_view
from envdoctor.runner.launch import Launch, find_launch
from envdoctor.runner.processes import first_variables
from envdoctor.system.process import seconds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTION...] -- COMMAND..."
    parser.add_argument(
        "command", metavar="COMMAND", nargs=argparse.REMAINDER, help="a program and its arguments"
    )
    parser.add_argument(
        "--try-remedies",
        action="store_true",
        help="if it fails, RUN THE COMMAND AGAIN, SEVERAL TIMES, under each remedy to see which "
        "work; packages are downloaded into a throw-away copy of the environment",
    )
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=seconds,
        help="with --try-remedies: how long one rerun may take "
        "(default: a minute more than three times the failing run)",
    )
    parser.add_argument(
        "--no-trace",
        action="store_true",
        help="do not watch for the place of a crash, so that a debugger or profiler can attach",
    )
    options.add_environment(parser, snapshot=False)
    options.add_evaluation(parser)
    options.add_output(parser)


def execute(arguments: argparse.Namespace) -> Result:
    words = arguments.command[1:] if arguments.command[:1] == ["--"] else arguments.command
    if not words:
        raise EnvdoctorError(f"give a command, as in `{arguments.program} run -- python train.py`")
    if arguments.timeout and not arguments.try_remedies:
        raise EnvdoctorError("--timeout goes with --try-remedies")
    # Mistakes in the options should show now, and not after hours of work.
    doctor = options.make_doctor(arguments)
    if arguments.python is not None:
        doctor.target()
    _check_writable(arguments.output)

    variables = _variables_for_command(arguments)
    ending = run_in_view(words, variables, trace=not arguments.no_trace)
    launch = ending.launch or find_launch(words, variables)
    if not ending.started:
        write(f"envdoctor: {printable(ending.output)}\n", sys.stderr)
    unrelated = not ending.started and not launch and "bad interpreter" not in ending.output
    if unrelated or ending.status == 0 or ending.stopped or ending.signal in ("SIGINT", "SIGPIPE"):
        return _without_diagnosis(f"The command {ending}.", ending, launch)
    try:
        target = (
            doctor.target()
            if arguments.python or not launch
            else Target(launch.python, "the command")
        )
        doctor = with_variables(doctor, launch.variables) if launch else doctor
        report = find_cause(doctor, ending, target)
    except EnvdoctorError as error:
        remark = f"The command {ending}, and could not be diagnosed: {error}"
        return _without_diagnosis(remark, ending, launch)
    report = dataclasses.replace(report, remarks=(_account(ending), *report.remarks))
    if arguments.try_remedies and report.fails():
        limit = arguments.timeout or 60 + 3 * ending.seconds
        report = _with_trials(report, doctor, target, Rerun(words, variables, limit), ending)
    result = report_result(report, doctor, arguments)
    return result._replace(status=ending.shell_status, on_stderr=True)


def _variables_for_command(arguments: argparse.Namespace) -> dict[str, str]:
    variables = dict(arguments.variables)
    # In the C locale our own Python adds this one (PEP 538), which would hide a fault of encoding.
    first = first_variables(os.getpid())
    if first and "LC_CTYPE" not in first and variables.get("LC_CTYPE") == "C.UTF-8":
        del variables["LC_CTYPE"]
    if arguments.try_remedies:
        variables["PYTHONDONTWRITEBYTECODE"] = "1"  # the environment is to stay just as it is
    return variables


def _check_writable(output: str | None) -> None:
    if output is None or output == "-" or (os.path.exists(output) and not os.path.isdir(output)):
        return
    folder = os.path.dirname(os.path.abspath(output))
    if os.path.isdir(output) or not os.access(folder, os.W_OK):
        raise EnvdoctorError(f"cannot write {output}: give a file in a folder that can be written")


def _with_trials(
    report: Report, doctor: Doctor, target: Target, rerun: Rerun, ending: RunResult
) -> Report:
    from envdoctor.fix.verifier import try_remedies
    from envdoctor.render.progress import progress_bar

    with progress_bar(rerun.variables) as show:
        return try_remedies(report, doctor, target, rerun, ending, show)


def _account(ending: RunResult) -> str:
    """All that was seen of its end, since no rule may have anything to say of it."""
    account = f"The command {ending}"
    if ending.status > 0 and (signal := ending.signal or ending.inner_signal):
        account += f", after {signal}"
    if ending.fault and ending.fault.library:
        account += f" in {os.path.basename(ending.fault.library)}"
    if ending.out_of_memory is False:
        return f"{account}. The kernel counted no kill for lack of memory, so a program sent it."
    return f"{account}."


def _without_diagnosis(remark: str, ending: RunResult, launch: Launch | None) -> Result:
    report = Report(EnvironmentSummary(launch.python if launch else None), remarks=(remark,))
    page = [[Prose(remark, "quiet")]]
    return Result(page, report.to_dict(), ending.shell_status, report, on_stderr=True)
