"""The packages of an environment at one moment, and which of them require which."""

from __future__ import annotations

import functools
import pathlib
from collections.abc import Callable, Iterable, Mapping

from envdoctor.environment.discovery import Target
from envdoctor.environment.introspect import StartupFailure
from envdoctor.environment.metadata import read_tag
from envdoctor.environment.requirements import allows
from envdoctor.probes.environment import Request
from envdoctor.probes.gather import open_environment
from envdoctor.repair.sandbox.rerun import NotTried


class Packages:
    """Raises NotTried if the interpreter does not start."""

    def __init__(self, python: str, variables: Mapping[str, str]) -> None:
        env = open_environment(Target(python, ""), variables, Request())
        if isinstance(env.introspection, StartupFailure):
            raise NotTried(env.introspection.reason)
        self.interpreter = env.introspection
        self.distributions = env.inventory.active
        self.dependencies = [one for one in env.dependencies if one.name != one.dependent.name]
        self.conda = {package.name: package for package in env.inventory.conda}
        self.versions = {name: one.version or "0" for name, one in self.distributions.items()}
        # Those whose sdist can be built here: it needs no compiler, or it was built here before.
        self.buildable = {
            name
            for name, one in self.distributions.items()
            if not one.binaries or "-linux_" in (read_tag(one.metadata, env.files) or "")
        }

    def conda_name(self, name: str) -> str | None:
        """The conda package that holds a distribution, or that has this name itself."""
        found = self.distributions.get(name)
        if found is None:
            return name if name in self.conda else None
        return (found.installed_as or name) if found.installer == "conda" else None

    def is_from_index(self, name: str) -> bool:
        """On an index, the name of a package from a checkout or a URL may be someone else's."""
        found = self.distributions.get(name)
        return found is None or not (found.checkout or found.url)

    def as_requirement(self, name: str) -> str:
        """The line of a requirements file that installs this very package again."""
        found = self.distributions[name]
        if found.checkout:
            return f"-e {pathlib.Path(found.checkout).as_uri()}"
        return f"{name} @ {found.url}" if found.url else f"{name}=={self.versions[name]}"

    @functools.cached_property
    def all_versions(self) -> dict[str, str]:
        """With the conda packages that hold no distribution, such as C libraries."""
        held = set(map(self.conda_name, self.distributions))
        others = {name: one.version for name, one in self.conda.items() if name not in held}
        return {**others, **self.versions}

    def unmet(self, changes: Mapping[str, str | None] = {}) -> set[tuple[str, str]]:
        """Each package whose requirement the changes leave unmet, with the package it requires."""
        versions = {**self.versions, **changes}
        return {
            (one.dependent.name, one.name)
            for one in self.dependencies
            if one.dependent.name not in changes
            and not (
                versions.get(one.name) and allows(one.requirement.specifier, versions[one.name])
            )
        }

    def dependents(self, name: str) -> list[str]:
        return [*dict.fromkeys(one.dependent.name for one in self.dependencies if one.name == name)]

    def requirements(self, name: str) -> list[str]:
        return [*dict.fromkeys(one.name for one in self.dependencies if one.dependent.name == name)]

    def with_dependents(self, names: Iterable[str]) -> list[str]:
        return _closure(names, self.dependents)

    def with_requirements(self, names: Iterable[str]) -> list[str]:
        return _closure(names, self.requirements)

    def owners(self, module: str) -> list[str]:
        return [name for name, one in self.distributions.items() if one.has_module(module)]


def _closure(names: Iterable[str], neighbours: Callable[[str], list[str]]) -> list[str]:
    """The nearest come first."""
    found = list(dict.fromkeys(names))
    for name in found:
        found += [other for other in neighbours(name) if other not in found]
    return found


def differences(before: Packages, after: Packages) -> dict[str, tuple[str | None, str | None]]:
    """The old and the new version of each package that was added, moved or removed."""
    old, new = before.all_versions, after.all_versions
    pairs = {name: (old.get(name), new.get(name)) for name in sorted({*old, *new})}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
