"""What went wrong in one log or one run of a command."""

from __future__ import annotations

import enum
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from envdoctor.model.facts import Facts

# Whose code a frame runs.
PACKAGE, PYTHON, USER = "package", "python", "user"
# Functions that look for a name or a module on behalf of whoever asked for it.
_GO_BETWEENS = ("__getattr__", "__getattribute__", "do_import", "_import", "import_hook")


@dataclass(frozen=True)
class Frame:
    path: str
    function: str
    package: str | None = None  # the distribution, as far as the path tells
    module: str | None = None
    origin: str | None = None  # None if the path was cut short
    line: int = 0
    source: str = ""
    importing: bool = False  # whether it runs a module's body for an import, not as the program


class MissingName(NamedTuple):
    """Something that the failing code asked for and did not get."""

    kind: str  # as the fact `failure.lack` lists them
    name: str
    module: str | None = None  # where it was looked for
    provider: str | None = None  # the distribution that ought to have it
    function: str | None = None  # for a keyword, what was called


class Proximity(enum.IntEnum):
    """How close a piece of a log is to what stopped the program."""

    ROOT = 0  # the root error and its traceback
    CHAIN = 1  # the errors that wrap it
    ELSEWHERE = 2


class Passage(NamedTuple):
    text: str
    proximity: Proximity


@dataclass(frozen=True)
class Failure:
    text: str  # the cleaned log
    error: str = ""  # the root error's own lines
    exception: str | None = None
    signal: str | None = None
    frames: tuple[Frame, ...] = ()  # outermost first
    importing: tuple[str, ...] = ()
    missing_name: MissingName | None = None
    # What symptoms are searched in, nearest first. Each also comes with wrapped lines rejoined.
    passages: tuple[Passage, ...] = field(default=(), repr=False)
    # Ordinary facts about where it ran, such as `host.os`.
    environment_facts: Mapping[str, str] = field(default_factory=dict)
    site_packages: tuple[str, ...] = ()  # the site-packages folders that the log names
    # The root error is of the sort that mistakes in code and data cause.
    is_ordinary_error: bool = False
    # The `crash.*` facts, if envdoctor watched the program fail and did not only read its log.
    observed: Facts = field(default_factory=dict)

    @property
    def packages(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(frame.package for frame in self.frames if frame.package))

    @property
    def loading(self) -> tuple[Frame, ...]:
        return loading_in(self.frames)

    @property
    def innermost(self) -> Frame | None:
        """The innermost frame that is not Python's own."""
        return next((frame for frame in reversed(self.frames) if frame.origin != PYTHON), None)

    @property
    def package(self) -> str | None:
        return self.innermost.package if self.innermost else None

    @property
    def caller(self) -> Frame | None:
        return caller_in(self.frames)


def loading_in(frames: Sequence[Frame]) -> tuple[Frame, ...]:
    """The imports of installed modules that were under way, with no code of the user's inside."""
    users = [index for index, frame in enumerate(frames) if frame.origin == USER]
    inner = frames[users[-1] + 1 :] if users else frames
    return tuple(frame for frame in inner if frame.importing and frame.package)


def caller_in(frames: Sequence[Frame]) -> Frame | None:
    """The frame whose statement failed: neither Python's own code nor a go-between."""
    acting = [f for f in frames if f.origin != PYTHON and f.function not in _GO_BETWEENS]
    return acting[-1] if acting else None
