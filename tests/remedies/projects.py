"""Asks `check` for the remedies that a rule of the test's own proposes inside a project."""

import json
from pathlib import Path

from tests.support import command
from tests.support.checks import write


def rule_options(*proposed, **more):
    """The options for a rule that always matches, and proposes these remedies."""
    rule = {"schema": "1", "id": "mine", "title": "T", "severity": "error", "message": "M"}
    rule |= {"when": {"python.starts": "true"}, "remedies": proposed, **more}
    folder = write(Path.cwd() / "rules/mine.yaml", json.dumps(rule)).parent
    return ["--rules", folder, "--select", "mine"]


def remedies(environment, *proposed, **options):
    report = command.report("check", "--python", environment, *rule_options(*proposed), **options)
    return command.finding(report, "mine")["remedies"]
