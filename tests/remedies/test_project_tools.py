"""The commands work with the real tools, from a subfolder, and the tool does not undo them."""

import json
import os
import shutil
import sys

import pytest

from tests.remedies.projects import remedies, rule_options
from tests.support import command
from tests.support.checks import write
from tests.support.conda_channel import PLATFORM
from tests.support.index import IndexServer

HEAD = '[project]\nname = "demo"\nversion = "1"\nrequires-python = ">=3.9"\n'
NAMES = ("base", "lint", "extra")


@pytest.fixture(scope="module")
def index():
    with IndexServer(pages="html") as server:
        for version in ("1.0", "2.0", "3.0"):
            for name in NAMES:
                server.add_wheel(name, version, {f"{name}.py": f"V = '{version}'"})
            needs = [f"base>={version}"]
            server.add_wheel("app", version, {"app.py": f"V = '{version}'"}, requires=needs)
        yield server


class Project:
    """A project in which every command runs from a subfolder."""

    def __init__(self, tmp_path, index):
        self.folder = tmp_path / "my project"
        self.environment = self.folder / ".venv"
        self.index = index
        self.variables = {
            **{name: value or None for name, value in index.variables().items()},
            "UV_NO_CONFIG": None,
            "UV_PYTHON": sys.executable,
            "PIP_FIND_LINKS": None,
            **{f"{tool}_CACHE_DIR": tmp_path / tool for tool in ("UV", "POETRY", "PIP")},
            "POETRY_KEYRING_ENABLED": "0",
        }
        self.cwd = write(self.folder / "src/main.py").parent

    def start(self, files, line):
        tool = line.split()[0]
        if not shutil.which(tool):
            command.lacking(tool)
        for name, text in files.items():
            write(self.folder / name, text)
        self.shell(line)

    def shell(self, line):
        ran = command.run("bash", "-c", line, env=self.variables, cwd=self.cwd)
        assert ran.returncode == 0, line + ran.stdout + ran.stderr
        return ran.stdout.strip()

    def remedy(self, proposed):
        (remedy,) = remedies(self.environment, proposed, env=self.variables, cwd=self.cwd)
        return remedy

    def cure(self, proposed):
        line = self.remedy(proposed)["command"]
        self.shell(line)
        return line

    def versions(self, *names, python=None):
        code = f"print(*(__import__(name).V for name in {names!r}))"
        python = python or f"'{self.environment}/bin/python'"
        return self.shell(f'{python} -c "{code}"').split()

    def read(self, name="pyproject.toml"):
        return (self.folder / name).read_text()


@pytest.fixture
def project(tmp_path, index):
    return Project(tmp_path, index)


def test_uv_run_keeps_the_cure_and_groups_stay(project):
    manifest = HEAD + 'dependencies = ["app", "base>=1"]\n[dependency-groups]\ndev = ["lint"]\n'
    manifest += '[project.optional-dependencies]\nmore = ["extra"]\n'
    project.start({"pyproject.toml": manifest}, "uv sync")
    assert project.cure({"install": "base<3"}) == "uv add 'base>=1,<3'"
    assert project.cure({"install": "lint<2"}) == "uv add --group dev 'lint<2'"
    assert project.cure({"install": "extra<3"}) == "uv add --optional more 'extra<3'"
    found = project.versions("app", "base", "lint", "extra", python="uv run python")
    assert found == ["2.0", "2.0", "1.0", "2.0"]


def test_uv_moves_pins_and_removes_a_requirement(project):
    manifest = HEAD + 'dependencies = ["app==3.0", "lint==1.0", "extra"]\n'
    project.start({"pyproject.toml": manifest}, "uv sync")
    assert project.cure({"install": "base<3"}) == "uv add 'app<3.0' 'base<3'"
    assert project.cure({"upgrade": "lint"}) == "uv add 'lint>1.0'"
    assert project.cure({"uninstall": "extra"}).startswith("uv remove --no-sync extra && ")
    assert project.versions("app", "lint", python="uv run python") == ["2.0", "3.0"]
    assert not list(project.environment.glob("lib/*/site-packages/extra*"))


def test_a_trial_keeps_the_pins_and_edits_no_file(project):
    project.start({"pyproject.toml": HEAD + 'dependencies = ["base!=2.0"]\n'}, "uv sync")
    before = project.read(), project.read("uv.lock")
    rule = rule_options({"install": "base<3"}, symptoms=["base is too new"])
    code = "import base; assert base.V == '1.0', 'base is too new'"
    words = ["--try-remedies", "--format", "json", "--output", "report.json", *rule, "--"]
    python = project.environment / "bin/python"
    command.doctor("run", *words, python, "-c", code, env=project.variables, cwd=project.cwd)
    (remedy,) = json.loads(project.read("src/report.json"))["findings"][0]["remedies"]
    assert (remedy["command"], remedy["verified"]) == ("uv add 'base!=2.0,<3'", True)
    assert (project.read(), project.read("uv.lock")) == before
    assert project.versions("base") == ["3.0"]


def test_uv_is_told_the_project_from_outside_it(project, tmp_path):
    project.start({"pyproject.toml": HEAD + 'dependencies = ["base"]\n'}, "uv sync")
    project.cwd = tmp_path
    assert project.cure({"install": "base<2"}) == f"uv add --project '{project.folder}' 'base<2'"
    assert project.versions("base") == ["1.0"]


def test_a_pin_that_uv_add_cannot_replace_is_left_to_the_user(project):
    manifest = HEAD + "dependencies = [\"base==3.0; os_name == 'posix'\"]\n"
    project.start({"pyproject.toml": manifest}, "uv sync")
    remedy = project.remedy({"install": "base<2"})
    assert remedy["command"].startswith("uv pip install")
    assert "must become `base<2`. Then run `uv lock`." in remedy["text"]


def test_poetry_keeps_the_cure_in_an_environment_of_its_cache(project):
    manifest = f"""
        [tool.poetry]
        package-mode = false
        [tool.poetry.dependencies]
        python = "^3.9"
        app = "*"
        base = ">=1"
        extra = {{version = "*", source = "mine"}}
        [tool.poetry.group.checks.dependencies]
        lint = "^3"
        [[tool.poetry.source]]
        name = "mine"
        url = "{project.index.url}"
    """
    project.start({"pyproject.toml": manifest}, "poetry install")
    project.environment = project.shell("poetry env info --path")
    assert project.cure({"install": "base<3"}) == "poetry add 'base>=1,<3'"
    assert project.cure({"install": "lint<2"}) == "poetry add --group checks 'lint<2'"
    project.shell("poetry install")
    assert project.versions("app", "base", "lint") == ["2.0", "2.0", "1.0"]
    assert project.cure({"uninstall": "lint"}).startswith("poetry remove --lock --group checks")
    assert "lint" not in project.read()
    # `poetry add` would drop the source.
    remedy = project.remedy({"install": "extra<2"})
    assert "poetry add" not in remedy["command"]
    assert "put `extra<2` in pyproject.toml. Then run `poetry lock`." in remedy["text"]


@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_an_installer_does_not_drag_a_pinned_package_along(project, installer):
    install = {
        "pip": f"bash -c '{sys.executable} -m venv ../.venv' && ../.venv/bin/pip install",
        "uv": "uv venv ../.venv && uv pip install --python ../.venv",
    }
    project.start({"requirements.txt": "app\nbase<3\n"}, f"{install[installer]} app==1 base==1")
    project.cure({"upgrade": "app"})
    assert project.versions("app", "base") == ["2.0", "2.0"]


@pytest.mark.real
def test_pixi_changes_the_examined_environment(project):
    manifest = f"""
        [workspace]
        channels = ["conda-forge"]
        platforms = ["{PLATFORM}"]
        conda-pypi-map = {{conda-forge = "map.json"}}
        [dependencies]
        python = "3.12.*"
        [pypi-options]
        index-url = "{project.index.url}"
        [pypi-dependencies]
        base = ">=1"
        [feature.checks.dependencies]
        six = "*"
        [environments]
        checks = ["checks"]
    """
    project.variables["no_proxy"] = os.environ.get("no_proxy")
    project.start({"pixi.toml": manifest, "map.json": "{}"}, "pixi install -e checks")
    project.environment = project.folder / ".pixi/envs/checks"
    assert project.cure({"install": "base<3"}).startswith("pixi add --pypi 'base>=1,<3' && ")
    assert project.versions("base") == ["2.0"]
    assert project.cure({"install": "six<1.17"}).startswith("pixi add --feature checks 'six<1.17'")
    assert (
        project.shell("pixi run -e checks python -c 'import six; print(six.__version__)'") < "1.17"
    )


def test_a_conda_project_gets_conda_commands_that_keep_its_pins(venv, tmp_path):
    for name in ("base", "libfast"):
        record = {"name": name, "version": "2.0", "files": [], "depends": []}
        write(venv.root / f"conda-meta/{name}-2.0-0.json", json.dumps(record))
    write(tmp_path / "environment.yml", "dependencies: [base>=1, libfast=2, absent=1.4]")
    narrowed, missing = remedies(venv.python, {"install": "base<2"}, {"install": "absent"})
    assert narrowed["command"].endswith(f"-p {venv.root} 'base>=1,<2' 'libfast==2.*'")
    assert "put `base>=1,<2` in environment.yml" in narrowed["text"]
    assert missing["command"].endswith(f"-p {venv.root} 'absent==1.4.*' 'base>=1' 'libfast==2.*'")


def test_pip_tools_gets_the_line_for_its_source_file(project):
    files = {"requirements.in": "base\n", "requirements.txt": "base==3.0\n"}
    project.start(files, "uv venv ../.venv && uv pip install --python ../.venv base")
    remedy = project.remedy({"install": "base<2"})
    assert remedy["breaks_pins"] == []  # a locked version is not a pin
    assert "put `base<2` in requirements.in. Then run `pip-compile`." in remedy["text"]
