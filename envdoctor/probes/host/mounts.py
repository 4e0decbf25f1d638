"""The mounts under everything that holds compiled code, and the size of /dev/shm."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple, TypedDict

from envdoctor.model.facts import AnyItem, Fact, Facts, Kind, Unknown, items_fact
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.system.mounts import Mount, mount_of, read_mounts

_REFUSED = re.compile(r"(?<![^\s'\"(])(/[^\s:]{1,1000}): failed to map segment")


class UsedFolder(NamedTuple):
    role: str  # empty for a folder that only a failure names
    folder: str
    compiled: tuple[str, ...] = ()  # the packages whose compiled code is, or will be, there
    variable: str | None = None  # the one that moves it


class UsedMount(TypedDict):
    mount: Annotated[str, "The mount point."]
    filesystem: Annotated[str, "Its type, such as `ext4` or `nfs4`."]
    options: Annotated[Sequence[str], "Its live options, such as `noexec`."]
    roles: Annotated[
        Sequence[str], "Any of `environment`, `checkout`, `working`, `temporary`, `jit`."
    ]


class NoexecFolder(TypedDict):
    mount: Annotated[str, "The mount point."]
    holds: Annotated[str, "What lives on it, in words."]
    folder: Annotated[str, "The folder that holds the code."]
    variable: Annotated[str, "The variable that moves a JIT or temporary folder."]
    elsewhere: Annotated[str, "An existing folder where code may run."]


FACTS = (
    items_fact(
        "mounts.used",
        UsedMount,
        "The mounts under the environment, the working folder, and temporary and JIT folders.",
    ),
    items_fact(
        "mounts.noexec",
        NoexecFolder,
        "Compiled code that lives, or will be written, on a `noexec` mount.",
    ),
    Fact("shm.size", Kind.SIZE, "The size of `/dev/shm`.", "/dev/shm"),
    Fact("shm.free", Kind.SIZE, "The free space in `/dev/shm`.", "the free space in /dev/shm"),
)


def probe(env: Environment) -> Facts:
    if not sys.platform.startswith("linux"):
        return {"mounts.used": [], "mounts.noexec": [], "shm.size": None, "shm.free": None}
    mounts = read_mounts()
    if isinstance(mounts, Unknown):
        return {"mounts.used": mounts, "mounts.noexec": mounts, **_shared_memory()}
    by_mount: dict[Mount, list[UsedFolder]] = {}
    for place in _places(env):
        if mount := mount_of(place.folder, mounts):
            by_mount.setdefault(mount, []).append(place)
    used = [
        {
            "mount": mount.point,
            "filesystem": mount.filesystem,
            "options": mount.options,
            "roles": list(dict.fromkeys(place.role for place in places if place.role)),
        }
        for mount, places in by_mount.items()
    ]
    forbidden = [mount for mount in by_mount if "noexec" in mount.options]
    noexec = [item for m in forbidden for item in _noexec(m, by_mount[m], env, mounts)]
    return {"mounts.used": used, "mounts.noexec": noexec, **_shared_memory()}


PROBE = LiveProbe("Mounts", FACTS, probe)


def _places(env: Environment) -> Iterator[UsedFolder]:
    known = env.known
    if prefix := known.text("python.prefix"):
        yield UsedFolder("environment", prefix)
    compiled: dict[tuple[str, str], list[str]] = {}
    for found in known.items("packages.all"):
        role = "checkout" if known.text(f"checkout.{found['package']}") else "environment"
        names = compiled.setdefault((role, found["location"]), [])
        names += [found["package"]] if found["compiled"] else []
    yield from (
        UsedFolder(role, folder, tuple(names)) for (role, folder), names in compiled.items()
    )
    if folder := env.working_folder:
        yield UsedFolder("working", folder)
    yield UsedFolder("temporary", _temporary(env.variables))
    for jit in known.items("packages.jit"):
        chosen = env.variables.get(jit["variable"])
        default = jit["folder"].replace("$TMPDIR", _temporary(env.variables))
        folder = chosen or default.replace("~", _home(env.variables), 1)
        yield UsedFolder("jit", folder, (jit["package"],), jit["variable"])
    yield from (UsedFolder("", os.path.dirname(path)) for path in _refused(env))


def _temporary(variables: Mapping[str, str]) -> str:
    chosen = (variables.get(name, "") for name in ("TMPDIR", "TEMP", "TMP"))
    return next(filter(os.path.isdir, chosen), "/tmp")


def _home(variables: Mapping[str, str]) -> str:
    return variables.get("HOME") or os.path.expanduser("~")


def _noexec(
    mount: Mount, places: Sequence[UsedFolder], env: Environment, mounts: Sequence[Mount]
) -> Iterator[AnyItem]:
    installed = [place for place in places if place.compiled and place.role != "jit"]
    if installed:
        holds = (
            "an editable checkout" if installed[0].role == "checkout" else "the installed packages"
        )
        packages = [name for place in installed for name in place.compiled]
        yield {
            "mount": mount.point,
            "holds": holds,
            "folder": installed[0].folder,
            "packages": packages,
        }
    for place in (place for place in places if place.role == "jit"):
        safe = _runnable_folder(env, mounts)
        yield {
            "mount": mount.point,
            "holds": f"the code that {place.compiled[0]} compiles at run time",
            "folder": place.folder,
            "package": place.compiled[0],
            "variable": place.variable,
            "elsewhere": safe and os.path.join(safe, f".{place.compiled[0]}-cache"),
            "severity": "warning",
        }
    if not any(place.compiled for place in places):
        yield from _bare(mount, places, env, mounts)


def _bare(
    mount: Mount, places: Sequence[UsedFolder], env: Environment, mounts: Sequence[Mount]
) -> Iterator[AnyItem]:
    """A mount that holds no package matters for modules built in place, or if a log names it."""
    for place in places:
        item = {"mount": mount.point, "folder": place.folder, "severity": "warning"}
        if place.role == "working" and _has_extensions(place.folder, env):
            yield {**item, "holds": "compiled modules in the working folder"}
            return
        if any(path.startswith(os.path.join(place.folder, "")) for path in _refused(env)):
            if place.role == "temporary":
                safe = _runnable_folder(env, mounts, "/var/tmp")
                item.update({"variable": "TMPDIR", "elsewhere": safe} if safe else {})
            holds = f"the {place.role} folder" if place.role else "the library that failed"
            yield {**item, "holds": holds}
            return


def _refused(env: Environment) -> list[str]:
    """The files that a failure says could not be mapped."""
    failure = env.request.failure
    return _REFUSED.findall(failure.text)[-10:] if failure else []


def _has_extensions(folder: str, env: Environment) -> bool:
    names = env.files.names(folder)[:500]
    packages = [n for n in names if env.files.exists(os.path.join(folder, n, "__init__.py"))]
    names += [inner for name in packages for inner in env.files.names(os.path.join(folder, name))]
    return any(name.endswith(env.interpreter.extension_suffixes[:-1]) for name in names)


def _runnable_folder(env: Environment, mounts: Sequence[Mount], *preferred: str) -> str | None:
    usual = (_home(env.variables), "/var/tmp", env.known.text("python.prefix"))
    for folder in (*preferred, *usual):
        mount = mount_of(folder, mounts) if folder and os.access(folder, os.W_OK) else None
        if mount and "noexec" not in mount.options:
            return folder
    return None


def _shared_memory() -> Facts:
    try:
        space = os.statvfs("/dev/shm")
    except FileNotFoundError:
        return {"shm.size": None, "shm.free": None}
    except OSError as error:
        return dict.fromkeys(("shm.size", "shm.free"), Unknown(f"/dev/shm: {error.strerror}"))
    if not space.f_blocks:  # a tmpfs of size 0 has no limit
        return dict.fromkeys(("shm.size", "shm.free"), Unknown("/dev/shm reports no size"))
    return {
        "shm.size": space.f_blocks * space.f_frsize,
        "shm.free": space.f_bavail * space.f_frsize,
    }
