"""Compares the model with the real loader, for every extension module of a real environment.

Run it with `ENVDOCTOR_TEST_PYTHON=path/to/python pytest --real tests/loader`.
"""

import os
import sys

import pytest

from envdoctor.examination.examiner import Examiner, Options
from tests.support import command

OPEN = "import ctypes, os, sys; ctypes.CDLL(sys.argv[1], 2); os._exit(0)"  # 2 is RTLD_NOW


@pytest.mark.real
def test_every_extension_loads_as_predicted():
    python = os.environ.get("ENVDOCTOR_TEST_PYTHON", sys.executable)
    analysis = Examiner(Options(python=python, cache=False)).open_environment().loader
    extensions = [root for root in analysis.roots if root.module]
    wrong = []
    for root in extensions:
        graph = analysis.open_alone(root.path)
        faults = [
            *graph.missing,
            *analysis.loader.find_unmet_versions(graph.new),
            *analysis.loader.find_unresolved(graph, graph.new),
        ]
        ran = command.run(python, "-B", "-c", OPEN, root.path)
        if bool(faults) != bool(ran.returncode):
            wrong.append((root.module, ran.stderr[-300:]))
    print(f"{len(extensions)} extension modules compared")
    assert extensions
    assert wrong == []
