"""Packages that this user may not read, so that neither Python nor any other probe sees them."""

from __future__ import annotations

import os
from typing import Annotated, TypedDict

from envdoctor.model.facts import Facts, items_fact
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe


class UnreadableFolder(TypedDict):
    location: Annotated[str, "The folder."]
    file: Annotated[str, "The first file or folder that cannot be read."]
    count: Annotated[int, "How many there are."]


FACTS = (
    items_fact(
        "permissions.unreadable",
        UnreadableFolder,
        "Folders on the path in which this user may not read packages.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    def is_closed(path: str) -> bool:
        mode = os.R_OK | os.X_OK if env.files.is_folder(path) else os.R_OK
        return env.files.exists(path) and not os.access(path, mode)

    closed: dict[str, dict[str, str | None]] = {
        entry: {entry: None} for entry in env.interpreter.path if is_closed(entry)
    }
    for found in env.inventory.active.values():
        folders = [os.path.join(found.location, module) for module in found.modules]
        sources = [
            path for top in folders for path in (f"{top}.py", os.path.join(top, "__init__.py"))
        ]
        for path in filter(is_closed, [found.metadata, *folders, *sources, *found.binaries]):
            closed.setdefault(found.location, {})[path] = found.name
    return {
        "permissions.unreadable": [
            {
                "location": location,
                "file": next(iter(owners)),
                "count": len(owners),
                "packages": list(dict.fromkeys(filter(None, owners.values()))),
                "severity": "warning"
                if any(owners.values()) or "-packages" in location
                else "note",
            }
            for location, owners in closed.items()
        ]
    }


PROBE = CachedProbe("Permissions", FACTS, probe)
