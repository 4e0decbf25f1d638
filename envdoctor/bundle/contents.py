"""What goes into the single file: pure Python only, so that it runs on any platform."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator

from importlib_metadata import Distribution, PackageNotFoundError
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from envdoctor.model.errors import EnvdoctorError
from envdoctor.system import rule_data
from envdoctor.system.files import Files, read_bytes

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_COMPILED = (".pyc", ".so", ".pyd")  # PyYAML does without its extension module
_NOTICES = ("LICENSE", "LICENCE", "COPYING", "NOTICE")


def contents(without: Collection[str]) -> dict[str, bytes]:
    """Files by their name in the archive. `without` names dependencies to leave out."""
    own, *dependencies = _distributions(without)
    files = {**_tree(_PACKAGE, "envdoctor"), **_tree(rule_data.RULES, "envdoctor/rules")}
    files.update(_records(own, ["envdoctor"]))
    for found in dependencies:
        tops = _top_level(found)
        files.update(_records(found, tops))
        for top in tops:
            path = str(found.locate_file(top))
            files.update(_tree(path, top))
            if os.path.isfile(f"{path}.py"):
                files[f"{top}.py"] = read_bytes(f"{path}.py")
    return files


def _distributions(without: Collection[str]) -> Iterator[Distribution]:
    names = ["envdoctor"]
    for name in names:
        try:
            found = Distribution.from_name(name)
        except PackageNotFoundError:
            raise EnvdoctorError(
                f"cannot pack envdoctor into one file, since {name} is not installed here; "
                "install envdoctor with its dependencies first"
            ) from None
        yield found
        for requirement in map(Requirement, found.requires or ()):
            applies = not requirement.marker or requirement.marker.evaluate({"extra": ""})
            if applies and canonicalize_name(requirement.name) not in (*names, *without):
                names.append(canonicalize_name(requirement.name))


def _top_level(found: Distribution) -> list[str]:
    """A system's own packages may list no files, and newer wheels no top-level names."""
    declared = (found.read_text("top_level.txt") or "").split()
    listed = [file.parts[0].removesuffix(".py") for file in found.files or ()]
    guessed = [canonicalize_name(found.name).replace("-", "_")]
    names = declared or [name for name in listed if name.isidentifier()] or guessed
    return sorted(set(names) - {"__pycache__"})


def _tree(folder: str, name: str) -> dict[str, bytes]:
    paths = [path for path in Files().walk(folder) if not path.endswith(_COMPILED)]
    return {
        f"{name}/{os.path.relpath(path, folder).replace(os.sep, '/')}": read_bytes(path)
        for path in paths
    }


def _records(found: Distribution, tops: list[str]) -> dict[str, bytes]:
    """Its licence, and enough metadata for the single file to pack itself for a cluster."""
    folder = f"{canonicalize_name(found.name).replace('-', '_')}-{found.version}.dist-info"
    metadata = found.read_text("METADATA") or found.read_text("PKG-INFO") or ""
    notices = [file for file in found.files or () if file.name.upper().startswith(_NOTICES)]
    return {
        f"{folder}/METADATA": metadata.encode(),
        f"{folder}/top_level.txt": "\n".join(tops).encode(),
        **{f"{folder}/{file.name}": file.read_binary() for file in notices},
    }
