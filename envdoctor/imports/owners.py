"""Which import stands for a distribution, and which distribution a module belongs to."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Sequence

from envdoctor.environment.distribution import Distribution
from envdoctor.imports.finder import Finder, Module
from envdoctor.imports.graph import ImportGraph

# Folders that careless packaging installs beside the real package.
STRAYS = ("benchmarks", "doc", "docs", "example", "examples", "scripts", "setup", "test", "tests")


def main_module(distribution: Distribution, finder: Finder) -> Module | None:
    """What people import to use it; None if that is unclear, or is another copy's file."""
    parts = distribution.name.split("-")
    public = [name for name in distribution.modules if name[0] != "_" and name not in STRAYS]
    namesakes = [name for name in public if name.lower() in ("_".join(parts), "".join(parts))]
    # As with mlflow-skinny.
    candidates = namesakes or [name for name in public if name == parts[0]] or public
    module = finder.find(candidates[0]) if len(candidates) == 1 else None
    if module and module.kind == "namespace":
        module = finder.find(".".join(parts)) or finder.find(f"{module.name}.{parts[-1]}")
    return module if module and holds(distribution, module) else None


def holds(distribution: Distribution, module: Module) -> bool:
    if module.path is None:
        return False
    if distribution.checkout:
        return module.path.startswith(distribution.checkout + os.sep)
    relative = module.path.removeprefix(distribution.location + os.sep).replace(os.sep, "/")
    return any(file.path == relative for file in distribution.files)


class Owners:
    def __init__(self, distributions: Iterable[Distribution]) -> None:
        self._by_top: dict[str, list[Distribution]] = {}
        for distribution in distributions:
            for top in distribution.modules:
                self._by_top.setdefault(top, []).append(distribution)

    def is_installed(self, top: str) -> bool:
        return top in self._by_top

    def of(self, module: Module) -> Distribution | None:
        """None unless exactly one distribution has this file."""
        shared_files = self._by_top.get(module.name.partition(".")[0], ())
        holders = [distribution for distribution in shared_files if holds(distribution, module)]
        return holders[0] if len(holders) == 1 else None


def first_needed(
    graph: ImportGraph, distribution: Distribution, named: Sequence[str], paths: Collection[str]
) -> Module | None:
    """The first of a distribution's `paths` that its main module, or a named one, must load."""
    main = main_module(distribution, graph.finder)
    own = [name for name in named if name.partition(".")[0] in distribution.modules]
    reached = graph.reach(
        [*own, *([main.name] if main else [])],
        enter=lambda module: module.name.partition(".")[0] in distribution.modules,
    )
    return next((module for module in reached if module.path in paths), None)
