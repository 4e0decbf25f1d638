"""Gives the code that stands for a name on the command line: a module, or a console script."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from envdoctor.environment.distribution import Distribution
from envdoctor.environment.inventory import Inventory
from envdoctor.imports.finder import Finder
from envdoctor.imports.graph import SOURCE_LIMIT
from envdoctor.imports.statements import parse
from envdoctor.model.names import is_module_name
from envdoctor.program.faults import Reach
from envdoctor.program.sources import Source
from envdoctor.system.files import Files


class Start(NamedTuple):
    source: Source
    party: str  # the distribution whose script it is; empty for a module
    reach: Reach


def find_starts(name: str, inventory: Inventory, finder: Finder) -> Iterator[Start]:
    """A name such as `black` or `dbt` is both."""
    module = finder.find(name.partition(".")[0]) if is_module_name(name) else None
    script = find_script(name, inventory, finder.files)
    if module or not script:
        yield Start(_source(name, f"import {name}".encode()), "", Reach.CERTAIN)
    if script:
        # Beside a module, a script may well be an optional part of its package.
        is_alone = module is None or module.kind == "namespace"
        distribution, code = script
        yield Start(
            _source(name, code), distribution.name, Reach.CERTAIN if is_alone else Reach.POSSIBLE
        )


def find_script(name: str, inventory: Inventory, files: Files) -> tuple[Distribution, bytes] | None:
    """The distribution that installs this command, and the command's code."""
    for distribution in inventory.active.values():
        listed = files.text(os.path.join(distribution.metadata, "entry_points.txt")) or ""
        if name in listed and (entry := re.search(_entry_pattern(name), listed)):
            module, function = entry.groups()
            line = f"from {module} import {function.partition('.')[0]}; {function}()"
            return distribution, line.encode()
    for distribution in inventory.active.values():
        for file in distribution.files:
            if file.path.endswith((f"/bin/{name}", f"/Scripts/{name}")):
                code = files.read(distribution.locate(file), SOURCE_LIMIT) or b""
                if b"python" in code[:300] and parse(code):
                    return distribution, code
    return None


def _entry_pattern(name: str) -> str:
    """Matches `name = module:function` in one of the sections for scripts."""
    section = r"(?m)^\[(?:console|gui)_scripts\].*\n(?:(?!\[).*\n)*?"
    return rf"{section}\s*{re.escape(name)} *= *([\w.]+) *: *([\w.]+)"


def _source(name: str, code: bytes) -> Source:
    return Source(name, code, parse(code))
