"""What the project's requirements allow and demand. Without a project, they allow anything."""

from __future__ import annotations

import functools
import operator
import os
from collections.abc import Sequence

from packaging.specifiers import SpecifierSet

from envdoctor.environment.interpreter import Interpreter
from envdoctor.environment.requirements import allows
from envdoctor.project.model import Declared, Project
from envdoctor.repair.packages import Packages, differences


class Pins:
    """`others` are more projects that use the environment. Their ranges only constrain."""

    def __init__(
        self, project: Project | None, others: Sequence[Project], installed: Packages
    ) -> None:
        self.project, self._installed = project, installed
        by_conda_name = {installed.conda_name(name): name for name in installed.distributions}
        declared = (
            one._replace(name=by_conda_name.get(one.name, one.name)) if one.is_conda else one
            for one in (project.requirements if project else ())
        )
        self.declared = [one for one in declared if self._applies(one)]
        self.declared += [
            one._replace(role="constraint")
            for other in others
            for one in other.requirements
            if not one.is_conda and allows(one.specifier, installed.versions.get(one.name))
        ]
        self.required = {one.name: one for one in self.declared if self._is_required(one)}

    def _applies(self, declared: Declared) -> bool:
        """An extra or a group that the installed version is outside of was not installed."""
        version = self._installed.all_versions.get(declared.name)
        return declared.role != "optional" or allows(declared.specifier, version)

    def _is_required(self, declared: Declared) -> bool:
        is_installed = declared.name in self._installed.all_versions
        return declared.role == "required" or (declared.role == "optional" and is_installed)

    def specifier(self, name: str) -> SpecifierSet:
        ranges = (one.specifier for one in self.declared if one.name == name)
        return functools.reduce(operator.and_, ranges, SpecifierSet())

    def with_extras(self, name: str) -> str:
        """A package's name, with the extras that the project asks for."""
        extras = sorted(
            {extra for one in self.declared if one.name == name for extra in one.extras}
        )
        return f"{name}[{','.join(extras)}]" if extras else name

    def is_from_index(self, name: str) -> bool:
        mine = (one for one in self.declared if one.name == name)
        return self._installed.is_from_index(name) and all(one.is_from_index for one in mine)

    def is_capped(self, name: str) -> bool:
        return any(clause.operator not in (">", ">=", "!=") for clause in self.specifier(name))

    def unmet(self) -> list[Declared]:
        """The requirements that are not installed, or that exclude the installed version."""
        versions = self._installed.all_versions
        return [
            one
            for one in self.required.values()
            if one.name not in versions or not allows(self.specifier(one.name), versions[one.name])
        ]

    def installable(self) -> list[Declared]:
        """Those unmet requirements that `fix` can install: not a URL's, or a new one of conda's."""
        return [
            one
            for one in self.unmet()
            if self.is_from_index(one.name)
            and (not one.is_conda or self._installed.conda_name(one.name))
        ]

    def broken_by(self, after: Packages) -> list[Declared]:
        """The requirements that exclude a changed version, or that name a removed package."""
        changes = differences(self._installed, after)
        return [
            one
            for one in self.declared
            if one.name in changes
            and (
                not one.allows(new) if (new := changes[one.name][1]) else one.name in self.required
            )
        ]

    def excluding_python(self, python: Interpreter) -> list[str]:
        """The project's statements, in words, that rule this Python out."""
        version = ".".join(map(str, python.version))
        return [
            f"Python{one.specifier} in {os.path.basename(one.path)}"
            for one in (self.project.pythons if self.project else ())
            if not allows(one.specifier, version)
        ]


def describe_pin(declared: Declared) -> str:
    return f"{declared} in {os.path.basename(declared.path)}"
