"""A real conda channel in a folder, with packages that a test builds.

channel = CondaChannel(tmp_path / "channel")
channel.add("acme", "1.0", {"share/acme.txt": "1.0"}, depends=["base >=2"])
command.run("micromamba", "create", "--override-channels", "-c", channel.url, ...)
"""

import hashlib
import json
import platform
import sys
from pathlib import Path

from tests.support.index import build_tar

_MACHINES = {"x86_64": "64"}
_SYSTEM = "osx" if sys.platform == "darwin" else sys.platform
PLATFORM = f"{_SYSTEM}-{_MACHINES.get(platform.machine(), platform.machine())}"


class CondaChannel:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.url = self.folder.as_uri()
        self._records = {}
        self._write_index()

    def add(self, name, version, files=None, *, depends=(), noarch="generic"):
        """Publish a package. `files` maps paths in the environment to text or bytes.

        With `noarch="python"`, files under `site-packages/` go to the environment's Python.
        """
        files = {f"share/{name}/version": version} if files is None else files
        files = {path: c.encode() if isinstance(c, str) else c for path, c in files.items()}
        record = {"name": name, "version": version, "build": "0", "build_number": 0}
        record |= {"depends": list(depends), "noarch": noarch, "subdir": "noarch"}
        paths = [
            {"_path": path, "path_type": "hardlink", "size_in_bytes": len(c), "sha256": _sha256(c)}
            for path, c in files.items()
        ]
        info = {
            "info/index.json": json.dumps(record),
            "info/files": "".join(f"{path}\n" for path in files),
            "info/paths.json": json.dumps({"paths": paths, "paths_version": 1}),
        }
        filename, archive = f"{name}-{version}-0.tar.bz2", build_tar({**info, **files}, "bz2")
        (self.folder / "noarch" / filename).write_bytes(archive)
        self._records[filename] = {**record, "size": len(archive), "sha256": _sha256(archive)}
        self._write_index()

    def _write_index(self):
        for subdir, records in (("noarch", self._records), (PLATFORM, {})):
            index = {"info": {"subdir": subdir}, "packages": records, "packages.conda": {}}
            (self.folder / subdir).mkdir(parents=True, exist_ok=True)
            (self.folder / subdir / "repodata.json").write_text(json.dumps(index))


def _sha256(content):
    return hashlib.sha256(content).hexdigest()
