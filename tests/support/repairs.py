"""A project in the working folder, with a real venv and an index on loopback, to run `fix` on."""

import hashlib
import json
import sys
from pathlib import Path

from uv import find_uv_bin

from tests.support import command


def fingerprint(root):
    """The mode and content of every file under a folder, without bytecode."""

    def describe(path):
        content = str(path.readlink()).encode() if path.is_symlink() else path.read_bytes()
        return path.lstat().st_mode, hashlib.sha256(content).hexdigest()

    files = (path for path in root.rglob("*") if path.is_symlink() or path.is_file())
    return {path: describe(path) for path in files if "__pycache__" not in path.parts}


class BrokenProject:
    """`scratch` is a folder for everything that is not the project's."""

    def __init__(self, folder, scratch, index):
        self.folder, self.index, self.counter = Path(folder), index, scratch / "runs"
        self.python = self.folder / ".venv/bin/python"
        self.temporary = scratch / "temporary"
        self.temporary.mkdir(parents=True)
        self.variables = {
            **{name: value or None for name, value in index.variables().items()},
            "UV_NO_CONFIG": None,
            "PIP_FIND_LINKS": None,
            "UV_CACHE_DIR": scratch / "uv",
            "ENVDOCTOR_CACHE_DIR": scratch / "cache",
            "XDG_STATE_HOME": scratch / "state",
            "TMPDIR": self.temporary,
        }

    def publish(self, name, releases, requires=()):
        """`releases` maps each version to its code. They come out a year apart, ending in 2024.

        `requires` is a list for all of them, or a mapping from versions to lists.
        """
        for year, (version, code) in enumerate(releases.items(), 2025 - len(releases)):
            self.index.add_wheel(
                name,
                version,
                {f"{name.replace('-', '_')}/__init__.py": code},
                requires=requires.get(version, ()) if isinstance(requires, dict) else requires,
                uploaded=f"{year}-06-01",
            )

    def run(self, *words, env=None, **options):
        return command.run(
            *words, env={**self.variables, **(env or {})}, cwd=self.folder, **options
        )

    def uv(self, *words):
        ran = self.run(find_uv_bin(), *words)
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    def set_up(self, program, requirements=None, installed=(), python=sys.executable):
        """Write app.py and requirements.txt, and install `installed` or else the requirements."""
        counting = f"open({str(self.counter)!r}, 'a').write('.')\n"
        (self.folder / "app.py").write_text(counting + program)
        if requirements is not None:
            (self.folder / "requirements.txt").write_text(requirements)
        self.uv("venv", "--clear", "--python", python)
        self.uv("pip", "install", *(installed or ["-r", "requirements.txt"]))

    def fix(self, *options, words=None, **keywords):
        """The object `fix` of the JSON report. `words` is the command, by default app.py."""
        words = [self.python, "app.py"] if words is None else words
        ran = self.doctor("fix", "--format", "json", *options, "--", *words, **keywords)
        assert ran.returncode in (0, 1), ran.stderr
        fix = json.loads(ran.stdout)["fix"]
        assert ran.returncode == (fix["status"] not in ("fixed", "not-broken"))
        assert not list(self.temporary.glob("envdoctor-*"))
        return fix

    def doctor(self, *words, **keywords):
        return self.run(Path(sys.executable).with_name("envdoctor"), *words, **keywords)

    def works(self, python=None):
        return self.run(python or self.python, "-B", "app.py").returncode == 0

    def installed(self, python=None):
        lines = self.uv("pip", "freeze", "--python", python or self.python).split()
        return dict(line.split("==") for line in lines if "==" in line)

    @property
    def runs(self):
        return len(self.counter.read_text())

    def read(self, name="requirements.txt"):
        return (self.folder / name).read_text()

    def state(self):
        return fingerprint(self.folder)


def moves(fix):
    return {change["package"]: (change["from"], change["to"]) for change in fix["changes"]}
