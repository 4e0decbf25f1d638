"""The packages that `conda-meta` records, Python or not."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from envdoctor.environment.distribution import RecordedFile
from envdoctor.system.files import Files


class CondaPackage(NamedTuple):
    name: str
    version: str
    build: str
    channel: str
    files: tuple[str, ...]  # relative to the prefix
    record: Mapping[str, Any]  # the whole JSON file

    @property
    def spec(self) -> str:
        """This version from the same channel, whose address becomes its bare name."""
        channel = re.sub(r"/(noarch|\w+-(64|aarch64|arm64|ppc64le))/?$", "", self.channel)
        name = "defaults" if channel.endswith("pkgs/main") else channel.rpartition("/")[2]
        return f"{name}::" * bool(re.fullmatch(r"\w[\w.-]*", name)) + f"{self.name}={self.version}"

    @property
    def dependencies(self) -> list[str]:
        """Their names, less the virtual packages, such as `__glibc`, that stand for the system."""
        specs = self.record.get("depends")
        names = (re.match(r"[\w.-]+", str(s)) for s in specs) if isinstance(specs, list) else ()
        return [name[0] for name in names if name and not name[0].startswith("__")]

    def recorded_files(self, prefix: str) -> list[RecordedFile]:
        """With absolute paths. The RECORD in a conda package predates conda's own edits."""
        try:
            details = {entry["_path"]: entry for entry in self.record["paths_data"]["paths"]}
        except (KeyError, TypeError):
            details = {}
        return [
            _recorded(os.path.join(prefix, *path.split("/")), details.get(path, {}))
            for path in self.files
        ]


def is_complete(name: str, packages: Iterable[CondaPackage]) -> bool:
    """Whether a package is installed with all that it depends on, however indirectly."""
    installed = {package.name: package for package in packages}
    queue = [name]
    for wanted in queue:
        if wanted not in installed:
            return False
        # conda makes Python depend on pip, and other installers do not.
        queue += set(installed[wanted].dependencies).difference(queue, ["pip"])
    return True


def _recorded(path: str, entry: Mapping[str, Any]) -> RecordedFile:
    digest, size = entry.get("sha256"), entry.get("size_in_bytes")
    # Writing the prefix into a file changes it, and its size is the one from before.
    edited = "prefix_placeholder" in entry or entry.get("sha256_in_prefix", digest) != digest
    if edited or not digest or entry.get("path_type") != "hardlink" or not isinstance(size, int):
        return RecordedFile(path)
    return RecordedFile(path, f"sha256={digest}", size)


def read_conda_meta(prefix: str, files: Files) -> list[CondaPackage]:
    folder = os.path.join(prefix, "conda-meta")
    names = [name for name in files.names(folder) if name.endswith(".json")]
    packages = (_package(files.read(os.path.join(folder, name))) for name in names)
    return [package for package in packages if package]


def _package(content: bytes | None) -> CondaPackage | None:
    try:
        record = json.loads(content or b"")
        texts = [str(record["name"]), str(record["version"])]
        texts += [str(record.get(key, "")) for key in ("build", "channel")]
        name, version, build, channel = texts
        return CondaPackage(name, version, build, channel, tuple(map(str, record["files"])), record)
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
