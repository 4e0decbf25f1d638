"""The limits of this process, which the examined interpreter inherits from the same shell."""

from __future__ import annotations

import sys

from envdoctor.model.facts import Fact, Facts, Kind, Unknown, Value
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe

PR_GET_MDWE, PR_MDWE_REFUSE_EXEC_GAIN = 66, 1


FACTS = (
    Fact("limit.address_space", Kind.SIZE, "`ulimit -v`; absent if unlimited.", "ulimit -v"),
    Fact("limit.address_space_hard", Kind.SIZE, "How far `ulimit -v` may go.", "ulimit -Hv"),
    Fact("limit.stack", Kind.SIZE, "`ulimit -s`; absent if unlimited.", "ulimit -s"),
    Fact("limit.locked_memory", Kind.SIZE, "`ulimit -l`; absent if unlimited.", "ulimit -l"),
    Fact("limit.processes", Kind.NUMBER, "`ulimit -u`; absent if unlimited.", "ulimit -u"),
    Fact("limit.open_files", Kind.NUMBER, "`ulimit -n`; absent if unlimited.", "ulimit -n"),
    Fact("limit.open_files_hard", Kind.NUMBER, "How far `ulimit -n` may go.", "ulimit -Hn"),
    Fact("limit.mappings", Kind.NUMBER, "Memory mappings a process.", "vm.max_map_count"),
    Fact(
        "limit.write_execute",
        Kind.FLAG,
        "Whether `PR_SET_MDWE` forbids memory that is both writable and executable.",
        "PR_SET_MDWE",
    ),
)


def probe(env: Environment) -> Facts:
    if sys.platform == "win32":
        return {fact.name: None for fact in FACTS}
    import resource

    def limit(which: int, *, hard: bool = False) -> int | None:
        value = resource.getrlimit(which)[hard]
        return None if value == resource.RLIM_INFINITY else value

    mappings = (env.files.text("/proc/sys/vm/max_map_count", 64) or "").strip()
    return {
        "limit.address_space": limit(resource.RLIMIT_AS),
        "limit.address_space_hard": limit(resource.RLIMIT_AS, hard=True),
        "limit.stack": limit(resource.RLIMIT_STACK),
        "limit.locked_memory": limit(resource.RLIMIT_MEMLOCK),
        "limit.processes": limit(resource.RLIMIT_NPROC),
        "limit.open_files": limit(resource.RLIMIT_NOFILE),
        "limit.open_files_hard": limit(resource.RLIMIT_NOFILE, hard=True),
        "limit.mappings": int(mappings)
        if mappings.isdecimal()
        else Unknown("there is no /proc/sys"),
        "limit.write_execute": sys.platform == "linux" and _refuses_write_execute(),
    }


PROBE = LiveProbe("Limits of the process", FACTS, probe)


def _refuses_write_execute() -> Value:
    try:
        import ctypes

        # Kernels before 6.3 answer -1.
        flags = ctypes.CDLL(None).prctl(PR_GET_MDWE, *[ctypes.c_ulong(0)] * 4)
    except (ImportError, OSError, AttributeError, MemoryError) as error:
        return Unknown(f"ctypes cannot ask the kernel about PR_SET_MDWE: {error}")
    return bool(flags > 0 and flags & PR_MDWE_REFUSE_EXEC_GAIN)
