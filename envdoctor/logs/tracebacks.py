"""Finds the exceptions in a log, and the one that is at the root of the failure."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from envdoctor.logs.frames import python_frame
from envdoctor.model.failure import Frame

LONGEST_MESSAGE = 30  # lines

_HEADER = re.compile(r"Traceback \(most recent call last\)|^Original Traceback")
_CAUSED = "The above exception was the direct cause"
_HANDLING = "During handling of the above exception"
_CLASS = (
    r"(?:[A-Za-z_]\w*\.){0,8}(?:_?[A-Z]\w{0,60})?(?:Error|Exception|ExceptionGroup|Interrupt|Exit)"
)
_OF_ERRORS_MODULE = r"(?:\w+\.){1,8}(?:exceptions?|errors?|exc)\.[A-Z]\w{0,60}"
_RAISED = re.compile(
    rf"(?P<name>{_CLASS}|{_OF_ERRORS_MODULE}|\w+\.error)(?:\([\w.]+\))?(?::(?: |$)|$)"
)
_RAISED_WITHIN = re.compile(rf"(?<![\w.])(?P<name>{_CLASS}): ")
_ANY_CLASS = re.compile(r"(?P<name>(?:[A-Za-z_]\w*\.){0,8}_?[A-Z][a-z]\w*|error): ")
_END_OF_MESSAGE = re.compile(r"={3,}|_{3,}|-{3,} |>>> |\$ |\[end of output\]|Fatal Python error")
_IGNORED = re.compile(r"Exception ignored|Error in atexit")
# What a launcher raises after the process that really failed has printed its own error.
_AFTERMATH = re.compile(
    r"Child\w*Error|CalledProcess|Process(?:Exited|Raised)|Broken(?:Process|Pipe)|ExceptionGroup"
    r"|SystemExit|KeyboardInterrupt|EOFError|Connection(?:Reset|Closed)|exited unexpectedly"
    r"|[Ss]ee (?:the )?(?:\w+ ){0,2}above|[Ww]orker failed to boot"
    r"|^RuntimeError: Failed to import [\w.]+$"
)
_WRAPPERS = (
    "ImportError",
    "ModuleNotFoundError",
    "RuntimeError",
    "OSError",
    "Exception",
    "SystemError",
)


class Raised(NamedTuple):
    """One exception: `lines[start:at]` is its traceback, and `lines[at:end]` its message."""

    name: str | None  # None if the log stops before it
    headline: str
    frames: tuple[Frame, ...]
    start: int
    at: int
    end: int
    link: str | None  # how it follows from the one before

    @property
    def is_aftermath(self) -> bool:
        return bool(_AFTERMATH.search(self.headline))


def final_chain(lines: Sequence[str]) -> list[Raised]:
    """The exceptions that ended the program, in the order in which they were raised."""
    chains: list[list[Raised]] = []
    for raised in _exceptions(lines):
        if chains and raised.link:
            chains[-1].append(raised)
        else:
            chains.append([raised])

    def weight(chain: list[Raised]) -> tuple[bool, ...]:
        root = root_of(chain)
        ignored = any(map(_IGNORED.match, lines[max(chain[0].start - 1, 0) : chain[0].start]))
        return not ignored, bool(root.name), not root.is_aftermath, bool(root.frames)

    return max(reversed(chains), key=weight, default=[])


def root_of(chain: Sequence[Raised]) -> Raised:
    """Follows the chain back for as long as each exception only passes on the one before."""
    index = len(chain) - 1
    while index and _passes_on(chain[index], chain[index - 1]):
        index -= 1
    return chain[index]


def _passes_on(later: Raised, earlier: Raised) -> bool:
    if later.name is None or later.is_aftermath:
        return True
    if earlier.name is None or earlier.name in ("KeyError", "StopIteration"):
        return False  # a lookup that failed on the way says less than what was made of it
    if later.link == _CAUSED:
        return True
    if (earlier.name, later.name) == ("ImportError", "ModuleNotFoundError"):
        return True  # the first choice was there, and would not load
    # A handler that fails at something else, such as a fallback, is a failure of its own.
    if later.frames and earlier.frames and later.frames[-1].path != earlier.frames[0].path:
        return False
    source = later.frames[-1].source if later.frames else ""
    return source.startswith("raise") or (source in ("", "...") and later.name in _WRAPPERS)


def _exceptions(lines: Sequence[str]) -> Iterator[Raised]:
    frames: list[Frame] = []
    start: int | None = None
    link: str | None = None
    index = 0
    while index < len(lines):
        line = lines[index]
        if line.startswith((_CAUSED, _HANDLING)):
            link = _CAUSED if line.startswith(_CAUSED) else _HANDLING
        elif _HEADER.search(line):
            frames, start = [], index
        elif frame := python_frame(line):
            frames.append(frame)
            start = index if start is None else start
        elif name := _class_in(line, after_frames=bool(frames)):
            end = _end_of_message(lines, index)
            first = index if start is None else start
            yield Raised(name, line, tuple(frames), first, index, end, link)
            frames, start, link, index = [], None, None, end - 1
        elif frames and python_frame(lines[index - 1]):
            frames[-1] = dataclasses.replace(frames[-1], source=line)
        index += 1
    if frames and start is not None:
        yield Raised(None, "", tuple(frames), start, len(lines), len(lines), link)


def _class_in(line: str, *, after_frames: bool) -> str | None:
    if line.startswith(("raise ", "except ", "class ")):
        return None
    found = _RAISED.match(line) or (_ANY_CLASS.match(line) if after_frames else None)
    if found and (found["name"] != "Error" or after_frames):
        inner = _RAISED.match(line, found.end())  # as in "Exception: OSError: ..."
        return (inner or found)["name"]
    found = _RAISED_WITHIN.search(line)
    return found["name"] if found and found["name"] != "Error" else None


def _end_of_message(lines: Sequence[str], at: int) -> int:
    end = at + 1
    while end < min(len(lines), at + LONGEST_MESSAGE):
        line = lines[end]
        another = (
            line.startswith((_CAUSED, _HANDLING)) or _HEADER.search(line) or python_frame(line)
        )
        if another or _END_OF_MESSAGE.match(line) or _IGNORED.match(line) or _RAISED.match(line):
            break
        end += 1
    return end
