"""Imports of installed packages that are certain to fail, for want of a module or a name.

Reading every source file would take many seconds. So every package gets a glance, and the rest
of the allowance goes to the oldest, which are those that time has left behind.
"""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, TypedDict

from packaging.utils import canonicalize_name

from envdoctor.environment.distribution import Distribution
from envdoctor.imports.failures import ImportChecker, ImportFailure, KnownAbsences
from envdoctor.imports.graph import ImportChain
from envdoctor.imports.owners import Owners, main_module
from envdoctor.model.facts import AnyItem, Facts, Package, Version, items_fact
from envdoctor.model.versions import compare, release
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.packages.missing_names import with_failure
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.files import Files
from envdoctor.system.rule_data import table

# In modules, rather than seconds, so that the answer does not depend on the machine's load.
GLANCE, EACH_PACKAGE, ALLOWANCE = 4, 120, 1000
_CAUSES = ("provider", "install", "backport", "remover")  # a package gets one item for each


class RemovedImport(TypedDict):
    imported: Annotated[str, "The import that fails, such as `flask`."]
    place: Annotated[str, "The file and line at which it fails."]
    module: Annotated[str, "The module that is missing, or that lacks `name`."]
    name: Annotated[str, "The missing name; absent if the module itself is missing."]
    wanted: Annotated[str, "The module and the name, joined by a dot."]
    remover: Annotated[str, "`python`, or the distribution that removed it."]
    since: Annotated[Version, "The first version without it."]
    backport: Annotated[str, "A requirement that brings the module back."]
    successor: Annotated[str, "What code should use now."]


class UndeclaredImport(TypedDict):
    imported: Annotated[str, "The import that fails, such as `flask`."]
    place: Annotated[str, "The file and line at which it fails."]
    module: Annotated[str, "The module that is missing, or that lacks `name`."]
    name: Annotated[str, "The missing name; absent if the module itself is missing."]
    wanted: Annotated[str, "The module and the name, joined by a dot."]
    install: Annotated[str, "The distribution that provides it."]


class MissingImport(TypedDict):
    imported: Annotated[str, "The import that fails, such as `flask`."]
    place: Annotated[str, "The file and line at which it fails."]
    module: Annotated[str, "The module that is missing, or that lacks `name`."]
    name: Annotated[str, "The missing name; absent if the module itself is missing."]
    wanted: Annotated[str, "The module and the name, joined by a dot."]
    caller: Annotated[Package, "The package that asked."]
    provider: Annotated[Package, "The package that was asked."]
    declared: Annotated[str, "The caller's requirement on the provider."]
    verdict: Annotated[
        str,
        "`unmet` if the provider breaks that requirement; otherwise `newer` or `older` if its"
        " metadata shows it to be so beside the caller's.",
    ]
    standing: Annotated[str, "The verdict in words."]
    install: Annotated[Sequence[str], "Requirements whose installation should cure it."]
    lacked: Annotated[str, "The last part of `wanted`, or a keyword."]
    outgrown: Annotated[bool, "Whether other providers fail the package too."]
    oldest: Annotated[str, "The provider's oldest series that the package accepts."]


FACTS = (
    items_fact(
        "imports.removed",
        RemovedImport,
        "Packages whose import reaches something listed in `rules/data/removed/`.",
    ),
    items_fact(
        "imports.undeclared",
        UndeclaredImport,
        "Packages whose import needs a widely used module that they do not require, and that "
        "is not installed.",
    ),
    items_fact(
        "imports.lacking",
        MissingImport,
        "Packages whose import takes a name or a submodule from another that plainly lacks "
        "it, and the one that did so in the failure.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    survey = _Survey(env)
    for name in env.request.modules:
        survey.follow(env.graph.explore(name, survey.owners.is_installed), name)
    survey.follow_packages()
    lacking = [item for item in survey.items.values() if "provider" in item]
    return {
        "imports.removed": [item for item in survey.items.values() if "remover" in item],
        "imports.undeclared": [item for item in survey.items.values() if "install" in item],
        "imports.lacking": _with_outgrown(with_failure(lacking, env)),
    }


PROBE = CachedProbe("Imports that will fail", FACTS, probe)


def _with_outgrown(items: list[AnyItem]) -> list[AnyItem]:
    """Marks the items of a package that more than one provider fails."""
    callers = [item.get("caller") or item["package"] for item in items]
    pairs = {(caller, item.get("provider")) for caller, item in zip(callers, items)}
    providers = Counter(caller for caller, _ in pairs)
    return [{**item, "outgrown": providers[caller] > 1} for caller, item in zip(callers, items)]


class _Survey:
    def __init__(self, env: StaticEnvironment) -> None:
        self._env = env
        self.owners = Owners(env.inventory.active.values())
        self.items: dict[tuple[str, str], AnyItem] = {}
        self._removed = dict(_removed_here(env))
        modules = {name for name in self._removed if "." not in name}
        self._absent = dict(_absent_here(env, self.owners))
        watched = KnownAbsences(modules, self._removed.keys() - modules, self._absent)
        self._finder = ImportChecker(env.graph, self.owners, watched)

    def follow_packages(self) -> None:
        env = self._env
        failed = env.request.failure.packages if env.request.failure else ()
        unfinished = []
        for package in env.inventory.active.values():
            if main := main_module(package, env.finder):
                chains = env.graph.explore(main.name, package.modules.__contains__)
                suspect = any(
                    canonicalize_name(n) in failed for n in (package.name, *package.modules)
                )
                if self.follow(chains, main.name, None if suspect else GLANCE) == GLANCE:
                    unfinished.append((package, main.name, chains))
        left = ALLOWANCE
        for _, name, chains in sorted(unfinished, key=lambda u: _age(u[0])):
            left -= self.follow(chains, name, min(left, EACH_PACKAGE))

    def follow(self, chains: Iterator[ImportChain], imported: str, limit: int | None = None) -> int:
        """Returns how many modules were read."""
        count = 0
        for chain in itertools.islice(chains, limit):
            count += 1
            fault = self._finder.at(chain)
            if item := fault and self._describe(fault, imported):
                self._keep(item)
        return count

    def _keep(self, item: AnyItem) -> None:
        """Of those with one package and cause, the first that the error names, or the first."""
        key = item["package"], next(filter(None, map(item.get, _CAUSES)))
        self.items[key] = max(self.items.get(key, item), item, key=self._is_logged)

    def _is_logged(self, item: AnyItem) -> bool:
        failure, word = self._env.request.failure, item["wanted"].rpartition(".")[2]
        return failure is not None and word in re.findall(r"\w+", failure.error)

    def _describe(self, fault: ImportFailure, imported: str) -> AnyItem | None:
        module = fault.chain[-1]
        package = self.owners.of(module)
        if package is None or module.path is None:
            return None
        item = {
            "package": package.name,
            "imported": imported,
            "place": f"{module.path}, line {fault.statement.line}",
            "module": fault.module,
            "name": fault.name,
            "wanted": fault.wanted,
        }
        if fault.is_absent:
            install = self._absent[fault.module]
            return (
                {**item, "install": install} if self._forgot(package, install, imported) else None
            )
        if fault.provider is None:
            return {**item, **self._removed[fault.wanted]}
        provider = self.owners.of(fault.provider)
        # In Python 2, what looks like another package may be a module beside the importer.
        if provider is package or self._env.interpreter.version < (3,):
            return None
        if provider is None or _is_damaged(provider, fault, self._env.files):
            return None
        lacked, oldest = fault.wanted.rpartition(".")[2], _oldest_series(package, provider)
        return {**item, "provider": provider.name, "lacked": lacked, "oldest": oldest}

    def _forgot(self, package: Distribution, needed: str, imported: str) -> bool:
        """Whether it needs what it does not ask for. conda and Debian split packages on purpose."""
        env = self._env
        if package.installed_as or needed in package.required_names(extras=False):
            return False
        return imported in env.request.modules or self._is_in_use(package, ())

    def _is_in_use(self, package: Distribution, through: tuple[Distribution, ...]) -> bool:
        """A plug-in that came as a dependency may rightly wait for a host that is not installed."""
        active = self._env.inventory.active.values()
        dependants = [
            other for other in active if package.name in other.required_names(extras=True)
        ]
        users = (other for other in dependants if other not in (*through, package))
        return dependants in ([], [package]) or any(
            self._env.impact.certain(user).intersection(package.modules)
            and self._is_in_use(user, (*through, package))
            for user in users
        )


def _absent_here(env: StaticEnvironment, owners: Owners) -> Iterator[tuple[str, str]]:
    """Widely used modules that nothing here provides, each with its distribution.

    Any other name may be supplied by a host program, such as Blender or gdb.
    """
    python, active = env.interpreter, env.inventory.active
    # Python 2 also looks beside the importer, and the finder does not look into archives.
    if python.version < (3,) or any(map(env.files.is_file, python.path)):
        return
    for module, owner in table("module-owners").items():
        if not (owner in active or owners.is_installed(module) or env.finder.find(module)):
            yield module, owner


def _removed_here(env: StaticEnvironment) -> Iterator[tuple[str, Mapping[str, str | None]]]:
    versions = {name: found.version or "" for name, found in env.inventory.active.items()}
    versions["python"] = ".".join(map(str, env.interpreter.version))
    for name, entry in table("removed").items():
        remover = entry.get("from", "python")
        if "." in name:
            gone = compare(versions.get(remover, ""), entry["since"]) in (0, 1)
            gone = gone and compare(versions[remover], entry.get("until", "9999")) == -1
        else:
            early = remover == "python" and compare(versions[remover], entry["since"]) == -1
            gone = not (early or entry.get("hook") in versions or env.finder.find(name))
        if gone:
            details = {key: entry.get(key) for key in ("since", "backport", "successor")}
            yield name, {"remover": remover, **details}


def _age(package: Distribution) -> tuple[object, ...]:
    """Older sorts first."""
    age_hints = package.age_hints
    return age_hints.metadata_format or "", age_hints.newest_minor, len(package.files)


def _is_damaged(provider: Distribution, fault: ImportFailure, files: Files) -> bool:
    """No change of version explains a module that was installed and is gone or cut short."""
    stem, holder = fault.wanted.replace(".", "/"), fault.provider and fault.provider.path
    for file in provider.files:
        if file.path.startswith((f"{stem}.", f"{stem}/")):
            return True
        status = files.stat(holder) if holder and provider.locate(file) == holder else None
        if status and status.st_size < (file.size or 0):
            return True
    return False


def _oldest_series(package: Distribution, provider: Distribution) -> str | None:
    for line in package.requires:
        found = re.match(r"([\w.-]+)[^;]*?(?:>=|~=) *(\d[\d.]*)", line)
        if found and canonicalize_name(found[1]) == provider.name:
            series = ".".join(map(str, (*(release(found[2]) or ()), 0)[:2])) + ".*"
            newer = compare(provider.version or "", series) == 1
            return f"{provider.name}=={series}" if newer else None
    return None
