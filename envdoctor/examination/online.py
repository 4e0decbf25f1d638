"""The step that `--online` adds: it reads the index, and gives the result as facts and remarks."""

from __future__ import annotations

import functools
import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from envdoctor.model.facts import Facts
from envdoctor.model.failure import USER, Failure
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.words import plural
from envdoctor.probes.failure.release_history import (
    Misspelling,
    ReleaseChange,
    describe_change,
    describe_misspelling,
)
from envdoctor.releases.answers import Answer, NoRelease, NotLocated, NotTheVersion, Span, Unlikely
from envdoctor.releases.clues import find_writer
from envdoctor.releases.index.package_index import Index, IndexUnavailable
from envdoctor.releases.index.store import Store
from envdoctor.releases.look_up import LookUp
from envdoctor.releases.questions import Question
from envdoctor.remedies.installers import uses_uv
from envdoctor.render.progress import Show

MOST_UNREAD = 0.1  # the share of releases that may be unreadable, for a name to count as a typo
_UNPUBLISHED = "The index does not have {} {}, so yours may be another package of that name."


class History(NamedTuple):
    facts: Facts
    remarks: tuple[str, ...]


class ReleaseReader:
    """One command's access to the index. All its look-ups share the limits of time and bytes."""

    def __init__(self, variables: Mapping[str, str], cache_folder: str | None) -> None:
        store = self._store = Store(cache_folder and os.path.join(cache_folder, "releases"))
        self._index = functools.cache(functools.partial(Index, variables, store=store))

    def read(
        self, questions: Sequence[Question], snapshot: Snapshot, failure: Failure | None, show: Show
    ) -> History:
        index = self._index(prefix=snapshot.text("python.prefix"), prefers_uv=uses_uv(snapshot))
        look_up = LookUp(index, self._store, snapshot, show)
        changes: list[ReleaseChange] = []
        misspelled: list[Misspelling] = []
        remarks: list[str] = []
        # A failure's questions are readings of one error. Predictions are separate faults.
        for readings in [questions] if failure else [[question] for question in questions]:
            try:
                answer = look_up.answer(readings, failure)
            except IndexUnavailable as error:
                provider = readings[0].provider
                which = f"the releases of {provider}" if provider else "the package index"
                remarks.append(f"Could not read {which}, so this is the offline answer: {error}.")
                continue
            outcome = answer.outcome
            if isinstance(outcome, Span):
                installed = snapshot.text(f"package.{answer.question.provider}")
                changes.append(describe_change(answer, outcome, snapshot))
                if installed and not answer.question.is_installed:
                    remarks.append(_UNPUBLISHED.format(answer.question.provider, installed))
            elif isinstance(outcome, NoRelease) and _is_misspelled(
                answer.question, outcome, failure
            ):
                misspelled.append(describe_misspelling(answer, outcome))
                continue
            remarks += filter(None, [_describe_gap(answer)])
        facts: Facts = {"failure.history": changes, "failure.misspelled": misspelled}
        return History(facts, tuple(dict.fromkeys(remarks)))


def _is_misspelled(question: Question, search: NoRelease, failure: Failure | None) -> bool:
    """Whether the user wrote the name, and there is positive evidence that it never existed.

    An attribute or a keyword may come from a subclass, a plugin or a wrapper, so for those the
    evidence must be a similar name.
    """
    sought = question.sought
    writer = find_writer(failure, sought) if failure else None
    if writer is None or writer.origin != USER:
        return False
    if sought.kind == "keyword" and sought.name not in writer.source:
        return False  # it may come from a file of settings or a saved model
    is_well_read = search.unread <= MOST_UNREAD * search.read
    if not (is_well_read and search.has_place and sought.module and sought.any_submodule):
        return False
    is_import = sought.kind in ("module", "import")
    return bool(search.similar) or (is_import and search.is_certain and question.is_installed)


def _describe_gap(answer: Answer) -> str | None:
    """Why the look-up gave no finding, or only a part of one."""
    sought, provider, outcome = answer.question.sought, answer.question.provider, answer.outcome
    what = sought.describe()
    if isinstance(outcome, Span):
        caller = answer.question.caller
        return (
            answer.caller_error
            and f"Could not read the releases of {caller}: {answer.caller_error}."
        )
    if not sought.any_submodule:
        return f"`{sought.dotted}` is a submodule. Load it first, with `import {sought.dotted}`."
    if isinstance(outcome, NotLocated):
        unknown = (
            f"Could not tell which other package on the index defines `{sought.defined_name}`."
        )
        return unknown if sought.owner else f"The index has no package {provider}."
    if isinstance(outcome, NotTheVersion):
        which = f"{provider} {outcome.installed.version}" if outcome.installed else None
        which = which or f"every release of {provider} that may be in use"
        return f"As published, {which} has {what}, so the version is not the cause."
    if isinstance(outcome, Unlikely):
        return f"{provider} last had {what} in {outcome.newest.version}, which hardly anyone uses."
    gaps = f" {plural(outcome.unread, 'release')} could not be read." if outcome.unread else ""
    if not outcome.read:
        return f"Could not read the releases of {provider}: they are too large, damaged or gone."
    return f"{outcome.subject} of {provider} shows {what} in its source.{gaps}"
