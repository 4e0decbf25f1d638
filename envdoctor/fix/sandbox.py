"""A temporary copy of an environment, in which packages can be changed safely.

Only large libraries are shared with the original, through symbolic links. That is safe because
installers replace a file and never write into it. Hard links would change the link counts and the
ctimes of the original files.
"""

from __future__ import annotations

import os
import re
import shutil
import stat
from collections.abc import Callable

from envdoctor.environment.discovery import is_named_like_python
from envdoctor.environment.distribution import is_binary
from envdoctor.environment.interpreter import Interpreter
from envdoctor.fix.rerun import NotTried, Rerun
from envdoctor.model.facts import Unknown
from envdoctor.runner.launch import find_program, read_shebang
from envdoctor.system.files import read_bytes
from envdoctor.system.process import run_command

SHARED_FROM = 1 << 20  # bytes; a library of this size or more is linked, and not copied
SCRIPT_LIMIT = 1 << 16  # bytes; a larger file in bin/ is not a console script
# In conda's base environment, these folders hold the download cache and the other environments.
_CONDA_BASE_FOLDERS = ("pkgs", "envs")


class Sandbox:
    """Raises OSError if the copy cannot be made, as on a full disk."""

    def __init__(self, original: Interpreter, root: str) -> None:
        self._original, self.root = original, root
        prefix = original.prefix
        markers = (os.path.join(prefix, name) for name in ("pyvenv.cfg", "conda-meta"))
        self._is_full_copy = prefix != original.base_prefix or any(map(os.path.exists, markers))
        if self._is_full_copy:
            self._copy(prefix, root, skip=_CONDA_BASE_FOLDERS)
            self.python = os.path.join(root, "bin", os.path.basename(original.executable))
        else:
            self.python = os.path.join(root, "bin", "python")
            self._make_venv()
        self._rewrite_scripts()

    def translate_path(self, path: str) -> str | None:
        """The sandbox's path for a file of the original, or None if that is outside the sandbox."""
        prefix = os.path.join(self._original.prefix, "")
        if not self._is_full_copy or not path.startswith(prefix):
            return None
        copied = os.path.join(self.root, path[len(prefix) :])
        return copied if self.contains(os.path.dirname(copied)) else None

    def contains(self, folder: str) -> bool:
        inside = os.path.join(os.path.realpath(self.root), "")
        return os.path.join(os.path.realpath(folder), "").startswith(inside)

    def redirect(self, rerun: Rerun) -> Rerun:
        """The same command, with the paths of the original replaced by those of the sandbox."""
        command = list(rerun.command)
        if program := find_program(command[0], rerun.variables):
            command[:1] = (
                [*read_shebang(program), program]
                if self._has_python_shebang(program)
                else [program]
            )
        variables = {name: self._replace_prefix(value) for name, value in rerun.variables.items()}
        path = rerun.variables.get("PATH", os.defpath).split(os.pathsep)
        if (programs := os.path.dirname(self._original.executable)) in path:
            path.insert(path.index(programs), os.path.join(self.root, "bin"))
        variables["PATH"] = os.pathsep.join(path)
        return rerun._replace(
            command=[self._replace_programs(w) for w in command], variables=variables
        )

    def _has_python_shebang(self, script: str) -> bool:
        return any(
            is_named_like_python(word) and os.sep in word for word in read_shebang(script)[:1]
        )

    def _replace_prefix(self, value: str) -> str:
        prefix = re.escape(self._original.prefix)
        moved = re.sub(rf"(?<![^: ]){prefix}(?![^/: ])", lambda _: self.root, value)
        return moved if self._is_full_copy else value

    def _replace_programs(self, text: str) -> str:
        def copied(found: re.Match[str]) -> str:
            path = os.path.join(self.root, "bin", found[1])
            return path if os.path.lexists(path) else found[0]

        programs = re.escape(os.path.dirname(self._original.executable))
        return re.sub(rf"(?<![\w./-]){programs}/([\w.-]+)", copied, text)

    def _make_venv(self) -> None:
        """For a Python that is not in a venv or conda environment, copy its packages to a venv."""
        python = self._original
        ran = run_command(
            [python.executable, "-B", "-m", "venv", "--without-pip", self.root], seconds=120
        )
        if isinstance(ran, Unknown) or ran.status:
            raise NotTried("this Python cannot make a venv to try it in")
        site = os.path.join(
            self.root, "lib", "python{}.{}".format(*python.version), "site-packages"
        )
        for folder in python.path:
            if folder.endswith("-packages") and os.path.isdir(folder):
                # A package earlier on sys.path shadows a later one, so never overwrite.
                self._copy(folder, site, skip=tuple(os.listdir(site)))

    def _copy(self, source: str, destination: str, skip: tuple[str, ...] = ()) -> None:
        os.makedirs(destination, exist_ok=True)
        for entry in list(os.scandir(source)):
            target = os.path.join(destination, entry.name)
            if entry.name in skip or entry.name == "__pycache__" or entry.path == self._scratch:
                continue
            if entry.is_dir(follow_symlinks=False):
                self._copy(entry.path, target)
            elif copy := self._choose_copier(entry):
                copy(entry.path, target)

    @property
    def _scratch(self) -> str:
        return os.path.dirname(self.root)  # never copied, though TMPDIR may be in the original

    def _choose_copier(self, entry: os.DirEntry[str]) -> Callable[[str, str], object] | None:
        if entry.is_symlink():
            return self._copy_link
        status = entry.stat()
        if not stat.S_ISREG(status.st_mode):
            return None
        shared = status.st_size >= SHARED_FROM and is_binary(entry.name)
        return os.symlink if shared else _copy_file

    def _copy_link(self, link: str, target: str) -> None:
        pointee = os.path.join(os.path.realpath(os.path.dirname(link)), os.readlink(link))
        prefix = os.path.join(os.path.realpath(self._original.prefix), "")
        inside = os.path.join(os.path.realpath(os.path.dirname(pointee)), os.path.basename(pointee))
        if self._is_full_copy and inside.startswith(prefix):
            os.symlink(os.path.join(self.root, inside[len(prefix) :]), target)
        else:
            os.symlink(pointee, target)

    def _rewrite_scripts(self) -> None:
        """Rewrite the path of the interpreter in each console script."""
        for entry in list(os.scandir(os.path.join(self.root, "bin"))):
            if entry.is_file(follow_symlinks=False) and entry.stat().st_size < SCRIPT_LIMIT:
                script = os.fsdecode(read_bytes(entry.path))
                if script.startswith("#!"):
                    with open(entry.path, "wb") as file:
                        file.write(os.fsencode(self._replace_programs(script)))


def _copy_file(source: str, target: str) -> None:
    shutil.copyfile(source, target)
    os.chmod(target, stat.S_IMODE(os.stat(source).st_mode) | stat.S_IWUSR)
