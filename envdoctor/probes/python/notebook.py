"""The state of this very process, when it is a notebook's kernel that asks about itself."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, TypedDict

from envdoctor.model.facts import AnyItem, Fact, Facts, Kind, Unknown, Version, items_fact
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.versions import compare
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.system.files import Files

RTLD_DI_LINKMAP = 2


class StalePackage(TypedDict):
    running: Annotated[Version, "The version in memory, if it says."]


FACTS = (
    Fact("session.imported", Kind.PACKAGES, "The packages that it has imported, in order."),
    Fact("session.libraries", Kind.LIST, "The libraries that it has really loaded, in order."),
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
    owners = {module: found for found in known.items("packages.all") for module in found["modules"]}
    imported = {name: owners[name] for name in list(sys.modules) if name in owners}
    libraries = _libraries()
    return {
        "session.imported": list(dict.fromkeys(found["package"] for found in imported.values())),
        "session.libraries": libraries,
        "session.before_libstdcxx": (
            libraries if isinstance(libraries, Unknown) else _before_libstdcxx(libraries, owners)
        ),
        "session.stale": list({item["package"]: item for item in _stale(imported)}.values()),
        "session.foreign_pip": _foreign_pip(),
    }


def _libraries() -> list[str] | Unknown:
    """From the loader's own list, since /proc/self/maps does not keep the order."""
    try:
        import ctypes

        words = ctypes.POINTER(ctypes.c_void_p)  # a link_map: address, name, dynamic section, next
        program, entry = ctypes.CDLL(None), words()
        if program.dlinfo(ctypes.c_void_p(program._handle), RTLD_DI_LINKMAP, ctypes.byref(entry)):
            return Unknown("dlinfo failed")
    except (ImportError, OSError, AttributeError, TypeError):
        return Unknown("this system does not list a process's libraries")
    paths = []
    while entry:
        paths.append(os.fsdecode(ctypes.string_at(entry[1])) if entry[1] else "")
        entry = ctypes.cast(entry[3], words)
    return [os.path.normpath(path) for path in paths if os.sep in path]


def _before_libstdcxx(libraries: Sequence[str], owners: Mapping[str, AnyItem]) -> list[str]:
    earlier = []
    for path in libraries:
        if os.path.basename(path).startswith("libstdc++.so"):
            break
        inside = (
            path[len(folder) + 1 :] for folder in sys.path if path.startswith(folder + os.sep)
        )
        tops = (name.partition(os.sep)[0].partition(".")[0] for name in inside)
        earlier += [owners[top]["package"] for top in tops if top in owners]
    return list(dict.fromkeys(earlier))


def _stale(imported: Mapping[str, AnyItem]) -> Iterator[AnyItem]:
    """A differing `__version__` alone is no proof, since some packages never update theirs."""
    files = Files()
    mapped = (files.text("/proc/self/maps") or "").splitlines()
    replaced = [line[line.find("/") :] for line in mapped if line.endswith(" (deleted)")]
    for name, found in imported.items():
        # Through vars(), so that a lazy module's __getattr__ imports nothing on our account.
        attributes = getattr(sys.modules.get(name), "__dict__", {})
        path, running = attributes.get("__file__"), attributes.get("__version__")
        if not isinstance(path, str) or not path.startswith(found["location"]):
            continue
        home = os.path.dirname(path) + os.sep if "__path__" in attributes else path
        renumbered = isinstance(running, str) and compare(running, found["version"] or "") in (
            -1,
            1,
        )
        if renumbered and _claims_another_version(path, running, files):
            yield {"package": found["package"], "running": running}
        elif any(library.startswith(home) for library in replaced):
            yield {"package": found["package"]}


def _claims_another_version(path: str, running: object, files: Files) -> bool:
    """Whether the package was written since this process began, and no longer has that version."""
    status = files.stat(path)
    if status is None:
        return True
    started = _started(files)
    return (started is None or status.st_ctime > started) and f"{running}" not in (
        files.text(path) or ""
    )


def _started(files: Files) -> float | None:
    import time

    fields = (files.text("/proc/self/stat") or "").rpartition(")")[2].split()
    if len(fields) < 20 or sys.platform != "linux":
        return None
    age = time.clock_gettime(time.CLOCK_BOOTTIME) - int(fields[19]) / os.sysconf("SC_CLK_TCK")
    return time.time() - age


def _foreign_pip() -> str | None:
    """A kernel is often started without activating its environment, so PATH leads elsewhere."""
    pip = shutil.which("pip")
    if pip is None or (
        os.path.basename(os.path.dirname(pip)) == "shims" and sys.prefix == sys.base_prefix
    ):
        return None
    script = (Files().text(pip, 1 << 16) or "").splitlines()[:2]
    interpreters = [word.strip("'\"") for line in script for word in line.lstrip("#!").split()]
    homes = [os.path.dirname(path) for path in (pip, *interpreters) if os.path.isabs(path)]
    own = {os.path.dirname(sys.executable), os.path.join(sys.prefix, "Scripts")}
    return None if {*map(os.path.realpath, homes)} & {*map(os.path.realpath, own)} else pip
