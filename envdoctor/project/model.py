"""The records of what a project asks for, and of the changes that keep a repair in its files."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from packaging.specifiers import SpecifierSet

from envdoctor.environment.requirements import allows

Tool = Literal["pip", "pip-tools", "uv", "poetry", "pdm", "pipenv", "conda", "pixi"]
Role = Literal["required", "optional", "constraint"]


class Declared(NamedTuple):
    """One requirement in a file that the project's author writes."""

    name: str  # canonical
    specifier: SpecifierSet  # Poetry's and conda's ranges are translated
    path: str  # absolute
    extras: tuple[str, ...] = ()
    # A constraint only limits the version. An optional requirement is of an extra or a group.
    role: Role = "required"
    is_from_index: bool = True  # False for a path, a URL or a repository
    is_conda: bool = False  # whether `name` is that of a conda package
    # The sides of Poetry's `||` or conda's `|`. `specifier` covers them all, and may allow more.
    alternatives: tuple[SpecifierSet, ...] = ()

    def allows(self, version: str) -> bool:
        ranges = self.alternatives or (self.specifier,)
        return any(allows(specifier, version) for specifier in ranges)

    def __str__(self) -> str:
        return f"{self.name}{self.specifier}"


class DeclaredPython(NamedTuple):
    specifier: SpecifierSet
    path: str


@dataclass(frozen=True)
class Project:
    folder: str
    tool: Tool
    main_file: str  # where a new requirement goes, such as requirements.in or pyproject.toml
    requirements: tuple[Declared, ...] = ()  # only those whose markers hold for the environment
    pythons: tuple[DeclaredPython, ...] = ()
    # What the tool generates from the requirements. A locked version is not a pin: it may move.
    lock_file: str | None = None
    locked: Mapping[str, str] = field(default_factory=dict)
    # The sources of packages that its files name. uv reads its own tables, so those are not here.
    index_url: str | None = None
    extra_index_urls: tuple[str, ...] = ()
    find_links: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()  # the URLs after -r and -c, whose pins are not known
    name: str | None = None  # canonical

    @property
    def uses_conda(self) -> bool:
        return self.tool in ("conda", "pixi")

    def excluding(self, name: str, version: str) -> list[Declared]:
        """The requirements that rule out this version of a package."""
        mine = (declared for declared in self.requirements if declared.name == name)
        return [declared for declared in mine if not declared.allows(version)]


class Bound(NamedTuple):
    """A range of versions to write into the project's files."""

    name: str  # canonical; for a conda package, conda's name
    specifier: SpecifierSet  # empty for a package that only has to be installed
    why: str  # for a comment
    is_new: bool = False  # nothing else brings the package, so a constraint would not do
    replaces_pin: bool = False  # the project's own range gives way; otherwise it is narrowed
    is_conda: bool = False
    extras: tuple[str, ...] = ()
    # Of the release that works. uv and Poetry also lock for the project's other Pythons.
    requires_python: SpecifierSet | None = None
