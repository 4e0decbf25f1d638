"""Intel's and LLVM's OpenMP runtimes abort on meeting. Copies of GNU's live together in peace."""

from __future__ import annotations

import fnmatch
import os
from collections.abc import Iterator

from envdoctor.loader.analysis import LoadAnalysis
from envdoctor.loader.elf.process import Loaded
from envdoctor.model.facts import AnyItem
from envdoctor.probes.loader.common_fields import unique
from envdoctor.system.rule_data import table

# Both descend from one code base, and only they have this entry point.
_ENTRY_POINT = b"__kmpc_fork_call"


def clashing_runtimes(analysis: LoadAnalysis) -> Iterator[AnyItem]:
    intel: dict[str, tuple[Loaded, bool]] = {}
    llvm: dict[str, tuple[Loaded, bool]] = {}
    for package, attempts in analysis.working.items():
        linked = {loaded.elf: loaded for attempt in attempts for loaded in attempt.objects}.values()
        later = [found for loaded in linked for found in _opened_later(analysis, loaded)]
        for loaded in (*linked, *later):
            # By SONAME, not by path: conda links libiomp5.so and libgomp.so.1 to LLVM's file.
            if "omp" in loaded.name and analysis.binary_cache.defines(loaded.elf, _ENTRY_POINT):
                family = intel if loaded.name.startswith("libiomp") else llvm
                family.setdefault(package, (loaded, loaded in later))
    if intel and llvm:
        yield {
            "packages": unique([*intel, *llvm]),
            "intel_users": list(intel),
            "llvm_users": list(llvm),
            "intel": next(iter(intel.values()))[0].path,
            "llvm": next(iter(llvm.values()))[0].path,
            "chosen_at_run_time": all(late for _, late in intel.values()),
        }


def _opened_later(analysis: LoadAnalysis, loaded: Loaded) -> Iterator[Loaded]:
    for pattern, entry in table("run-time-loads").items():
        if ".so" in pattern and fnmatch.fnmatchcase(loaded.name, pattern):
            for name in entry["opens"]:
                beside = os.path.join(os.path.dirname(loaded.path), name)
                wanted = beside if analysis.binary_cache.elf(beside) else name
                yield from analysis.process.fork().dlopen(wanted, caller=loaded).new
