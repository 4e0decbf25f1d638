"""Libraries that ask for an executable stack, which newer glibc and hardened systems refuse."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Optional

from envdoctor.loader.elf.model import ElfAnalysis, require_elf
from envdoctor.loader.elf.reader import Elf
from envdoctor.loader.graph import LoadedBinary
from envdoctor.loader.roots import Root
from envdoctor.model.facts import Facts, Package, items_fact
from envdoctor.model.words import short_path
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.loader.common_fields import FailedLoad, describe_affected
from envdoctor.probes.probe import CachedProbe


class ExecutableStack(FailedLoad):
    package: Optional[Package]
    path: Annotated[str, "The full path of that binary."]


FACTS = (
    items_fact(
        "loader.executable_stacks", ExecutableStack, "Libraries that ask for an executable stack."
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    return {"loader.executable_stacks": list(_find_executable_stacks(require_elf(env.loader)))}


PROBE = CachedProbe("Executable stacks", FACTS, probe)


def _find_executable_stacks(analysis: ElfAnalysis) -> Iterator[ExecutableStack]:
    if any(loaded.binary.wants_executable_stack for loaded in analysis.loader.loaded_at_start):
        return  # the stack is executable from the start, so no later load has to change it
    by_file: dict[Elf, tuple[LoadedBinary[Elf], list[Root]]] = {}
    for result in (result for result in analysis.results if not result.missing):
        for loaded in result.binaries:
            if loaded.binary.wants_executable_stack:
                by_file.setdefault(loaded.binary, (loaded, []))[1].append(result.root)
    for loaded, roots in by_file.values():
        yield {
            **describe_affected(analysis.severities(roots)),
            "package": analysis.owner(loaded),
            "path": loaded.path,
            "file": short_path(loaded.path),
        }
