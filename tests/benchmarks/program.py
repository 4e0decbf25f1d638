"""Measures `check FOLDER` on a generated project of 1,000 source files, and of 10,000.

The project uses the packages of the running environment.
Run it with `python -m tests.benchmarks.program`.
"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.measure import DOCTOR, show
from tests.support.checks import write

MODULES_PER_PACKAGE, CLASSES_PER_MODULE = 20, 5
HEADER = """
import json
import os
from pathlib import Path

import yaml
from packaging.version import Version
from rich.console import Console
from rich.table import Table
"""
CLASS = '''

class Report{number}:
    """Prints the rows of a file."""

    def __init__(self, path, limit=10):
        self.path, self.limit = Path(path), limit
        self.console = Console(stderr=True, width=int(os.environ.get("COLUMNS", "80")))

    def load(self):
        try:
            with open(self.path, encoding="utf-8") as file:
                rows = yaml.safe_load(file)
        except OSError as error:
            raise SystemExit(f"cannot read {{self.path}}: {{error}}") from None
        return [row for row in rows if Version(row["release"]) > Version("{number}.0")]

    def show(self):
        table = Table(title=self.path.name, show_lines=True)
        for count, row in enumerate(self.load()):
            if count >= self.limit:
                break
            table.add_row(row["name"], json.dumps(row, sort_keys=True))
        self.console.print(table)
        return {previous}
'''


def write_project(folder, count):
    """Each module uses the one before it in its package. Returns the number of lines."""
    lines = 0
    for package in range(count // MODULES_PER_PACKAGE):
        write(folder / f"p{package}/__init__.py", "from .m1 import Report0\n")
        for module in range(1, MODULES_PER_PACKAGE):
            link = f"from . import m{module - 1} as previous\n" * (module > 1)
            used = "previous.Report0(self.path, limit=1)" if link else "None"
            classes = (CLASS.format(number=n, previous=used) for n in range(CLASSES_PER_MODULE))
            text = "".join([HEADER, link, *classes])
            write(folder / f"p{package}/m{module}.py", text)
            lines += text.count("\n")
    return lines


def main(scratch):
    for count in (1000, 10_000):
        folder = scratch / str(count)
        label = f"{count:,} files, {write_project(folder, count):,} lines"
        check = [DOCTOR, "check", folder, "--python", sys.executable]
        show(f"{label}, `--no-cache`", [*check, "--no-cache"], runs=3)
        show(f"{label}, cached", check, runs=3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
