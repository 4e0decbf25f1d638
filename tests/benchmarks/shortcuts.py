"""Times each hand-written shortcut beside the library call that it avoids.

Usage: python -m tests.benchmarks.shortcuts [SITE_PACKAGES]
"""

import sys
import sysconfig
import time
from importlib.metadata import distributions
from pathlib import Path

from envdoctor.environment.requirements import _parse, belongs_to_extra
from envdoctor.imports.skim import skim
from envdoctor.imports.statements import parse


def milliseconds(function, inputs):
    """The least CPU time of five passes over the inputs."""
    times = []
    for _ in range(5):
        started = time.process_time()
        for value in inputs:
            function(value)
        times.append(time.process_time() - started)
    return min(times) * 1000


def main(site):
    lines = [line for found in distributions(path=[str(site)]) for line in found.requires or ()]
    sources = [path.read_bytes() for path in site.glob("*/*.py")]
    for title, inputs, shortcut, library in (
        ("requirements", lines, belongs_to_extra, _parse),
        ("modules", sources, lambda source: list(skim(source, "package")), parse),
    ):
        ours, theirs = milliseconds(shortcut, inputs), milliseconds(library, inputs)
        print(f"{len(inputs)} {title}: {ours:.1f} ms with the shortcut, {theirs:.1f} ms without")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else sysconfig.get_path("purelib")))
