"""Measures how envdoctor scales with the number of packages, the number of rules and a log's size.

Each input is measured at its usual size and at ten times that size.
Run it with `python -m tests.benchmarks.scale`.
"""

import tempfile
from pathlib import Path

from tests.benchmarks.measure import DOCTOR, show
from tests.support.command import ROOT
from tests.support.compiler import Compiler, calls, runpath
from tests.support.venvs import Venv

LINE = "2026-01-05 12:00:00,000 [rank{0}] INFO step {0}: loss=0.{0} lr=3e-4 tokens/s=18234\n"
ERROR = "ImportError: libGL.so.1: cannot open shared object file: No such file or directory\n"


def measure_distributions(scratch, count):
    """Each distribution has 200 modules, five extensions, a library and three requirements."""
    venv, cc = Venv(scratch / f"env{count}"), Compiler(scratch / "build")
    functions = [f"f{number}" for number in range(300)]
    core = cc.library("libcore.so", "".join(f"void {name}(void) {{}}" for name in functions))
    flags = (core, runpath("$ORIGIN"), "-lm")
    binaries = [core, *(cc.extension(f"fast{n}", calls(*functions), *flags) for n in range(5))]
    for number in range(count):
        name, needs = f"p{number}", [f"p{other}" for other in range(number)[-3:]]
        files = {f"{name}/m{module}.py": "import os\n" * 100 for module in range(200)}
        files.update({f"{name}/{path.name}": path for path in binaries})
        init = "".join(f"import {need}\n" for need in needs) + "from . import fast0, m0\n"
        venv.add(name, files={**files, f"{name}/__init__.py": init}, requires=needs)
    check = [DOCTOR, "check", "--python", venv.root]
    show(f"{count} distributions, `--no-cache`", [*check, "--no-cache"], runs=3)
    show(f"{count} distributions, cached", check, runs=3)


def measure_rules(scratch, count, empty):
    folder = scratch / f"rules{count}"
    folder.mkdir()
    template = (ROOT / "rules/torch-arrow/torch-pyarrow-regex.yaml").read_text()
    for number in range(count):
        (folder / f"{number}.yaml").write_text(template.replace("id: torch", f"id: r{number}", 1))
    check = [DOCTOR, "check", "--python", empty.root, "--rules", folder]
    show(f"{count:,} more rules, `--no-cache`", [*check, "--no-cache"], runs=3)
    show(f"{count:,} more rules, cached", check, runs=3)


def measure_log(scratch, megabytes):
    chunk = "".join(map(LINE.format, range(20_000)))[:1_000_000]
    with (scratch / "log").open("w") as file:
        file.writelines([*[chunk] * megabytes, "\n", ERROR])
    show(f"a log of {megabytes:,} MB", [DOCTOR, "diagnose", "--no-probe", scratch / "log"], runs=1)


def main(scratch):
    empty = Venv(scratch / "empty")
    for times in (1, 10):
        measure_distributions(scratch, 70 * times)
    for times in (1, 10):
        measure_rules(scratch, 150 * times, empty)
    for times in (1, 10):
        measure_log(scratch, 100 * times)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
