"""What loading asks of the process's memory: an executable stack, and address space."""

from __future__ import annotations

from collections.abc import Iterator

from envdoctor.loader.analysis import LoadAnalysis
from envdoctor.loader.elf.process import Loaded
from envdoctor.loader.elf.reader import Elf
from envdoctor.loader.roots import STDLIB, Root
from envdoctor.model.facts import AnyItem, Facts
from envdoctor.model.words import short_path
from envdoctor.probes.loader.common_fields import affected


def executable_stacks(analysis: LoadAnalysis) -> Iterator[AnyItem]:
    if any(loaded.elf.wants_executable_stack for loaded in analysis.process.global_scope):
        return  # the stack is executable from the start
    causes: dict[Elf, tuple[Loaded, list[Root]]] = {}
    for attempt in (attempt for attempt in analysis.attempts if not attempt.missing):
        for loaded in attempt.objects:
            if loaded.elf.wants_executable_stack:
                causes.setdefault(loaded.elf, (loaded, []))[1].append(attempt.root)
    for loaded, roots in causes.values():
        who = affected(analysis.severities(roots))
        yield {
            **who,
            "package": analysis.owner(loaded),
            "path": loaded.path,
            "file": short_path(loaded.path),
        }


def largest_load(analysis: LoadAnalysis) -> Facts:
    """A floor: the heap, thread stacks and buffers come on top of the mapped files."""
    start = sum(loaded.elf.mapped_size for loaded in analysis.process.global_scope)
    sizes = {
        package: max((sum(o.elf.mapped_size for o in a.objects) for a in attempts), default=0)
        for package, attempts in analysis.working.items()
        if package != STDLIB
    }
    largest = max(sizes, key=sizes.__getitem__, default=None)
    return {
        "loader.largest": largest,
        "loader.largest_size": start + max(sizes.values(), default=0),
    }
