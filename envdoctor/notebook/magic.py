"""The `%envdoctor` magic, which runs the commands of the command line on the live kernel."""

from __future__ import annotations

import argparse
import os
import shlex
import sys
from typing import Any

from envdoctor.cli.commands import execute, make_doctor, report_output
from envdoctor.cli.output import CommandOutput, write_output
from envdoctor.cli.parser import parse
from envdoctor.logs.sources import read_exception
from envdoctor.model.errors import EnvdoctorError
from envdoctor.notebook.display import DisplayedPage
from envdoctor.notebook.watch import KernelHooks
from envdoctor.render.page import Prose, printable


def register(shell: Any) -> None:
    from IPython.core.error import UsageError
    from IPython.core.magic import no_var_expand

    magic = Magic(shell)

    def envdoctor(line: str) -> DisplayedPage | None:
        """Tell why this kernel's environment crashes, or is about to.

        %envdoctor [MODULE...]    check the kernel, with what it has imported so far
        %envdoctor explain ID     one rule's page
        %envdoctor diagnose       find the cause of the last exception; it also takes --online
        %envdoctor fix [-- CMD]   repair what the check finds, or make a command pass
        %envdoctor watch [off]    hints under failing cells, and warnings before fatal imports

        The other commands and options are those of the command line: `%envdoctor --help`.
        """
        try:
            return magic.run(line)
        except EnvdoctorError as error:
            raise UsageError(printable(str(error))) from None

    shell.register_magic_function(no_var_expand(envdoctor), "line", "envdoctor")


class Magic:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._hooks: KernelHooks | None = None

    def run(self, line: str) -> DisplayedPage | None:
        try:
            words = shlex.split(line, comments=True, posix=os.name != "nt")
        except ValueError as error:
            raise EnvdoctorError(f"cannot read the arguments: {str(error).lower()}") from None
        if words[:1] == ["watch"]:
            return self._watch(words[1:])
        if words[:1] == ["run"]:
            raise EnvdoctorError("`run` starts another program, so use `!envdoctor run -- CMD`")
        try:
            arguments = _parse(words)
        except SystemExit:  # argparse has printed help
            return None
        if words[:1] == ["diagnose"] and arguments.log == "-":
            output = _diagnose_last_exception(arguments)
        else:
            output = execute(arguments)
        if arguments.format == "text" and arguments.output is None:
            return DisplayedPage(output.page, output.record)
        write_output(output, arguments)
        return None

    def _watch(self, words: list[str]) -> DisplayedPage:
        if words == ["off"]:
            self._remove_hooks()
            return DisplayedPage([[Prose("envdoctor is not watching.")]])
        arguments = _parse(["check", *(word for word in words if word != "on")])
        if arguments.modules or arguments.python or arguments.snapshot:
            raise EnvdoctorError(
                "`watch` watches this kernel: use `%envdoctor watch` or `watch off`"
            )
        if arguments.online:
            raise EnvdoctorError(
                "`watch` stays offline; use `%envdoctor diagnose --online` instead"
            )
        arguments.online = False  # a cell must not wait for the network
        self._remove_hooks()
        self._hooks = KernelHooks(self._shell, make_doctor(arguments))
        return DisplayedPage(
            [[Prose("envdoctor is watching this kernel. `%envdoctor watch off` stops it.")]]
        )

    def _remove_hooks(self) -> None:
        if self._hooks:
            self._hooks.remove()
            self._hooks = None


def _parse(words: list[str]) -> argparse.Namespace:
    arguments = parse(words, program="%envdoctor", discover=False, variables=dict(os.environ))
    arguments.in_notebook = True
    return arguments


def _diagnose_last_exception(arguments: argparse.Namespace) -> CommandOutput:
    error = getattr(sys, "last_value", None)
    if error is None:
        raise EnvdoctorError("no cell has failed in this kernel; to read a log, give its file")
    doctor = make_doctor(arguments)
    report = doctor.diagnose(
        read_exception(error), probe=not arguments.no_probe, from_target=not arguments.snapshot
    )
    return report_output(report, doctor, arguments)
