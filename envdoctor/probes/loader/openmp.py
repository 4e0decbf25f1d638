"""Packages that load both Intel's and LLVM's OpenMP runtime, which abort when they meet.

GNU's runtime is left out, because several copies of it work in one process.
"""

from __future__ import annotations

import fnmatch
import os
from collections.abc import Iterator
from typing import Annotated, NamedTuple, TypedDict

from envdoctor.loader.elf.model import ElfAnalysis, require_elf
from envdoctor.loader.elf.reader import Elf
from envdoctor.loader.graph import LoadedBinary
from envdoctor.model.facts import Facts, Packages, items_fact
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.loader.common_fields import unique
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.rule_data import table

# Intel's and LLVM's runtimes come from one code base, and no other runtime has this function.
_ENTRY_POINT = b"__kmpc_fork_call"


class OpenMpClash(TypedDict):
    packages: Packages
    intel: Annotated[str, "The path of Intel's runtime."]
    llvm: Annotated[str, "The path of LLVM's runtime."]
    intel_users: Annotated[Packages, "The packages that load Intel's runtime."]
    llvm_users: Annotated[Packages, "The packages that load LLVM's runtime."]
    chosen_at_run_time: Annotated[
        bool, "Whether only MKL loads Intel's runtime, so that a variable can select another."
    ]


FACTS = (
    items_fact(
        "loader.openmp_clashes",
        OpenMpClash,
        "One item if the installed packages load both Intel's and LLVM's OpenMP runtime.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    return {"loader.openmp_clashes": list(_find_clashes(require_elf(env.loader)))}


PROBE = CachedProbe("OpenMP runtimes", FACTS, probe)


class _Runtime(NamedTuple):
    path: str
    opened_at_run_time: bool


def _find_clashes(analysis: ElfAnalysis) -> Iterator[OpenMpClash]:
    intel: dict[str, _Runtime] = {}
    llvm: dict[str, _Runtime] = {}
    for package, results in analysis.working.items():
        linked = {loaded.binary: loaded for r in results for loaded in r.binaries}.values()
        opened = [found for loaded in linked for found in _find_opened_by(analysis, loaded)]
        for loaded in (*linked, *opened):
            # Go by the SONAME, not the path: conda links libiomp5.so and libgomp.so.1 to LLVM's.
            if "omp" in loaded.name and analysis.loader.defines(loaded.binary, _ENTRY_POINT):
                users = intel if loaded.name.startswith("libiomp") else llvm
                users.setdefault(package, _Runtime(loaded.path, loaded in opened))
    if intel and llvm:
        yield {
            "packages": unique([*intel, *llvm]),
            "intel_users": list(intel),
            "llvm_users": list(llvm),
            "intel": next(iter(intel.values())).path,
            "llvm": next(iter(llvm.values())).path,
            "chosen_at_run_time": all(runtime.opened_at_run_time for runtime in intel.values()),
        }


def _find_opened_by(
    analysis: ElfAnalysis, loaded: LoadedBinary[Elf]
) -> Iterator[LoadedBinary[Elf]]:
    """The libraries that `loaded` opens at run time, according to `rules/data/run-time-loads`."""
    for pattern, entry in table("run-time-loads").items():
        if ".so" in pattern and fnmatch.fnmatchcase(loaded.name, pattern):
            for name in entry["opens"]:
                beside = os.path.join(os.path.dirname(loaded.path), name)
                wanted = beside if analysis.loader.read(beside) else name
                yield from analysis.loader.new_process().open(wanted, caller=loaded).new
