"""The commands `check`, `explain` and `rules`, and the settings, through the real command line."""

import json

import jsonschema
import pytest

import envdoctor
from tests.support.command import ROOT, alarms, doctor, report

TEAM_RULE = """schema: 1
id: no-old-demo
title: "demo is [too] old"
severity: warning
when: {package.demo: "<2"}
message: demo {package.demo} is too old.
remedies: [{install: "demo[fast]>=2"}]
tests: [{expect: match, facts: {package.demo: 1.9}}, {expect: clear, facts: {package.demo: 1.10}}]
"""


@pytest.fixture
def clashing(venv):
    """The options that select an environment with exactly one warning."""
    venv.add("ray", "0.6.0")
    venv.add("torch", "1.0.0")
    return ("--python", venv.root)


def test_a_healthy_run_is_three_lines(venv):
    ran = doctor("--python", venv.python)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert " ".join(ran.stdout.split()).startswith(f"Checking {venv.root} (from --python) CPython")
    assert ran.stdout.endswith("0 packages\nNo problems found.\n")


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ((), 1),
        (("--fail-on", "error"), 0),
        (("--fail-on", "never"), 0),
        (("--ignore", "arrow-4025"), 0),
        (("--select", "noexec-mount,ARROW-3346"), 0),
    ],
)
def test_exit_status(clashing, words, status):
    assert doctor("check", *clashing, *words).returncode == status


def test_json_follows_the_shipped_schema_and_equals_the_apis_record(clashing):
    found = report("check", *clashing)
    jsonschema.validate(
        found, json.loads((ROOT / "envdoctor/schemas/report.schema.json").read_text())
    )
    assert alarms(found) == ["ray-torch-std-future"]
    assert envdoctor.check(python=clashing[1]).to_dict() == found


def test_markdown_goes_to_a_file(clashing, tmp_path):
    ran = doctor("check", *clashing, "--format", "markdown", "--output", "report.md")
    assert (ran.returncode, ran.stdout) == (1, "")
    assert r"### warning\[ray-torch-std-future\]" in (tmp_path / "report.md").read_text()


@pytest.mark.parametrize(
    ("words", "env", "coloured"),
    [
        ((), {}, False),
        ((), {"FORCE_COLOR": "1"}, True),
        ((), {"FORCE_COLOR": "1", "NO_COLOR": "1"}, False),
        (("--color", "always"), {"NO_COLOR": "1", "TERM": "dumb"}, True),
    ],
)
def test_colour(clashing, words, env, coloured):
    text = doctor("check", *clashing, *words, env={"NO_COLOR": None, **env}).stdout
    assert ("\x1b[" in text) == coloured
    assert "warning[ray-torch-std-future]" in text


def test_a_narrow_terminal_wraps_prose_but_never_a_command(clashing):
    command = report("check", *clashing)["findings"][0]["remedies"][0]["command"]
    lines = doctor("check", *clashing, env={"COLUMNS": 40}).stdout.splitlines()
    assert command in [line.strip() for line in lines]
    assert all(len(line) <= 40 or "/" in line or "export" in line for line in lines)


def test_explain_shows_whether_each_condition_holds(clashing):
    ran = doctor("explain", "arrow-3346", *clashing)
    assert ran.returncode == 0
    for heading in (
        "What you see",
        "Why it happens",
        "In this environment",
        "How to fix it",
        "Sources",
    ):
        assert f"\n{heading}\n" in ran.stdout
    assert "yes - torch 1.0 to 1.4 is installed" in " ".join(ran.stdout.split())
    page = envdoctor.explain("ARROW-3346", python=clashing[1])
    assert page.applies is False
    assert {
        "text": "pyarrow is installed",
        "holds": False,
        "found": "not installed",
        "alternative": False,
    } in page.to_dict()["conditions"]
    assert report("explain", "ARROW-4025", *clashing)["applies"] is True


def test_explain_works_when_the_interpreter_does_not_start(venv):
    venv.python.unlink()
    venv.python.symlink_to("/gone/python")
    page = report("explain", "ARROW-3346", "--python", venv.python)
    assert page["applies"] is None
    assert "does not start" in page["verdict"]


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (
            ("check", "--python", "/no/such/python"),
            "no interpreter or environment at /no/such/python",
        ),
        (("check", "--python", "."), "a folder with no Python in it"),
        (("check", "--python", "/bin/ls"), "/bin/ls is not a Python interpreter"),
        (("check", "--python", "/etc/passwd"), "is not a Python interpreter"),
        (("check", "--python", ""), "--python is empty"),
        (("check", "pytset"), "no module `pytset`. Did you mean pytest"),
        (("check", "train.py/"), "train.py/ does not exist"),
        (("check", "--rules", "nowhere"), "nowhere does not exist"),
        (("check", "--ignore", "noexec"), "Did you mean noexec-mount"),
        (("check", "--output", "no/folder/report"), "cannot write no/folder/report"),
        (("check", "--format", "xml"), "invalid choice"),
        (("explain", "ARROW-3364"), "Did you mean ARROW-3346"),
        (("-v", "explain", "ARROW-3346"), "options go after the command"),
        (("rules", "--test", "zzzz"), "nothing to test"),
        (("explian",), "Did you mean explain"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, tuple) else "",
)
def test_bad_input_gets_its_cause_and_status_2(words, text):
    ran = doctor(*words)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert text in ran.stderr


def test_the_api_raises_one_kind_of_error():
    with pytest.raises(envdoctor.EnvdoctorError, match="no rule"):
        envdoctor.explain("nothing-like-it")


def test_a_teams_own_rules(venv, tmp_path):
    (tmp_path / "team").mkdir()
    (tmp_path / "team/demo.YML").write_text(TEAM_RULE)
    venv.add("demo", "1.0")
    assert (
        "'demo[fast]>=2'"
        in doctor("--python", venv.root, "--rules", "team", "--color", "always").stdout
    )
    assert [
        rule["id"] for rule in report("rules", "DEMO", "[too]", "--rules", "team")["rules"]
    ] == ["no-old-demo"]
    tested = doctor("rules", "no-old-demo", "--test", "--rules", "team")
    assert tested.returncode == 1
    assert "test 2: expected clear, got match" in " ".join(tested.stdout.split())


def test_settings_come_from_the_nearest_pyproject(clashing, venv, tmp_path):
    (tmp_path / "team").mkdir()
    (tmp_path / "team/demo.yaml").write_text(TEAM_RULE)
    venv.add("demo", "1.0")
    settings = '[tool.envdoctor]\nrules = ["team"]\nignore = ["ARROW-4025"]\nfail-on = "error"\n'
    (tmp_path / "pyproject.toml").write_text(settings, encoding="utf-16")
    assert alarms(report("check", *clashing, cwd=venv.root)) == ["no-old-demo"]
    assert doctor("check", *clashing).returncode == 0
    assert doctor("check", *clashing, "--fail-on", "warning").returncode == 1


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ('[tool.envdoctor]\npython = "./evil"', "Only --python chooses the interpreter"),
        ('[tool.envdoctor]\nfail_on = "error"', "Did you mean fail-on"),
        ("[tool.envdoctor]\nignore = [1]", "a list of text"),
        ('[tool.envdoctor]\nignore = ["noexec"]', "Did you mean noexec-mount"),
        ("[tool.envdoctor]\nignore = ", "Invalid value"),
        ("[tool.EnvDoctor]", "in lower case"),
    ],
)
def test_faulty_settings(tmp_path, settings, text):
    (tmp_path / "pyproject.toml").write_text(settings)
    ran = doctor("rules")
    assert ran.returncode == 2
    assert "pyproject.toml: " in ran.stderr
    assert text in ran.stderr


def test_a_broken_pyproject_that_does_not_mention_envdoctor_is_ignored(tmp_path):
    (tmp_path / "pyproject.toml").write_bytes(b"[project\xff")
    assert doctor("rules").returncode == 0


def test_a_package_from_a_url_is_reinstalled_from_there(venv):
    venv.add("private", files={"private/__init__.py": "from . import core", "private/core.py": ""})
    origin = {
        "url": "https://example.com/private.git",
        "vcs_info": {"vcs": "git", "commit_id": "1a"},
    }
    (venv.site / "private-1.0.dist-info/direct_url.json").write_text(json.dumps(origin))
    (venv.site / "private/core.py").unlink()
    command = venv.check()["findings"][0]["remedies"][0]["command"]
    assert command.endswith("'private @ git+https://example.com/private.git@1a'")


def test_the_report_never_replaces_its_input(tmp_path):
    (tmp_path / "job.log").write_text("Segmentation fault")
    assert doctor("diagnose", "job.log", "--output", "./job.log").returncode == 2
    assert (tmp_path / "job.log").read_text() == "Segmentation fault"


def test_the_report_says_when_only_some_rules_are_used(venv):
    assert "Using only 1 of the" in doctor("--python", venv.root, "--select", "ARROW-3346").stdout
