"""The address space that the largest extension module needs, to compare with `ulimit -v`.

The figure counts only mapped files. The heap, thread stacks and buffers come on top of it.
"""

from __future__ import annotations

from collections.abc import Iterable

from envdoctor.loader.elf.model import require_elf
from envdoctor.loader.elf.reader import Elf
from envdoctor.loader.graph import LoadedBinary
from envdoctor.loader.roots import STDLIB
from envdoctor.model.facts import Fact, Facts, Kind
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe

FACTS = (
    Fact(
        "loader.largest",
        Kind.PACKAGE,
        "The package of the extension module that maps the most memory, with its libraries.",
    ),
    Fact(
        "loader.largest_size",
        Kind.SIZE,
        "The address space that the interpreter, that module and their libraries take.",
        "the largest load",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    analysis = require_elf(env.loader)
    at_start = _mapped_size(analysis.loader.loaded_at_start)
    sizes = {
        package: max(_mapped_size(result.binaries) for result in results)
        for package, results in analysis.working.items()
        if package != STDLIB
    }
    return {
        "loader.largest": max(sizes, key=sizes.__getitem__, default=None),
        "loader.largest_size": at_start + max(sizes.values(), default=0),
    }


PROBE = CachedProbe("Address space", FACTS, probe)


def _mapped_size(binaries: Iterable[LoadedBinary[Elf]]) -> int:
    return sum(loaded.binary.mapped_size for loaded in binaries)
