"""The live mount table. /etc/fstab would not do: its option `user` implies noexec, for one."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from envdoctor.model.facts import Unknown
from envdoctor.system.files import read_bytes


class Mount(NamedTuple):
    point: str
    filesystem: str
    options: tuple[str, ...]


def read_mounts(source: str = "/proc/self/mountinfo") -> tuple[Mount, ...] | Unknown:
    try:
        return parse_mounts(read_bytes(source))
    except OSError as error:
        return Unknown(f"cannot read {source}: {error.strerror}")


def parse_mounts(table: bytes) -> tuple[Mount, ...]:
    # Keep the kernel's order: a later mount can hide an earlier one.
    return tuple(filter(None, map(_parse_row, table.split(b"\n"))))


def _parse_row(row: bytes) -> Mount | None:
    before, _, after = row.partition(b" - ")
    fields = before.split(b" ")
    if len(fields) < 6 or not after:
        return None
    point = re.sub(rb"\\([0-3][0-7]{2})", lambda octal: bytes([int(octal[1], 8)]), fields[4])
    options = os.fsdecode(fields[5]).split(",")
    return Mount(os.fsdecode(point), os.fsdecode(after.split(b" ")[0]), tuple(options))


def mount_of(path: str, mounts: Sequence[Mount]) -> Mount | None:
    """The mount that holds `path`, or would hold it if it were created."""
    real = os.path.join(os.path.realpath(path), "")
    holding = [mount for mount in mounts if real.startswith(os.path.join(mount.point, ""))]
    # A container's root is often listed after the mounts below it, and hides none of them.
    return next((mount for mount in reversed(holding) if mount.point != "/"), None) or (
        holding[-1] if holding else None
    )
