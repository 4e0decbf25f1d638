"""Times cells with a typo in a real kernel, with and without `%envdoctor watch`.

Run it with `python -m tests.benchmarks.watch_cost [PYTHON [MODULE...]]`. That Python needs
envdoctor and ipykernel, and its kernel first imports the modules. It exits with 1 if `watch` adds
more than 0.1 s to a cell.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.support.kernel import Kernel

RUNS = 9
MOST_ADDED_SECONDS = 0.1
CELLS = ("1 + 1", "prnt(1)", "os.pth", "[].apend(1)", "import nmupy", "from os import pth")


def time_cell(kernel, cell):
    start = time.perf_counter()
    kernel.run(cell)
    return time.perf_counter() - start


def time_cells(kernel):
    return {cell: [time_cell(kernel, cell) for _ in range(RUNS)] for cell in CELLS}


def main(python=sys.executable, *modules):
    with tempfile.TemporaryDirectory() as folder:
        kernel = Kernel(python, Path(folder))
        try:
            kernel.run("%load_ext envdoctor")
            if printed := kernel.run(f"import {', '.join(['os', *modules])}"):
                raise SystemExit(printed)
            bare = time_cells(kernel)
            if "is watching" not in (printed := kernel.run("%envdoctor watch")):
                raise SystemExit(printed)
            watched = time_cells(kernel)
        finally:
            kernel.stop()
    print("| Cell | Bare | With `watch` | Its first run |\n|---|---|---|---|")
    added = []
    for cell in CELLS:
        before, after = statistics.median(bare[cell]), statistics.median(watched[cell])
        print(f"| `{cell}` | {before:.3f} s | {after:.3f} s | {watched[cell][0]:.3f} s |")
        added.append(after - before)
    return int(max(added) > MOST_ADDED_SECONDS)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
