"""Writes a result in the format, and to the place, that the options ask for."""

from __future__ import annotations

import argparse
import json
import os
import shutil
import sys
from collections.abc import Mapping
from typing import TextIO

from envdoctor.cli.result import Result
from envdoctor.model.errors import EnvdoctorError
from envdoctor.render.markdown import to_markdown
from envdoctor.render.text import WIDEST, to_text
from envdoctor.system.files import write_atomically


def emit(result: Result, arguments: argparse.Namespace) -> None:
    if arguments.output not in (None, "-"):
        try:
            write_atomically(arguments.output, _rendered(result, arguments, None).encode())
        except OSError as error:
            raise EnvdoctorError(f"cannot write {arguments.output}: {error.strerror}") from None
    else:
        stream = sys.stderr if result.on_stderr else sys.stdout
        write(_rendered(result, arguments, stream), stream)


def write(text: str, stream: TextIO | None) -> None:
    if stream is None:  # it was closed before we started
        return
    encoding = stream.encoding or "utf-8"
    try:
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        stream.flush()
    except OSError as error:
        # Python flushes once more as it exits, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # A reader such as `head` may leave early; that changes nothing about the findings.
        if not isinstance(error, BrokenPipeError) and stream is not sys.stderr:
            raise EnvdoctorError(f"cannot write the report: {error.strerror}") from None


def _rendered(result: Result, arguments: argparse.Namespace, stream: TextIO | None) -> str:
    if arguments.format == "json":
        return json.dumps(result.data, indent=2) + "\n"
    if arguments.format == "markdown":
        return to_markdown(result.page)
    terminal = stream is not None and stream.isatty()
    width = shutil.get_terminal_size((WIDEST, 24)).columns if stream else WIDEST
    automatic = _wants_colour(arguments.variables, terminal=terminal) and stream is not None
    colour = automatic if arguments.color == "auto" else arguments.color == "always"
    return to_text(result.page, width, colour=colour)


def _wants_colour(variables: Mapping[str, str], *, terminal: bool) -> bool:
    if variables.get("NO_COLOR"):
        return False
    if variables.get("FORCE_COLOR"):
        return variables["FORCE_COLOR"] != "0"
    return terminal and variables.get("TERM") != "dumb"
