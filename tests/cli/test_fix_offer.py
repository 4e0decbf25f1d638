"""A report ends by offering `fix`, where that can help."""

import pytest

from tests.remedies.projects import rule_options
from tests.support import command


@pytest.mark.parametrize(
    ("remedy", "is_offered"),
    [
        ({"install": "base"}, True),
        ({"set": {"MODE": "safe"}}, True),
        ({"run": ["ulimit", "-n", "4096"]}, False),
        ({"text": "Edit your code."}, False),
    ],
)
def test_check_offers_it_for_packages_and_variables(venv, remedy, is_offered):
    page = command.doctor("check", "--python", venv.python, *rule_options(remedy)).stdout
    assert page.endswith(f"\n  envdoctor fix --python {venv.python}\n") == is_offered


def test_a_snapshot_cannot_be_fixed(venv):
    command.doctor("snapshot", "--python", venv.python, "--output", "taken.json")
    page = command.doctor("check", "--snapshot", "taken.json", *rule_options({"install": "base"}))
    assert "pip install" in page.stdout
    assert "envdoctor fix" not in page.stdout


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        (["-c", "import yaml"], "{} -c 'import yaml'"),
        (["-c", "exit(3)"], "{} -c 'exit(3)'"),
        (["-c", "exit(3)", "--token", "abc"], "COMMAND"),
        (["-c", "import sys\nsys.exit(3)"], "COMMAND"),
        (["-c", "import os; os.getcdw()"], None),
        (["-c", "pass"], None),
    ],
)
def test_run_offers_it_with_the_users_command(venv, words, offered):
    last = command.doctor("run", "--", venv.python, *words).stderr.splitlines()[-1]
    if offered:
        assert last == f"  envdoctor fix -- {offered.format(venv.python)}"
    else:
        assert "envdoctor fix" not in last


def test_diagnose_does_not_know_the_command(venv):
    page = command.doctor("diagnose", "--python", venv.python, stdin=venv.run("import yaml").stderr)
    assert page.stdout.endswith(f"  envdoctor fix --python {venv.python} -- COMMAND\n")
