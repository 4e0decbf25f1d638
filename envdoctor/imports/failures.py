"""Finds import statements that are certain to run and certain to fail."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from envdoctor.environment.distribution import Distribution
from envdoctor.imports.attribute_uses import attribute_uses, skim_attribute_uses
from envdoctor.imports.exports import find_missing_submodule, is_name_missing, resolves_to_module
from envdoctor.imports.finder import Module
from envdoctor.imports.graph import ImportChain, ImportGraph
from envdoctor.imports.owners import Owners
from envdoctor.imports.statements import Import
from envdoctor.system.files import Files

WORKAROUND_LIMIT = 1500  # modules to search for a workaround before a failure is reported
# Command-line tools put the working folder on the path. That supplies no bundled package.
_WORKING_FOLDER = rb"\(0, (?:os\.getcwd\(\)|[\"']\.?[\"'])\)"
_REDIRECTS = (
    rb"sys\.(?:path\.insert(?!%b)|path(?:\[[^\]\n]*\])? *=[^=]|meta_path)" % _WORKING_FOLDER
)
_REDIRECTS_ANYWHERE = re.compile(_REDIRECTS)
_REDIRECTS_AT_IMPORT = re.compile(rb"\n {0,4}" + _REDIRECTS)
_EXTENDS_PATH = r"sys\.path(?:\.append|\.extend| *\+=)|addsitedir"


@dataclass(frozen=True)
class ImportFailure:
    """A statement in the last module of `chain` that fails. Each subclass is one cause."""

    chain: ImportChain
    statement: Import
    module: str  # the module that is missing, or in which `name` is missing
    name: str | None

    @property
    def full_name(self) -> str:
        return f"{self.module}.{self.name}" if self.name else self.module


@dataclass(frozen=True)
class Removed(ImportFailure):
    """The table of removed names lists the module or name."""


@dataclass(frozen=True)
class NotInstalled(ImportFailure):
    """The module is a well-known package that is not installed."""


@dataclass(frozen=True)
class NotProvided(ImportFailure):
    """Another installed package does not have the name or submodule."""

    provider: Module  # the module of that package in which it is missing


class KnownAbsences(NamedTuple):
    """The modules and names that the shipped tables list and that this environment is without."""

    removed_modules: Collection[str]
    removed_names: Collection[str]  # each with its module, as in `numpy.float`
    uninstalled_modules: Collection[str]


class ImportChecker:
    def __init__(self, graph: ImportGraph, owners: Owners, absences: KnownAbsences) -> None:
        self._graph, self._owners, self._absences = graph, owners, absences
        self._with_removed_names = {name.partition(".")[0] for name in absences.removed_names}
        self._is_name_missing = functools.cache(functools.partial(is_name_missing, graph))

    def first_failure(self, chain: ImportChain) -> ImportFailure | None:
        """The first failure in the last module of the chain, if the chain is certain to run."""
        for failure in self._in_last_module(chain):
            if self._graph.confirms(chain) and not self._is_worked_around(failure):
                return failure
        return None

    def _in_last_module(self, chain: ImportChain) -> Iterator[ImportFailure]:
        """The module is parsed only if a skim of its text suggests a failure."""
        graph, module = self._graph, chain[-1]
        skimmed = graph.skimmed_imports(module)
        if any(next(self._in_statement(chain, statement), None) for statement in skimmed):
            for statement in graph.imports(module):
                yield from self._in_statement(chain, statement)
        source = graph.source(module)
        suspects = (s for s in skimmed if self._may_miss_names(s.module, module))
        if any(self._in_attribute(chain, use) for use in skim_attribute_uses(source, suspects)):
            yield from filter(None, (self._in_attribute(chain, u) for u in attribute_uses(source)))

    def _may_miss_names(self, name: str, importer: Module) -> bool:
        top_level = name.partition(".")[0]
        return top_level in self._with_removed_names or self._is_other_package(name, importer)

    def _is_other_package(self, name: str, importer: Module) -> bool:
        top_level = name.partition(".")[0]
        return self._owners.is_installed(top_level) and top_level != importer.name.partition(".")[0]

    def _in_statement(self, chain: ImportChain, statement: Import) -> Iterator[ImportFailure]:
        top_level, absences = statement.module.partition(".")[0], self._absences
        tried = statement.instead_of
        if tried and tried in absences.removed_modules and not self._graph.finder.find(top_level):
            yield Removed(chain, statement, tried, None)
        if top_level in absences.removed_modules:
            yield Removed(chain, statement, top_level, None)
        elif top_level in absences.uninstalled_modules:
            yield NotInstalled(chain, statement, top_level, None)
        yield from self._removed_names(chain, statement)
        if self._is_other_package(top_level, chain[-1]):
            yield from self._not_provided(chain, statement)

    def _in_attribute(self, chain: ImportChain, use: Import) -> ImportFailure | None:
        if removed := next(self._removed_names(chain, use), None):
            return removed
        graph = self._graph
        if not (self._is_other_package(use.module, chain[-1]) and graph.finder.find(use.module)):
            return None
        failure = next(self._not_provided(chain, use), None)
        return failure if failure and resolves_to_module(graph, use.module) else None

    def _removed_names(self, chain: ImportChain, statement: Import) -> Iterator[Removed]:
        for name in statement.names:
            if f"{statement.module}.{name}" in self._absences.removed_names:
                yield Removed(chain, statement, statement.module, name)

    def _not_provided(self, chain: ImportChain, statement: Import) -> Iterator[NotProvided]:
        find = self._graph.finder.find
        if provider := find(statement.module):
            for name in statement.names:
                if self._is_name_missing(provider, name):
                    yield NotProvided(chain, statement, statement.module, name, provider)
            return
        missing = find_missing_submodule(self._graph, statement.module)
        if missing and (parent := find(missing.rpartition(".")[0])):
            yield NotProvided(chain, statement, missing, None, parent)

    def _is_worked_around(self, failure: ImportFailure) -> bool:
        is_whole = isinstance(failure, NotInstalled)
        pattern = workaround_pattern(failure.module, failure.name, may_extend_path=is_whole)
        return is_worked_around(self._graph, self._owners, failure.chain, pattern)


def is_worked_around(
    graph: ImportGraph, owners: Owners, chain: ImportChain, workaround: re.Pattern[bytes]
) -> bool:
    """Whether a module that the chain's first import loads may supply what is missing."""
    # A package that changes `sys.path` may import copies that it has bundled.
    if any(_REDIRECTS_ANYWHERE.search(graph.source(module)) for module in chain):
        return True
    first = chain[0].name
    chains = graph.explore(first, owners.is_installed)
    loaded = (explored[-1] for explored in itertools.islice(chains, WORKAROUND_LIMIT))
    for module in itertools.chain(chain, loaded):
        source = graph.source(module)
        is_own = module.name.partition(".")[0] == first.partition(".")[0]
        # The import hook of a bundled six serves only `six.moves`.
        may_redirect = is_own and not module.name.endswith(".six")
        if workaround.search(source) or (may_redirect and _REDIRECTS_AT_IMPORT.search(source)):
            return True
    return False


def workaround_pattern(
    module: str, name: str | None, *, may_extend_path: bool
) -> re.Pattern[bytes]:
    """Matches code that would supply a missing module, or a missing name of a module."""
    if name is None:
        pattern = rf"modules(?:\[|\.setdefault\()[\"']{re.escape(module)}[\"']"
        pattern += f"|{_EXTENDS_PATH}" if may_extend_path else ""
    else:
        leaf = module.rpartition(".")[2]
        pattern = rf"\.{name} *=[^=]|setattr\(\s*(?:[\w.]*\b{leaf}\b|[\w.]+, *.{name}\b)"
    return re.compile(pattern.encode())


def has_lost(provider: Distribution, missing: str, holder: Module | None, files: Files) -> bool:
    """Whether a dotted name was installed, and its file is deleted or its module truncated."""
    stem, path = missing.replace(".", "/"), holder.path if holder else None
    if any(file.path.startswith((f"{stem}.", f"{stem}/")) for file in provider.files):
        return True
    recorded, status = (provider.find_file(path), files.stat(path)) if path else (None, None)
    return bool(recorded and status and status.st_size < (recorded.size or 0))
