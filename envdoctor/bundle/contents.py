"""Collects the files of envdoctor.pyz. Compiled modules are left out, so it runs anywhere."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator

from importlib_metadata import Distribution, PackageNotFoundError
from packaging.utils import canonicalize_name

from envdoctor.environment.requirements import applies, parse_requirement
from envdoctor.model.errors import EnvdoctorError
from envdoctor.system import rule_data
from envdoctor.system.files import Files, read_bytes

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_COMPILED = (".pyc", ".so", ".pyd")  # PyYAML also works without its extension module
_PROGRAMS = ("uv",)  # a compiled program, which `fix` then looks for on PATH
_NOTICES = ("LICENSE", "LICENCE", "COPYING", "NOTICE")


def collect_files(without: Collection[str]) -> dict[str, bytes]:
    """Files by their name in the archive. `without` names dependencies to leave out."""
    own, *dependencies = _distributions(without)
    files = {**_read_tree(_PACKAGE, "envdoctor"), **_read_tree(rule_data.RULES, "envdoctor/rules")}
    files.update(_metadata_files(own, ["envdoctor"]))
    for distribution in dependencies:
        tops = _top_level(distribution)
        files.update(_metadata_files(distribution, tops))
        for top in tops:
            path = str(distribution.locate_file(top))
            files.update(_read_tree(path, top))
            if os.path.isfile(f"{path}.py"):
                files[f"{top}.py"] = read_bytes(f"{path}.py")
    return files


def _distributions(without: Collection[str]) -> Iterator[Distribution]:
    names = ["envdoctor"]
    for name in names:
        try:
            distribution = Distribution.from_name(name)
        except PackageNotFoundError:
            raise EnvdoctorError(
                f"cannot pack envdoctor into one file, since {name} is not installed here; "
                "install envdoctor with its dependencies first"
            ) from None
        yield distribution
        for requirement in filter(None, map(parse_requirement, distribution.requires or ())):
            if applies(requirement, {}) and requirement.name not in (*names, *without, *_PROGRAMS):
                names.append(requirement.name)


def _top_level(distribution: Distribution) -> list[str]:
    """The top-level modules. Newer wheels have no top_level.txt, and system packages no RECORD."""
    declared = (distribution.read_text("top_level.txt") or "").split()
    listed = [file.parts[0].removesuffix(".py") for file in distribution.files or ()]
    guessed = [canonicalize_name(distribution.name).replace("-", "_")]
    names = declared or [name for name in listed if name.isidentifier()] or guessed
    return sorted(set(names) - {"__pycache__"})


def _read_tree(folder: str, name: str) -> dict[str, bytes]:
    paths = [path for path in Files().walk(folder) if not path.endswith(_COMPILED)]
    return {
        f"{name}/{os.path.relpath(path, folder).replace(os.sep, '/')}": read_bytes(path)
        for path in paths
    }


def _metadata_files(distribution: Distribution, tops: list[str]) -> dict[str, bytes]:
    """A distribution's licence, and the metadata that envdoctor.pyz needs to pack itself again
    for a cluster."""
    folder = (
        f"{canonicalize_name(distribution.name).replace('-', '_')}-{distribution.version}.dist-info"
    )
    metadata = distribution.read_text("METADATA") or distribution.read_text("PKG-INFO") or ""
    notices = [file for file in distribution.files or () if file.name.upper().startswith(_NOTICES)]
    return {
        f"{folder}/METADATA": metadata.encode(),
        f"{folder}/top_level.txt": "\n".join(tops).encode(),
        **{f"{folder}/{file.name}": file.read_binary() for file in notices},
    }
