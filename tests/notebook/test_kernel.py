"""The `%envdoctor` magic, in real IPython kernels."""

import json
import sys

from tests.support import command
from tests.support.call_once import add_captor_and_victim
from tests.support.checks import write
from tests.support.index import IndexServer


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
    assert "usage: %envdoctor check" in kernel.run("%envdoctor check --help")
    assert "no closing quotation" in kernel.run("%envdoctor explain 'x")
    assert kernel.run("1 + 1") == "2"


def test_the_last_exception_and_the_hints(venv, cc, start):
    venv.add("demo", files={"demo.so": cc.extension("demo", "", cc.library("libabsent.so.3"))})
    kernel = start()
    assert "no cell has failed" in kernel.run("%envdoctor diagnose")
    assert "envdoctor" not in kernel.run("import demo")
    assert "UsageError" in kernel.run("%envdoctor diagnose --no-such-option")
    assert "error[library-missing]" in kernel.run("%envdoctor diagnose")

    kernel.run("%envdoctor watch")
    assert kernel.run("import sys; 'KernelHooks' in str(sys.meta_path)") == "True"
    assert "envdoctor[library-missing]" in kernel.run("import demo")
    assert kernel.run("1 / 0") == "division by zero"
    assert "The cause is unknown" in kernel.run("%envdoctor diagnose")
    kernel.run("%reload_ext envdoctor\n%envdoctor watch off")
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


def test_the_report_shows_once_wherever_the_magic_stands(venv, start):
    kernel = start()
    for cell in ("%envdoctor", "%envdoctor\nx = 1", "if True:\n  %envdoctor", "r = %envdoctor\nr"):
        assert kernel.run(cell).count("Checking") == 1, cell
        assert kernel.html.count("Checking") == 1, cell
    assert kernel.run("r.fails()") == "False"
    assert kernel.run("r").count("Checking") == 1


def test_a_word_that_is_no_command_is_checked(venv, start):
    venv.add("shop", files={"shop/__init__.py": "import tills"}, requires=["tills"])
    venv.add("sound")
    kernel = start()
    assert "error[" in kernel.run("%envdoctor shop  # it's broken")
    assert "No problems found" in kernel.run("%envdoctor sound")
    assert "Did you mean watch" in kernel.run("%envdoctor wacth")


def test_a_script_and_a_saved_notebook(venv, start, tmp_path):
    venv.add("tills", files={"tills/__init__.py": "note = 1"})
    write(tmp_path / "my $app.py", "from tills import coin")
    cell = {"cell_type": "code", "source": ["%envdoctor\n", "from tills import note"]}
    write(tmp_path / "sound.ipynb", json.dumps({"nbformat": 4, "cells": [cell]}))
    kernel = start()
    shown = kernel.run("app = 1\n%envdoctor 'my $app.py'")
    assert "error[" in shown and "coin" in shown
    assert "No problems found" in kernel.run("%envdoctor sound.ipynb")
    assert "UsageError: suond.ipynb does not exist" in kernel.run("%envdoctor suond.ipynb")


def test_help_is_the_notebooks_own(start):
    kernel = start()
    for words in ("--help", "-h", "help", "watch --help", "watch off -h"):
        shown = kernel.run(f"%envdoctor {words}\n'went on'")
        assert "%envdoctor watch off" in shown and "%envdoctor analysis.ipynb" in shown
        assert shown.endswith("'went on'") and "Exit status" not in shown
    assert kernel.run("%envdoctor watch --version\n'went on'").startswith("UsageError")
    assert kernel.run("%envdoctor --version\n'went on'").endswith("'went on'")


def test_ipython_in_a_terminal_shows_the_report_once():
    cells = "%load_ext envdoctor\n%envdoctor rules no-such-word\n"
    ran = command.run(
        sys.executable,
        "-m",
        "IPython",
        "--simple-prompt",
        stdin=cells,
        env={"IPYTHONDIR": "ipython"},
    )
    assert ran.stdout.count("No rule has all") == 1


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
