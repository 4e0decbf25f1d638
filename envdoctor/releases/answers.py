"""The records of what a package's releases show about a missing name."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Union

from envdoctor.releases.index_project import Release
from envdoctor.releases.questions import Question


class Offer(NamedTuple):
    release: Release  # the one that an installer would take
    requirement: str
    suits_dependents: bool


class Span(NamedTuple):
    """A run of releases that have the name. An end that does not explain the failure is None."""

    added: Release | None
    last: Release | None
    removed: Release | None
    is_upgrade: bool  # whether the failing release is older than the run
    offer: Offer | None = None
    unread: Sequence[Release] = ()  # those at an end of the run that could not be read


class NoRelease(NamedTuple):
    """None of the releases that were read has the name."""

    read: int
    unread: int  # those that were tried, and are too large, damaged or gone
    total: int
    is_certain: bool  # whether the source of each rules the name out
    has_place: bool  # whether the current release has the module in which it is missing
    similar: str | None

    @property
    def subject(self) -> str:
        """The start of a sentence, before "of PACKAGE has NAME"."""
        sampled = f"None of {self.read} releases from across the history"
        return "No release" if self.read == self.total else sampled


class Unlikely(NamedTuple):
    """Only releases that the code can hardly have been written for have the name."""

    newest: Release


class NotTheVersion(NamedTuple):
    """The history shows no release without the name that can have caused the failure."""

    installed: Release | None  # given if that very release has the name


class NotLocated(NamedTuple):
    """The index does not have the package, or no candidate defines the class or function."""


class CallerMove(NamedTuple):
    release: Release | None  # None if every release in that direction needs the name
    requirement: str | None  # None if no such release fits


Outcome = Union[Span, NoRelease, Unlikely, NotTheVersion, NotLocated]


class Answer(NamedTuple):
    question: Question  # with the provider and the place of a definition filled in
    outcome: Outcome
    caller_move: CallerMove | None = None
    caller_error: str | None = None  # why the caller's releases could not be read
