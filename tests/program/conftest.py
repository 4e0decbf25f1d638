"""An environment with one package, and programs that are both checked and really run in it."""

import textwrap
from pathlib import Path

import pytest

import envdoctor
from tests.support import command
from tests.support.checks import write

TILLS = {
    "tills/__init__.py": """
import functools
from .till import Till

def cent(amount=0, *, rounded=False): ...
def anything(**options): ...

def renamed(function):
    @functools.wraps(function)
    def wrapper(old_name=None, **options):
        return function(**options)
    return wrapper

@renamed
def wrapped(new_name=None): ...
""",
    "tills/till.py": """
class Base:
    def close(self): ...

class Till(Base):
    def __init__(self, size=1): ...
    def open(self, key=None): ...
""",
    "tills/proxy.py": "class Proxy:\n    def __getattr__(self, name): return print",
    "tills/lazy.py": "def __getattr__(name): return print",
    "tills/gone.py": "raise ImportError('tills.gone has moved to another package')",
}


class Project:
    def __init__(self, venv):
        self.venv = venv

    def write(self, files):
        for path, text in files.items():
            write(Path(path), textwrap.dedent(text))

    def run(self, *words):
        return command.run(self.venv.python, "-B", *words or ["app.py"])

    def check(self, *words):
        return envdoctor.check(words or "app.py", python=self.venv.python, cache=False)

    def alarms(self, *words):
        findings = self.check(*words).findings
        return [(f.severity, f.id) for f in findings if f.severity != "note"]

    def fails(self, code, error):
        """Asserts that the program fails with this error, and returns the one predicted error."""
        self.write({"app.py": code})
        assert error in self.run().stderr
        (finding,) = (f for f in self.check().findings if f.severity != "note")
        assert finding.severity == "error"
        return finding

    def works(self, code):
        """Asserts that the program passes, and returns what was reported in spite of that."""
        self.write({"app.py": code})
        ran = self.run()
        assert ran.returncode == 0, ran.stderr
        return self.alarms()


@pytest.fixture
def project(venv):
    venv.add("tills", "2.0", TILLS)
    return Project(venv)
