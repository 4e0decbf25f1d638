"""What Linux's /proc says of running processes, any of which may end while we read."""

from __future__ import annotations

import contextlib
import os
import re
import sys
import time

from envdoctor.runner.launch import Launch, is_python, locate
from envdoctor.system.cgroups import Cgroups
from envdoctor.system.files import Files

PF_FORKNOEXEC = 0x40


def read_entry(pid: int, name: str) -> str:
    try:
        with open(f"/proc/{pid}/{name}", "rb") as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""


def threads(pid: int) -> list[int]:
    try:
        return [int(name) for name in os.listdir(f"/proc/{pid}/task")]
    except OSError:
        return []


def family(pid: int) -> list[int]:
    """A process and its descendants."""
    found = [pid]
    for parent in found:
        for thread in threads(parent):
            found += map(int, read_entry(parent, f"task/{thread}/children").split())
    return found


def is_fork(pid: int) -> bool:
    """Whether it still runs the program of its parent."""
    fields = read_entry(pid, "stat").rpartition(")")[2].split()
    return bool(fields) and bool(int(fields[6]) & PF_FORKNOEXEC)


def first_variables(pid: int) -> dict[str, str]:
    """Those that a process was started with."""
    pairs = (entry.partition("=") for entry in read_entry(pid, "environ").split("\0"))
    return {key: value for key, sign, value in pairs if key and sign}


def forbid_core_dump(pid: int) -> None:
    """A crash that we repeat on purpose should not leave a file each time."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(OSError):
            hard = resource.getrlimit(resource.RLIMIT_CORE)[1]
            resource.prlimit(pid, resource.RLIMIT_CORE, (0, hard))


def launch_of(pid: int) -> Launch | None:
    """How a process was started, if it is a Python. Its `exe` alone would not show the venv."""
    try:
        binary, folder = os.readlink(f"/proc/{pid}/exe"), os.readlink(f"/proc/{pid}/cwd")
    except OSError:
        return None
    name = read_entry(pid, "cmdline").partition("\0")[0]
    if not is_python(binary) or not name:
        return None
    if not read_entry(pid, "environ"):
        time.sleep(0.005)  # exec fills it in last of all
    variables = first_variables(pid)
    python = locate(os.path.join(folder, name) if os.sep in name else name, variables)
    return Launch(python if python and is_python(python) else binary, variables)


class MemoryWatch:
    """Make one before the command starts. `root` lets a test supply a tree of its own."""

    def __init__(self, root: str = "/") -> None:
        self._root = root
        self._groups: Cgroups | None = None
        with contextlib.suppress(OSError):
            self._groups = Cgroups(Files(root))
        self._before = self._kills()

    def has_struck(self) -> bool | None:
        """None where the kernel keeps no count."""
        after = self._kills()
        if after is None or self._before is None:
            return None
        return after > self._before

    def _kills(self) -> int | None:
        if self._groups and (count := self._groups.oom_kills()) is not None:
            return count
        statistics = Files().text(os.path.join(self._root, "proc/vmstat"), 1 << 20) or ""
        found = re.search(r"^oom_kill (\d+)", statistics, re.MULTILINE)
        return int(found[1]) if found else None
