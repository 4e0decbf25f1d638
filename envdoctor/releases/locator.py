"""Finds the package and the module that define a class or a function which an error names."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator

from envdoctor.logs.frames import guess_distribution, is_stdlib_module
from envdoctor.model.failure import Failure
from envdoctor.model.snapshot import Snapshot
from envdoctor.releases.clues import places_in_log, stated_places
from envdoctor.releases.index_project import IndexProject, position_of
from envdoctor.releases.questions import Question, is_from_index
from envdoctor.releases.source import ReleaseSource

MOST_SEARCHED = 4  # packages whose whole source may be searched
MOST_IMPORTS = 8  # modules of other packages in which the name is only looked up
# The releases to read of a package whose version is unknown: in search of a definition, which
# may cost all of its source, and of the one module that failed.
SAMPLES, MODULE_SAMPLES = 4, 16

_Reader = Callable[..., list[str]]  # a method of ReleaseSource
_Candidate = tuple[str, str]  # a package, and one of its modules


class Locator:
    def __init__(self, open_project: Callable[[str], IndexProject], snapshot: Snapshot) -> None:
        self._open_project, self._snapshot = open_project, snapshot

    def locate(self, question: Question, failure: Failure | None) -> Iterator[Question]:
        """The question for each package that defines it, likeliest first."""
        if not question.sought.owner or failure is None:
            yield question
            return
        located = None
        for located in self._among(self._candidates(question, failure), question):
            yield located
            yield from self._in_base_classes(located)
        if located is None and question.provider is None:
            # An object may come from a function, so that the failing module never names its class.
            imported = self._in_failing_module(failure, ReleaseSource.other_packages)
            candidates = itertools.islice(_first_of_each_package(imported), MOST_IMPORTS)
            yield from self._among(candidates, question, ReleaseSource.plain_homes)

    def _candidates(self, question: Question, failure: Failure) -> Iterable[_Candidate]:
        sought = question.sought
        if question.provider:
            return [(question.provider, sought.module)]
        references = self._in_failing_module(failure, ReleaseSource.references, sought.defined_name)
        places = itertools.chain(
            stated_places(failure, sought),
            (dotted.rpartition(".")[0] for dotted in references),
            places_in_log(failure, sought),
        )
        return itertools.islice(_first_of_each_package(places), MOST_SEARCHED)

    def _in_base_classes(self, located: Question) -> Iterator[Question]:
        sought, package = located.sought, located.provider or ""
        answers = self._answers(package, sought.module, ReleaseSource.external_bases, sought)
        for base in (name for name in next(answers, []) if not is_stdlib_module(name)):
            inherited, provider = sought.in_base_class(base), guess_distribution(base)
            is_installed = bool(self._snapshot.text(f"package.{provider}"))
            if is_installed == located.is_installed and is_from_index(provider, self._snapshot):
                question = located._replace(sought=inherited)
                yield from self._among([(provider, inherited.module)], question)

    def _among(
        self,
        candidates: Iterable[_Candidate],
        question: Question,
        find_homes: _Reader = ReleaseSource.homes,
    ) -> Iterator[Question]:
        for provider, module in candidates:
            sought = question.sought._replace(module=module)
            if homes := next(self._answers(provider, module, find_homes, sought), None):
                # Several unrelated definitions are all searched for again, in each release.
                home = homes[0] if len(homes) == 1 else sought.top_level
                home = module if module in homes else home
                yield question._replace(provider=provider, sought=sought._replace(module=home))

    def _in_failing_module(
        self, failure: Failure, reader: _Reader, *arguments: str
    ) -> Iterator[str]:
        """The failing release is unknown, and others may use another package in its place."""
        frame = failure.caller
        if frame and frame.package and frame.module:
            answers = self._answers(
                frame.package,
                frame.module,
                reader,
                frame.module,
                *arguments,
                samples=MODULE_SAMPLES,
            )
            yield from (name for names in answers for name in names if not is_stdlib_module(name))

    def _answers(
        self, package: str, module: str, reader: _Reader, *arguments: object, samples: int = SAMPLES
    ) -> Iterator[list[str]]:
        """The answers that are not empty: the installed release's, or else a few of all ages."""
        project, version = self._open_project(package), self._snapshot.text(f"package.{package}")
        releases = project.releases(version)
        installed = position_of(version, releases)
        wheels = [release for release in releases if release.is_wheel] or releases
        spread = wheels[:: -max(1, len(wheels) // samples)][:samples]
        for release in spread if installed is None else [releases[installed]]:
            if answer := project.read(release, module.partition(".")[0], reader, *arguments):
                yield answer


def _first_of_each_package(modules: Iterable[str]) -> Iterator[_Candidate]:
    seen = set()
    for module in modules:
        if (package := guess_distribution(module)) not in seen:
            seen.add(package)
            yield package, module
