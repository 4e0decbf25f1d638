"""`envdoctor snapshot`, and how the other commands use its file."""

import json

import jsonschema
import pytest

import envdoctor
from tests.support import command

SCHEMA = json.loads((command.ROOT / "envdoctor/schemas/snapshot.schema.json").read_text())
RULE = """
schema: 1
id: {id}
title: A rule of the team's
severity: error
when: {when}
message: It holds.
"""


@pytest.fixture
def team(tmp_path):
    def write(**conditions):
        (tmp_path / "team").mkdir(exist_ok=True)
        for name, when in conditions.items():
            (tmp_path / f"team/{name}.yaml").write_text(RULE.format(id=name, when=when))
        return ["--rules", tmp_path / "team"]

    return write


def take(venv, *words, **options):
    ran = command.doctor(
        "snapshot", "--python", venv.python, "--output", "s.json", *words, **options
    )
    assert (ran.returncode, ran.stdout) == (0, ""), ran.stderr
    with open("s.json") as file:
        return json.load(file)


def test_gives_the_live_findings_once_the_environment_is_gone(venv, team):
    venv.add("acme", "2.0")
    rules = team(old="{package.acme: '<3'}")
    live = venv.check(*rules)
    jsonschema.validate(take(venv, *rules), SCHEMA)
    venv.root.rename("elsewhere")

    recorded = command.report("check", "--snapshot", "s.json", *rules)

    assert command.finding(recorded, "old") == command.finding(live, "old")
    assert command.alarms(recorded) == command.alarms(live)
    assert command.report("explain", "old", "--snapshot", "s.json", *rules)["applies"] is True


def test_a_newer_rule_uses_what_was_recorded_and_lists_the_rest(venv, team):
    venv.add("acme")
    take(venv)
    rules = team(known="{package.acme: present}", unrecorded="{env.ACME_MODE: absent}")

    found = command.report("check", "--snapshot", "s.json", *rules)

    assert "known" in command.alarms(found)
    assert {"id": "unrecorded", "reason": "the snapshot did not record it"} in found["unchecked"]


def test_a_teams_rule_cannot_put_a_variable_in_the_file(venv, team):
    rules = team(given="{env.ACME_LICENCE: present}", unset="{env.ACME_MODE: absent}")

    written = take(venv, *rules, env={"ACME_LICENCE": "abc123xyz"})
    found = command.report("check", "--snapshot", "s.json", *rules)

    assert "abc123xyz" not in json.dumps(written)
    assert "unset" in command.alarms(found)
    assert "given" in [rule["id"] for rule in found["unchecked"]]


def test_names_neither_home_nor_user_nor_host(venv, tmp_path):
    variables = {
        "HOME": tmp_path,
        "USER": "mquintana",
        "HOSTNAME": "wren7.corp.example",
        "LD_LIBRARY_PATH": "/scratch/mquintana/lib:/net/wren7/lib",
        "PYTHONPATH": "https://deploy:hunter2@git.example/x",
    }

    written = take(venv, env=variables)

    for private in (str(tmp_path), "mquintana", "wren7", "hunter2"):
        assert private not in json.dumps(written)
    assert written["facts"]["python.prefix"] == "/home/USER/env"
    assert written["facts"]["env.LD_LIBRARY_PATH"] == "/scratch/USER/lib:/net/HOST/lib"


def test_the_api_gives_what_the_command_writes(venv, tmp_path):
    venv.add("acme", "2.0")
    taken = envdoctor.snapshot(python=venv.python)
    taken.save(tmp_path / "api.json")

    assert json.loads((tmp_path / "api.json").read_text()) == taken.to_dict()
    assert taken.to_dict()["facts"].keys() == take(venv)["facts"].keys()
    assert envdoctor.check(snapshot=tmp_path / "api.json").environment.version
    with pytest.raises(envdoctor.EnvdoctorError, match="cannot write"):
        taken.save(tmp_path / "no/such/folder.json")


def test_an_interpreter_that_does_not_start_can_be_recorded(venv):
    venv.python.unlink()
    venv.python.symlink_to("/no/such/python")

    assert take(venv)["facts"]["python.starts"] is False
    assert command.alarms(command.report("check", "--snapshot", "s.json")) == command.alarms(
        venv.check()
    )
