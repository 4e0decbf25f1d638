"""Spells the installation of a system package for this distribution's package manager."""

from __future__ import annotations

import fnmatch
import os
import re
from collections.abc import Mapping

from envdoctor.model.report import Step
from envdoctor.model.snapshot import Snapshot
from envdoctor.remedies.shell import as_root, join
from envdoctor.system.rule_data import table

INSTALL = {
    "apt": ("apt-get", "install", "-y"),
    "dnf": ("dnf", "install", "-y"),
    "yum": ("yum", "install", "-y"),
    "apk": ("apk", "add"),
    "zypper": ("zypper", "install", "-y"),
    "pacman": ("pacman", "-S", "--needed"),
    "brew": ("brew", "install"),
}


def install(step: Step, snapshot: Snapshot) -> str | None:
    return _install(step.pairs, snapshot)


def install_library(step: Step, snapshot: Snapshot) -> str | None:
    """Those of the libraries that the table has for this system."""
    packages: dict[str, str] = {}
    for library in step.words:
        for manager, name in _providers(os.path.basename(library), snapshot).items():
            packages[manager] = f"{packages.get(manager, '')} {name}"
    return _install({name: packages[name] for name in INSTALL if name in packages}, snapshot)


def _providers(library: str, snapshot: Snapshot) -> Mapping[str, str]:
    known = table("system-libraries")
    patterns = (name for name in known if fnmatch.fnmatchcase(library.lower(), name.lower()))
    entry = dict(known.get(library if library in known else next(patterns, ""), {}))
    releases = entry.pop("debian", None)
    release = (snapshot.text("host.release") or "").partition(".")[0]
    if (
        releases
        and release
        and snapshot.text("host.distro") == "debian"
        and release not in releases
    ):
        entry.pop("apt", None)
    if library in known and re.search(r"\.so\.\d", library):
        # These managers can find a package by a library that it holds.
        rpm = f"{library}()(64bit)"
        return {"dnf": rpm, "zypper": rpm, "apk": f"so:{library}", **entry}
    return entry


def _install(packages: Mapping[str, str], snapshot: Snapshot) -> str | None:
    """Where the system is not known, as in a bare log, the first manager listed is assumed."""
    assumed = "brew" if snapshot.text("host.os") == "macos" else next(iter(packages), "")
    manager = snapshot.text("host.package_manager") or assumed
    names = packages.get(manager) or (packages.get("dnf") if manager == "yum" else None)
    if not names:
        return None
    command = [*INSTALL[manager], *dict.fromkeys(names.split())]
    if manager == "brew":
        return join(command, snapshot)
    # Container images ship without apt's package lists.
    refresh = as_root(["apt-get", "update"], snapshot) + " && " if manager == "apt" else ""
    return refresh + as_root(command, snapshot)
