"""`fix` as the user meets it: its pages, its question, the other kinds of remedy, and the API."""

import json
import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from tests.support import command
from tests.support.repairs import fingerprint, moves


@pytest.fixture
def broken(project):
    project.publish("lib", {"1.0": "def old(): pass", "2.0": "def new(): pass"})
    project.publish("tool", {"1.0": "from lib import old"}, ["lib"])
    project.set_up("import tool", "tool==1.0\n")
    return project


def test_the_page_warns_then_shows_the_plan_then_the_way_back(broken):
    ran = broken.doctor("fix", "--yes", "--", broken.python, "app.py")
    text = " ".join(ran.stdout.split())
    expected = [
        "app.py fails: ImportError: cannot import name 'old' from 'lib'",
        "the command runs several more times. Your pins in requirements.txt stay as they are.",
        "It passes with 1 change, found in 3 runs: lib 2.0 -> 1.0 tool 1.0 uses lib.old",
        "requirements.txt + lib<2",
        "Fixed: app.py passes. To go back: `envdoctor fix --undo`",
    ]
    positions = [text.index(part) for part in expected]
    assert (ran.returncode, positions) == (0, sorted(positions))


@pytest.mark.parametrize("options", [["--dry-run", "--yes"], []])
def test_without_consent_the_cure_is_only_planned(broken, options):
    before = broken.state()
    fix = broken.fix(*options, stdin="y\n")  # a pipe is not a user
    assert (fix["status"], moves(fix)) == ("planned", {"lib": ("2.0", "1.0")})
    assert broken.state() == before


@pytest.mark.parametrize(("answer", "status"), [("y\n", "fixed"), ("\n", "planned")])
def test_at_a_terminal_it_asks(broken, answer, status):
    typed, terminal = pty.openpty()
    os.write(typed, answer.encode())
    variables = {**os.environ, **broken.variables}
    ran = subprocess.run(
        [*command.DOCTOR, "fix", "--format", "json", "--", broken.python, "app.py"],
        stdin=terminal,
        capture_output=True,
        text=True,
        cwd=broken.folder,
        env={name: str(value) for name, value in variables.items() if value is not None},
        timeout=180,
    )
    os.close(typed)
    os.close(terminal)
    assert ran.stderr.index("+ lib<2") < ran.stderr.index("Apply? [y/N]")
    report = json.loads(ran.stdout)
    assert report["fix"]["status"] == status
    schema = json.loads((command.ROOT / "envdoctor/schemas/report.schema.json").read_text())
    assert "fix" in schema["properties"]
    jsonschema.validate(report, schema)


def test_with_no_command_it_repairs_what_check_finds(project):
    project.index.add_wheel(
        "lib", "1.0", {"lib/__init__.py": "from lib import part", "lib/part.py": ""}
    )
    project.set_up("import lib", "lib\n")
    assert project.fix(words=[])["status"] == "not-broken"
    next(project.folder.rglob("part.py")).unlink()
    fix = project.fix("--yes", words=[])
    assert (fix["status"], moves(fix)) == ("fixed", {"lib": ("1.0", "1.0")})
    assert project.works()


def test_a_conflict_is_repaired_although_the_import_works(project):
    project.publish("lib", {"1.0": "", "2.0": ""})
    project.publish("tool", {"1.0": "import lib"}, ["lib<2"])
    project.set_up("import tool", "tool\n")
    project.uv("pip", "install", "--no-deps", "lib==2.0")
    fix = project.fix("--yes", words=[])
    assert (moves(fix), fix["files"]) == ({"lib": ("2.0", "1.0")}, [])


def test_good_needs_no_command(project, tmp_path):
    project.publish("lib", {"1.0": "", "2.0": ""})
    project.publish("tool", {"1.0": "import lib"}, ["lib<2"])
    project.set_up("import tool", "tool\n")
    (tmp_path / "good").write_text(project.uv("pip", "freeze"))
    project.uv("pip", "install", "--no-deps", "lib==2.0")
    assert moves(project.fix("--good", tmp_path / "good", words=[])) == {"lib": ("2.0", "1.0")}


def test_without_a_file_that_it_reads_it_names_the_bound_and_the_risk(broken):
    (broken.folder / "requirements.txt").rename(broken.folder / "setup.py")
    unread, remember = broken.fix()["notices"]
    assert "pins in setup.py" in unread and "`lib<2`" in remember


def test_a_shell_line_with_a_relative_path(broken):
    assert broken.fix(words=["sh", "-c", ".venv/bin/python app.py"])["status"] == "planned"


def test_a_script_that_activates_the_environment_is_refused_at_once(broken):
    (broken.folder / "run.sh").write_text(". .venv/bin/activate\npython app.py\n")
    fix = broken.fix(words=["bash", "run.sh"])
    assert (fix["status"], broken.runs) == ("not-found", 2)
    assert "the inner command" in fix["notices"][0]


def test_the_last_line_stands_in_for_a_missing_exception(broken):
    words = [broken.python, "-W", "ignore", "absent.py"]
    text = " ".join(broken.doctor("fix", "--max-runs", "1", "--", *words).stdout.split())
    assert "absent.py fails: it ended with status 2" in text and "can't open file" in text


def test_a_variable_is_proved_and_left_to_the_user(project, tmp_path):
    project.publish("lib", {"1.0": ""})
    project.set_up("import lib", "lib\n")
    words = [sys.executable, "-I", "-m", "envdoctor", "fix", "--yes", "--format", "json", "--"]
    ran = project.run(*words, project.python, "app.py", env={"PYTHONHOME": tmp_path})
    fix = json.loads(ran.stdout)["fix"]
    assert (fix["status"], fix["variables"]) == ("needs-you", {"PYTHONHOME": None})
    assert fix["for_you"][0]["command"] == "unset PYTHONHOME"


@pytest.mark.parametrize("folder", [".", ".venv"])  # as after `python -m venv .`
def test_the_users_own_files_are_never_renamed(project, folder):
    project.publish("lib", {"1.0": "from random import randint"})
    project.set_up("import lib", "lib\n")
    (project.folder / "app.py").rename(project.folder / folder / "app.py")
    project.folder /= folder
    (project.folder / "random.py").write_text("")
    before = project.state()
    assert (project.fix("--yes")["status"], project.state()) == ("needs-you", before)


def test_a_system_python_is_left_alone(broken, tmp_path):
    base = Path(os.path.realpath(broken.python))
    user_base = tmp_path / "user"
    site = user_base / "lib/python{}.{}/site-packages".format(*sys.version_info)
    shutil.copytree(next(broken.folder.glob(".venv/lib/*/site-packages")), site)
    shutil.rmtree(broken.folder / ".venv")
    before = fingerprint(user_base)
    fix = broken.fix("--yes", words=[base, "app.py"], env={"PYTHONUSERBASE": user_base})
    assert (fix["status"], fix["python"]) == ("fixed", str(broken.python))
    assert fingerprint(user_base) == before


def test_the_api(broken):
    code = "import envdoctor as e; print(e.fix(['python', 'app.py'], python='.venv', yes=True).fix.status, e.fix.__name__)"  # noqa: E501
    assert broken.run(sys.executable, "-c", code).stdout == "fixed fix\n"
    assert broken.works()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--", "no-such-program"], "command not found"),
        (["--good", "absent.lock", "--", "true"], "absent.lock"),
        (["--undo"], "no repair to undo"),
        (["--undo", "--", "true"], "takes no command"),
        (["--max-runs", "0"], "more than 0"),
    ],
)
def test_bad_input_gets_a_message(venv, words, cause):
    ran = command.doctor("fix", "--python", venv.python, *words)
    assert ran.returncode == 2 and cause in ran.stderr


def test_a_project_file_that_does_not_parse_is_named(broken):
    (broken.folder / "requirements.txt").write_text("tool=>1.0\n")
    before = broken.state()
    ran = broken.doctor("fix", "--yes", "--", broken.python, "app.py")
    assert (ran.returncode, broken.state()) == (2, before)
    assert "requirements.txt" in ran.stderr and "line 1" in ran.stderr
