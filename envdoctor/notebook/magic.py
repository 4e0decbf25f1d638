"""The `%envdoctor` magic, which runs the commands of the command line on the live kernel."""

from __future__ import annotations

import argparse
import io
import os
import runpy
import shlex
import sys
from typing import Any

from envdoctor.cli.commands import execute, is_about_this_machine, make_doctor, report_output
from envdoctor.cli.output import CommandOutput, write_output
from envdoctor.cli.parser import parse
from envdoctor.logs.sources import read_exception
from envdoctor.model.errors import EnvdoctorError, suggestion
from envdoctor.notebook.display import DisplayedPage
from envdoctor.notebook.watch import KernelHooks
from envdoctor.notebook.wording import for_notebook
from envdoctor.render.commands import unquote
from envdoctor.render.page import Page, Prose, Row, Rows, printable

COMMANDS = ("check", "diagnose", "diff", "explain", "fix", "libs", "rules", "snapshot", "watch")
_HIDDEN_ERROR = "envdoctor_hidden_error"
_HELP = ("help", "-h", "--help")
_SUMMARY = "Tells you why this kernel's environment crashes, and how to fix it."
_USES = {
    "%envdoctor": "Check this kernel, with what it has imported so far.",
    "%envdoctor pandas": "Check only what importing these modules needs.",
    "%envdoctor analysis.ipynb": "Check what a saved notebook, a script or a folder uses.",
    "%envdoctor diagnose": "Find the cause of the last exception.",
    "%envdoctor watch": "Show a hint under a failed cell, and a warning before a fatal import.",
    "%envdoctor watch off": "Stop that.",
    "%envdoctor explain ID": "Show one rule's page.",
    "%envdoctor fix [-- CMD]": "Repair what the check finds, or make a command pass.",
    "report = %envdoctor": "Also keep the result, as in `report.findings`.",
}
_MORE = (
    "`libs`, `rules`, `snapshot` and `diff` work as on the command line. "
    "For a command's options: `%envdoctor check --help`."
)


def register(shell: Any) -> None:
    from IPython.core.error import UsageError
    from IPython.core.magic import no_var_expand

    # In case IPython has not run it as a start-up file.
    runpy.run_module("envdoctor.notebook.startup")
    # After `%reload_ext`, `watch off` must still find the hooks.
    magic: Magic = shell.meta.setdefault("envdoctor_magic", Magic(shell))

    def envdoctor(line: str) -> DisplayedPage | None:
        try:
            page = magic.run(line)
        except EnvdoctorError as error:
            mistake = UsageError(printable(str(error)))
            # It will replace the last exception, which the user may still want to diagnose.
            vars(mistake)[_HIDDEN_ERROR] = _last_exception()
            raise mistake from None
        except SystemExit:  # argparse has printed a command's help, or the version
            return None
        if page is not None:
            page.show_once(shell)
        return page

    envdoctor.__doc__ = repr(DisplayedPage(_help_page()))
    shell.register_magic_function(no_var_expand(envdoctor), "line", "envdoctor")


class Magic:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._hooks: KernelHooks | None = None

    def run(self, line: str) -> DisplayedPage | None:
        words = _split(line)
        first = words[0] if words else "check"
        if first in _HELP or (first == "watch" and {*words} & {*_HELP}):
            return DisplayedPage(_help_page())
        if first == "watch":
            return self._watch(words[1:])
        if first == "run":
            raise EnvdoctorError(
                "`run` starts another program, so use `import sys` and then "
                "`!{sys.executable} -m envdoctor run -- CMD`"
            )
        if first in COMMANDS or first.startswith("-"):
            return _run_command(words)
        try:
            return _run_command(["check", *words])
        except EnvdoctorError as error:
            if hint := suggestion(first, COMMANDS):
                raise EnvdoctorError(f"{error}\nOr is it a command?{hint}") from None
            raise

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


def _help_page() -> Page:
    return [[Prose(_SUMMARY)], [Rows([Row(*use) for use in _USES.items()])], [Prose(_MORE)]]


def _split(line: str) -> list[str]:
    """As in a shell, `#` starts a comment only at the start of a word."""
    stream = io.StringIO(line)
    lexer = shlex.shlex(stream, posix=os.name != "nt")
    lexer.whitespace_split, lexer.commenters = True, ""
    words = []
    try:
        while line[stream.tell() :].strip()[:1] not in ("", "#"):
            word = lexer.get_token() or ""
            words.append(unquote(word) if os.name == "nt" else word)
    except ValueError as error:
        raise EnvdoctorError(f"cannot read the arguments: {str(error).lower()}") from None
    return words


def _parse(words: list[str]) -> argparse.Namespace:
    arguments = parse(words, program="%envdoctor", discover=False, variables=dict(os.environ))
    arguments.in_notebook = True
    return arguments


def _run_command(words: list[str]) -> DisplayedPage | None:
    arguments = _parse(words)
    of_last_cell = words[:1] == ["diagnose"] and arguments.log == "-"
    output = _diagnose_last_exception(arguments) if of_last_cell else execute(arguments)
    if arguments.format != "text" or arguments.output is not None:
        write_output(output, arguments)
        return None
    is_about_kernel = is_about_this_machine(output, arguments) and _examined_kernel(
        output.record, of_last_cell=of_last_cell
    )
    return DisplayedPage(for_notebook(output.page, is_about_kernel=is_about_kernel), output.record)


def _examined_kernel(record: Any, *, of_last_cell: bool) -> bool:
    python = record.environment.python
    return of_last_cell if python is None else bool(python == sys.executable)


def _last_exception() -> BaseException | None:
    error = getattr(sys, "last_value", None)
    return None if error is None else vars(error).get(_HIDDEN_ERROR, error)


def _diagnose_last_exception(arguments: argparse.Namespace) -> CommandOutput:
    error = _last_exception()
    if error is None:
        raise EnvdoctorError("no cell has failed in this kernel; to read a log, give its file")
    doctor = make_doctor(arguments)
    report = doctor.diagnose(
        read_exception(error), probe=not arguments.no_probe, from_target=not arguments.snapshot
    )
    return report_output(report, doctor, arguments)
