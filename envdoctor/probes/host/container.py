"""The container runtime, the limits of the control groups, and whether a thread can start."""

from __future__ import annotations

import errno
import os
import re
import sys
from collections.abc import Mapping

from envdoctor.model.facts import Fact, Facts, Kind, Unknown
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.system.cgroups import Cgroups
from envdoctor.system.files import Files

_RUNTIME_BY_VARIABLE = {
    "AWS_LAMBDA_FUNCTION_NAME": "lambda",
    "APPTAINER_CONTAINER": "apptainer",
    "SINGULARITY_CONTAINER": "apptainer",
    "KUBERNETES_SERVICE_HOST": "kubernetes",
}
_RUNTIME_BY_FILE = {"/run/.containerenv": "podman", "/.dockerenv": "docker"}
# A limit above this counts as no limit. That saves counting a user's threads, which reads the
# status of every process in /proc.
_PLENTY_OF_THREADS = 4096

FACTS = (
    Fact(
        "container.runtime",
        Kind.TEXT,
        "`docker`, `podman`, `kubernetes`, `apptainer`, `lambda`, `lxc` or another; absent "
        "if there is no sign of a container.",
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
        "How many processes of the cgroup the kernel has killed because memory ran out.",
        "the cgroup's count of out-of-memory kills",
    ),
    Fact(
        "cgroup.processes",
        Kind.NUMBER,
        "How many processes and threads the cgroup may have; absent if unlimited.",
        "the cgroup's pids.max",
    ),
    Fact(
        "cgroup.cpus",
        Kind.NUMBER,
        "The cgroup's CPU quota, rounded up to whole processors; absent if unlimited.",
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
        "How many more threads `pids.max` and `ulimit -u` allow; absent if neither limit is low.",
        "the room for new threads",
    ),
)


def probe(env: Environment) -> Facts:
    if not sys.platform.startswith("linux"):
        return {fact.name: None for fact in FACTS}
    return {
        "container.runtime": find_runtime(env.variables, env.files),
        "threads.error": _try_starting_thread(),
        **read_limits(env.files),
    }


PROBE = LiveProbe("The container and its limits", FACTS, probe)


def find_runtime(variables: Mapping[str, str], files: Files) -> str | None:
    by_variable = [name for key, name in _RUNTIME_BY_VARIABLE.items() if variables.get(key)]
    by_file = [name for path, name in _RUNTIME_BY_FILE.items() if files.exists(path)]
    by_systemd = (files.text("/run/systemd/container") or "").split()
    # Variables come first, because Kubernetes and Apptainer run images that contain /.dockerenv.
    return next(iter([*by_variable, *by_file, *by_systemd]), None)


def read_limits(files: Files) -> Facts:
    under_ulimit = _remaining_threads_under_ulimit(files)
    try:
        groups = Cgroups(files)
    except OSError as error:
        names = [fact.name for fact in FACTS if fact.name.startswith("cgroup.")]
        unknown = Unknown(f"cannot read {error.filename}: {error.strerror}")
        return {**dict.fromkeys(names, unknown), "threads.room": under_ulimit}
    remaining = (groups.remaining_processes(), under_ulimit)
    low = [count for count in remaining if count is not None and count <= _PLENTY_OF_THREADS]
    return {
        "cgroup.memory": groups.memory_limit(),
        "cgroup.oom_kills": groups.oom_kills(),
        "cgroup.processes": groups.process_limit(),
        "cgroup.cpus": groups.cpu_quota(),
        "threads.room": min(low, default=None),
    }


def _remaining_threads_under_ulimit(files: Files) -> int | None:
    """`ulimit -u` counts the threads of all of a user's processes, and does not apply to root."""
    import resource

    limit, user = resource.getrlimit(resource.RLIMIT_NPROC)[0], os.getuid()
    if user == 0 or not 0 <= limit <= _PLENTY_OF_THREADS:
        return None
    used = 0
    for process in filter(str.isdecimal, files.names("/proc")):
        status = files.text(f"/proc/{process}/status", 1 << 16) or ""
        if f"\nUid:\t{user}\t" in status and (count := re.search(r"\nThreads:\t(\d+)", status)):
            used += int(count[1])
    return max(0, limit - used)


def _try_starting_thread() -> str | Unknown | None:
    """The name of the errno, or None on success. Python's `threading` does not report the errno."""
    try:
        import ctypes

        libc, thread = ctypes.CDLL(None), ctypes.c_void_p()
        code = libc.pthread_create(ctypes.byref(thread), None, libc.getpid, None)
        if code == 0:
            libc.pthread_join(thread, None)
    except (ImportError, OSError, AttributeError, MemoryError) as error:
        return Unknown(f"ctypes cannot try a thread: {error}")
    return errno.errorcode.get(code, str(code)) if code else None
