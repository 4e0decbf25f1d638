"""Declared requirements that are not met, weighed by whether an import is affected."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, TypedDict

from packaging.utils import canonicalize_name

from envdoctor.environment.dependencies import Dependency, common_range
from envdoctor.environment.distribution import Distribution
from envdoctor.environment.integrity.impact import Impact
from envdoctor.environment.requirements import allows
from envdoctor.model.facts import AnyItem, Facts, Package, Packages, items_fact
from envdoctor.model.versions import compare
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.rule_data import table


class MissingRequirements(TypedDict):
    requirements: Annotated[Sequence[str], "What is missing, as pip takes it."]
    modules: Annotated[Sequence[str], "The module names that those probably have."]
    imports: Annotated[str, "A missing module that it is certain to import."]
    through: Annotated[str, "Which package asks for which of its extras."]


class VersionConflict(TypedDict):
    demands: Annotated[Sequence[str], "Who requires what, in words."]
    requirement: Annotated[str, "A range that settles it, as pip takes it."]
    dependants: Annotated[Packages, "The packages that rule the version out."]
    modules: Annotated[Sequence[str], "The top-level modules of the package."]


class RequiredRange(TypedDict):
    provider: Annotated[Package, "The other package."]
    range: Annotated[str, "The versions that it accepts, such as `>=2.0.2`."]


class RequiresNewerPython(TypedDict):
    needs: Annotated[str, "The bound in its `Requires-Python`."]
    older: Annotated[str, "A requirement for its earlier releases."]


FACTS = (
    items_fact(
        "requirements.missing",
        MissingRequirements,
        "Packages that require something which is not installed.",
    ),
    items_fact(
        "requirements.conflicts",
        VersionConflict,
        "Packages that are installed in a version which another one rules out.",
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
    active, impact = env.inventory.active, env.impact
    missing: dict[Distribution, list[Dependency]] = {}
    present: dict[str, list[Dependency]] = {}
    for dependency in env.dependencies:
        if dependency.name in active:
            present.setdefault(dependency.name, []).append(dependency)
        else:
            missing.setdefault(dependency.dependent, []).append(dependency)
    conflicts = (_conflict(active[name], wanted, impact) for name, wanted in present.items())
    return {
        "requirements.missing": [_missing(*entry, impact, env) for entry in missing.items()],
        "requirements.conflicts": [item for item in conflicts if item],
        "requirements.ranges": [
            {
                "package": dependency.dependent.name,
                "provider": name,
                "range": str(dependency.requirement.specifier),
            }
            for name, wanted in present.items()
            for dependency in wanted
            if dependency.requirement.specifier
        ],
        "requirements.python": list(_too_new(env)),
    }


PROBE = CachedProbe("Declared requirements", FACTS, probe)


def _too_new(env: StaticEnvironment) -> Iterator[AnyItem]:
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


def _likely_modules(name: str) -> list[str]:
    """What is not installed cannot say which modules it has, but most follow its name."""
    known = [module for module, owner in table("module-owners").items() if owner == name]
    bare = re.sub(r"^python-|^py-?|-py(thon)?$|-(binary|headless|cpu)$", "", name)
    return list(dict.fromkeys([*known, name.replace("-", "_"), bare.replace("-", "_")]))


def _missing(
    dependent: Distribution, wanted: Sequence[Dependency], impact: Impact, env: StaticEnvironment
) -> AnyItem:
    # A module may come from a package of another name, such as psycopg2-binary.
    guesses = (_likely_modules(dependency.name) for dependency in wanted)
    lacking = [name for names in guesses if not any(map(env.finder.find, names)) for name in names]

    def absent(asked: set[str]) -> str | None:
        spellings = set(map(canonicalize_name, lacking))
        named = (name for name in sorted(asked) if canonicalize_name(name) in spellings)
        return next((name for name in named if not env.finder.find(name)), None)

    certain = absent(impact.certain(dependent)) if lacking else None
    # conda and Debian split packages up on purpose, and keep the metadata as it was.
    public = lacking and not certain and not dependent.installed_as
    imported = certain or (absent(impact.public(dependent)) if public else None)
    if public and not imported:
        imported = _named_out_of_sight(lacking, dependent, impact, env)
    return {
        "package": dependent.name,
        "severity": "error" if certain else "warning" if imported else "note",
        "requirements": list(dict.fromkeys(dependency.pip_argument for dependency in wanted)),
        "modules": lacking,
        "imports": imported,
        "through": next((dependency.through for dependency in wanted if dependency.through), None),
    }


def _named_out_of_sight(
    lacking: Sequence[str], dependent: Distribution, impact: Impact, env: StaticEnvironment
) -> str | None:
    """A compiled module, and a package that calls `__import__`, show only the name."""
    for name in sorted(impact.certain(dependent)):
        module = env.finder.find(name) if name.partition(".")[0] in dependent.modules else None
        if module is None or module.path is None:
            continue
        if module.kind == "extension":
            content, shape = env.files.read(module.path) or b"", "{0}(?<![a-z]{0})(?![a-z])"
        else:
            content, shape = env.graph.source(module), "[\"']{0}[\"']"
            if "." in name or b"__import__(" not in content:
                continue
        for wanted in lacking:
            if re.search(shape.format(re.escape(wanted)).encode(), content):
                return wanted
    return None


def _conflict(
    installed: Distribution, wanted: Sequence[Dependency], impact: Impact
) -> AnyItem | None:
    broken = [d for d in wanted if not allows(d.requirement.specifier, installed.version)]
    if not broken:
        return None
    # A package manager's own solver, with its patched ranges, has approved its pairs.
    unsolved = [
        d.dependent for d in broken if not (d.dependent.installed_as and installed.installed_as)
    ]
    imported = any(impact.certain(found).intersection(installed.modules) for found in unsolved)
    met = [dependency for dependency in wanted if dependency not in broken]
    dependants = list(dict.fromkeys(dependency.dependent.name for dependency in broken))
    return {
        "package": installed.name,
        "packages": dependants,
        "dependants": dependants,
        "severity": "warning" if imported else "note",
        "demands": list(dict.fromkeys(map(_in_words, broken))),
        "requirement": f"{installed.name}{common_range(broken, met)}",
        "modules": installed.modules,
    }


def _in_words(dependency: Dependency) -> str:
    words = (
        f"{dependency.dependent.label} requires {dependency.name}{dependency.requirement.specifier}"
    )
    return f"{words} (as {dependency.through})" if dependency.through else words
