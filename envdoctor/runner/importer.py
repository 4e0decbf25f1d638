"""Really imports modules, each list of them in a process of its own."""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from envdoctor.render.progress import Show
from envdoctor.runner.child import Child, RunResult, attend
from envdoctor.runner.failure_rate import SAMPLE, FailureRate
from envdoctor.runner.signals import child_alarm

MOST_AT_ONCE = 6  # a large package takes a gigabyte to import


class FailedImport(NamedTuple):
    modules: Modules
    ending: RunResult
    failure_rate: FailureRate
    order: Modules | None = None  # one that works
    order_runs: int = 0


@dataclass(frozen=True)
class Importer:
    python: str
    variables: Mapping[str, str]
    seconds: float
    show: Show

    def alone(self, modules: Sequence[str], runs: int) -> list[FailedImport]:
        """Those that fail by themselves. One that passes is tried `runs` times in all."""
        firsts = self._run([(module,) for module in modules], "Importing")
        endings = {module: [ending] for module, ending in zip(modules, firsts)}
        again = [module for module in modules if not endings[module][0].status] * (runs - 1)
        for module, ending in zip(again, self._run([(m,) for m in again], "Repeating")):
            endings[module].append(ending)
        return [found for m in modules if (found := _mishap((m,), endings[m]))]

    def together(self, modules: Modules, runs: int) -> FailedImport | None:
        """If they fail in this order: the smallest set that does, and an order that works."""
        whole = _mishap(modules, self._run([modules] * runs, "Importing together"))
        if whole is None:
            return None
        failures = {modules: whole.ending}
        convincing = whole.failure_rate.convincing_runs

        def fails(subset: Modules) -> bool:
            if ending := self._first_failure(subset, convincing, "Narrowing down"):
                failures[subset] = ending
            return ending is not None

        smallest = smallest_failing(modules, fails)
        found = whole._replace(modules=smallest, ending=failures[smallest])
        rest = tuple(module for module in modules if module not in smallest)
        passes = max(convincing, SAMPLE)
        orders = other_orders(smallest)
        # With the rest too if possible, though another clash may lie among those.
        for tail in dict.fromkeys([rest, ()]):
            for order in orders:
                if self._first_failure(order + tail, passes, "Reordering") is None:
                    return found._replace(order=order, order_runs=passes)
        return found

    def _first_failure(self, modules: Modules, runs: int, doing: str) -> RunResult | None:
        while runs > 0:
            batch = min(runs, _at_once())
            if found := _mishap(modules, self._run([modules] * batch, doing)):
                return found.ending
            runs -= batch
        return None

    def _run(self, lists: Sequence[Modules], doing: str) -> list[RunResult]:
        children: list[Child] = []
        with child_alarm() as alarm:
            try:
                for modules in lists:
                    running = [child for child in children if not child.ending]
                    if len(running) >= _at_once():
                        attend(running, alarm)
                    done = sum(child.ending is not None for child in children)
                    self.show(f"{doing}: {', '.join(modules)}", done, len(lists))
                    children.append(self._start(modules))
                while running := [child for child in children if not child.ending]:
                    attend(running, alarm)
            finally:
                for child in children:
                    child.abandon()
        return [child.ending for child in children if child.ending]

    def _start(self, modules: Modules) -> Child:
        program = "\n".join(f"import {module}" for module in modules)
        variables = {**self.variables, "PYTHONDONTWRITEBYTECODE": "1"}
        return Child([self.python, "-c", program], variables, seconds=self.seconds)


def _mishap(modules: Modules, endings: Sequence[RunResult]) -> FailedImport | None:
    failed = next((ending for ending in endings if ending.status), None)
    return FailedImport(modules, failed, FailureRate.of(endings)) if failed else None


def _at_once() -> int:
    return max(2, min(MOST_AT_ONCE, os.cpu_count() or 1))


MOST_ORDERS = 8
Modules = tuple[str, ...]


def smallest_failing(modules: Modules, fails: Callable[[Modules], bool]) -> Modules:
    """A subset, in the same order, that fails and from which no single module can be dropped."""
    size = len(modules) // 2
    while size:
        start, before = 0, modules
        while start < len(modules):
            rest = modules[:start] + modules[start + size :]
            # Each of them is known to import alone.
            if len(rest) > 1 and fails(rest):
                modules = rest
            else:
                start += size
        size = 1 if size == 1 and modules != before else size // 2
    return modules


def other_orders(modules: Modules) -> Sequence[Modules]:
    """The likeliest first: what fails is imported last, and usually works if it comes first."""

    def candidates() -> Iterator[Modules]:
        yield modules[-1:] + modules[:-1]
        yield modules[::-1]
        yield from itertools.islice(itertools.permutations(modules), 1, MOST_ORDERS + 1)

    return list(dict.fromkeys(candidates()))[:MOST_ORDERS]
