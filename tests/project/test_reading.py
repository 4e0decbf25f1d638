import pytest

from envdoctor.model.errors import EnvdoctorError
from envdoctor.project.discovery import find_project
from tests.project.sample_projects import (
    LINUX,
    WINDOWS,
    asked,
    not_from_index,
    pythons,
    read,
)

IN_CONDA = {"env/conda-meta/history": ""}


def test_requirements_files_with_their_includes(tmp_path):
    project = read(
        tmp_path,
        {
            "requirements.txt": """
                -i https://one.invalid/simple
                --extra-index-url https://two.invalid/simple
                -f wheels
                -r requirements/base.txt
                -c pins\\all.txt
                -r https://me:secret@three.invalid/more.txt
                Acme[b,a]==1.0
                old<2 ; python_version < "3"
                -e git+https://x.invalid/own.git#egg=own
            """,
            "wheels/none": "",
            "requirements/base.txt": "-r ../requirements.txt\nbase>=2",
            "pins/all.txt": "-c all.txt\npinned<3",
            "constraints.txt": "beside<4",
            "requirements-dev.txt": "-i https://dev.invalid\n-r requirements.txt\ntool==5",
            "requirements-conda.txt": "acme=1.0=py_0",
        },
    )
    assert asked(project) == ["acme==1.0", "base>=2", "own"]
    assert asked(project, "constraint") == ["beside<4", "pinned<3"]
    assert asked(project, "optional") == ["tool==5"]
    assert not_from_index(project) == ["own"]
    (acme,) = project.excluding("acme", "2.0")
    assert (acme.path, acme.extras) == (str(tmp_path / "requirements.txt"), ("a", "b"))
    assert project.index_url == "https://one.invalid/simple"
    assert project.extra_index_urls == ("https://two.invalid/simple",)
    assert project.find_links == (str(tmp_path / "wheels"),)
    assert project.unread == ("https://three.invalid/more.txt",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    text = "acme==1.0 \\\r\n  --hash=sha256:aa\r\n# café\r\nbase\r\n"
    project = read(tmp_path, {"requirements.txt": text.encode(encoding)})
    assert asked(project) == ["acme==1.0", "base"]


def test_optional_files_for_other_environments_pin_nothing(tmp_path):
    files = {
        "requirements.txt": "acme>=2",
        "requirements-oldest.txt": "acme==1.0",
        "requirements-cpu.txt": "torch==2.0+cpu\nvision==1.0+cpu\nacme<3",
        "requirements-gpu.txt": "torch==2.1\nvision>=1",
    }
    assert asked(read(tmp_path, files), "optional") == ["acme<3", "vision==1.0+cpu", "vision>=1"]


def test_the_versions_of_a_compiled_file_are_locked_and_not_pinned(tmp_path):
    files = {
        "requirements.in": "acme<2",
        "requirements.txt": "acme==1.5\nbase==3.0",
        "requirements-dev.in": "-c requirements.txt\ntool",
        "requirements-dev.txt": "tool==5.0",
    }
    project = read(tmp_path, files)
    assert list(map(str, project.requirements)) == ["acme<2", "tool"]
    assert project.locked == {"acme": "1.5", "base": "3.0"}


def test_a_compiled_file_is_pins_where_a_plain_file_installs_it(tmp_path):
    files = {"requirements/prod.in": "acme<2", "requirements/prod.txt": "acme==1.5"}
    project = read(tmp_path, {"requirements.txt": "-r requirements/prod.txt", **files})
    assert (project.tool, asked(project)) == ("pip", ["acme==1.5"])


def test_the_standard_tables(tmp_path):
    pyproject = """
        [project]
        name = "My_App"
        requires-python = ">=3.9"
        dependencies = ["acme<2", "win; os_name == 'nt'"]
        optional-dependencies = { plot = ["plotter>=1"], all = ["my-app[plot]"] }
        [dependency-groups]
        test = ["tester"]
        dev = [{ include-group = "test" }]
    """
    project = read(tmp_path, {"pyproject.toml": pyproject})
    assert (asked(project), pythons(project)) == (["acme<2"], [">=3.9"])
    assert asked(project, "optional") == ["plotter>=1", "tester"]


def test_dynamic_dependencies(tmp_path):
    pyproject = """
        [project]
        dynamic = ["dependencies", "optional-dependencies"]
        [tool.setuptools.dynamic]
        dependencies = { file = "deps/main.txt" }
        optional-dependencies.plot = { file = ["deps/plot.txt"] }
    """
    files = {"pyproject.toml": pyproject, "deps/main.txt": "acme<2", "deps/plot.txt": "plotter"}
    project = read(tmp_path, files)
    assert (asked(project), asked(project, "optional")) == (["acme<2"], ["plotter"])


def test_uv(tmp_path):
    pyproject = """
        [project]
        dependencies = ["acme<2", "own", "torch", "native"]
        [tool.uv]
        dev-dependencies = ["tester"]
        constraint-dependencies = ["base<3"]
        override-dependencies = ["acme==2.5"]
        [tool.uv.sources]
        own = { path = "../own" }
        torch = { index = "torch" }
        native = [{ url = "https://x.invalid/n.zip", marker = "os_name == 'nt'" }]
    """
    project = read(tmp_path, {"pyproject.toml": pyproject, "requirements.txt": "exported==1"})
    assert asked(project) == ["acme", "native", "own", "torch"]
    assert asked(project, "constraint") == ["acme==2.5", "base<3"]
    assert (asked(project, "optional"), not_from_index(project)) == (["tester"], ["own"])


def test_requirements_count_beside_a_uv_project_that_asks_for_nothing(tmp_path):
    files = {"pyproject.toml": "[project]", "uv.lock": "", "requirements.txt": "acme==1"}
    assert read(tmp_path, files).excluding("acme", "2")


@pytest.mark.parametrize("prefix", [None, ".venv"])
def test_a_member_of_a_uv_workspace(tmp_path, prefix):
    files = {
        "pyproject.toml": """
            [tool.uv]
            constraint-dependencies = ["base<3"]
            workspace = { members = ["libs/*"], exclude = ["libs/apart"] }
            sources.two = { workspace = true }
        """,
        "uv.lock": "",
        "libs/one/pyproject.toml": 'project.dependencies = ["two"]',
        "libs/two/pyproject.toml": 'project.dependencies = ["acme<2"]',
        "libs/apart/pyproject.toml": 'project.dependencies = ["other"]',
    }
    assert asked(read(tmp_path, files)) == ["acme<2", "two"]
    project = find_project(str(tmp_path / "libs/one"), LINUX, prefix and str(tmp_path / prefix))
    assert (project.folder, project.lock_file) == (str(tmp_path), str(tmp_path / "uv.lock"))
    assert project.main_file == str(tmp_path / "libs/one/pyproject.toml")
    assert list(map(str, project.requirements)) == ["two", "acme<2", "base<3"]
    assert not_from_index(project) == ["two"]
    assert find_project(str(tmp_path / "libs/apart"), LINUX, None).tool == "pip"


def test_poetry_1(tmp_path):
    pyproject = """
        [tool.poetry.dependencies]
        python = "^3.9"
        Acme = { version = "~1.2", extras = ["x"] }
        base = [{ version = "1.0", python = "<3.11" }, { version = "2.0", python = "3.11" }]
        win = { version = "*", platform = "win32" }
        unix = { version = "*", platform = "!=win32" }
        mac = { version = "*", markers = "sys_platform == 'darwin'" }
        plotter = { version = "1.0 || 1.0.5", optional = true }
        own = { git = "https://x.invalid/own.git" }
        torch = { version = "*", source = "torch" }
        [tool.poetry.dev-dependencies]
        tester = "*"
        [tool.poetry.group.docs.dependencies]
        writer = "*"
        [[tool.poetry.source]]
        name = "company"
        url = "https://one.invalid"
        [[tool.poetry.source]]
        name = "torch"
        url = "https://two.invalid"
        priority = "explicit"
    """
    project = read(tmp_path, {"pyproject.toml": pyproject})
    assert asked(project) == ["acme<1.3,>=1.2", "base==2.0", "own", "torch", "unix"]
    assert [text[:6] for text in asked(project, "optional")] == ["plotte", "tester", "writer"]
    assert project.excluding("plotter", "1.0.0.1")
    assert not project.excluding("plotter", "1.0.5")
    assert (pythons(project), not_from_index(project)) == (["<4,>=3.9"], ["own", "torch"])
    assert (project.index_url, project.extra_index_urls) == ("https://one.invalid", ())


def test_poetry_2_adds_details_to_the_standard_table(tmp_path):
    pyproject = """
        [project]
        dependencies = ["acme (>=1,<3)", "own"]
        [tool.poetry.dependencies]
        acme = "^2"
        own = { path = "../own" }
    """
    project = read(tmp_path, {"pyproject.toml": pyproject})
    assert asked(project) == ["acme<3,>=1", "own"]
    assert project.excluding("acme", "1.5")
    assert [d.is_from_index for d in project.requirements if d.name == "own"] == [False, False]


def test_conda(tmp_path):
    environment = """
        name: app
        dependencies:
          - python=3.10
          - conda-forge::acme_lib=1.2
          - pip
          - pip:
              - base==2.0
              - -r more.txt
    """
    files = {"environment.yml": environment, "more.txt": "more<3", **IN_CONDA}
    project = read(tmp_path, {**files, "requirements.txt": "base==1.0\ntop<2"}, prefix="env")
    assert asked(project) == ["acme-lib==1.2.*", "base==2.0", "more<3", "pip"]
    assert [d.name for d in project.requirements if d.is_conda] == ["acme-lib", "pip"]
    assert (asked(project, "optional"), pythons(project)) == (["top<2"], ["==3.10.*"])


PIXI = """
    [workspace]
    dependencies.shared = "<5"
    [dependencies]
    python = "3.11.*"
    acme = "1.2"
    shared = { workspace = true }
    [target.win.dependencies]
    acme = { version = ">=2", channel = "other" }
    [pypi-dependencies]
    base = "<3"
    own = { path = ".", editable = true }
    [feature.test.dependencies]
    tester = "*"
    [environments]
    test = ["test"]
    alone = { features = ["test"], no-default-feature = true }
"""


@pytest.mark.parametrize(
    ("environment", "markers", "expected"),
    [
        ("default", LINUX, ["acme==1.2", "base<3", "own", "shared<5"]),
        ("default", WINDOWS, ["acme>=2", "base<3", "own", "shared<5"]),
        ("test", LINUX, ["acme==1.2", "base<3", "own", "shared<5", "tester"]),
        ("alone", LINUX, ["tester"]),
    ],
)
def test_pixi_reads_the_features_of_the_environment(tmp_path, environment, markers, expected):
    project = read(tmp_path, {"pixi.toml": PIXI}, markers, f".pixi/envs/{environment}")
    assert asked(project) == expected


def test_pixi_in_pyproject_with_an_inline_table_of_toml_1_1(tmp_path):
    pyproject = """
        [project]
        dependencies = ["base<3"]
        [tool.pixi.dependencies]
        python = "3.11.*"
        acme = {
            version = "<2",
        }
        [tool.pixi.pypi-options]
        index-url = "https://one.invalid"
        dependency-overrides.base = ">=3"
    """
    project = read(tmp_path, {"pyproject.toml": pyproject})
    assert (asked(project), asked(project, "constraint")) == (["acme<2", "base"], ["base>=3"])
    assert (pythons(project), project.index_url) == (["==3.11.*"], "https://one.invalid")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3.9\n", ["==3.9.*"]),
        ("# why\n3.9.18\n3.8.1\n", ["==3.9.18"]),
        ("cpython@3.12", ["==3.12.*"]),
        ("pypy3.10-7.3.12", ["==3.10.*"]),
        ("3.13t", ["==3.13.*"]),
        ("system", []),
        ("3d-viewer", []),
        ("miniconda3-4.7.12", []),
        ("", []),
    ],
)
def test_python_version_file(tmp_path, text, expected):
    assert pythons(read(tmp_path, {"requirements.txt": "", ".python-version": text})) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("requirements.txt", "acme\n-r gone.txt", "line 2: `-r gone.txt` names a file that does"),
        ("requirements.txt", "-r env", "cannot be read: not a regular file"),
        ("requirements.txt", b"acme\n# caf\xe9\n", "line 2 is not valid UTF-8"),
        ("requirements-dev.txt", "acme\nbase=>1", "line 2: `base=>1` is not a requirement"),
        ("pyproject.toml", "[project]\nname = app", "(at line 2, column 8)"),
        ("pyproject.toml", '[project]\ndependencies = [\n"a b"]', "line 3: `a b` is not a"),
        ("pyproject.toml", '[project]\ndependencies = "a"', "project.dependencies must be a list"),
        ("pyproject.toml", '[project]\nrequires-python = "3.9"', "line 2: `3.9` is not a range"),
        ("pyproject.toml", "tool.uv = 1\n[project]", "tool.uv must be a table"),
        ("pyproject.toml", "project = 1", "project must be a table"),
        ("pyproject.toml", '[tool.poetry.dependencies]\na = "1.x"', "line 2: `1.x` is not a"),
        ("pixi.toml", "[dependencies]\npython = 3.9", "line 2: version must be text in quotes"),
        ("environment.yml", "dependencies:\n\t- a", "line 2: not valid YAML"),
        ("environment.yml", "dependencies: a", "line 1: dependencies must be a list"),
        ("environment.yml", "dependencies:\n- a>=1 <2", "line 2: `a>=1 <2` is not a conda"),
        ("environment.yml", "dependencies:\n- pip:\n  - a\n  - b=1", "line 4: `b=1` is not a"),
    ],
)
def test_a_fault_names_the_file_the_line_and_the_cause(tmp_path, name, content, message):
    with pytest.raises(EnvdoctorError) as raised:
        read(tmp_path, {name: content, **IN_CONDA}, prefix="env")
    assert str(raised.value).startswith(str(tmp_path))
    assert message in str(raised.value)
