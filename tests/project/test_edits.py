import codecs
from pathlib import Path

import pytest
from packaging.markers import default_environment
from packaging.specifiers import SpecifierSet

from envdoctor.model.errors import EnvdoctorError
from envdoctor.project.discovery import find_project
from envdoctor.project.edits import plan_edits
from envdoctor.project.model import Bound
from envdoctor.project.narrowing import implies

PROJECT = '[project]\nname = "app"\n'
UV = {"uv.lock": ""}
POETRY = "[tool.poetry.dependencies]\n"


def bound(text="<2", name="acme", why="why", **options):
    return Bound(name, SpecifierSet(text), why, **options)


def planned(files, *bounds, python=None):
    """The new content of each edited file, by name. It is text if the old content was."""
    folder = Path.cwd()
    contents = {name: c.encode() if isinstance(c, str) else c for name, c in files.items()}
    for name, content in contents.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    (folder / "env/conda-meta").mkdir(parents=True, exist_ok=True)
    project = find_project(str(folder), default_environment(), str(folder / "env"))
    edits = {str(Path(e.path).relative_to(folder)): e for e in plan_edits(project, bounds, python)}
    assert all(edit.before == contents.get(name) for name, edit in edits.items())
    assert {name: (folder / name).read_bytes() for name in files} == contents
    return {
        name: edit.after if isinstance(files.get(name), bytes) else edit.after.decode()
        for name, edit in edits.items()
    }


def edited(name, content, *bounds, beside=(), python=None):
    edits = planned({name: content, **dict(beside)}, *bounds, python=python)
    return edits.get(name, content)


@pytest.mark.parametrize(
    ("narrow", "wide", "expected"),
    [
        ("==1.4", "<2", True),
        ("~=1.4", "<2", True),
        ("~=1.4", "<1.9", False),
        ("==1.*", ">=1,<2", True),
        ("==1.0+cpu", "<2", True),
        ("<=2", "<2", False),
        (">=1", "!=1.5", False),
        (">2", "!=1.*", True),
        ("", "<2", False),
        ("", "", True),
    ],
)
def test_one_range_implies_another(narrow, wide, expected):
    assert implies(SpecifierSet(narrow), SpecifierSet(wide)) == expected


@pytest.mark.parametrize(
    ("before", "wanted", "after"),
    [
        ("acme\nb\n", bound(), "acme<2  # why\nb\n"),
        ("  Acme[x] >=1,<4,!=3.1 # mine\n", bound(), "  Acme[x] >=1,<2 # mine  # why\n"),
        ("acme (>=1) ; os_name != 'x'", bound(), "acme >=1,<2 ; os_name != 'x'  # why"),
        ("acme \\\n  >=1\nb\n", bound(), "acme >=1,<2  # why\nb\n"),
        ("acme --config-settings a=b\n", bound(), "acme<2 --config-settings a=b  # why\n"),
        ("acme==3; os_name=='x'\nacme\n", bound(), "acme==3; os_name=='x'\nacme<2  # why\n"),
        ("acme\nacme[x]\n", bound(), "acme<2  # why\nacme[x]<2  # why\n"),
        ("acme==1.4\n", bound(), "acme==1.4\n"),
        ("acme\n", bound("", is_new=True), "acme\n"),
        ("acme==3\n", bound(replaces_pin=True), "acme<2  # why\n"),
        ("acme[a]==1\n", bound("", extras=("b",)), "acme[a,b]==1  # why\n"),
        ("b", bound(), "b\nacme<2  # why\n"),
        ("b \\\n", bound(), "b \\\n\nacme<2  # why\n"),
        ("", bound("", is_new=True, extras=("x",)), "acme[x]  # why\n"),
        ("acme\n", bound(why="a\r\n-i x\u2028\xe9 \\"), "acme<2  # a -i x ?\n"),
        ("acme\n", bound(why="bad encoding: x"), "acme<2  # bad encoding : x\n"),
    ],
)
def test_a_requirements_file(before, wanted, after):
    assert edited("requirements.txt", before, wanted) == after


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_the_encoding_and_each_line_ending_stay(mark, encoding):
    before = mark + "# \xe9\r\nacme\r\nb\nc\r\n".encode(encoding)
    after = mark + "# \xe9\r\nacme<2  # why\r\nb\nc\r\nd<2  # why\r\n".encode(encoding)
    assert edited("requirements.txt", before, bound(), bound(name="d")) == after


def test_a_bound_goes_to_the_file_that_names_the_package_or_to_the_constraints():
    files = {"requirements.txt": "-r base.txt\n-c c.txt\n", "base.txt": "acme\n", "c.txt": "old\n"}
    bounds = [bound(), bound(name="deep"), bound(name="old", is_new=True)]
    assert planned(files, *bounds) == {
        "base.txt": "acme<2  # why\n",
        "c.txt": "old\ndeep<2  # why\n",
        "requirements.txt": "-r base.txt\n-c c.txt\nold<2  # why\n",
    }


def test_a_pin_gives_way_in_every_file_that_has_it():
    files = {"requirements.txt": "acme\n", "requirements-dev.txt": "acme==3\n"}
    assert planned(files, bound(replaces_pin=True)) == dict.fromkeys(files, "acme<2  # why\n")


def test_a_tool_for_developers_does_not_become_a_dependency():
    files = {"requirements.txt": "b\n", "requirements-dev.txt": "acme\n"}
    assert planned(files, bound()) == {"requirements-dev.txt": "acme<2  # why\n"}


def test_dynamic_dependencies_grow_in_the_file_that_lists_them():
    dynamic = 'dynamic = ["dependencies"]\n[tool.setuptools.dynamic]\ndependencies.file = "d.txt"'
    files = {"pyproject.toml": PROJECT + dynamic, "d.txt": "b\n"}
    assert planned(files, bound()) == {"d.txt": "b\nacme<2  # why\n"}


def test_a_compiled_file_is_left_to_its_tool():
    files = {"requirements.in": "b\n", "requirements.txt": "b==1 --hash=sha256:00\n"}
    assert planned(files, bound()) == {"requirements.in": "b\nacme<2  # why\n"}


@pytest.mark.parametrize(
    ("files", "wanted", "message"),
    [
        ({"requirements.txt": "b==1 \\\n --hash=sha256:00\n"}, bound(), "add acme<2 .* hashes"),
        (
            {"requirements.txt": "-r b.txt\n", "b.txt": "b==1 --hash=sha256:00\n"},
            bound(),
            "hashes.* by hand",
        ),
        ({"requirements.txt": "acme>=3\n"}, bound(), "acme>=3, which rules that out"),
        ({"requirements.txt": "acme @ file:///acme\n"}, bound(), "a path, a URL"),
        ({"requirements.txt": "b\n"}, bound(is_conda=True), "only conda installs"),
        ({"requirements.txt": "b\n"}, bound(name="a\n-i x"), "not the name of a package"),
        ({"pyproject.toml": PROJECT + 'dynamic = ["dependencies"]\n'}, bound(), "dynamic"),
        ({"environment.yml": "name: x\n"}, bound(is_conda=True), "by hand"),
    ],
)
def test_an_edit_that_is_not_safe_is_refused(files, wanted, message):
    with pytest.raises(EnvdoctorError, match=message):
        planned(files, wanted)


@pytest.mark.parametrize(
    ("before", "wanted", "after"),
    [
        ('["acme>=1", "b"]', bound(), '["acme>=1,<2", "b"]  # why'),
        (
            '[\n  "acme",  # mine\n  "b"\n]',
            bound(),
            '[\n  "acme<2",  # mine  # why\n  "b"\n]',
        ),
        ("""['acme; os_name != "x"']""", bound(), """['acme<2; os_name != "x"']  # why"""),
        ('["b"]', bound(), '["b", "acme<2"]  # why'),
        ("[]", bound(), '[\n    "acme<2",  # why\n]'),
        ('[\n  "b"  # mine\n]', bound(), '[\n  "b",  # mine\n  "acme<2",  # why\n]'),
    ],
)
def test_the_dependencies_of_a_pyproject(before, wanted, after):
    def file(dependencies):
        return f"{PROJECT}dependencies = {dependencies}\n\n[tool.x]  # mine\n".replace("\n", "\r\n")

    assert edited("pyproject.toml", file(before), wanted) == file(after)


CONSTRAINT = 'constraint-dependencies = [\n    "acme<2",  # why\n]\n'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", f"\n[tool.uv]\n{CONSTRAINT}"),
        ("[tool.uv]\npackage = false\n", f"[tool.uv]\npackage = false\n{CONSTRAINT}"),
        ("[tool.uv.sources]\n", f"[tool.uv]\n{CONSTRAINT}\n[tool.uv.sources]\n"),
        ('[dependency-groups]\nd = ["acme"]\n', '[dependency-groups]\nd = ["acme<2"]  # why\n'),
        (
            'dependencies = ["acme==3"]\n[tool.uv]\noverride-dependencies = ["acme"]\n',
            'dependencies = ["acme==3"]\n[tool.uv]\noverride-dependencies = ["acme<2"]  # why\n',
        ),
    ],
)
def test_a_uv_project(before, after):
    assert edited("pyproject.toml", PROJECT + before, bound(), beside=UV) == PROJECT + after


def test_tables_that_are_out_of_order_stay_so():
    start = "[tool.uv]\npackage = false\n"
    rest = f"\n{PROJECT}\n[[tool.uv.index]]\nurl = 'x'\n\n[tool.x]\n\n[tool.uv.sources]\n"
    assert edited("pyproject.toml", start + rest, bound(), beside=UV) == start + CONSTRAINT + rest


@pytest.mark.parametrize(
    ("before", "wanted", "after"),
    [
        ('Acme = "^1.2"  # mine', bound("<1.5"), 'Acme = ">=1.2,<1.5"  # mine  # why'),
        ('acme = "^1.2"', bound(), 'acme = "^1.2"'),
        ('acme = "^1 || ^3 || ^5"', bound("<3.5"), 'acme = ">=1,<2 || >=3,<3.5"  # why'),
        (
            'acme = {version = "*", extras = ["x"]}',
            bound(),
            'acme = {version = "<2", extras = ["x"]}  # why',
        ),
        (
            'acme = "1"',
            bound("", extras=("x",)),
            'acme = { version = "==1", extras = ["x"] }  # why',
        ),
        (
            'acme = [\n {version = "3", python = "<3"},\n {version = "*", python = ">=3"},\n]',
            bound(),
            'acme = [\n {version = "3", python = "<3"},\n'
            ' {version = "<2", python = ">=3"},  # why\n]',
        ),
        ('b = "*"', bound(name="a.b"), 'b = "*"\n"a.b" = "<2"  # why'),
        (
            '[tool.poetry.dependencies.acme]\nversion = "3"',
            bound(replaces_pin=True),
            '[tool.poetry.dependencies.acme]\nversion = "<2"  # why',
        ),
    ],
)
def test_a_poetry_project(before, wanted, after):
    end = "\n\n# Building\n[build-system]\n"
    assert edited("pyproject.toml", POETRY + before + end, wanted) == POETRY + after + end


@pytest.mark.parametrize(
    ("before", "wanted", "after"),
    [
        ("\n- acme  # mine\n", bound(is_conda=True), "\n- acme<2  # mine  # why\n"),
        ("\n- ch::acme=1\n", bound("<1.5", is_conda=True), "\n- ch::acme 1.*,<1.5  # why\n"),
        ("\n- acme=*=cpu*\n", bound(is_conda=True), "\n- acme <2 cpu*  # why\n"),
        ("\n- acme=3=h0\n", bound(is_conda=True, replaces_pin=True), "\n- acme<2  # why\n"),
        (" [b, acme>=1]\n", bound(is_conda=True), ' [b, "acme>=1,<2"]  # why\n'),
        (" [b]\n", bound(is_conda=True), ' [b, "acme<2"]  # why\n'),
        (
            "\n  - b\n  - pip:\n    - c\n",
            bound(is_conda=True),
            "\n  - b\n  - acme<2  # why\n  - pip:\n    - c\n",
        ),
        ("\n- pip:\n  - acme[x]\n", bound(), "\n- pip:\n  - acme[x]<2  # why\n"),
        ("\n- pip:\n  - c", bound(), "\n- pip:\n  - c\n  - acme<2  # why\n"),
        ("\n  - b\n", bound(), "\n  - b\n  - pip\n  - pip:\n      - acme<2  # why\n"),
    ],
)
def test_an_environment_file(before, wanted, after):
    start = "# \xe9\nname: x\ndependencies:"
    assert edited("environment.yml", start + before, wanted) == start + after


def test_a_pixi_project():
    before = '[dependencies]\nacme = ">=1"\n\n[target.unix.dependencies]\nb = {version = "*"}\n'
    bounds = [bound(name=name, is_conda=True) for name in ("acme", "b", "c")]
    assert edited("pixi.toml", before, *bounds, bound(name="d")) == (
        '[dependencies]\nacme = ">=1,<2"  # why\nc = "<2"  # why\n\n'
        '[target.unix.dependencies]\nb = {version = "<2"}  # why\n\n'
        '[pypi-dependencies]\nd = "<2"  # why\n'
    )


def test_a_floor_holds_only_on_the_pythons_that_its_release_supports():
    start = f'{PROJECT}requires-python = ">=3.8"\n'
    floor = bound(">=2", requires_python=SpecifierSet(">=3.9,<4"))
    before = start + 'dependencies = [\n "acme>=1",\n]\n'
    assert edited("pyproject.toml", before, floor, beside=UV) == start + (
        "dependencies = [\n \"acme>=2; python_version >= '3.9'\",  # why\n"
        " \"acme>=1; python_version < '3.9'\",\n]\n"
    )


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"requirements.txt": "# top\nb\n", ".python-version": "3.12.1\n"},
            {
                "requirements.txt": "# top\n"
                "# These requirements are installed on Python 3.10.\nb\n",
                ".python-version": "3.10.13\n",
            },
        ),
        (
            {"pyproject.toml": PROJECT + 'requires-python = ">=3.9"\n', **UV},
            {".python-version": "3.10\n"},
        ),
        (
            {"pyproject.toml": PROJECT + 'requires-python = ">=3.12,<4"\n'},
            {"pyproject.toml": PROJECT + 'requires-python = ">=3.10,<4"\n'},
        ),
        (
            {"pyproject.toml": POETRY + 'python = "~3.8"\n'},
            {"pyproject.toml": POETRY + 'python = ">=3.8,<3.11"\n'},
        ),
        *(
            (
                {"environment.yml": f"dependencies:\n- b\n{python}"},
                {"environment.yml": "dependencies:\n- b\n- python=3.10\n"},
            )
            for python in ("- python=3.12\n", "- python\n", "")
        ),
        (
            {"pixi.toml": '[dependencies]\npython = ">=3.8"\n'},
            {"pixi.toml": '[dependencies]\npython = "3.10.*"\n'},
        ),
    ],
)
def test_another_python_is_recorded(files, expected):
    assert planned(files, python="3.10.13") == expected
