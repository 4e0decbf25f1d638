"""Reads the file of `fix --good`: a snapshot, or any list of versions such as a lock file."""

from __future__ import annotations

from collections.abc import Mapping

from envdoctor.model.errors import EnvdoctorError
from envdoctor.project.versions_file import read_versions
from envdoctor.snapshots.file import FORMAT, load_snapshot
from envdoctor.system.files import read_bytes


def read_good_versions(path: str, markers: Mapping[str, str]) -> dict[str, str]:
    try:
        content = read_bytes(path)
    except OSError as error:
        raise EnvdoctorError(f"cannot read {path}: {error.strerror}") from None
    if f'"{FORMAT}"'.encode() not in content.replace(b"\0", b""):  # UTF-16 has those
        return read_versions(path, markers)
    snapshot = load_snapshot(path)
    versions = {**snapshot.family("conda"), **snapshot.family("package")}
    return {name: version for name, version in versions.items() if isinstance(version, str)}
