"""Reads the versions in a lock file or a list of installed packages, whatever the file's name."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Iterator, Mapping

from packaging.utils import canonicalize_name

from envdoctor.model.errors import EnvdoctorError
from envdoctor.project import lock_formats
from envdoctor.project.documents import faults_of, read_text
from envdoctor.system.files import READ_LIMIT


def read_versions(path: str, markers: Mapping[str, str]) -> dict[str, str]:
    """The version of each package for this platform, by canonical name. Raises EnvdoctorError."""
    versions = dict(LockedVersions(path, markers))
    if not versions:
        raise EnvdoctorError(
            f"{path}: has no exact versions for this platform. Give a lock file, or the output of"
            " `pip freeze` or `conda list --export`."
        )
    return versions


class LockedVersions(Mapping[str, str]):
    """The versions in a file, which is read at first use. That use may raise EnvdoctorError."""

    def __init__(
        self, path: str, markers: Mapping[str, str], pixi_environment: str = "default"
    ) -> None:
        self._path = path
        self._markers = markers
        self._pixi_environment = pixi_environment

    def __getitem__(self, name: str) -> str:
        return self._versions[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._versions)

    def __len__(self) -> int:
        return len(self._versions)

    @functools.cached_property
    def _versions(self) -> dict[str, str]:
        text = read_text(self._path, READ_LIMIT)
        with faults_of(self._path, text):
            return {canonicalize_name(name): version for name, version in self._parse(text)}

    def _parse(self, text: str) -> Iterable[tuple[str, str]]:
        def has_line(start: str) -> bool:
            return re.search(rf"(?m)^[ \t]*(?:{start})", text) is not None

        if text.lstrip().startswith("{"):
            return lock_formats.pipfile_versions(text, self._markers)
        if has_line(r"\[\[packages?\]\]|\[metadata\]|(?:lock-version|requires-python) = "):
            return lock_formats.toml_versions(text, self._markers)
        if has_line("environments:"):
            return lock_formats.pixi_versions(text, self._markers, self._pixi_environment)
        if has_line("dependencies:"):
            return lock_formats.conda_export_versions(text, self._markers)
        if has_line(r"[\w.-]+=[^=\s]+=|@EXPLICIT"):
            return lock_formats.conda_list_versions(text)
        if has_line(r"Package +Version|# Name +Version"):
            return lock_formats.table_versions(text)
        return lock_formats.freeze_versions(text, self._markers)
