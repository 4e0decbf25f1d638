"""Finds what a failed import has left in `sys.modules`.

Python removes the module that failed, but keeps the submodules that it had imported by then. A
second import does not run those again, and does not make them attributes of the new module.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from envdoctor.model.failure import MissingName
from envdoctor.model.names import with_parents
from envdoctor.probes.kernel.modules import LoadedModule, failed_imports
from envdoctor.probes.kernel.stale import Imported
from envdoctor.system.files import Files


class Remains(NamedTuple):
    package: str
    module: str  # the one whose import failed
    left: Sequence[str]  # the submodules from that attempt
    error: str | None  # its message, or None if the program caught it


def find_remains(
    imported: Sequence[Imported], missing: MissingName | None, files: Files
) -> Iterator[Remains]:
    """`missing` is the name that the failure under diagnosis lacks, if any."""
    failed = failed_imports()
    suspects = {*failed, *([missing.module or ""] if missing else [])}
    for one in imported:
        by_name = {module.name: module for module in one.modules}
        left: dict[str, list[str]] = {}
        for name in by_name if one.owner else ():
            if parent := _lost_parent(name) or _new_parent(name, by_name, suspects, files):
                left.setdefault(parent, []).append(name)
        if left:
            module = min(left, key=lambda parent: (parent not in failed, len(parent)))
            names = [name for names in left.values() for name in names]
            yield Remains(one.package, module, names, failed.get(module))


def _lost_parent(name: str) -> str | None:
    """The outermost package around the module that is not imported."""
    return next((parent for parent in with_parents(name)[:-1] if parent not in sys.modules), None)


def _new_parent(
    name: str, modules: Mapping[str, LoadedModule], suspects: set[str], files: Files
) -> str | None:
    """The module's package, if that was imported again and so has no attribute for the module."""
    parent_name, _, child = name.rpartition(".")
    parent = modules.get(parent_name) if parent_name in suspects else None
    if parent is None or not parent.is_plain or not parent.is_source or child in parent.attributes:
        return None
    # Many packages remove such an attribute on purpose.
    removal = rf"\bdel\b[^\n]*(?:\b{re.escape(child)}\b|[\[(\\])|\bdelattr\(|\)\.pop\("
    return None if re.search(removal, files.text(parent.path) or "") else parent_name
