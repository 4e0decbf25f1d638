"""Finds the packages whose files have changed since this process imported them."""

from __future__ import annotations

import math
import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from envdoctor.model.snapshot import Snapshot
from envdoctor.model.versions import compare
from envdoctor.probes.kernel.comparison import has_other_code, lacks_new_name
from envdoctor.probes.kernel.modules import LoadedModule, read_import_note
from envdoctor.system.files import Files

if TYPE_CHECKING:
    from envdoctor.probes.packages.installed import InstalledPackage


class Imported(NamedTuple):
    """The part of a package that is in memory."""

    package: str
    owner: InstalledPackage | None  # None if it is not installed any more
    modules: Sequence[LoadedModule]

    @property
    def top(self) -> LoadedModule:
        return min(self.modules, key=lambda module: module.name.count("."))

    @property
    def running(self) -> str | None:
        """The version in memory, if it differs from the installed one."""
        version = self.top.attributes.get("__version__")
        installed = self.owner and self.owner["version"]
        is_other = isinstance(version, str) and compare(version, installed or "") in (-1, 1)
        return version if is_other else None


def list_imported(groups: Mapping[str, Sequence[LoadedModule]], known: Snapshot) -> list[Imported]:
    """An editable package is left out: its author edits it all the time, and may reload it."""
    owners: dict[str, list[InstalledPackage]] = {}
    for item in known.items("packages.all"):
        for module in item["modules"]:
            owners.setdefault(module, []).append(item)
    imported: list[Imported] = []
    for name, modules in groups.items():
        if name in owners:
            imported += _split_namespace(modules, owners[name])
        elif _is_in_site_packages(modules[0]) and not name.startswith("_"):
            imported.append(Imported(name, None, modules))
    return [one for one in imported if not known.text(f"checkout.{one.package}")]


def _is_in_site_packages(module: LoadedModule) -> bool:
    return f"-packages{os.sep}" in module.path


def _split_namespace(
    modules: Sequence[LoadedModule], owners: Sequence[InstalledPackage]
) -> Iterator[Imported]:
    """Several packages share a name such as `google`, and each is usually named after its part."""
    parts: dict[int, list[LoadedModule]] = {}
    for module in modules:
        words = {*module.name.lower().replace("_", ".").split(".")} if len(owners) > 1 else set()
        scores = [_share_of_name(owner["package"], words) for owner in owners]
        parts.setdefault(scores.index(max(scores)), []).append(module)
    yield from (Imported(owners[at]["package"], owners[at], part) for at, part in parts.items())


def _share_of_name(package: str, words: set[str]) -> tuple[float, int]:
    found = [part in words for part in package.split("-")]
    return sum(found) / len(found), sum(found)


def find_stale(
    imported: Sequence[Imported], files: Files, is_wanted: Callable[[Imported], bool]
) -> Iterator[Imported]:
    """Comparing a package's code takes time, so it is done only if the package `is_wanted`."""
    started = _read_start_time(files)
    for one in imported:
        is_stale = _judge_by_times(one, started, files)
        if is_stale or (is_stale is None and is_wanted(one) and _differs_from_files(one, files)):
            yield one


def _judge_by_times(imported: Imported, started: float | None, files: Files) -> bool | None:
    """None if the files are new, but may have been there before the import."""
    top, owner = imported.top, imported.owner
    status = files.stat(top.path)
    if status is None or owner is None:
        return status is None
    if not top.path.startswith(os.path.join(owner["location"], "")):
        return _is_hidden_by_new_copy(top, owner, started or math.inf, files)
    # The ctime cannot prove a change, since uv and conda link one file into many environments.
    note = read_import_note(top)
    if note.stamp not in (None, (status.st_mtime_ns, status.st_size)):
        return True
    is_old = note.is_older_than_cell or (started is not None and status.st_ctime < started)
    return False if is_old else None


def _differs_from_files(imported: Imported, files: Files) -> bool:
    top, modules, maps = imported.top, imported.modules, files.text("/proc/self/maps") or ""
    if any(not m.is_source and f" {files.realpath(m.path)} (deleted)" in maps for m in modules):
        return True
    if not all(files.exists(module.path) for module in modules):
        return True
    # Some packages never update `__version__`, so a different version alone proves nothing.
    contents = (files.read(module.path) or b"" for module in modules)
    if (running := imported.running) and not any(running.encode() in one for one in contents):
        return True
    sources = [module for module in modules if module.is_source]
    return (top.is_source and lacks_new_name(top, files)) or any(map(has_other_code, sources))


def _is_hidden_by_new_copy(
    module: LoadedModule, owner: InstalledPackage, started: float, files: Files
) -> bool:
    """`pip install --user` leaves the imported copy alone, and a new kernel gets the other."""
    relative = module.path.rpartition(f"-packages{os.sep}")[2]
    status = _is_in_site_packages(module) and files.stat(os.path.join(owner["location"], relative))
    return bool(status and status.st_ctime > started)


def _read_start_time(files: Files) -> float | None:
    """When this process started, in seconds since the epoch."""
    fields = (files.text("/proc/self/stat") or "").rpartition(")")[2].split()
    if len(fields) < 20 or sys.platform != "linux":
        return None
    age = time.clock_gettime(time.CLOCK_BOOTTIME) - int(fields[19]) / os.sysconf("SC_CLK_TCK")
    return time.time() - age
