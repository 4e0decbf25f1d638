"""Imports that are certain to run and certain to fail."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from envdoctor.imports.attribute_uses import attribute_uses, skim_uses
from envdoctor.imports.exports import is_plain_path, lacks_name, missing_submodule
from envdoctor.imports.finder import Module, with_parents
from envdoctor.imports.graph import ImportChain, ImportGraph
from envdoctor.imports.owners import Owners
from envdoctor.imports.statements import Import

PATCH_LIMIT = 1500  # modules searched for a workaround, once a fault is all but certain
# A command-line tool that adds the working folder bundles nothing.
_WORKING_FOLDER = rb"\(0, (?:os\.getcwd\(\)|[\"']\.?[\"'])\)"
_REDIRECTS = (
    rb"sys\.(?:path\.insert(?!%b)|path(?:\[[^\]\n]*\])? *=[^=]|meta_path)" % _WORKING_FOLDER
)
_REDIRECTS_ANYWHERE = re.compile(_REDIRECTS)
_REDIRECTS_AT_IMPORT = re.compile(rb"\n {0,4}" + _REDIRECTS)
_EXTENDS_SEARCH = r"sys\.path(?:\.append|\.extend| *\+=)|addsitedir"


class ImportFailure(NamedTuple):
    chain: ImportChain
    statement: Import
    module: str  # the one that is missing, or that lacks `name`
    name: str | None
    provider: Module | None = None  # another package's module; None if a table lists the fault
    is_absent: bool = False  # a whole package, which was not removed but never installed

    @property
    def wanted(self) -> str:
        return f"{self.module}.{self.name}" if self.name else self.module


class KnownAbsences(NamedTuple):
    """What the tables list and this environment lacks."""

    removed_modules: Collection[str]
    removed_names: Collection[str]  # dotted
    absent_modules: Collection[str]


class ImportChecker:
    def __init__(self, graph: ImportGraph, owners: Owners, watched: KnownAbsences) -> None:
        self._graph, self._owners, self._watched = graph, owners, watched
        self._holders = {name.partition(".")[0] for name in watched.removed_names}
        self._lacks = functools.cache(functools.partial(lacks_name, graph))

    def at(self, chain: ImportChain) -> ImportFailure | None:
        """The first fault in the last module of a trail, which is parsed only on suspicion."""
        for failure in self._in_module(chain):
            if self._graph.confirms(chain) and not self._is_worked_around(failure):
                return failure
        return None

    def _in_module(self, chain: ImportChain) -> Iterator[ImportFailure]:
        graph, module = self._graph, chain[-1]
        skimmed = graph.skimmed(module)
        if any(next(self._faults(chain, statement), None) for statement in skimmed):
            for statement in graph.imports(module):
                yield from self._faults(chain, statement)
        source = graph.source(module)
        others = (s for s in skimmed if self._may_lose_names(s.module, module))
        if any(self._fault_of_use(chain, use) for use in skim_uses(source, others)):
            yield from filter(None, (self._fault_of_use(chain, u) for u in attribute_uses(source)))

    def _may_lose_names(self, name: str, user: Module) -> bool:
        return name.partition(".")[0] in self._holders or self._is_foreign(name, user)

    def _is_foreign(self, name: str, user: Module) -> bool:
        top = name.partition(".")[0]
        return self._owners.is_installed(top) and top != user.name.partition(".")[0]

    def _faults(self, chain: ImportChain, statement: Import) -> Iterator[ImportFailure]:
        top, watched = statement.module.partition(".")[0], self._watched
        tried = statement.instead_of
        if tried and tried in watched.removed_modules and not self._graph.finder.find(top):
            yield ImportFailure(chain, statement, tried, None)
        if top in watched.removed_modules:
            yield ImportFailure(chain, statement, top, None)
        elif top in watched.absent_modules:
            yield ImportFailure(chain, statement, top, None, is_absent=True)
        yield from self._removed_names(chain, statement)
        if self._is_foreign(top, chain[-1]):
            yield from self._lacking(chain, statement)

    def _fault_of_use(self, chain: ImportChain, use: Import) -> ImportFailure | None:
        if removed := next(self._removed_names(chain, use), None):
            return removed
        if not (self._is_foreign(use.module, chain[-1]) and self._graph.finder.find(use.module)):
            return None
        failure = next(self._lacking(chain, use), None)
        return failure if failure and is_plain_path(self._graph, use.module) else None

    def _removed_names(self, chain: ImportChain, statement: Import) -> Iterator[ImportFailure]:
        for name in statement.names:
            if f"{statement.module}.{name}" in self._watched.removed_names:
                yield ImportFailure(chain, statement, statement.module, name)

    def _lacking(self, chain: ImportChain, statement: Import) -> Iterator[ImportFailure]:
        graph = self._graph
        if provider := graph.finder.find(statement.module):
            for name in statement.names:
                if self._lacks(provider, name):
                    yield ImportFailure(chain, statement, statement.module, name, provider)
        elif missing := missing_submodule(graph, statement.module):
            yield ImportFailure(
                chain, statement, missing, None, graph.finder.find(with_parents(missing)[-2])
            )

    def _is_worked_around(self, failure: ImportFailure) -> bool:
        """Whether something that the same import loads may put the missing thing back."""
        # A package that changes the search may get copies of its own, which it has bundled.
        if any(_REDIRECTS_ANYWHERE.search(self._graph.source(module)) for module in failure.chain):
            return True
        root, patch = failure.chain[0].name, _patch_for(failure)
        chains = self._graph.explore(root, self._owners.is_installed)
        loaded = (chain[-1] for chain in itertools.islice(chains, PATCH_LIMIT))
        for module in itertools.chain(failure.chain, loaded):
            source = self._graph.source(module)
            own = module.name.partition(".")[0] == root.partition(".")[0]
            own = own and not module.name.endswith(".six")  # whose hook serves only `six.moves`
            if patch.search(source) or (own and _REDIRECTS_AT_IMPORT.search(source)):
                return True
        return False


def _patch_for(failure: ImportFailure) -> re.Pattern[bytes]:
    """Code that would supply what is missing."""
    if failure.name is None:
        pattern = rf"modules(?:\[|\.setdefault\()[\"']{re.escape(failure.module)}[\"']"
        pattern += f"|{_EXTENDS_SEARCH}" if failure.is_absent else ""
    else:
        name, holder = failure.name, failure.module.rpartition(".")[2]
        pattern = rf"\.{name} *=[^=]|setattr\(\s*(?:[\w.]*\b{holder}\b|[\w.]+, *.{name}\b)"
    return re.compile(pattern.encode())
