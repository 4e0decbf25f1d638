"""Reads the memory, process and CPU limits of this process's control groups. See cgroups(7).

It handles version 1, version 2, and systems that use both.
"""

from __future__ import annotations

import os
from collections.abc import Iterator

from envdoctor.system.files import Files
from envdoctor.system.mounts import MOUNT_TABLE, Mount, parse_mounts

# Version 1 reports "unlimited" as a number just below the largest 64-bit integer.
_UNLIMITED = 1 << 62


class Cgroups:
    """The constructor raises OSError if /proc does not list the process's groups or its mounts."""

    def __init__(self, files: Files) -> None:
        self._files = files
        with files.open("/proc/self/cgroup") as groups, files.open(MOUNT_TABLE) as mounts:
            rows = [row.split(":", 2) for row in os.fsdecode(groups.read()).splitlines()]
            self._mounts = parse_mounts(mounts.read())
        # The group's path, by controller. Version 2 lists no controllers, so its key is "".
        self._groups = {name: row[2] for row in rows if row[2:] for name in row[1].split(",")}

    def memory_limit(self) -> int | None:
        return self._lowest_limit("memory", "memory.max", "memory.limit_in_bytes")

    def oom_kills(self) -> int | None:
        for folder in self._find_folders("memory"):
            words = self._read_words(folder, "memory.events")
            words = words or self._read_words(folder, "memory.oom_control")
            if count := dict(zip(words[::2], words[1::2])).get("oom_kill"):
                return int(count)
        return None

    def process_limit(self) -> int | None:
        return self._lowest_limit("pids", "pids.max")

    def remaining_processes(self) -> int | None:
        """How many more processes and threads can start.

        A parent group shares its limit among all its children, so it may have the fewest left.
        """
        remaining = [
            max(0, limit - (self._read_number(folder, "pids.current") or 0))
            for folder in self._find_folders("pids")
            if (limit := self._read_number(folder, "pids.max")) is not None
        ]
        return min(remaining, default=None)

    def cpu_quota(self) -> int | None:
        """The quota, rounded up to whole processors."""
        quotas = []
        for folder in self._find_folders("cpu"):
            words = self._read_words(folder, "cpu.max") or [
                *self._read_words(folder, "cpu.cfs_quota_us"),
                *self._read_words(folder, "cpu.cfs_period_us"),
            ]
            if len(words) == 2 and all(word.isdecimal() and int(word) for word in words):
                quota, period = map(int, words)
                quotas.append((quota + period - 1) // period)
        return min(quotas, default=None)

    def _lowest_limit(self, controller: str, *file_names: str) -> int | None:
        folders = self._find_folders(controller)
        limits = (self._read_number(folder, name) for folder in folders for name in file_names)
        return min((limit for limit in limits if limit is not None), default=None)

    def _find_folders(self, controller: str) -> Iterator[str]:
        """The folders of the group and of its visible ancestors, whose limits also apply."""
        mount = self._find_mount(controller)
        if mount is None:
            return
        group = self._groups.get(controller) or self._groups.get("", "/")
        # In a container, often only the container's own part of the tree is mounted.
        relative = os.path.relpath(group, mount.root).split("/")
        parts = [] if relative[0] in (".", "..") else relative
        for depth in range(len(parts), -1, -1):
            yield os.path.join(mount.point, *parts[:depth])

    def _find_mount(self, controller: str) -> Mount | None:
        if controller not in self._groups:
            return next((mount for mount in self._mounts if mount.filesystem == "cgroup2"), None)
        version_1 = (mount for mount in self._mounts if mount.filesystem == "cgroup")
        return next((mount for mount in version_1 if controller in mount.filesystem_options), None)

    def _read_words(self, folder: str, name: str) -> list[str]:
        """Empty if the file is missing, as it is where the controller is not enabled."""
        return (self._files.text(os.path.join(folder, name), 1 << 16) or "").split()

    def _read_number(self, folder: str, name: str) -> int | None:
        """None if the file is missing or says "unlimited"."""
        text = "".join(self._read_words(folder, name))
        return int(text) if text.isdecimal() and int(text) < _UNLIMITED else None
