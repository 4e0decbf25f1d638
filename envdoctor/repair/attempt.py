"""The records of what the search tries: ranges of versions, other remedies, another Python."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Union

from packaging.specifiers import SpecifierSet

from envdoctor.environment.interpreter import Interpreter
from envdoctor.environment.requirements import is_satisfiable, simplified
from envdoctor.model.report import Step
from envdoctor.model.words import join_words


class Range(NamedTuple):
    """A package has to be installed, at a version in this range."""

    name: str
    specifier: SpecifierSet
    # Where the range is from. The release history gives the very release that made the change.
    basis: Literal["project", "history", "rule", "experiment"] = "experiment"
    why: str = ""
    extras: tuple[str, ...] = ()
    at_most: str | None = None  # limits what is installed now, and not what the project allows

    @property
    def to_install(self) -> SpecifierSet:
        return self.specifier & f"<={self.at_most}" if self.at_most else self.specifier

    @property
    def has_cap(self) -> bool:
        return any(clause.operator not in (">", ">=", "!=") for clause in self.specifier)

    def __str__(self) -> str:
        extras = f"[{','.join(self.extras)}]" if self.extras else ""
        return f"{self.name}{extras}{self.to_install}"


class Action(NamedTuple):
    """The steps of a remedy that choose no version, such as a reinstall or a variable."""

    steps: tuple[Step, ...]
    text: str  # the remedy's own
    why: str

    def __str__(self) -> str:
        return self.text


Move = Union[Range, Action]


@dataclass(frozen=True)
class Attempt:
    """All that differs from the user's environment in one trial."""

    moves: tuple[Move, ...] = ()  # the likeliest to matter first
    python: Interpreter | None = None  # to build a new environment on
    may_unpin: bool = False
    why_python: str = field(default="", compare=False, repr=False)  # what is wrong with the user's

    @property
    def ranges(self) -> list[Range]:
        return [move for move in self.moves if isinstance(move, Range)]

    @property
    def actions(self) -> list[Action]:
        return [move for move in self.moves if isinstance(move, Action)]

    def steps(self, actions: Iterable[str]) -> list[Step]:
        return [step for move in self.actions for step in move.steps if step.action in actions]

    def with_moves(self, moves: Iterable[Move]) -> Attempt:
        return replace(self, moves=tuple(moves))

    def replacing(self, old: Move, *new: Move) -> Attempt:
        at = self.moves.index(old)
        return self.with_moves([*self.moves[:at], *new, *self.moves[at + 1 :]])

    def extended(self, moves: Sequence[Move]) -> Attempt | None:
        """None if the moves would take back an earlier remedy, and so lead round in a circle."""
        attempt = self
        for move in moves:
            name = move.name if isinstance(move, Range) else None
            old = next((one for one in attempt.ranges if one.name == name), None)
            if old is None or not isinstance(move, Range):
                is_known = move in attempt.moves
                attempt = attempt if is_known else attempt.with_moves([*attempt.moves, move])
            elif is_satisfiable(both := old.specifier & move.specifier):
                attempt = attempt.replacing(old, move._replace(specifier=simplified(both)))
            elif old.basis == "experiment":
                attempt = attempt.replacing(old, move)
            elif move.basis != "experiment":
                return None
        return attempt

    def __str__(self) -> str:
        python = ["Python {}.{}".format(*self.python.version)] if self.python else []
        words = [str(move).rstrip(".") for move in self.moves]
        return join_words([*python, *words], most=3) or "no change"


class Installation(NamedTuple):
    """The installers' work for one attempt, in order. It is done in a copy, and then for real."""

    steps: Sequence[Step] = ()
    conda_specs: Sequence[str] = ()
    versions: Mapping[str, str | None] = {}  # for uv; None removes the package
