"""Whether this is a container, what its control groups allow, and whether threads can start."""

from __future__ import annotations

import errno
import os
import re
import sys
from collections.abc import Mapping

from envdoctor.model.facts import Fact, Facts, Kind, Unknown, Value
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.system.cgroups import Cgroups
from envdoctor.system.files import Files

# Variables come first, as Kubernetes and Apptainer run images that carry Docker's mark.
_VARIABLES = {
    "AWS_LAMBDA_FUNCTION_NAME": "lambda",
    "APPTAINER_CONTAINER": "apptainer",
    "SINGULARITY_CONTAINER": "apptainer",
    "KUBERNETES_SERVICE_HOST": "kubernetes",
}
_MARKS = {"run/.containerenv": "podman", ".dockerenv": "docker"}
# Counting a user's threads reads all of /proc, which is not worth it under a generous limit.
_GENEROUS = 4096


FACTS = (
    Fact(
        "container.runtime",
        Kind.TEXT,
        "`docker`, `podman`, `kubernetes`, `apptainer`, `lambda`, `lxc` or another; absent "
        "where nothing shows a container.",
        "the container runtime",
    ),
    Fact(
        "cgroup.memory",
        Kind.SIZE,
        "The memory that the container, job or service may use; absent if unlimited.",
        "the cgroup's memory limit",
    ),
    Fact(
        "cgroup.oom_kills",
        Kind.NUMBER,
        "How many of its processes the kernel has killed for lack of memory.",
        "the cgroup's count of out-of-memory kills",
    ),
    Fact(
        "cgroup.processes",
        Kind.NUMBER,
        "How many processes and threads it may have; absent if unlimited.",
        "the cgroup's pids.max",
    ),
    Fact(
        "cgroup.cpus",
        Kind.NUMBER,
        "Its CPU quota, rounded up to whole processors; absent if unlimited.",
        "the cgroup's CPU quota",
    ),
    Fact(
        "threads.error",
        Kind.TEXT,
        "Why a thread cannot start, such as `EPERM` or `EAGAIN`; absent if one can.",
        "the answer to starting a thread",
    ),
    Fact(
        "threads.room",
        Kind.NUMBER,
        "How many more threads `pids.max` and `ulimit -u` allow; absent if neither is tight.",
        "the room for new threads",
    ),
)


def probe(env: Environment) -> Facts:
    if not sys.platform.startswith("linux"):
        return {fact.name: None for fact in FACTS}
    return {
        "container.runtime": runtime(env.variables, env.files),
        "threads.error": _thread_error(),
        **limits(env.files),
    }


PROBE = LiveProbe("The container and its limits", FACTS, probe)


def runtime(variables: Mapping[str, str], files: Files, root: str = "/") -> str | None:
    named = [name for variable, name in _VARIABLES.items() if variables.get(variable)]
    marked = [name for mark, name in _MARKS.items() if files.exists(os.path.join(root, mark))]
    by_systemd = (files.text(os.path.join(root, "run/systemd/container")) or "").split()
    return next(iter([*named, *marked, *by_systemd]), None)


def limits(files: Files, root: str = "/") -> Facts:
    try:
        groups = Cgroups(root)
    except OSError as error:
        names = [fact.name for fact in FACTS if fact.name.startswith("cgroup.")]
        unknown = Unknown(f"cannot read {error.filename}: {error.strerror}")
        return {**dict.fromkeys(names, unknown), "threads.room": _room_under_ulimit(files)}
    rooms = [groups.process_room(), _room_under_ulimit(files)]
    return {
        "cgroup.memory": groups.memory_limit(),
        "cgroup.oom_kills": groups.oom_kills(),
        "cgroup.processes": groups.process_limit(),
        "cgroup.cpus": groups.cpu_quota(),
        "threads.room": min((r for r in rooms if r is not None and r <= _GENEROUS), default=None),
    }


def _room_under_ulimit(files: Files) -> int | None:
    """`ulimit -u` counts the threads of all of a user's processes, and does not bind root."""
    import resource

    limit, user = resource.getrlimit(resource.RLIMIT_NPROC)[0], os.getuid()
    if user == 0 or not 0 <= limit <= _GENEROUS:
        return None
    used = 0
    for process in filter(str.isdecimal, files.names("/proc")):
        status = files.text(f"/proc/{process}/status", 1 << 16) or ""
        if f"\nUid:\t{user}\t" in status and (count := re.search(r"\nThreads:\t(\d+)", status)):
            used += int(count[1])
    return max(0, limit - used)


def _thread_error() -> Value:
    """Asks the C library, since Python's own error hides the reason."""
    try:
        import ctypes

        libc, thread = ctypes.CDLL(None), ctypes.c_void_p()
        code = libc.pthread_create(ctypes.byref(thread), None, libc.getpid, None)
        if code == 0:
            libc.pthread_join(thread, None)
    except (ImportError, OSError, AttributeError, MemoryError) as error:
        return Unknown(f"ctypes cannot try a thread: {error}")
    return errno.errorcode.get(code, str(code)) if code else None
