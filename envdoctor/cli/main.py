"""Runs one command line in a terminal, and turns whatever happens into an exit status."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping, Sequence

from envdoctor.cli.output import emit, write
from envdoctor.cli.parser import execute, parse
from envdoctor.model.errors import EnvdoctorError
from envdoctor.render.page import printable
from envdoctor.runner.signals import unwinding

FAILED, INTERRUPTED = 2, 130


def run(words: Sequence[str], *, discover: bool, variables: Mapping[str, str] | None = None) -> int:
    """`variables` are the user's, if this process had to start without some of them."""
    variables = dict(os.environ) if variables is None else variables
    try:
        arguments = parse(words, program="envdoctor", discover=discover, variables=variables)
        with unwinding():
            result = execute(arguments)
            emit(result, arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except EnvdoctorError as error:
        return _complain(str(error))
    except Exception as error:
        if variables.get("ENVDOCTOR_DEBUG"):
            raise
        advice = "This is a bug in envdoctor. ENVDOCTOR_DEBUG=1 shows the traceback to report."
        return _complain(f"{error!r}\n{advice}")
    return result.status


def _complain(message: str) -> int:
    write(f"envdoctor: {printable(message)}\n", sys.stderr)
    return FAILED
