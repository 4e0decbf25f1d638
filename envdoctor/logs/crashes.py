"""Finds a crash in a log: the fatal signal, and the stacks from faulthandler or a debugger."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from envdoctor.logs.frames import parse_native_frame, parse_python_frame
from envdoctor.model.failure import Frame

# Each signal's number on Linux, and the messages that shells and faulthandler print for it.
_SIGNALS = {
    "SIGSEGV": (
        11,
        "segmentation fault|segfault at|windows fatal exception: access violation|exc_bad_access"
        "|code:? (?:-1073741819|3221225477)",
    ),
    "SIGBUS": (7, "bus error"),
    "SIGILL": (4, "illegal (?:hardware )?instruction|trap invalid opcode|exc_bad_instruction"),
    "SIGFPE": (8, "floating[ -]point exception(?= \\(core|$)"),
    "SIGABRT": (
        6,
        "(?:^|error: |signal: |\\d )aborted(?= \\(core|\\.?$| python)|abort trap|zsh: abort",
    ),
    "SIGKILL": (
        9,
        "(?:^|signal: |zsh: |\\d )killed(?=\\.?$|: 9| python)"
        '|oom[-_]?kill(?:ed|er)?\\b(?!["\\\\: ]*(?:false|0\\b))',
    ),
}
_STATUS = "(?:exit|exited with|return) ?(?:code|status) ?[:=]? ?"
_SIGNAL_MESSAGE = re.compile(
    "|".join(
        rf"(?P<{name}>{words}|(?<!signal\.)\b{name}\b(?! handler)|(?:signal|died with) {number}\b"
        rf"|{_STATUS}(?:{128 + number}|-{number})\b)"
        for name, (number, words) in _SIGNALS.items()
    ),
    re.IGNORECASE,
)
_QUOTED = re.compile(r"""(?i)["'](?:segmentation fault|bus error|illegal instruction)["']""")
_STACK = "(most recent call first)"


class Crash(NamedTuple):
    signal: str | None
    at: int  # index of the line that reports the signal, or the number of lines if none does
    frames: tuple[Frame, ...]  # outermost first


def find_crash(lines: Sequence[str]) -> Crash:
    reports = [
        (found.lastgroup, at)
        for at, found in enumerate(map(_SIGNAL_MESSAGE.search, lines))
        if found
    ]
    reports = [(name, at) for name, at in reports if not _QUOTED.search(lines[at])]
    # Prefer any other signal to SIGKILL: a launcher kills the other workers after one has crashed.
    signal, at = min(reports, key=lambda report: report[0] == "SIGKILL", default=(None, len(lines)))
    return Crash(signal, at, (*_python_stack(lines), *_native_stack(lines)))


def _python_stack(lines: Sequence[str]) -> list[Frame]:
    """The stack of the thread that crashed. faulthandler prints all threads, and marks this one."""
    starts = [index for index, line in enumerate(lines) if _STACK in line]
    if not starts:
        return []
    start = min(starts, key=lambda index: not lines[index].startswith(("Current thread", "Stack")))
    stack = itertools.takewhile(lambda line: _STACK not in line, lines[start + 1 :])
    frames = itertools.takewhile(bool, map(parse_python_frame, filter(None, stack)))
    return [frame for frame in frames if frame][::-1]


def _native_stack(lines: Sequence[str]) -> list[Frame]:
    """The first native backtrace. gdb prints the thread that stopped first."""
    frames: list[Frame] = []
    for line in lines:
        if frame := parse_native_frame(line):
            if frames and line.startswith(("#0 ", "frame #0:", "* frame #0:")):
                break
            frames.append(frame)
    return frames[::-1]
