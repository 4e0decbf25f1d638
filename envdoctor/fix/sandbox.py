"""A throw-away copy of an environment, in which packages can be changed.

Only large libraries are shared with the original, by symbolic links: installers replace a file and
never write into it. Hard links would change the original's link counts and times.
"""

from __future__ import annotations

import os
import re
import shutil
import stat
from collections.abc import Callable

from envdoctor.environment.distribution import is_binary
from envdoctor.environment.interpreter import Interpreter
from envdoctor.fix.rerun import NotTried, Rerun
from envdoctor.model.facts import Unknown
from envdoctor.runner.launch import interpreter_line, is_python, locate
from envdoctor.system.files import read_bytes
from envdoctor.system.process import run_command

SHARED_FROM = 1 << 20  # bytes
SCRIPT_LIMIT = 1 << 16
# In conda's base, these hold its download cache and the other environments.
_NOT_ITS_OWN = ("pkgs", "envs")


class Sandbox:
    """Raises OSError if the copy cannot be made, as on a full disk."""

    def __init__(self, original: Interpreter, root: str) -> None:
        self._original, self.root = original, root
        prefix = original.prefix
        marks = (os.path.join(prefix, name) for name in ("pyvenv.cfg", "conda-meta"))
        self._is_whole = prefix != original.base_prefix or any(map(os.path.exists, marks))
        if self._is_whole:
            self._copy(prefix, root, skip=_NOT_ITS_OWN)
            self.python = os.path.join(root, "bin", os.path.basename(original.executable))
        else:
            self.python = os.path.join(root, "bin", "python")
            self._make_venv()
        self._repoint_scripts()

    def place_of(self, path: str) -> str | None:
        """Where the copy has a file of the original, if changing it there touches nothing else."""
        prefix = os.path.join(self._original.prefix, "")
        if not self._is_whole or not path.startswith(prefix):
            return None
        copied = os.path.join(self.root, path[len(prefix) :])
        return copied if self.holds(os.path.dirname(copied)) else None

    def holds(self, folder: str) -> bool:
        inside = os.path.join(os.path.realpath(self.root), "")
        return os.path.join(os.path.realpath(folder), "").startswith(inside)

    def redirect(self, rerun: Rerun) -> Rerun:
        """The same command, with the copy in the place of the original."""
        words = list(rerun.words)
        if program := locate(words[0], rerun.variables):
            words[:1] = (
                [*interpreter_line(program), program] if self._names_python(program) else [program]
            )
        variables = {name: self._in_paths(value) for name, value in rerun.variables.items()}
        path = rerun.variables.get("PATH", os.defpath).split(os.pathsep)
        if (programs := os.path.dirname(self._original.executable)) in path:
            path.insert(path.index(programs), os.path.join(self.root, "bin"))
        variables["PATH"] = os.pathsep.join(path)
        return rerun._replace(words=[self._in_programs(w) for w in words], variables=variables)

    def _names_python(self, script: str) -> bool:
        return any(is_python(word) and os.sep in word for word in interpreter_line(script)[:1])

    def _in_paths(self, value: str) -> str:
        prefix = re.escape(self._original.prefix)
        moved = re.sub(rf"(?<![^: ]){prefix}(?![^/: ])", lambda _: self.root, value)
        return moved if self._is_whole else value

    def _in_programs(self, text: str) -> str:
        def copied(found: re.Match[str]) -> str:
            path = os.path.join(self.root, "bin", found[1])
            return path if os.path.lexists(path) else found[0]

        programs = re.escape(os.path.dirname(self._original.executable))
        return re.sub(rf"(?<![\w./-]){programs}/([\w.-]+)", copied, text)

    def _make_venv(self) -> None:
        """A Python that has no folder of its own is stood in for by a venv with its packages."""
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
                # What comes earlier on the path hides what comes later.
                self._copy(folder, site, skip=tuple(os.listdir(site)))

    def _copy(self, source: str, destination: str, skip: tuple[str, ...] = ()) -> None:
        os.makedirs(destination, exist_ok=True)
        for entry in list(os.scandir(source)):
            target = os.path.join(destination, entry.name)
            if entry.name in skip or entry.name == "__pycache__" or entry.path == self._scratch:
                continue
            if entry.is_dir(follow_symlinks=False):
                self._copy(entry.path, target)
            elif copy := self._copier(entry):
                copy(entry.path, target)

    @property
    def _scratch(self) -> str:
        return os.path.dirname(self.root)  # TMPDIR may be inside the environment

    def _copier(self, entry: os.DirEntry[str]) -> Callable[[str, str], object] | None:
        if entry.is_symlink():
            return self._copy_link
        status = entry.stat()
        if not stat.S_ISREG(status.st_mode):
            return None
        shared = status.st_size >= SHARED_FROM and is_binary(entry.name)
        return os.symlink if shared else _copy_file

    def _copy_link(self, link: str, target: str) -> None:
        goal = os.path.join(os.path.realpath(os.path.dirname(link)), os.readlink(link))
        prefix = os.path.join(os.path.realpath(self._original.prefix), "")
        inside = os.path.join(os.path.realpath(os.path.dirname(goal)), os.path.basename(goal))
        if self._is_whole and inside.startswith(prefix):
            os.symlink(os.path.join(self.root, inside[len(prefix) :]), target)
        else:
            os.symlink(goal, target)

    def _repoint_scripts(self) -> None:
        """Console scripts name their interpreter."""
        for entry in list(os.scandir(os.path.join(self.root, "bin"))):
            if entry.is_file(follow_symlinks=False) and entry.stat().st_size < SCRIPT_LIMIT:
                script = os.fsdecode(read_bytes(entry.path))
                if script.startswith("#!"):
                    with open(entry.path, "wb") as file:
                        file.write(os.fsencode(self._in_programs(script)))


def _copy_file(source: str, target: str) -> None:
    shutil.copyfile(source, target)
    os.chmod(target, stat.S_IMODE(os.stat(source).st_mode) | stat.S_IWUSR)
