"""The `%envdoctor` magic, in real IPython kernels."""

import shutil
import sys

import pytest

from tests.support.call_once import add_captor_and_victim
from tests.support.command import ROOT
from tests.support.index import IndexServer
from tests.support.kernel import Kernel


@pytest.fixture
def start(venv, tmp_path):
    # The kernel imports IPython and envdoctor from the environment that runs the tests.
    borrowed = [str(ROOT), *(entry for entry in sys.path if entry.endswith("-packages"))]
    started = []

    def start(first=""):
        started.append(
            Kernel(venv.python, tmp_path, f"import sys; sys.path += {borrowed}\n{first}")
        )
        started[0].run("%load_ext envdoctor")
        return started[0]

    yield start
    for kernel in started:
        kernel.stop()


def test_check_explain_and_wrong_usage(venv, start):
    venv.add("ray", "0.6.0")
    venv.add("torch", "1.0.0<img src=x onerror=alert(1)>")
    kernel = start()
    assert "warning[ray-torch-std-future]" in kernel.run("%envdoctor")
    assert "&lt;img" in kernel.html
    assert "<img" not in kernel.html
    assert "ray-torch-std-future" in kernel.run("[finding.id for finding in _.findings]")
    assert "Why it happens" in kernel.run("%envdoctor explain arrow-4025")
    assert '"schema": 1' in kernel.run("%envdoctor --format json")
    assert "Did you mean ARROW-3346" in kernel.run("%envdoctor explain ARROW-3345")
    assert "usage: %envdoctor" in kernel.run("%envdoctor --help")
    assert "usage: %envdoctor check" in kernel.run("%envdoctor check --help")
    assert "no closing quotation" in kernel.run("%envdoctor explain 'x")
    assert kernel.run("1 + 1") == "2"


def test_the_last_exception_and_the_hints(venv, cc, start):
    venv.add("demo", files={"demo.so": cc.extension("demo", "", cc.library("libabsent.so.3"))})
    kernel = start()
    assert "no cell has failed" in kernel.run("%envdoctor diagnose")
    assert "envdoctor" not in kernel.run("import demo")
    assert "error[library-missing]" in kernel.run("%envdoctor diagnose")

    kernel.run("%envdoctor watch")
    assert kernel.run("import sys; 'KernelHooks' in str(sys.meta_path)") == "True"
    assert "envdoctor[library-missing]" in kernel.run("import demo")
    assert kernel.run("1 / 0") == "division by zero"
    assert "The cause is unknown" in kernel.run("%envdoctor diagnose")
    kernel.run("%envdoctor watch off")
    assert "envdoctor" not in kernel.run("import demo")
    assert kernel.run("'KernelHooks' in str(sys.meta_path)") == "False"


def test_the_warning_arrives_before_the_kernel_dies(venv, cc, start):
    add_captor_and_victim(venv, cc)
    kernel = start(first="import captor")  # or the kernel's own ZeroMQ would load libstdc++ first
    assert "importing victim now would kill it" in kernel.run("%envdoctor")
    kernel.run("%envdoctor watch")
    assert kernel.run("import importlib.util; found = importlib.util.find_spec('victim')") == ""
    assert "Importing victim now is likely to kill this kernel" in kernel.run("import victim")
    assert not kernel.manager.is_alive()


def test_no_warning_once_libstdcxx_is_already_loaded(venv, cc, start):
    add_captor_and_victim(venv, cc)
    kernel = start(first="import ctypes; ctypes.CDLL('libstdc++.so.6')")
    kernel.run("%envdoctor watch")
    assert kernel.run("import captor, victim; 'alive'") == "'alive'"


def test_a_package_upgraded_under_the_kernel(venv, start):
    venv.add("demo", "1.0", {"demo/__init__.py": "__version__ = '1.0'"})
    venv.add("careless", "2.0", {"careless/__init__.py": "__version__ = '0.1'"})
    kernel = start()
    assert "restart-kernel" not in kernel.run("import demo, careless\n%envdoctor")
    shutil.rmtree(venv.site / "demo-1.0.dist-info")
    venv.add("demo", "2.0", {"demo/__init__.py": "__version__ = '2.0'"})
    said = kernel.run("%envdoctor")
    assert "demo 2.0 is installed now, but this kernel still runs the 1.0" in said


def test_a_pip_that_installs_elsewhere(venv, tmp_path, start):
    kernel = start()
    for folder, foreign in ((tmp_path, True), (venv.python.parent, False)):
        (folder / "pip").write_text(f"#!{folder}/python\n")
        (folder / "pip").chmod(0o755)
        kernel.run(f"%env PATH={folder}")
        assert ("notebook-pip-elsewhere" in kernel.run("%envdoctor -v")) == foreign
        kernel.run("import polars")
        assert ("installs elsewhere" in kernel.run("%envdoctor diagnose")) == foreign


def test_online(venv, start, monkeypatch, own_cache):
    venv.add("tills", "2.0")
    with IndexServer() as server:
        server.add_wheel("tills", "1.0", {"tills/__init__.py": "coin = 1"})
        server.add_wheel("tills", "2.0", {"tills/__init__.py": ""})
        for name, value in server.variables().items():
            monkeypatch.setenv(name, value)
        kernel = start()
        kernel.run("from tills import coin")
        assert kernel.run("%envdoctor diagnose").endswith("%envdoctor diagnose --online")
        assert "up to 1.0; 2.0 removed it" in kernel.run("%envdoctor diagnose --online")
        assert "stays offline" in kernel.run("%envdoctor watch --online")


def test_fix_and_its_undo(venv, start, monkeypatch, own_cache, tmp_path):
    venv.add("tills", "2.0", files={"tills/__init__.py": ""})
    with IndexServer() as server:
        server.add_wheel("tills", "1.0", {"tills/__init__.py": "coin = 1"})
        server.add_wheel("tills", "2.0", {"tills/__init__.py": ""})
        for name, value in {**server.variables(), "UV_CACHE_DIR": str(tmp_path / "uv")}.items():
            monkeypatch.setenv(name, value)
            if not value:  # uv rejects an empty setting
                monkeypatch.delenv(name)
        monkeypatch.chdir(tmp_path)
        kernel = start()
        shown = kernel.run("%envdoctor fix --yes -- python -c 'from tills import coin'")
    assert "tills 2.0 -> 1.0" in shown and "Restart the kernel" in shown
    assert "%envdoctor fix --undo" in shown
    assert kernel.run("_.fix.status") == "'fixed'"
    assert venv.run("from tills import coin").returncode == 0
    assert "Undone" in kernel.run("%envdoctor fix --undo --yes")
    assert venv.run("from tills import coin").returncode == 1
