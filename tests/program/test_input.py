"""What users name on the command line, and how they save it."""

import os
from pathlib import Path

import pytest

from tests.support import command

BROKEN = "# café\nimport tills\ntills.coin()\n"


@pytest.mark.parametrize(
    "content",
    [
        BROKEN.encode("utf-8-sig"),
        BROKEN.replace("\n", "\r\n").encode(),
        BROKEN.replace("\n", "\r").encode(),
        BROKEN.replace("#", "# coding: cp1252,").encode("cp1252"),
    ],
)
def test_a_file_that_python_runs_gives_the_same_result(project, content):
    Path("app.py").write_bytes(content)
    assert "no attribute 'coin'" in project.run().stderr
    (finding,) = project.check().findings
    assert "at: app.py, line 3" in finding.to_dict()["evidence"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("app.py", b"\nif x\n", "app.py, line 2 does not parse"),
        ("app.py", b"import helper", "helper.py, line 1 does not parse"),
        ("app.py", BROKEN.encode("utf-16"), "is saved as UTF-16"),
        ("app.py", b"\x7fELF\0", "is not Python source"),
        ("app.py", b"x = " + b"-" * 100_000 + b"1", "does not parse"),
        ("requirements.txt", b"absent", "is not a Python file or a notebook"),
        ("a.IPYNB", b"[]", "not a notebook of format 4"),
        ("a.ipynb", b"{", "not valid JSON"),
        ("a.ipynb", b"[]", "not a notebook of format 4"),
        ("a.ipynb", b'{"cells": [{"cell_type": "code", "source": "("}]}', "a.ipynb, cell 1, line"),
        ("a.ipynb", b'{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}', "in R, and"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_program_that_cannot_be_read_is_refused(venv, name, content, cause):
    Path("helper.py").write_text("def (")
    Path(name).write_bytes(content)
    ran = command.doctor("check", name, "--python", venv.python)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert cause in ran.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["check", "ap.py"], "ap.py does not exist. Did you mean"),
        (["check", "src/app.py"], "src/app.py does not exist"),
        (["check", "empty"], "has no Python files"),
        (["check", "pipe.py"], "not a regular file"),
        (["check", "env"], "use --python env"),
        (["check", "no-such"], "no console script `no-such`"),
        (["check", "--import", "app.py"], "--import takes a module's name"),
        (["check", "app.py", "--ray"], "--ray takes a module's name"),
        (["libs", "./app.py"], "`libs` takes a module's name"),
        (["app.py"], "check app.py`"),
    ],
)
def test_a_wrong_operand_is_refused(venv, words, cause):
    Path("app.py").touch()
    Path("empty").mkdir()
    os.mkfifo("pipe.py")
    ran = command.doctor(*words, "--python", venv.python)
    assert ran.returncode == 2
    assert cause in ran.stderr


@pytest.mark.parametrize("word", ["app", "./app.py", "tool", "my app.py"])
def test_a_program_may_be_named_in_several_ways(project, word):
    project.write(dict.fromkeys(["app.py", "tool", "my app.py"], BROKEN))
    assert project.alarms(word) == [("error", "name-not-in-package")]


def test_the_environment_beside_the_program_is_examined_and_offered_to_fix(project, tmp_path):
    project.write({"work/my app.py": BROKEN})
    project.venv.root.rename(tmp_path / "work/.venv")
    ran = command.run(Path(command.DOCTOR[0]).with_name("envdoctor"), "check", "work/my app.py")
    assert ran.stdout.endswith("envdoctor fix --python work/.venv -- python 'work/my app.py'\n")
