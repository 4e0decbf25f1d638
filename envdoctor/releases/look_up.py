"""Answers a question from the releases of the package that lacks a name, and of its caller."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterator, Sequence

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from envdoctor.model.failure import Failure
from envdoctor.model.snapshot import Snapshot
from envdoctor.releases.answers import Answer, NoRelease, NotLocated, NotTheVersion, Span, Unlikely
from envdoctor.releases.caller_history import CallerHistory
from envdoctor.releases.clues import is_written_by
from envdoctor.releases.index.package_index import Index, IndexUnavailable
from envdoctor.releases.index.store import Store
from envdoctor.releases.index_project import IndexProject, position_of
from envdoctor.releases.locator import Locator
from envdoctor.releases.platform_fit import Platform
from envdoctor.releases.provider_history import ProviderHistory
from envdoctor.releases.questions import Question
from envdoctor.render.progress import Show

STEPS = 3


class LookUp:
    def __init__(self, index: Index, store: Store, snapshot: Snapshot, show: Show) -> None:
        self._snapshot, self._show = snapshot, show
        platform = Platform.of(snapshot)
        self._project = functools.cache(lambda name: IndexProject(name, index, store, platform))

    def answer(self, readings: Sequence[Question], failure: Failure | None) -> Answer:
        """The answer to the first reading that the history bears out. Raises IndexUnavailable."""
        self._show(f"Looking for {readings[0].sought.describe()}", 0, STEPS)
        answer = Answer(readings[0], NotLocated())
        locator = Locator(self._project, self._snapshot)
        for located in (one for reading in readings for one in locator.locate(reading, failure)):
            if not located.provider or not self._project(located.provider).all_releases:
                continue
            # A release agrees with itself. The object may be from a pickle, or a callback.
            if failure and is_written_by(located.provider, failure, located.sought):
                continue
            self._show(f"Reading the releases of {located.provider}", 1, STEPS)
            found = self._ask_provider(located.provider, located)
            if isinstance(found.outcome, Span):
                return self._with_caller(found, found.outcome)
            answer = found if isinstance(answer.outcome, NotLocated) else answer
        return answer

    def _version_of(self, package: str) -> str | None:
        return self._snapshot.text(f"package.{package}")

    def _ask_provider(self, provider: str, question: Question) -> Answer:
        sought = question.sought
        project, version = self._project(provider), self._version_of(provider)
        # A version that the index lacks may be of a private package that only has the same name.
        if position_of(version, project.all_releases) is None:
            question = question._replace(is_installed=False)
        outcome = ProviderHistory(project, sought, version).find([*self._accepted_ranges(provider)])
        if (
            isinstance(outcome, NotTheVersion)
            and sought.kind == "attribute"
            and sought.any_submodule
        ):
            # It may be a submodule, which only some releases load along with their package.
            loaded = question._replace(sought=sought._replace(any_submodule=False))
            stricter = self._ask_provider(provider, loaded)
            if isinstance(stricter.outcome, (Span, NoRelease, Unlikely)):
                return stricter
        return Answer(question, outcome)

    def _accepted_ranges(self, provider: str) -> Iterator[SpecifierSet]:
        for row in self._snapshot.items("requirements.ranges"):
            if row.get("provider") == provider:
                with contextlib.suppress(InvalidSpecifier):
                    yield SpecifierSet(row.get("range", ""))

    def _with_caller(self, answer: Answer, span: Span) -> Answer:
        caller, module = answer.question.other_package, answer.question.caller_module
        if not caller or not module:
            return answer
        self._show(f"Reading the releases of {caller}", 2, STEPS)
        try:
            project, version = self._project(caller), self._version_of(caller)
            history = CallerHistory(project, module, answer.question.sought, version)
            return answer._replace(caller_move=history.find(forward=not span.is_upgrade))
        except IndexUnavailable as error:
            return answer._replace(caller_error=str(error))
