"""The three kinds of probe. Each probe module defines one of them, under the name `PROBE`."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Union

from envdoctor.model.facts import Fact, Facts
from envdoctor.probes.environment import Environment, StaticEnvironment


class CachedProbe(NamedTuple):
    """Its facts are cached, so it gets only the part of the environment that the cache tracks."""

    title: str
    facts: tuple[Fact, ...]
    run: Callable[[StaticEnvironment], Facts]


class LiveProbe(NamedTuple):
    """It runs on every check, so it must be quick: it must not scan the installed packages."""

    title: str
    facts: tuple[Fact, ...]
    run: Callable[[Environment], Facts]


class FailureProbe(NamedTuple):
    """It only declares facts. Their values come from a log or from a watched run."""

    title: str
    facts: tuple[Fact, ...]


Probe = Union[CachedProbe, LiveProbe, FailureProbe]
