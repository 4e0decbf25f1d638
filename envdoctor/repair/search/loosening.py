"""An experiment's ranges are guesses, so those that a solver objects to can give way."""

from __future__ import annotations

import re

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from envdoctor.repair.attempt import Attempt, Range
from envdoctor.repair.install.uv import Conflict
from envdoctor.repair.packages import Packages
from envdoctor.repair.search.catalog import parse_version


def loosened(attempt: Attempt, conflict: Conflict, installed: Packages) -> Attempt | None:
    """The least likely guess in the conflict is widened or dropped. None if there is none."""
    named = set(map(canonicalize_name, re.findall(r"[\w.-]*\w", conflict.explanation)))
    guesses = [one for one in attempt.ranges if one.basis == "experiment" and one.name in named]
    if not guesses:
        return None
    looser = attempt.replacing(guesses[-1], *_widened(guesses[-1], installed))
    return looser if looser.moves else None


def _widened(guess: Range, installed: Packages) -> list[Range]:
    """conda builds only some releases for each Python, so allow all of that major version."""
    caps = [parse_version(one.version) for one in guess.specifier if one.operator == "<="]
    if not (caps and installed.conda_name(guess.name)):
        return []
    if caps[0].major >= parse_version(installed.all_versions[guess.name]).major:
        return []
    return [guess._replace(specifier=SpecifierSet(f"<{caps[0].major + 1}"))]
