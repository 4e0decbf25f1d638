"""What `check` says about a project's requirements, and about the wrong environment."""

import json
import sys

import pytest

from envdoctor.environment.discovery import Target
from envdoctor.examination.examiner import Examiner, Options
from tests.support import command
from tests.support.checks import write
from tests.support.venvs import Venv

MISSING, EXCLUDED = "project-requirement-missing", "project-version-excluded"
EMPTY, NOT_FOUND = "project-not-installed", "project-environment-not-found"
NO_MODULE = "import-not-installed"
RULES = (MISSING, EXCLUDED, EMPTY, NOT_FOUND, "project-unreadable")
HEAD = '[project]\nname = "shop"\nversion = "1"\n'


def alarms(venv, chosen_by="--python", **variables):
    examiner = Examiner(Options(variables=variables))
    examiner = examiner.with_target(Target(str(venv.python), chosen_by))
    found = examiner.evaluate(examiner.examine()).findings
    return {f.id: list(f.packages) for f in found if f.severity != "note" and f.id in RULES}


@pytest.fixture
def outside(tmp_path, monkeypatch):
    """An environment that is not in the working folder, which holds a project."""
    monkeypatch.chdir(write(tmp_path / "shop/requirements.txt", "one\ntwo\nthree\n").parent)
    return Venv(tmp_path / "envs/other")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("requirements.txt", "base>=2\nOne\ntwo"),
        ("requirements/base.txt", "base>=2\none\ntwo"),
        ("pyproject.toml", HEAD + 'dependencies = ["base>=2", "one", "two"]'),
        ("pyproject.toml", '[tool.poetry.dependencies]\nbase = "^2"\none = "*"\ntwo = "*"'),
        ("Pipfile", '[packages]\nbase = ">=2"\none = "*"\ntwo = {git = "https://x.test/two"}'),
        ("setup.cfg", "[options]\ninstall_requires =\n  base>=2  # why\n  one\n  two"),
    ],
)
def test_unmet_requirements(venv, tmp_path, name, text):
    write(tmp_path / name, text)
    assert alarms(venv) == {EMPTY: ["base", "one", "two"]}
    venv.add("base", "1.0")
    assert alarms(venv) == {MISSING: ["one", "two"], EXCLUDED: ["base"]}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("requirements.txt", "base>=2\ngone; python_version < '3'\nargparse"),
        ("requirements.txt", "base==2.0"),
        ("requirements.txt", "built==1.0"),
        ("requirements.txt", "base @ https://x.test/base-9.zip"),
        ("requirements-dev.txt", "gone\nbase<1"),
        ("docs/requirements.txt", "gone"),
        ("pyproject.toml", HEAD + '[project.optional-dependencies]\nall = ["gone", "shop[x]"]'),
        ("pyproject.toml", HEAD + '[dependency-groups]\ndev = ["gone"]'),
        *(
            ("pyproject.toml", f'{HEAD}dependencies = ["{wanted}"]\n[tool.uv]\n{setting}')
            for wanted, setting in [
                ("built<1", 'override-dependencies = ["built>=1"]'),
                ("gone", "override-dependencies = [\"gone; os_name == 'never'\"]"),
                ("gone", 'exclude-dependencies = ["gone"]'),
                ("gone", 'sources.gone = {path = "gone", package = false}'),
            ]
        ),
        ("Pipfile", '[packages]\ne1839a8 = {path = "."}\n[dev-packages]\ngone = "*"'),
        ("Pipfile", "[packages]\ngone = {version = '*', os_name = \"== 'never'\"}"),
    ],
)
def test_no_false_alarm(venv, tmp_path, name, text):
    write(tmp_path / name, text)
    venv.add("base", "2.0rc1")
    venv.add("built", "1.0+cpu")
    assert alarms(venv) == {}


def test_conda_and_pip_stand_in_for_each_other(venv, tmp_path):
    record = {"name": "lib_c", "version": "2.1", "files": []}
    write(venv.root / "conda-meta/lib_c-2.1-0.json", json.dumps(record))
    venv.add("base")
    venv.add("tables")
    specs = ["lib_c>=2", "base", "pytables", "__glibc", "gone # [win]", "pip: [lib-c]", "absent"]
    write(tmp_path / "environment.yml", "\n- ".join(["dependencies:", *specs]))
    assert alarms(venv) == {MISSING: ["absent"]}


def test_an_environment_outside_the_project(outside, tmp_path):
    active = {"VIRTUAL_ENV": str(outside.root)}
    assert alarms(outside) == {EMPTY: ["one", "two", "three"]}
    outside.add("one")
    assert alarms(outside) == {}
    assert "was not checked" in outside.check()["remarks"][0]
    assert alarms(outside, "VIRTUAL_ENV", **active) == {MISSING: ["two", "three"]}
    Venv(tmp_path / "shop/venv")
    assert alarms(outside, "VIRTUAL_ENV", **active) == {}


def test_the_requirements_of_the_docs_do_not_replace_the_projects(outside, monkeypatch, tmp_path):
    monkeypatch.chdir(write(tmp_path / "shop/docs/requirements.txt", "sphinx").parent)
    outside.add("one")
    outside.add("two")
    assert alarms(outside, "VIRTUAL_ENV", VIRTUAL_ENV=str(outside.root)) == {MISSING: ["three"]}


def test_a_guess_counts_only_with_the_projects_packages(outside):
    outside.add("envdoctor", requires=["one", "two"])
    outside.add("one")
    outside.add("two")
    for chosen_by in ("where envdoctor is installed", "the running interpreter"):
        assert alarms(outside, chosen_by) == {NOT_FOUND: []}
    outside.add("three")
    assert alarms(outside, "where envdoctor is installed") == {}


@pytest.mark.parametrize("name", ["setup.py", "environment.yml", "pixi.toml"])
def test_a_project_whose_requirements_are_not_read_needs_an_environment_too(
    outside, name, tmp_path
):
    (tmp_path / "shop/requirements.txt").unlink()
    outside.add("envdoctor")
    assert alarms(outside, "where envdoctor is installed") == {}
    write(tmp_path / "shop" / name)
    assert alarms(outside, "where envdoctor is installed") == {NOT_FOUND: []}


def test_the_command_does_not_pass_on_its_own_environment(outside):
    program = f"{sys.prefix}/bin/envdoctor"
    result = command.run(program, "check")
    assert result.returncode == 1
    assert f"error[{NOT_FOUND}]" in result.stdout


def test_a_module_is_checked_without_the_rest_of_the_project(venv, tmp_path):
    write(tmp_path / "requirements.txt", "base>=2\nother>=2\ngone")
    venv.add("base")
    venv.add("other")
    (found,) = venv.check("base")["findings"]
    assert (found["id"], found["packages"]) == (EXCLUDED, ["base"])


@pytest.mark.parametrize(
    ("code", "verdict", "causes"),
    [("print(nmae)", "code", []), ("import gone", "environment", [EMPTY])],
)
def test_a_failure_is_blamed_on_the_project_only_for_its_own_import(
    venv, tmp_path, run_with_report, code, verdict, causes
):
    write(tmp_path / "requirements.txt", "gone")
    _, report = run_with_report(venv.python, write(tmp_path / "app.py", f"name = 1\n{code}\n"))
    assert (report["verdict"], command.alarms(report)) == (verdict, causes)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"requirements.txt": "gone"}, " -r requirements.txt"),
        ({"requirements.in": "gone", "requirements.txt": "gone==1"}, " -r requirements.txt"),
        ({"requirements.in": "gone", "requirements.txt": "old==1"}, " -r requirements.in"),
        ({"pyproject.toml": HEAD + 'dependencies = ["gone[x]>1"]'}, " 'gone[x]>1'"),
        ({"pyproject.toml": HEAD + 'dependencies = ["gone"]', "pdm.lock": ""}, "pdm install"),
        ({"Pipfile": '[packages]\ngone = "*"'}, "pipenv install"),
        ({"pyproject.toml": HEAD + 'dependencies = ["gone"]\n[tool.pipenv]'}, "pipenv install"),
        (
            {"pyproject.toml": '[tool.poetry.dependencies]\ngone = "*"', "poetry.lock": ""},
            "poetry lock && poetry install --no-root",
        ),
    ],
)
def test_the_remedy_is_for_the_projects_tool(tmp_path, files, expected):
    for name, text in files.items():
        write(tmp_path / name, text)
    found = command.finding(Venv(tmp_path / ".venv").check(), EMPTY)
    assert found["remedies"][0]["command"].endswith(expected)


@pytest.mark.parametrize("is_repository", [True, False])
def test_a_folder_that_merely_lies_beneath_a_project(outside, monkeypatch, tmp_path, is_repository):
    monkeypatch.chdir(write(tmp_path / "shop/notes/a.py").parent)
    if is_repository:
        (tmp_path / "shop/.git").mkdir()
    inside = Venv(tmp_path / "shop/notes/.venv")
    for venv, is_projects in ((inside, False), (outside, is_repository)):
        venv.add("other")
        assert bool(alarms(venv, "VIRTUAL_ENV", VIRTUAL_ENV=str(venv.root))) == is_projects


@pytest.mark.parametrize(
    ("argument", "expected"),
    [("install_requires=NEEDS", {EMPTY: []}), ("install_requires = [\n]", {}), ("name='a'", {})],
)
def test_an_empty_environment_beside_a_setup_py(tmp_path, argument, expected):
    write(tmp_path / "setup.py", f"# install_requires=OLD\nsetup({argument})")
    venv = Venv(tmp_path / ".venv")
    assert alarms(venv) == expected
    venv.add("base")
    assert alarms(venv) == {}


def test_the_version_of_pip_counts_where_it_replaced_condas(venv, tmp_path):
    files = [str((venv.site / "base-2.0.dist-info/METADATA").relative_to(venv.root))]
    record = {"name": "base", "version": "2.0", "files": files}
    write(venv.root / "conda-meta/base-2.0-0.json", json.dumps(record))
    venv.add("base", "1.0")
    write(tmp_path / "environment.yml", "dependencies: [base>=2]")
    assert alarms(venv) == {EXCLUDED: ["base"]}


def test_another_build_of_a_package_stands_in_for_it(venv, tmp_path):
    write(tmp_path / "requirements.txt", "base\npython-tills")
    venv.add("base-binary", files={"base/__init__.py": ""})
    venv.add("tills")
    assert alarms(venv) == {MISSING: ["python-tills"]}


class TestWithProgram:
    @pytest.fixture
    def shop(self, tmp_path, monkeypatch):
        """A project with an environment, and a working folder outside it."""
        write(tmp_path / "shop/requirements.txt", "base\nPyYAML\nmy-tills\nserver")
        monkeypatch.chdir(write(tmp_path / "elsewhere/requirements.txt", "other").parent)
        return Venv(tmp_path / "shop/venv")

    @pytest.fixture
    def check(self, tmp_path):
        def check(code, **options):
            program = write(tmp_path / "shop/src/app.py", code)
            examiner = Examiner(Options(discover=True, variables={}, **options))
            report = examiner.evaluate(examiner.examine([str(program)]))
            return [found for found in report.findings if found.severity != "note"]

        return check

    @pytest.mark.parametrize("code", ["import yaml, my_tills", "def f(): import yaml, my_tills"])
    def test_an_imported_requirement_is_one_finding(self, shop, check, tmp_path, code):
        shop.add("base")
        (found,) = check(code)
        assert (found.id, found.packages) == (MISSING, ("pyyaml", "my-tills"))
        assert found.remedies[0].command.endswith(f" -r {tmp_path}/shop/requirements.txt")

    def test_one_that_is_not_imported_is_a_note(self, shop, check):
        shop.add("base")
        assert check("import base") == []

    def test_a_module_of_no_requirement_is_still_reported(self, shop, check):
        shop.add("base")
        unknown, _ = check("import yaml, dependency")
        assert "`dependency`" in unknown.message
        assert " -r " in unknown.remedies[0].command

    def test_an_empty_environment_is_one_finding(self, shop, check):
        assert [found.id for found in check("import yaml, dependency")] == [EMPTY]
        assert [found.id for found in check("import gone", ignore=[EMPTY])] == [NO_MODULE]

    def test_a_guess_does_not_pass(self, check, tmp_path):
        write(tmp_path / "shop/requirements.txt", "gone")
        for code in ("import json", "import gone"):
            assert [found.id for found in check(code)] == [NOT_FOUND]


def test_the_extra_of_a_requirement(venv, tmp_path):
    write(tmp_path / "requirements.txt", "base[fast]")
    extras = [
        "turbo; extra == 'fast'",
        "pens; extra == 'docs'",
        "old; extra == 'fast' and os_name == 'x'",
    ]
    venv.add("base", "1.0", requires=extras)
    assert alarms(venv) == {MISSING: ["turbo"]}
    assert (
        "`base[fast]`. That extra needs turbo" in command.finding(venv.check(), MISSING)["message"]
    )
    assert command.finding(venv.check(), MISSING)["remedies"][0]["command"].endswith(
        "-r requirements.txt"
    )
    venv.add("turbo", "1.0")
    assert alarms(venv) == {}
