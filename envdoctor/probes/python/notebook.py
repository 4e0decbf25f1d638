"""What a running notebook kernel has imported and loaded, and which of those packages are stale.

This probe reads envdoctor's own process. It has values only when that process is the kernel.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, TypedDict

from envdoctor.model.facts import Fact, Facts, Kind, Package, Unknown, Version, items_fact
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.versions import compare
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.system.files import Files

if TYPE_CHECKING:
    from envdoctor.probes.packages.installed import InstalledPackage
RTLD_DI_LINKMAP = 2  # from <dlfcn.h>


class _StalePackageBase(TypedDict):
    package: Package


class StalePackage(_StalePackageBase, total=False):
    running: Annotated[Version, "The version in memory, if it differs from the installed one."]


FACTS = (
    Fact("session.imported", Kind.PACKAGES, "The packages that the kernel has imported, in order."),
    Fact("session.libraries", Kind.LIST, "The libraries that the kernel has loaded, in order."),
    Fact(
        "session.before_libstdcxx",
        Kind.PACKAGES,
        "The packages that had loaded a library before libstdc++ was loaded.",
    ),
    items_fact(
        "session.stale",
        StalePackage,
        "Packages that were changed on disk after they had been imported.",
    ),
    Fact(
        "session.foreign_pip",
        Kind.TEXT,
        "The `pip` that `!pip` runs, if it belongs to another environment.",
        "`!pip`",
    ),
)


def probe(env: Environment) -> Facts:
    if not env.request.session:
        return {fact.name: None for fact in FACTS}
    return session_facts(env.known)


PROBE = LiveProbe("The live notebook", FACTS, probe)


def session_facts(known: Snapshot) -> Facts:
    """The current state of this process. `known` supplies the list of installed packages."""
    files = Files()  # a running kernel is never under another root
    installed: Sequence[InstalledPackage] = known.items("packages.all")
    owners = {module: package for package in installed for module in package["modules"]}
    imported = {name: owners[name] for name in list(sys.modules) if name in owners}
    stale = {item["package"]: item for item in _find_stale_packages(imported, files)}
    libraries = _list_loaded_libraries()
    return {
        "session.imported": list(dict.fromkeys(owner["package"] for owner in imported.values())),
        "session.libraries": libraries,
        "session.before_libstdcxx": _find_loaded_before_libstdcxx(libraries, owners),
        "session.stale": list(stale.values()),
        "session.foreign_pip": _find_foreign_pip(files),
    }


def _list_loaded_libraries() -> list[str] | Unknown:
    """Reads the loader's link map, because /proc/self/maps does not show the order of loading."""
    try:
        import ctypes

        # A `struct link_map` starts with four pointers: address, name, dynamic section and next.
        link_map = ctypes.POINTER(ctypes.c_void_p)
        program, entry = ctypes.CDLL(None), link_map()
        if program.dlinfo(ctypes.c_void_p(program._handle), RTLD_DI_LINKMAP, ctypes.byref(entry)):
            return Unknown("dlinfo failed")
    except (ImportError, OSError, AttributeError, TypeError):
        return Unknown("this system does not list a process's libraries")
    paths = []
    while entry:
        paths.append(os.fsdecode(ctypes.string_at(entry[1])) if entry[1] else "")
        entry = ctypes.cast(entry[3], link_map)
    return [os.path.normpath(path) for path in paths if os.sep in path]


def _find_loaded_before_libstdcxx(
    libraries: Sequence[str] | Unknown, owners: Mapping[str, InstalledPackage]
) -> list[str] | Unknown:
    if isinstance(libraries, Unknown):
        return libraries
    packages = []
    for path in libraries:
        if os.path.basename(path).startswith("libstdc++.so"):
            break
        relative_paths = (
            path[len(folder) + 1 :] for folder in sys.path if path.startswith(folder + os.sep)
        )
        modules = (relative.partition(os.sep)[0].partition(".")[0] for relative in relative_paths)
        packages += [owners[module]["package"] for module in modules if module in owners]
    return list(dict.fromkeys(packages))


def _find_stale_packages(
    imported: Mapping[str, InstalledPackage], files: Files
) -> Iterator[StalePackage]:
    """Packages whose `__version__` is out of date, or that have a deleted library in memory."""
    mappings = (files.text("/proc/self/maps") or "").splitlines()
    deleted = [line[line.find("/") :] for line in mappings if line.endswith(" (deleted)")]
    for name, owner in imported.items():
        # Read `__dict__`, because the `__getattr__` of a lazy module would import more modules.
        attributes = getattr(sys.modules.get(name), "__dict__", {})
        path, running = attributes.get("__file__"), attributes.get("__version__")
        if not isinstance(path, str) or not path.startswith(owner["location"]):
            continue
        prefix = os.path.dirname(path) + os.sep if "__path__" in attributes else path
        # Some packages never update `__version__`, so a different version alone proves nothing.
        if (
            isinstance(running, str)
            and compare(running, owner["version"] or "") in (-1, 1)
            and _was_replaced(path, running, files)
        ):
            yield {"package": owner["package"], "running": running}
        elif any(library.startswith(prefix) for library in deleted):
            yield {"package": owner["package"]}


def _was_replaced(path: str, running: str, files: Files) -> bool:
    """Whether the file is gone, or has changed since this process began and lacks `running`."""
    status = files.stat(path)
    if status is None:
        return True
    started = _read_start_time(files)
    has_changed = started is None or status.st_ctime > started
    return has_changed and running not in (files.text(path) or "")


def _read_start_time(files: Files) -> float | None:
    """When this process started, in seconds since the epoch."""
    fields = (files.text("/proc/self/stat") or "").rpartition(")")[2].split()
    if len(fields) < 20 or sys.platform != "linux":
        return None
    age = time.clock_gettime(time.CLOCK_BOOTTIME) - int(fields[19]) / os.sysconf("SC_CLK_TCK")
    return time.time() - age


def _find_foreign_pip(files: Files) -> str | None:
    """A kernel often starts without activating its environment, so PATH may have another pip."""
    pip = files.which("pip", None)
    if pip is None:
        return None
    # Outside a venv, assume that a shim, such as pyenv's, selects the kernel's Python.
    if os.path.basename(os.path.dirname(pip)) == "shims" and sys.prefix == sys.base_prefix:
        return None
    first_lines = (files.text(pip, 1 << 16) or "").splitlines()[:2]
    words = [word.strip("'\"") for line in first_lines for word in line.lstrip("#!").split()]
    folders = [os.path.dirname(path) for path in (pip, *words) if os.path.isabs(path)]
    own = (os.path.dirname(sys.executable), os.path.join(sys.prefix, "Scripts"))
    return None if {*map(files.realpath, folders)} & {*map(files.realpath, own)} else pip
