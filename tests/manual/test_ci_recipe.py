"""The job in docs/clusters-and-snapshots.md, run as it is printed."""

import re
import sys
from pathlib import Path

import yaml

from tests.support import command
from tests.support.faults import add_acme
from tests.support.venvs import Venv


def test_the_summary_gets_the_report_and_the_step_fails(tmp_path, cc):
    manual = (command.ROOT / "docs/clusters-and-snapshots.md").read_text()
    step = yaml.safe_load(re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)[-1])[0]
    after_installing = step["run"].split("\n", 2)[2]
    (tmp_path / "doctor").symlink_to(sys.prefix)
    add_acme(Venv(tmp_path / ".venv"), cc)

    variables = {"RUNNER_TEMP": tmp_path, "GITHUB_STEP_SUMMARY": "summary.md"}
    ran = command.run("bash", "-ec", after_installing, env=variables)

    assert ran.returncode == 1, ran.stderr
    assert r"### error\[library-missing\]" in Path("summary.md").read_text()
    assert "library-missing" in command.alarms(command.report("diff", sys.prefix, "envdoctor.json"))
