"""Lays a survey's attempts out as trees, for `envdoctor libs`."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from envdoctor.imports.graph import ImportGraph
from envdoctor.loader.analysis import Attempt, LoadAnalysis
from envdoctor.loader.elf.process import Loaded, Missing
from envdoctor.loader.elf.reader import Elf, ElfError
from envdoctor.loader.elf.search import CACHE, SearchLocation
from envdoctor.loader.roots import Root
from envdoctor.model.report import Library
from envdoctor.model.words import join_words

DEEPEST = 100


def library_trees(analysis: LoadAnalysis, graph: ImportGraph, name: str) -> list[Library]:
    """For an extension module, its own tree; for a package, one for each compiled part of it."""
    shown: set[Elf] = set()
    trees = list(_unloadable(analysis, graph, name))
    for attempt in sorted(
        map(analysis.attempt, _roots(analysis, graph, name)), key=lambda a: a.loads
    ):
        # What fails is shown in full each time, so that no tree looks sound when it is not.
        fresh = [o for o in attempt.objects if not attempt.loads or o.elf not in shown]
        shown.update(loaded.elf for loaded in fresh)
        label = attempt.root.module or os.path.basename(attempt.root.path)
        trees.append(_Tree(attempt, fresh).node(label, attempt.load.root))
    return trees


def _unloadable(analysis: LoadAnalysis, graph: ImportGraph, name: str) -> Iterator[Library]:
    """Its extension modules that are damaged or for another machine, and so are no roots."""
    top, search = name.partition(".")[0], analysis.process.search
    for package in (found for found in analysis.inventory.active.values() if top in found.modules):
        for path in package.binaries:
            module, content = graph.finder.name_of(path), analysis.binary_cache.inspect(path)
            if not module or not f"{module}.".startswith(f"{name}."):
                continue
            if isinstance(content, ElfError):
                yield Library(module, path, problems=(str(content),))
            elif content and content.architecture != search.architecture:
                yield Library(
                    module, path, problems=(f"it is built for {content.architecture.name}",)
                )


def _roots(analysis: LoadAnalysis, graph: ImportGraph, name: str) -> list[Root]:
    module = graph.finder.find(name)
    folders = tuple(os.path.join(folder, "") for folder in module.folders) if module else ()
    owners = {found.name for found in analysis.inventory.active.values() if name in found.modules}
    roots = [
        root
        for root in analysis.roots
        if root.module == name
        or root.path.startswith(folders)
        or (root.package in owners and root.module is None)
    ]
    if roots:
        return roots
    # A Python module, such as `ssl`, stands for the compiled ones that it imports.
    reached = {found.name for found in graph.reach([name])}
    return [root for root in analysis.roots if root.module in reached]


class _Tree:
    def __init__(self, attempt: Attempt, fresh: Sequence[Loaded]) -> None:
        self._attempt = attempt
        # Loading is breadth first, so a library belongs under the first in scope that needs it.
        self._homes: dict[Loaded | Missing, Loaded] = {}
        for needer in reversed(attempt.load.scope):
            self._homes.update((found, needer) for found in needer.needs.values() if found in fresh)
        self._homes.pop(attempt.load.root, None)

    def node(self, name: str, found: Loaded | Missing, above: Sequence[Loaded] = ()) -> Library:
        if isinstance(found, Missing):
            obstacle = found.obstacle
            problem = obstacle and f"{obstacle.path} cannot be used: {obstacle.complaint}"
            searched = tuple(dict.fromkeys(_location(location) for location in found.searched))
            return Library(name, problems=(problem or "not found",), searched=searched)
        if above and (self._homes.get(found) is not above[-1] or len(above) > DEEPEST):
            return Library(name, found.path, _rule(found.location), already_loaded=True)
        needs = tuple(self.node(*need, [*above, found]) for need in found.needs.items())
        problems = _problems(found, self._attempt)
        return Library(name, found.path, _rule(found.location), problems=problems, needs=needs)


def _problems(loaded: Loaded, attempt: Attempt) -> tuple[str, ...]:
    unmet = [u for u in attempt.unmet if u.needer is loaded]
    undefined = [name for u in attempt.undefined if u.needer is loaded for name, _ in u.symbols]
    problems = [f"needs {u.version}, which {u.provider.path} lacks" for u in unmet]
    if undefined:
        problems.append(
            f"undefined: {join_words([os.fsdecode(name) for name in undefined], most=4)}"
        )
    return tuple(problems)


def _rule(location: SearchLocation) -> str:
    is_own = location.rule in ("RPATH", "RUNPATH")
    return f"{location.rule} of {os.path.basename(location.source)}" if is_own else location.rule


def _location(location: SearchLocation) -> str:
    return (
        CACHE
        if location.rule == CACHE
        else f"{os.path.normpath(location.folder)} ({_rule(location)})"
    )
