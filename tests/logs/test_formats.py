"""Python, pytest, IPython, rich and gdb print real failures, and each output is parsed."""

import json
import shutil
import sys

import pytest

from envdoctor.logs.parse import read_failure
from envdoctor.logs.sources import read_file
from envdoctor.probes.failure.log import failure_facts
from tests.support import command
from tests.support.venvs import find_python

ERROR = "ImportError: cannot import name 'cents' from 'tills'"
SHOP = """\
def unused():
    raise RuntimeError("a message that was never printed")
from tills import cents
"""


@pytest.fixture
def site(tmp_path):
    site = tmp_path / "env/lib/python3.11/site-packages"
    for name, source in {"shop": SHOP, "tills": ""}.items():
        (site / name).mkdir(parents=True)
        (site / name / "__init__.py").write_text(source)
    return site


def printed(site, *words, python=sys.executable, **variables):
    env = {"PYTHONPATH": site, "IPYTHONDIR": site.parent / "ipython", **variables}
    ran = command.run(python, *words, env=env)
    return ran.stdout + ran.stderr


def assert_is_the_failure(failure):
    assert failure.error.startswith(ERROR), failure.text
    facts = failure_facts(failure)
    assert facts["failure.exception"] == "ImportError"
    assert (facts["failure.caller"], facts["failure.loading"]) == ("shop", "shop"), failure.text
    assert (facts["failure.lack"], facts["failure.provider"]) == ("name", "tills")
    assert failure.caller.source == "from tills import cents"


PROGRAMS = {
    "plain": "import shop",
    "caused": "try: import shop\nexcept ImportError as e: raise RuntimeError('no shop') from e",
    "rewrapped": "try:\n import shop\nexcept ImportError:\n raise OSError('no shop')",
    "logged": "import logging\ntry: import shop\nexcept ImportError: logging.exception('start')",
    "thread": "import threading\nthreading.Thread(target=__import__, args=['shop']).start()",
    "pool": (
        "import concurrent.futures as f, importlib\nif __name__ == '__main__':\n"
        " f.ProcessPoolExecutor(1).submit(importlib.import_module, 'shop').result()"
    ),
    "child": "import subprocess as s, sys\ns.check_call([sys.executable, '-c', 'import shop'])",
    "noise at exit": "class A:\n def __del__(self): self.gone\na = A()\nimport shop",
    "json": (
        "import json, traceback\ntry: import shop\n"
        "except ImportError: print(json.dumps({'level': 'error', 'trace': traceback.format_exc()}))"
    ),
    "rich": "import rich.traceback\nrich.traceback.install(width=250)\nimport shop",
    "narrow rich": "import rich.traceback\nrich.traceback.install(width=60)\nimport shop",
}


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_program(program, site, tmp_path):
    (tmp_path / "app.py").write_text(PROGRAMS[program])
    assert_is_the_failure(read_failure(printed(site, "app.py", COLUMNS=250)))


@pytest.mark.parametrize("style", ["long", "short", "native", "auto"])
def test_pytest(style, site, tmp_path):
    (tmp_path / "test_shop.py").write_text("def test_it():\n    import shop\n")
    log = printed(site, "-m", "pytest", f"--tb={style}", "--color=yes", "-p", "no:cacheprovider")
    assert_is_the_failure(read_failure(log))


@pytest.mark.parametrize("mode", ["Context", "Plain", "Verbose"])
def test_ipython(mode, site):
    log = printed(site, "-m", "IPython", f"--InteractiveShell.xmode={mode}", "-c", "import shop")
    failure = read_failure(log)
    assert_is_the_failure(failure)
    assert "never printed" not in failure.text


def test_an_exception_group(site, tmp_path):
    python = find_python("3.13") or command.lacking("Python 3.13")
    (tmp_path / "app.py").write_text(
        "try: import shop\nexcept ImportError as e: error = e\nraise ExceptionGroup('all', [error])"
    )
    assert_is_the_failure(read_failure(printed(site, "app.py", python=python, FORCE_COLOR=1)))


def test_python_2(site):
    python = find_python("2.7") or command.lacking("Python 2.7")
    facts = failure_facts(read_failure(printed(site, "-B", "-c", "import shop", python=python)))
    assert (facts["failure.lacked"], facts["failure.provider"]) == ("cents", "tills")


def test_a_notebook_gives_the_error_of_the_cell_that_ran_last(site, tmp_path):
    def cell(count, traceback):
        output = {"output_type": "error", "ename": "", "evalue": "", "traceback": traceback}
        return {"source": ["raise KeyError"], "execution_count": count, "outputs": [output]}

    last = printed(site, "-m", "IPython", "-c", "import shop").splitlines()
    earlier = printed(site, "-m", "IPython", "-c", "1 / 0").splitlines()
    cells = [{"cell_type": "markdown", "source": []}, cell(7, last), cell(2, earlier)]
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": cells, "nbformat": 4}, indent=1))
    assert_is_the_failure(read_file("a.ipynb"))


def test_a_handler_that_fails_by_itself_is_the_root(site, tmp_path):
    (tmp_path / "app.py").write_text("try:\n import shop\nexcept ImportError:\n prnt('no shop')")
    assert read_failure(printed(site, "app.py")).exception == "NameError"


def test_a_fallback_that_fails_is_the_root(site):
    (site / "shop/__init__.py").write_text(
        "try:\n import _fast\nexcept ImportError:\n import tills\n tills.load()"
    )
    (site / "tills/__init__.py").write_text("def load():\n raise OSError('no libtills.so')")
    assert read_failure(printed(site, "-c", "import shop")).error == "OSError: no libtills.so"


CRASH = "import ctypes, threading, time\n{}\nctypes.string_at(0)\n"


def test_faulthandler_gives_the_thread_that_crashed(site):
    idler = "threading.Thread(target=time.sleep, args=[60], daemon=True).start()"
    (site / "shop/__init__.py").write_text(CRASH.format(idler))
    failure = read_failure(printed(site, "-X", "faulthandler", "-c", "import shop"))
    assert (failure.signal, failure.package, failure.importing) == ("SIGSEGV", "shop", ("shop",))
    assert failure.frames[-1].function == "string_at"


def test_a_crash_counts_before_an_exception_that_was_handled(site):
    handled = "try: 1 / 0\nexcept Exception: __import__('traceback').print_exc()"
    (site / "shop/__init__.py").write_text(CRASH.format(handled))
    failure = read_failure(printed(site, "-X", "faulthandler", "-c", "import shop"))
    assert (failure.signal, failure.exception) == ("SIGSEGV", None)


def test_gdb(site, tmp_path):
    if not shutil.which("gdb") or not shutil.which("gcc"):
        command.lacking("gdb and gcc")
    (tmp_path / "ring.c").write_text("int ring(void) { return *(volatile int *)0; }")
    library = site / "tills/libring.so"
    command.run("gcc", "-shared", "-fPIC", "ring.c", "-o", library).check_returncode()
    code = f"import ctypes; ctypes.CDLL({str(library)!r}).ring()"
    gdb = ["-nx", "-batch", "-ex", "run", "-ex", "bt", "--args", sys.executable, "-c", code]
    failure = read_failure(printed(site, *gdb, python="gdb"))
    assert (failure.signal, failure.package) == ("SIGSEGV", "tills"), failure.text
    assert failure.frames[-1].function == "ring"
