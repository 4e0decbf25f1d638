"""Interpreters that do not start, and envdoctor's own start under the same faults."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.support import command
from tests.support.checks import diagnosed, healthy, python_of, works_after_remedy


def test_a_wrong_pythonhome(venv, tmp_path):
    env = {"PYTHONHOME": tmp_path}
    assert works_after_remedy(
        venv, diagnosed(venv, "pass", "pythonhome-wrong", env=env), "pass", env=env
    )


def test_the_one_entry_of_a_search_path_that_stops_the_interpreter(venv, tmp_path, cc):
    # Only the examined interpreter needs this library, so envdoctor itself starts.
    real = cc.library("real/libwrap.so", "int wrap() { return 0; }")
    cc.library("cad/libwrap.so")
    start = f'return wrap() + execv("{sys.executable}", v);'
    source = f"int wrap(), execv(); int main(int n, char **v) {{ {start} }}"
    venv.python.unlink()
    shutil.copy(cc.program("python", source, real, "-std=gnu11"), venv.python)
    env = {"LD_LIBRARY_PATH": f"{cc.folder}/cad:{real.parent}"}
    finding = diagnosed(venv, "pass", "variable-stops-python", env=env)
    assert finding["remedies"][0]["command"] == f"export LD_LIBRARY_PATH={real.parent}"
    assert works_after_remedy(venv, finding, "pass", env=env)


def relink(venv, target):
    venv.python.unlink()
    venv.python.symlink_to(target)


def test_a_venv_whose_base_is_gone(venv, tmp_path):
    venv.add("acme")
    relink(venv, tmp_path / "removed/bin/python3")
    env = {"PATH": f"{Path(sys.executable).resolve().parent}:{os.environ['PATH']}"}
    report = venv.check(env=env)
    assert command.alarms(report) == ["venv-base-gone"]
    assert works_after_remedy(venv, report["findings"][0], "import acme")


def test_a_dangling_link_is_skipped_in_the_search_for_another_base(venv, tmp_path):
    relink(venv, tmp_path / "pythons/removed/bin/python3")
    series = "{}.{}".format(*sys.version_info)
    dangling = tmp_path / f"pythons/{series}.0/bin/python{series}"
    dangling.parent.mkdir(parents=True)
    dangling.symlink_to(tmp_path / "nowhere")
    assert command.alarms(venv.check()) == ["venv-base-gone"]


def test_a_venv_whose_base_was_upgraded(venv):
    venv.add("acme")
    relink(venv, python_of("3.12" if sys.version_info[:2] != (3, 12) else "3.11").resolve())
    home = f"home = {venv.python.resolve().parent}\n"
    settings = venv.root / "pyvenv.cfg"
    settings.write_text(home + settings.read_text().partition("\n")[2])
    env = {"PATH": f"{Path(sys.executable).resolve().parent}:{os.environ['PATH']}"}
    finding = diagnosed(venv, "import acme", "venv-base-gone", env=env)
    assert works_after_remedy(venv, finding, "import acme")


@pytest.mark.parametrize("content", [b"\x80\x02weights", b"import os; os._exit(3)\n"])
def test_a_pth_file_that_stops_the_interpreter(venv, content):
    (venv.site / "fine.pth").write_text("import os\n")
    (venv.site / "model.pth").write_bytes(content)
    finding = diagnosed(venv, "pass", "broken-pth-file")
    assert "model.pth" in finding["message"]
    assert works_after_remedy(venv, finding, "pass")


def test_a_pth_file_that_raises_is_a_warning_and_one_that_prints_is_harmless(venv):
    (venv.site / "chatty.pth").write_text("import sys; print('hello')\n")
    assert healthy(venv, "pass") == []
    (venv.site / "left.pth").write_text("import uninstalled\n")
    finding = command.finding(venv.check(), "broken-pth-file")
    assert finding["severity"] == "warning"
    assert "No module named 'uninstalled'" in finding["message"]


def test_any_other_failure_to_start_is_a_finding_too(venv):
    venv.python.unlink()
    venv.python.write_text("#!/bin/sh\nexit 7\n")
    venv.python.chmod(0o755)
    assert "status 7" in diagnosed(venv, "pass", "python-does-not-start")["message"]


@pytest.mark.parametrize("through_pythonpath", [False, True])
def test_envdoctor_imports_no_stray_file(venv, tmp_path, through_pythonpath):
    strays = tmp_path / "strays"
    strays.mkdir()
    for name in ("yaml", "random", "json", "argparse", "packaging"):
        (strays / f"{name}.py").write_text("raise SystemExit('stray')\n")
    options = {"env": {"PYTHONPATH": strays}} if through_pythonpath else {"cwd": strays}
    rule = "path-shadows-environment" if through_pythonpath else "module-shadowed"
    assert set(command.alarms(venv.check("--no-cache", **options))) == {rule}


def test_envdoctor_restarts_without_a_bad_library_path_and_still_records_it(venv, cc):
    env = {"LD_LIBRARY_PATH": cc.library("cad/libz.so.1").parent}
    if command.run(sys.executable, "-c", "import zlib; zlib.crc32(b'')", env=env).returncode == 0:
        command.lacking("a Python that loads the system's zlib")
    ran = command.doctor("snapshot", "--python", venv.python, "--no-cache", env=env)
    assert ran.returncode == 0, ran.stderr
    assert "/cad" in ran.stdout


def test_a_library_that_stops_every_python_can_be_passed_in_envdoctor_ld_preload(venv, cc):
    source = "void _exit(int); __attribute__((constructor)) void stop() { _exit(9); }"
    library = cc.library("libstop.so", source)
    report = venv.check(env={"ENVDOCTOR_LD_PRELOAD": library})
    assert str(library) in command.finding(report, "variable-stops-python")["message"]
