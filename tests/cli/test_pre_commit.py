"""The pre-commit hook, installed by the real pre-commit into its private environment."""

import os
import sys

import pytest

from tests.cluster.clusters import need
from tests.support import command
from tests.support.faults import add_acme
from tests.support.venvs import Venv

pytestmark = pytest.mark.real


def test_examines_the_projects_environment_and_not_its_own(tmp_path, cc):
    need("pre_commit")
    project = tmp_path / "project"
    command.run("git", "init", project).check_returncode()

    def hook(**variables):
        words = [sys.executable, "-m", "pre_commit", "try-repo", command.ROOT, "envdoctor", "-v"]
        return command.run(*words, cwd=project, env=variables, timeout=900)

    activated = Venv(tmp_path / "activated")
    ran = hook(VIRTUAL_ENV=activated.root, PATH=f"{activated.root}/bin:{os.environ['PATH']}")
    assert ran.returncode == 0, ran.stdout
    assert str(activated.root) in ran.stdout

    add_acme(Venv(project / ".venv"), cc)
    ran = hook(PATH=os.defpath)
    assert ran.returncode == 1
    assert "error[library-missing]" in ran.stdout
