import sys

import pytest

from tests.support.command import ROOT
from tests.support.kernel import Kernel


@pytest.fixture
def start(venv, tmp_path):
    # The kernel imports IPython and envdoctor from the environment that runs the tests.
    borrowed = [str(ROOT), *(entry for entry in sys.path if entry.endswith("-packages"))]
    started = []

    def start(first="", *, load=True):
        started.append(
            Kernel(venv.python, tmp_path, f"import sys; sys.path += {borrowed}\n{first}")
        )
        if load:
            started[0].run("%load_ext envdoctor")
        return started[0]

    yield start
    for kernel in started:
        kernel.stop()
