"""Finds declared requirements that are not met, and grades each by whether an import needs it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Optional, TypedDict

from packaging.utils import canonicalize_name

from envdoctor.environment.dependencies import Dependency, common_range
from envdoctor.environment.distribution import Distribution
from envdoctor.logs.providers import likely_modules
from envdoctor.model.facts import Fact, Facts, Kind, Package, Packages, Severity, items_fact
from envdoctor.model.versions import compare
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe


class MissingRequirements(TypedDict):
    package: Package
    severity: Severity
    requirements: Annotated[Sequence[str], "What is missing, as arguments for pip."]
    modules: Annotated[Sequence[str], "The likely names of their modules."]
    imports: Annotated[Optional[str], "A missing module that the package imports."]
    through: Annotated[Optional[str], "For a requirement of an extra: who asks for that extra."]


class VersionConflict(TypedDict):
    package: Package
    packages: Packages
    severity: Severity
    demands: Annotated[Sequence[str], "Who requires what, in words."]
    requirement: Annotated[str, "A range that ends the conflict, as an argument for pip."]
    dependants: Annotated[Packages, "The packages that exclude the installed version."]
    modules: Annotated[Sequence[str], "The top-level modules of the package."]


class RequiredRange(TypedDict):
    package: Package
    provider: Annotated[Package, "The package that is required."]
    range: Annotated[str, "The versions that it accepts, such as `>=2.0.2`."]


class RequiresNewerPython(TypedDict):
    package: Package
    packages: Packages
    severity: Severity
    needs: Annotated[str, "The bound in its `Requires-Python`."]
    older: Annotated[Optional[str], "A requirement for its earlier releases."]


FACTS = (
    Fact(
        "needed_by.*",
        Kind.PACKAGES,
        "The installed packages that require this one, by their metadata or by conda's.",
        "the packages that require {}",
    ),
    items_fact(
        "requirements.missing",
        MissingRequirements,
        "Packages that require something which is not installed.",
    ),
    items_fact(
        "requirements.conflicts",
        VersionConflict,
        "Packages that are installed in a version which another package excludes.",
    ),
    items_fact(
        "requirements.ranges",
        RequiredRange,
        "Each range of versions that one installed package requires of another.",
    ),
    items_fact(
        "requirements.python",
        RequiresNewerPython,
        "Packages that require a later Python than this one.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    active = env.inventory.active
    missing: dict[Distribution, list[Dependency]] = {}
    present: dict[str, list[Dependency]] = {}
    for dependency in env.dependencies:
        if dependency.name in active:
            present.setdefault(dependency.name, []).append(dependency)
        else:
            missing.setdefault(dependency.dependent, []).append(dependency)
    conflicts = (_conflict(active[name], wanted, env) for name, wanted in present.items())
    limited = (d for wanted in present.values() for d in wanted if d.requirement.specifier)
    return {
        "needed_by.*": None,
        **{f"needed_by.{name}": names for name, names in _dependents_by_name(env).items()},
        "requirements.missing": [_missing(*entry, env) for entry in missing.items()],
        "requirements.conflicts": [item for item in conflicts if item],
        "requirements.ranges": [_required_range(dependency) for dependency in limited],
        "requirements.python": list(_needing_newer_python(env)),
    }


PROBE = CachedProbe("Declared requirements", FACTS, probe)


def _dependents_by_name(env: StaticEnvironment) -> dict[str, list[str]]:
    """A conda package that holds a distribution goes by the name of that distribution."""
    inventory = env.inventory
    names = {d.installed_as: d.name for d in inventory.active.values() if d.installed_as}
    pairs = [(dependency.name, dependency.dependent.name) for dependency in env.dependencies]
    pairs += [
        (canonicalize_name(names.get(wanted, wanted)), names.get(package.name, package.name))
        for package in inventory.conda
        for wanted in package.dependencies
    ]
    dependents: dict[str, list[str]] = {}
    for name, dependent in sorted(set(pairs)):
        if name != dependent:
            dependents.setdefault(name, []).append(dependent)
    return dependents


def _required_range(dependency: Dependency) -> RequiredRange:
    return {
        "package": dependency.dependent.name,
        "provider": dependency.name,
        "range": str(dependency.requirement.specifier),
    }


def _needing_newer_python(env: StaticEnvironment) -> Iterator[RequiresNewerPython]:
    python = ".".join(map(str, env.interpreter.version))
    for found in env.inventory.active.values():
        oldest = found.age_hints.oldest_python
        if oldest and compare(python, oldest) == -1:
            yield {
                "package": found.name,
                "packages": [found.name],
                "severity": "note",
                "needs": f">={oldest}",
                "older": found.version and f"{found.name}<{found.version}",
            }


def _missing(
    dependent: Distribution, wanted: Sequence[Dependency], env: StaticEnvironment
) -> MissingRequirements:
    # A package of another name may supply the module, as psycopg2-binary does.
    # Installing the required one would overwrite it, so it is named only if nothing else is.
    lacking = [d for d in wanted if not any(map(env.finder.find, likely_modules(d.name)))]
    modules = [name for dependency in lacking for name in likely_modules(dependency.name)]
    severity, imported = _grade_missing(modules, dependent, env) if modules else ("note", None)
    return {
        "package": dependent.name,
        "severity": severity,
        "requirements": list(dict.fromkeys(d.pip_argument for d in lacking or wanted)),
        "modules": modules,
        "imports": imported,
        "through": next((dependency.through for dependency in wanted if dependency.through), None),
    }


def _grade_missing(
    modules: Sequence[str], dependent: Distribution, env: StaticEnvironment
) -> tuple[Severity, str | None]:
    """How much the package needs these missing modules, and the one that shows it."""
    spellings = set(map(canonicalize_name, modules))

    def first_missing(requested: Collection[str]) -> str | None:
        named = (name for name in sorted(requested) if canonicalize_name(name) in spellings)
        return next((name for name in named if not env.finder.find(name)), None)

    for fault in env.program.faults if env.program else ():
        is_its_own = fault.place.module.party == dependent.name and fault.reach.severity == "error"
        if is_its_own and (imported := first_missing([fault.missing.dotted])):
            return "error", imported
    if imported := first_missing(env.reachability.needed_by_entries(dependent)):
        return "error", imported
    # conda and Debian split packages on purpose, and leave the metadata unchanged.
    if dependent.installed_as:
        return "note", None
    imported = first_missing(env.reachability.needed_by_public_modules(dependent))
    imported = imported or _imported_by_string(modules, dependent, env)
    return "warning" if imported else "note", imported


def _imported_by_string(
    modules: Sequence[str], dependent: Distribution, env: StaticEnvironment
) -> str | None:
    """A module whose name occurs in an extension module, or in a package that uses `__import__`."""
    for name in sorted(env.reachability.needed_by_entries(dependent)):
        module = env.finder.find(name) if dependent.has_module(name) else None
        if module is None or module.path is None:
            continue
        if module.kind == "extension":
            content, pattern = env.files.read(module.path) or b"", "{0}(?<![a-z]{0})(?![a-z])"
        else:
            content, pattern = env.graph.source(module), "[\"']{0}[\"']"
            if "." in name or b"__import__(" not in content:
                continue
        for wanted in modules:
            if re.search(pattern.format(re.escape(wanted)).encode(), content):
                return wanted
    return None


def _conflict(
    installed: Distribution, wanted: Sequence[Dependency], env: StaticEnvironment
) -> VersionConflict | None:
    broken = [dependency for dependency in wanted if not dependency.is_met_by(installed)]
    if not broken:
        return None
    # conda and Debian patch the ranges. If one of them installed both packages, it approved them.
    unapproved = [
        d.dependent for d in broken if not (d.dependent.installed_as and installed.installed_as)
    ]
    requested = (env.reachability.needed_by_entries(dependent) for dependent in unapproved)
    is_imported = any(module in names for names in requested for module in installed.modules)
    met = [dependency for dependency in wanted if dependency not in broken]
    dependents = list(dict.fromkeys(dependency.dependent.name for dependency in broken))
    return {
        "package": installed.name,
        "packages": dependents,
        "dependants": dependents,
        "severity": "warning" if is_imported else "note",
        "demands": list(dict.fromkeys(map(_in_words, broken))),
        "requirement": f"{installed.name}{common_range(broken, met)}",
        "modules": installed.modules,
    }


def _in_words(dependency: Dependency) -> str:
    wanted = f"{dependency.name}{dependency.requirement.specifier}"
    words = f"{dependency.dependent.label} requires {wanted}"
    return f"{words} (as {dependency.through})" if dependency.through else words
