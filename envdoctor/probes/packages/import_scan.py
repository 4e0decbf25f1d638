"""Scans the installed packages for failing imports, within a budget of modules to read.

Reading every source file would take many seconds. So the scan reads the first few modules of every
package, and spends the rest of its budget on the oldest packages, which break most often.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from packaging.utils import canonicalize_name

from envdoctor.environment.distribution import Distribution
from envdoctor.imports.entry_modules import find_main_module
from envdoctor.imports.failures import (
    ImportChecker,
    ImportFailure,
    KnownAbsences,
    NotInstalled,
    NotProvided,
)
from envdoctor.imports.graph import ImportChain
from envdoctor.imports.removed_names import Removal, predictable_removals
from envdoctor.model.versions import compare
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.system.files import Files
from envdoctor.system.rule_data import table

# The budget counts modules and not seconds, so the result does not depend on the machine's load.
FIRST_MODULES, PACKAGE_BUDGET, TOTAL_BUDGET = 4, 120, 1000


class BrokenImport(NamedTuple):
    package: Distribution  # the owner of the failing statement
    imported: str  # the import that leads to it
    failure: ImportFailure
    cause: str  # the package to change or install, or `python`


class ImportScan:
    def __init__(self, env: StaticEnvironment) -> None:
        self._env = env
        self._found: dict[tuple[str, str], BrokenImport] = {}
        self.removals = dict(_removals_in_effect(env))
        self._uninstalled = dict(_uninstalled_modules(env))
        modules = {name for name in self.removals if "." not in name}
        absences = KnownAbsences(modules, self.removals.keys() - modules, self._uninstalled)
        self._checker = ImportChecker(env.graph, env.owners, absences)

    def run(self) -> list[BrokenImport]:
        """One broken import for each package and cause."""
        env = self._env
        for name in env.request.modules:
            self._scan(env.graph.explore(name, env.owners.is_installed), name)
        in_traceback = env.request.failure.packages if env.request.failure else ()
        unfinished = []
        for package in env.inventory.active.values():
            if main := find_main_module(package, env.finder):
                chains = env.graph.explore(main.name, package.has_module)
                names = map(canonicalize_name, (package.name, *package.modules))
                limit = None if any(name in in_traceback for name in names) else FIRST_MODULES
                if self._scan(chains, main.name, limit) == FIRST_MODULES:
                    unfinished.append((package, main.name, chains))
        budget = TOTAL_BUDGET
        for _, name, chains in sorted(unfinished, key=lambda entry: _oldest_first(entry[0])):
            budget -= self._scan(chains, name, min(budget, PACKAGE_BUDGET))
        return list(self._found.values())

    def _scan(self, chains: Iterator[ImportChain], imported: str, limit: int | None = None) -> int:
        """Check up to `limit` modules, and return how many that was."""
        count = 0
        for chain in itertools.islice(chains, limit):
            count += 1
            failure = self._checker.first_failure(chain)
            package = self._env.owners.of_module(chain[-1]) if failure else None
            if failure and package and (cause := self._cause(package, imported, failure)):
                self._keep(BrokenImport(package, imported, failure, cause))
        return count

    def _keep(self, broken: BrokenImport) -> None:
        """Keep the first for each package and cause, but prefer one that the log's error names."""
        key = broken.package.name, broken.cause
        self._found[key] = max(self._found.get(key, broken), broken, key=self._is_in_log)

    def _is_in_log(self, broken: BrokenImport) -> bool:
        logged, word = self._env.request.failure, broken.failure.full_name.rpartition(".")[2]
        return logged is not None and word in re.findall(r"\w+", logged.error)

    def _cause(self, package: Distribution, imported: str, failure: ImportFailure) -> str | None:
        """The package to change or install. None if this failure is not one to report here."""
        env = self._env
        if isinstance(failure, NotInstalled):
            needed = self._uninstalled[failure.module]
            return needed if self._is_undeclared(package, needed, imported) else None
        if isinstance(failure, NotProvided):
            provider = env.owners.of_module(failure.provider)
            # In Python 2, what looks like another package may be a module beside the importer.
            if provider is None or provider is package or env.interpreter.version < (3,):
                return None
            return None if _is_damaged(provider, failure, env.files) else provider.name
        removal = self.removals[failure.full_name]
        return removal.backport or removal.remover

    def _is_undeclared(self, package: Distribution, needed: str, imported: str) -> bool:
        """Whether the package forgot a requirement. conda and Debian drop some on purpose."""
        if package.installed_as or needed in package.required_names(extras=False):
            return False
        return imported in self._env.request.modules or self._is_in_use(package, ())

    def _is_in_use(self, package: Distribution, visited: tuple[Distribution, ...]) -> bool:
        """Whether the user installed the package, or a package in use is certain to import it.

        A plugin that came as a dependency is not broken if its host program is not installed.
        """
        env = self._env
        installed = env.inventory.active.values()
        dependents = [d for d in installed if package.name in d.required_names(extras=True)]
        return dependents in ([], [package]) or any(
            any(name in env.reachability.needed_by_entries(other) for name in package.modules)
            and self._is_in_use(other, (*visited, package))
            for other in dependents
            if other not in (*visited, package)
        )


def _uninstalled_modules(env: StaticEnvironment) -> Iterator[tuple[str, str]]:
    """The well-known modules that are not installed, each with the distribution that has it.

    Any other missing module may be supplied by a host program, such as Blender or gdb.
    """
    python, active = env.interpreter, env.inventory.active
    # Python 2 also looks beside the importer, and the finder does not look into archives.
    if python.version < (3,) or any(map(env.files.is_file, python.path)):
        return
    for module, owner in table("module-owners").items():
        is_recorded = "." not in module and env.owners.is_installed(module)
        if not (owner in active or is_recorded or env.finder.find(module)):
            yield module, owner


def _removals_in_effect(env: StaticEnvironment) -> Iterator[tuple[str, Removal]]:
    """The names in the table of removed names that the installed versions do not have."""
    versions = {name: found.version or "" for name, found in env.inventory.active.items()}
    versions["python"] = ".".join(map(str, env.interpreter.version))
    for name, removal in predictable_removals().items():
        if _is_removed(name, removal, versions, env):
            yield name, removal


def _is_removed(
    name: str, removal: Removal, versions: Mapping[str, str], env: StaticEnvironment
) -> bool:
    installed = versions.get(removal.remover, "")
    against_removal = compare(installed, removal.since or "")
    if "." in name:
        return against_removal in (0, 1) and compare(installed, removal.until or "9999") == -1
    is_too_early = removal.remover == "python" and against_removal == -1
    return not (is_too_early or removal.hook in versions or env.finder.find(name))


def _oldest_first(package: Distribution) -> tuple[str, int, int]:
    hints = package.age_hints
    return hints.metadata_format or "", hints.newest_minor, len(package.files)


def _is_damaged(provider: Distribution, failure: NotProvided, files: Files) -> bool:
    """Whether the module was installed and is deleted or truncated. No version would fix that."""
    stem, path = failure.full_name.replace(".", "/"), failure.provider.path
    if any(file.path.startswith((f"{stem}.", f"{stem}/")) for file in provider.files):
        return True
    recorded, status = (provider.find_file(path), files.stat(path)) if path else (None, None)
    return bool(recorded and status and status.st_size < (recorded.size or 0))
