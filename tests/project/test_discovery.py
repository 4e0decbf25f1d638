import os
import sys

import pytest

from envdoctor.project.discovery import find_project
from tests.project.sample_projects import LINUX, read, write
from tests.support import command

PEP_621 = '[project]\nname = "app"\ndependencies = ["acme"]\n'
POETRY = '[tool.poetry.dependencies]\nacme = "*"\n'
CONDA = {"environment.yaml": "dependencies: [acme]", "requirements.txt": ""}


def folder_found(start, prefix=None):
    project = find_project(str(start), LINUX, prefix and str(prefix))
    return project and project.folder


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"requirements.txt": ""}, "pip requirements.txt"),
        ({"requirements.in": ""}, "pip requirements.in"),
        ({"requirements/dev.txt": "", "requirements/base.txt": ""}, "pip base.txt"),
        ({"pyproject.toml": PEP_621, "requirements-dev.txt": ""}, "pip pyproject.toml"),
        ({"pyproject.toml": PEP_621, "requirements.txt": ""}, "pip requirements.txt"),
        ({"pyproject.toml": "[tool.uv]", "requirements.txt": ""}, "pip requirements.txt"),
        ({"pyproject.toml": PEP_621 + "[tool.uv.pip]"}, "pip pyproject.toml"),
        (
            {"requirements.in": "", "requirements.txt": ""},
            "pip-tools requirements.in requirements.txt",
        ),
        ({"requirements/main.in": "", "requirements/main.txt": ""}, "pip-tools main.in main.txt"),
        ({"pyproject.toml": PEP_621, "uv.lock": ""}, "uv pyproject.toml uv.lock"),
        ({"pyproject.toml": PEP_621 + "[tool.uv]"}, "uv pyproject.toml"),
        ({"pyproject.toml": PEP_621, "poetry.lock": ""}, "poetry pyproject.toml poetry.lock"),
        ({"pyproject.toml": POETRY, "uv.lock": ""}, "poetry pyproject.toml"),
        ({"pixi.toml": "", "pixi.lock": "", **CONDA}, "pixi pixi.toml pixi.lock"),
        ({"pyproject.toml": PEP_621 + "[tool.pixi.workspace]"}, "pixi pyproject.toml"),
        ({"pixi.toml": "", "env/pyvenv.cfg": "", **CONDA}, "pip requirements.txt"),
        ({"env/conda-meta/history": "", **CONDA}, "conda environment.yaml"),
        (CONDA, "pip requirements.txt"),
    ],
)
def test_the_tool_the_main_file_and_the_lock_file(tmp_path, files, expected):
    project = read(tmp_path, files, prefix="env")
    paths = filter(None, (project.main_file, project.lock_file))
    assert " ".join([project.tool, *map(os.path.basename, paths)]) == expected


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"pyproject.toml": "[tool.ruff]\n# for this project\nline-length = 100"},
        {"pyproject.toml": "[tool.ruff\n"},
        {"environment.yml": "dependencies: [acme]"},
        {"requirements/README.txt": "What the customer wants.", ".python-version": "3.9"},
        {"requirements.txt/a folder": ""},
    ],
)
def test_files_that_make_no_project(tmp_path, files):
    assert read(tmp_path, files) is None


def test_the_nearest_project_above(tmp_path):
    write(tmp_path, {"requirements.txt": "", "a/requirements.txt": "", "a/b/pyproject.toml": ""})
    assert folder_found(tmp_path / "a/b") == str(tmp_path / "a")


def test_the_search_ends_at_the_root_of_a_repository(tmp_path):
    write(tmp_path, {"requirements.txt": "", "clone/.git/HEAD": "", "clone/src/app.py": ""})
    assert folder_found(tmp_path / "clone/src") is None


def test_the_home_folder_counts_only_for_someone_who_works_in_it(tmp_path, monkeypatch):
    home = tmp_path / "home"
    write(tmp_path, {"requirements.txt": "", "home/requirements.txt": "", "home/a/app.py": ""})
    monkeypatch.setenv("HOME", str(home))
    assert folder_found(home / "a", prefix=home / ".venv") is None
    assert folder_found(home) == str(home)


@pytest.mark.parametrize("prefix", [".venv", ".pixi/envs/test"])
def test_the_project_that_holds_the_environment_wins(tmp_path, prefix):
    write(tmp_path, {"here/requirements.txt": "", "there/requirements.txt": ""})
    assert folder_found(tmp_path / "here", tmp_path / "there" / prefix) == str(tmp_path / "there")
    assert folder_found(tmp_path / "here", tmp_path / "other" / prefix) == str(tmp_path / "here")


def test_another_users_file_is_not_taken_from_a_shared_folder(tmp_path, monkeypatch):
    shared = write(tmp_path / "shared", {".git": "", "requirements.txt": "", "mine/app.py": ""})
    shared.chmod(0o1777)
    assert folder_found(shared / "mine") == str(shared)
    someone_else = os.getuid() + 1
    monkeypatch.setattr(os, "getuid", lambda: someone_else)
    assert folder_found(shared / "mine") is None
    shared.chmod(0o755)
    assert folder_found(shared / "mine") == str(shared)


@pytest.mark.parametrize(
    ("files", "unwanted"),
    [
        ({"pyproject.toml": "[tool.ruff]"}, {"packaging", "tomllib", "tomli", "tomlkit", "yaml"}),
        ({"pyproject.toml": PEP_621, "uv.lock": "broken ["}, {"tomlkit", "yaml"}),
    ],
)
def test_no_parser_is_imported_without_need(tmp_path, files, unwanted):
    write(tmp_path, {".git": "", **files})
    code = (
        "import sys; from envdoctor.project.discovery import find_project;"
        "find_project('.', {}, None); print(*sys.modules)"
    )
    result = command.run(sys.executable, "-c", code, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert unwanted.isdisjoint(result.stdout.split())
