"""Scans the installed packages for failing imports, within a budget of modules to read.

Reading every source file would take many seconds. So the scan reads the first few modules of every
package, and spends the rest of its budget on the oldest packages, which break most often.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from packaging.utils import canonicalize_name

from envdoctor.environment.distribution import Distribution
from envdoctor.imports.entry_modules import find_main_module
from envdoctor.imports.failures import (
    ImportChecker,
    ImportFailure,
    KnownAbsences,
    NotInstalled,
    NotProvided,
    Removed,
    has_lost,
)
from envdoctor.imports.graph import ImportChain
from envdoctor.imports.statements import Import
from envdoctor.model.facts import Severity
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.system.rule_data import table

if TYPE_CHECKING:
    from envdoctor.program.faults import Fault

# The budget counts modules and not seconds, so the result does not depend on the machine's load.
FIRST_MODULES, PACKAGE_BUDGET, TOTAL_BUDGET = 4, 120, 1000


class BrokenImport(NamedTuple):
    package: Distribution  # the owner of the failing statement
    imported: str  # the import that leads to it
    failure: ImportFailure
    cause: str  # the package to change or install, or `python`
    severity: Severity = "error"
    reached: str | None = None  # the line of the user's code that leads to it


class ImportScan:
    def __init__(self, env: StaticEnvironment) -> None:
        self._env = env
        self._found: dict[tuple[str, str], BrokenImport] = {}
        self.removals = env.removals
        self._uninstalled = dict(_uninstalled_modules(env))
        modules = {name for name in self.removals if "." not in name}
        absences = KnownAbsences(modules, self.removals.keys() - modules, self._uninstalled)
        self._checker = ImportChecker(env.graph, env.owners, absences)

    def run(self) -> list[BrokenImport]:
        """One broken import for each package and cause."""
        env = self._env
        for fault in env.program.faults if env.program else ():
            if broken := as_broken_import(fault, env):
                self._found.setdefault((broken.package.name, broken.cause), broken)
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
            if failure and package and (cause := self._cause(package, failure)):
                self._keep(BrokenImport(package, imported, failure, cause, self._grade(chain)))
        return count

    def _grade(self, chain: ImportChain) -> Severity:
        """If the user named what to check, a fault in a module off its path is only a note."""
        program = self._env.program
        reach = program.reach.get(chain[-1].name) if program else None
        return "error" if program is None else "note" if reach is None else reach.severity

    def _keep(self, broken: BrokenImport) -> None:
        """Keep the first for each package and cause, but prefer one that the log's error names."""
        key = broken.package.name, broken.cause
        self._found[key] = max(self._found.get(key, broken), broken, key=self._is_in_log)

    def _is_in_log(self, broken: BrokenImport) -> bool:
        logged, word = self._env.request.failure, broken.failure.full_name.rpartition(".")[2]
        return logged is not None and word in re.findall(r"\w+", logged.error)

    def _cause(self, package: Distribution, failure: ImportFailure) -> str | None:
        """The package to change or install. None if this failure is not one to report here."""
        env = self._env
        if isinstance(failure, NotInstalled):
            needed = self._uninstalled[failure.module]
            return needed if self._is_undeclared(package, needed) else None
        if isinstance(failure, NotProvided):
            provider = env.owners.of_module(failure.provider)
            # In Python 2, what looks like another package may be a module beside the importer.
            if provider is None or provider is package or env.interpreter.version < (3,):
                return None
            is_lost = has_lost(provider, failure.full_name, failure.provider, env.files)
            return None if is_lost else provider.name
        removal = self.removals[failure.full_name]
        return removal.backport or removal.remover

    def _is_undeclared(self, package: Distribution, needed: str) -> bool:
        """Whether the package forgot a requirement. conda and Debian drop some on purpose."""
        if package.installed_as or needed in package.required_names(extras=False):
            return False
        return self._is_in_use(package, ())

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


def as_broken_import(fault: Fault, env: StaticEnvironment) -> BrokenImport | None:
    """A fault on the program's path, if it is of a kind that the scan finds too."""
    from envdoctor.probes.packages import program_causes as causes

    missing, package, imported = fault.missing, causes.package_of(fault, env), fault.failing_import
    if package is None or imported is None or missing.owner:
        return None
    module, name = (missing.dotted, None) if missing.kind == "module" else missing[1:3]
    where = (fault.place.module.module,), Import(module, (), fault.place.line), module, name
    kind, provider = causes.cause_of(fault, env), causes.provider_of(missing, env)
    failure: ImportFailure
    if env.absence.is_removed(missing):
        removal = env.removals[missing.dotted]
        failure, cause = Removed(*where), removal.backport or removal.remover
    elif kind is causes.Cause.NOT_INSTALLED and (install := causes.requirement_for(fault, env)):
        failure, cause = NotInstalled(*where), install
    elif kind is causes.Cause.OTHER_RELEASE and provider and missing.provider:
        failure, cause = NotProvided(*where, missing.provider), provider.name
    else:
        return None
    start = fault.last_own_place
    reached = start and env.request.shorten(start.describe())
    return BrokenImport(package, imported, failure, cause, fault.reach.severity, reached)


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


def _oldest_first(package: Distribution) -> tuple[str, int, int]:
    hints = package.age_hints
    return hints.metadata_format or "", hints.newest_minor, len(package.files)
