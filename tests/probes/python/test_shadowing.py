"""Modules that shadow the standard library or an installed package."""

import os
import sys
from pathlib import Path

import pytest

from tests.support import command
from tests.support.checks import diagnosed, healthy, python_of, works_after_remedy, write
from tests.support.venvs import Venv

ACME = {"acme/__init__.py": "def run(): pass\n"}
USE_ACME = "import acme; acme.run"


@pytest.mark.parametrize(("name", "code"), [("random", "import tempfile"), ("acme", USE_ACME)])
def test_a_file_in_the_working_folder(venv, tmp_path, name, code):
    venv.add("acme", files=ACME)
    stray = write(tmp_path / f"{name}.py", "SEED = 42\n")
    existing = write(tmp_path / f"{name}_local.py", "precious")
    finding = diagnosed(venv, code, "module-shadowed")
    assert str(stray) in finding["message"]
    assert works_after_remedy(venv, finding, code)
    assert existing.read_text() == "precious"


def test_a_checkout_and_everyday_names_are_healthy(venv, tmp_path):
    venv.add("acme", files={**ACME, "utils/__init__.py": ""})
    write(tmp_path / "pyproject.toml", '[project]\nname = "acme"\n')
    for path in ("acme/__init__.py", "utils.py", "test.py", "os.py", "email/notes.txt"):
        write(tmp_path / path, "def run(): return 1\n")
    assert healthy(venv, f"{USE_ACME}; import email.utils") == []


def test_the_folder_of_the_script_that_failed(venv, tmp_path):
    script = write(tmp_path / "scripts/train.py", "import tempfile\n")
    write(tmp_path / "scripts/random.py")
    log = command.run(venv.python, "-B", script).stderr
    first = command.report("diagnose", "--python", venv.python, "-", stdin=log)["findings"][0]
    assert (first["id"], first["confidence"]) == ("module-shadowed", "confirmed")


def other_site(tmp_path, version, files):
    """Installs acme into a second venv, and returns that venv's site-packages."""
    other = Venv(tmp_path / "other")
    other.add("acme", version, files)
    return other.site


def test_another_pythons_packages_on_pythonpath(venv, tmp_path, cc):
    venv.add("acme", files=ACME)
    old = {"acme/_core.cpython-37m-x86_64-linux-gnu.so": cc.extension("_core")}
    site = other_site(tmp_path, "2.0", {"acme/__init__.py": "from . import _core\n", **old})
    env = {"PYTHONPATH": f"{tmp_path}/mine{os.pathsep}{site}/"}
    finding = diagnosed(venv, USE_ACME, "path-shadows-environment", env=env)
    assert finding["remedies"][0]["command"] == f"export PYTHONPATH={tmp_path}/mine"
    assert works_after_remedy(venv, finding, USE_ACME, env=env)


@pytest.mark.parametrize(("version", "notes"), [("1.0", []), ("2.0", ["path-shadows-environment"])])
def test_the_same_or_a_newer_copy_on_pythonpath_is_healthy(venv, tmp_path, version, notes):
    venv.add("acme", files=ACME)
    assert healthy(venv, USE_ACME, env={"PYTHONPATH": other_site(tmp_path, version, ACME)}) == notes


def test_the_user_site(venv, tmp_path):
    venv.add("acme", files=ACME)
    other_site(tmp_path, "0.1", {"acme/__init__.py": ""})
    # A venv's packages come before the user site, so make it a plain installation, as conda's are.
    (venv.root / "pyvenv.cfg").unlink()
    stdlib = Path(os.__file__).parent
    for entry in set(stdlib.iterdir()) - {stdlib / "site-packages"}:
        (venv.site.parent / entry.name).symlink_to(entry)
    (venv.root / "conda-meta").mkdir()
    venv.site.with_name("dist-packages").symlink_to(venv.site)  # where Debian's Python looks
    env = {"PYTHONUSERBASE": tmp_path / "other", "PYTHONHOME": venv.root}
    finding = diagnosed(venv, USE_ACME, "path-shadows-environment", env=env)
    assert finding["remedies"][0]["command"] == "export PYTHONNOUSERSITE=1"
    assert works_after_remedy(venv, finding, USE_ACME, env=env)


def test_a_pth_file_that_puts_a_folder_first(venv, tmp_path):
    venv.add("acme", files=ACME)
    site = other_site(tmp_path, "0.1", {"acme/__init__.py": ""})
    hook = write(venv.site / "first.pth", f"{site}\n")
    assert healthy(venv, USE_ACME) == []
    hook.write_text(f"import sys; sys.path.insert(0, {str(site)!r})\n")
    finding = diagnosed(venv, USE_ACME, "path-shadows-environment")
    assert str(hook) in finding["message"]
    assert works_after_remedy(venv, finding, USE_ACME)


def test_another_pythons_standard_library(tmp_path):
    venv = Venv(tmp_path / "env", python_of("3.12"))
    env = {"PYTHONPATH": python_of("3.11").resolve().parents[1] / "lib/python3.11"}
    assert venv.run("import re", env=env).returncode != 0
    words = ["-I", "-m", "envdoctor", "check", "--python", venv.python]
    output = command.run(sys.executable, *words, env=env).stdout
    assert "error[path-shadows-environment]" in output
    assert "unset PYTHONPATH" in output


def test_a_copy_on_pythonpath_that_fails_to_import_is_the_cause(venv, tmp_path):
    venv.add("acme", "2.0")
    env = {"PYTHONPATH": other_site(tmp_path, "1.0", {"acme/__init__.py": "from os import gone"})}
    log = venv.run("import acme", env=env).stderr
    first = command.report("diagnose", "--python", venv.root, stdin=log, env=env)["findings"][0]
    assert first["id"] == "path-shadows-environment"
    assert works_after_remedy(venv, first, "import acme", env)
