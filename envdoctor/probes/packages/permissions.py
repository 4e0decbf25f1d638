"""Finds installed packages that this user may not read. Python and other probes cannot see them."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from typing import Annotated, TypedDict

from envdoctor.environment.distribution import Distribution
from envdoctor.model.facts import Facts, Packages, Severity, items_fact
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe


class UnreadableFolder(TypedDict):
    packages: Packages
    severity: Severity
    location: Annotated[str, "The folder."]
    file: Annotated[str, "The first file or folder in it that cannot be read."]
    count: Annotated[int, "How many cannot be read."]


FACTS = (
    items_fact(
        "permissions.unreadable",
        UnreadableFolder,
        "Folders on the path that have packages which this user may not read.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    def is_unreadable(path: str) -> bool:
        mode = os.R_OK | os.X_OK if env.files.is_folder(path) else os.R_OK
        return env.files.exists(path) and not env.files.can_access(path, mode)

    # For each folder on the path: its unreadable paths, each with its package.
    unreadable: dict[str, dict[str, str | None]] = {
        entry: {entry: None} for entry in env.interpreter.path if is_unreadable(entry)
    }
    for distribution in env.inventory.active.values():
        for path in filter(is_unreadable, _main_paths(distribution)):
            unreadable.setdefault(distribution.location, {})[path] = distribution.name
    return {"permissions.unreadable": [_item(*entry) for entry in unreadable.items()]}


PROBE = CachedProbe("Permissions", FACTS, probe)


def _main_paths(distribution: Distribution) -> Iterator[str]:
    folders = [os.path.join(distribution.location, module) for module in distribution.modules]
    yield from (distribution.metadata, *folders)
    for folder in folders:
        yield from (f"{folder}.py", os.path.join(folder, "__init__.py"))
    yield from distribution.binaries


def _item(location: str, owners: Mapping[str, str | None]) -> UnreadableFolder:
    packages = list(dict.fromkeys(filter(None, owners.values())))
    return {
        "location": location,
        "file": next(iter(owners)),
        "count": len(owners),
        "packages": packages,
        "severity": "warning" if packages or "-packages" in location else "note",
    }
