"""Reads the kernel's mount table, and finds the mount that holds a path. See proc(5), `mountinfo`.

/etc/fstab does not show the options that are in effect: its option `user` implies `noexec`, for
example.
"""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from envdoctor.model.facts import Unknown
from envdoctor.system.files import Files

MOUNT_TABLE = "/proc/self/mountinfo"
_OCTAL_ESCAPE = re.compile(rb"\\([0-3][0-7]{2})")  # such as \040 for a space


class Mount(NamedTuple):
    point: str
    filesystem: str
    options: tuple[str, ...]
    root: str  # the folder of the filesystem that appears at the mount point
    filesystem_options: tuple[str, ...]


def read_mounts(files: Files) -> tuple[Mount, ...] | Unknown:
    try:
        with files.open(MOUNT_TABLE) as table:
            return parse_mounts(table.read())
    except OSError as error:
        return Unknown(f"cannot read {MOUNT_TABLE}: {error.strerror}")


def parse_mounts(table: bytes) -> tuple[Mount, ...]:
    # Keep the kernel's order: a later mount can hide an earlier one.
    return tuple(filter(None, map(_parse_row, table.split(b"\n"))))


def _parse_row(row: bytes) -> Mount | None:
    mount_fields, _, filesystem_fields = (part.split(b" ") for part in row.partition(b" - "))
    if len(mount_fields) < 6 or not filesystem_fields[0]:
        return None
    return Mount(
        point=_unescape(mount_fields[4]),
        filesystem=os.fsdecode(filesystem_fields[0]),
        options=tuple(os.fsdecode(mount_fields[5]).split(",")),
        root=_unescape(mount_fields[3]),
        filesystem_options=tuple(os.fsdecode(filesystem_fields[-1]).split(",")),
    )


def _unescape(path: bytes) -> str:
    return os.fsdecode(_OCTAL_ESCAPE.sub(lambda octal: bytes([int(octal[1], 8)]), path))


def mount_of(real_path: str, mounts: Sequence[Mount]) -> Mount | None:
    """The mount that holds a path, which need not exist. The caller resolves symbolic links."""
    path = os.path.join(real_path, "")
    holding = [mount for mount in mounts if path.startswith(os.path.join(mount.point, ""))]
    # A container's root is often listed after the mounts below it, but does not hide them.
    candidates = [mount for mount in holding if mount.point != "/"] or holding
    return candidates[-1] if candidates else None
