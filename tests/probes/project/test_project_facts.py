"""Which project counts for an environment, and what becomes of its facts."""

import json
import sys

import pytest

from envdoctor.examination.examiner import Examiner, Options
from tests.remedies.projects import remedies, rule_options
from tests.support import command
from tests.support.checks import write
from tests.support.venvs import Venv

UV_PROJECT = '[project]\nname = "demo"\nversion = "1"\ndependencies = ["base>=2"]\n[tool.uv]\n'
DOWNGRADE = {"install": "base<2"}


def broken_pins(venv, **options):
    (remedy,) = remedies(venv.python, DOWNGRADE, **options)
    assert "uv add" not in remedy["command"]
    return remedy["breaks_pins"]


def test_another_environment_is_not_the_projects(venv, tmp_path):
    folder = write(tmp_path / "demo/pyproject.toml", UV_PROJECT).parent
    venv.add("other")
    assert broken_pins(venv, cwd=folder) == []
    assert broken_pins(venv, cwd=folder, env={"VIRTUAL_ENV": venv.root}) != []
    venv.add("base", "2.0")
    assert broken_pins(venv, cwd=folder) == ["base>=2 in pyproject.toml"]
    Venv(folder / ".venv")
    assert broken_pins(venv, cwd=folder) == []


def test_the_project_can_be_left_unread(venv, tmp_path):
    write(tmp_path / "requirements.txt", "base>=2")
    options = Options(python=str(venv.python))
    assert Examiner(options).examine().get("project.tool") == "pip"
    unread = Examiner(Options(python=options.python, reads_project=False)).examine()
    assert set(unread.family("project").values()) == {None}


def test_a_log_from_elsewhere_ignores_the_project(venv, tmp_path):
    write(tmp_path / "requirements.txt", "pyyaml==5.1")
    venv.add("base")
    error = "    import yaml\nModuleNotFoundError: No module named 'yaml'\n"

    def advice(path):
        log = f'Traceback (most recent call last):\n  File "{path}", line 1, in <module>\n{error}'
        report = command.report("diagnose", "--python", venv.python, stdin=log)
        return json.dumps(report["findings"][0]["remedies"])

    assert "==5.1" in advice("main.py")
    assert "==5.1" not in advice("/srv/lib/python3.7/site-packages/app/main.py")


@pytest.mark.parametrize("has_facts", [True, False])
def test_a_snapshot_ignores_the_local_project(venv, tmp_path, has_facts):
    taken = command.report("snapshot", "--python", venv.python)
    if not has_facts:  # as an earlier version wrote it
        taken["facts"] = {k: v for k, v in taken["facts"].items() if not k.startswith("project.")}
        del taken["fields"]["project.pins"]
    file = write(tmp_path / "taken.json", json.dumps(taken))
    write(tmp_path / "requirements.txt", "base>=2")
    report = command.report("check", "--snapshot", file, *rule_options(DOWNGRADE))
    assert report["findings"][0]["remedies"][0]["breaks_pins"] == []
    unchecked = command.report("check", "--snapshot", file)["unchecked"]
    new = [rule["id"] for rule in unchecked if rule not in venv.check()["unchecked"]]
    assert bool(new) != has_facts
    assert all(name.startswith("project-") for name in new)


def test_a_snapshot_hides_the_projects_paths_and_urls(tmp_path):
    home = tmp_path / "homes/marisol"
    venv = Venv(home / "demo/.venv")
    lines = (
        "-i https://me:hunter2@private.example.com/simple\nown @ https://private.example.com/a.zip"
    )
    for text, expected in [(lines, "/home/USER/demo"), ("x private.example.com", "does not parse")]:
        write(home / "demo/requirements.txt", text)
        taken = command.doctor("snapshot", "--python", venv.python, env={"HOME": home}).stdout
        facts = json.loads(taken)["facts"]
        assert expected in (facts["project.folder"] or facts["project.problem"])
        assert not any(word in taken for word in ("marisol", "hunter2", "private.example"))


def test_a_file_that_does_not_parse_fails_the_check(venv, tmp_path):
    file = write(tmp_path / "requirements.txt", "base\nnumpy=>1.0\n")
    report = venv.check()
    assert command.alarms(report) == ["project-unreadable"]
    assert f"{file}: line 2: `numpy=>1.0`" in report["findings"][0]["evidence"][0]
    assert "project-requirement-missing" in [rule["id"] for rule in report["unchecked"]]


def test_a_file_that_does_not_parse_is_a_remark_for_another_environment(venv, tmp_path):
    file = write(tmp_path / "demo/requirements.txt", "numpy=>1.0\n")
    report = venv.check(cwd=file.parent)
    assert report["findings"] == []
    assert f"cannot be read: {file}: line 1" in report["remarks"][0]


def test_the_pins_hold_although_the_lock_file_is_damaged(venv, tmp_path):
    write(tmp_path / "pyproject.toml", UV_PROJECT)
    write(tmp_path / "uv.lock", "[[package]]\n<<<<<<< HEAD\n")
    assert broken_pins(venv) == ["base>=2 in pyproject.toml"]
    assert "uv.lock" in venv.check()["remarks"][0]


def test_a_warm_check_parses_nothing_and_still_sees_an_edit(venv, tmp_path, own_cache):
    write(tmp_path / "requirements.txt", "-c more/limits.cfg")
    limits = write(tmp_path / "more/limits.cfg")
    traced = [sys.executable, "-X", "importtime", "-m", "envdoctor", "check", "--python", venv.root]
    cold, *_, warm = (command.run(*traced).stderr for _ in range(3))
    assert "envdoctor.project.reading" in cold
    assert "envdoctor.project.reading" not in warm
    assert "packaging.requirements" not in warm
    assert "packaging.specifiers" not in warm
    limits.write_text("base>=2")
    assert broken_pins(venv) == ["base>=2 in more/limits.cfg"]
