"""Finds files that several distributions record, and unrecorded files that shadow recorded ones."""

from __future__ import annotations

import itertools
import os
from collections import Counter
from collections.abc import Iterator

from envdoctor.environment.distribution import (
    Distribution,
    RecordedFile,
    is_dispensable,
    module_name,
)
from envdoctor.environment.integrity.damage import has_digest
from envdoctor.environment.inventory import Inventory
from envdoctor.imports.finder import Finder
from envdoctor.system.files import Files


class SharedFiles:
    def __init__(self, inventory: Inventory) -> None:
        self._by_module: dict[tuple[str, str], list[Distribution]] = {}
        self._records: dict[Distribution, dict[str, RecordedFile]] = {}
        self._shadowed: dict[Distribution, list[tuple[str, str]]] = {}
        for found in (found for found in inventory.all if found.recorded):
            for module in found.modules:
                self._by_module.setdefault((found.location, module), []).append(found)

    def record(self, distribution: Distribution) -> dict[str, RecordedFile]:
        if distribution not in self._records:
            self._records[distribution] = {file.path: file for file in distribution.files}
        return self._records[distribution]

    def shadowed(self, distribution: Distribution, finder: Finder) -> list[tuple[str, str]]:
        """Pairs of the file that an import loads, and the recorded file that it shadows."""
        if distribution not in self._shadowed:
            self._shadowed[distribution] = list(_find_shadowed(distribution, finder))
        return self._shadowed[distribution]

    def pairs_sharing_a_module(self) -> list[tuple[Distribution, Distribution]]:
        """The pairs of distributions that install files into the same top-level module."""
        groups = self._by_module.values()
        return list(dict.fromkeys(p for group in groups for p in itertools.combinations(group, 2)))

    def other_owners(self, distribution: Distribution, path: str) -> list[Distribution]:
        """The other distributions in the same folder that also record this path."""
        groups = (
            self._by_module.get((distribution.location, name), ()) for name in distribution.modules
        )
        others = dict.fromkeys(
            found for group in groups for found in group if found is not distribution
        )
        return [found for found in others if path in self.record(found)]

    def is_overwritten(self, distribution: Distribution, file: RecordedFile, files: Files) -> bool:
        """Whether a file differs from its record because it is another distribution's copy."""
        return any(
            self.is_on_disk(other, file.path, files)
            for other in self.other_owners(distribution, file.path)
        )

    def is_on_disk(self, distribution: Distribution, path: str, files: Files) -> bool:
        """Whether the file on disk is this distribution's copy."""
        file = self.record(distribution)[path]
        status = files.stat(distribution.locate(file))
        if status is None or file.size not in (None, status.st_size):
            return False
        return has_digest(distribution.locate(file), file.digest, files) is not False


def _find_shadowed(distribution: Distribution, finder: Finder) -> Iterator[tuple[str, str]]:
    """For one name, Python prefers a package to an extension module, and that to a .py file."""
    if not distribution.recorded or distribution.installer == "debian":
        return
    recorded = {file.path for file in distribution.files}
    for path in _with_namesakes(distribution, finder.files):
        name = module_name(path)
        module = finder.find(name) if name else None
        if module and module.path and module.path.startswith(distribution.location + os.sep):
            got = os.path.relpath(module.path, distribution.location).replace(os.sep, "/")
            if got not in recorded and module_name(got) == name:
                yield got, path


def _with_namesakes(distribution: Distribution, files: Files) -> Iterator[str]:
    """The recorded modules that have a file or folder of the same name beside them."""
    stems: dict[str, Counter[str]] = {}
    for path, _, _ in distribution.files:
        if path.endswith((".py", ".so", ".pyd")) and not is_dispensable(path):
            folder, _, file = path.rpartition("/")
            if folder not in stems:
                names = files.names(os.path.join(distribution.location, folder))
                stems[folder] = Counter(name.partition(".")[0] for name in names)
            if stems[folder][file.partition(".")[0]] > 1:
                yield path
