"""`check FOLDER`: every file may be a start, but not every file matters as much."""

import pytest

from tests.support.venvs import Venv

BROKEN = "from tills import coin"


@pytest.mark.parametrize(
    ("path", "severity"),
    [
        ("main.py", "error"),
        ("shop/__init__.py", "error"),
        ("src/shop/__init__.py", "error"),
        ("shop/views.py", "warning"),
        ("tests/test_shop.py", "warning"),
        ("tests/data/sample.py", "note"),
        ("docs/conf.py", "note"),
        ("setup.py", "note"),
        ("build/lib/main.py", None),
        (".tox/main.py", None),
    ],
)
def test_a_files_place_decides_the_severity(project, path, severity):
    project.write({"work/other.py": "", f"work/{path}": BROKEN})
    assert [f.severity for f in project.check("work").findings] == [severity] * bool(severity)


@pytest.mark.parametrize(
    ("path", "is_library", "target", "severity"),
    [
        ("shop/main.py", False, "work", "error"),
        ("shop/views.py", False, "work", "warning"),
        ("shop/views.py", True, "work", "note"),
        ("scripts/plot.py", False, "work", "note"),
        ("tests/test_shop.py", False, "work", "note"),
        ("tests/test_shop.py", False, "work/tests", "warning"),
    ],
)
def test_where_a_package_has_to_be_installed(project, path, is_library, target, severity):
    project.write({"work/shop/__init__.py": "", f"work/{path}": "import absent"})
    if is_library:
        project.write({"work/setup.py": ""})
    assert [finding.severity for finding in project.check(target).findings] == [severity]


def test_a_librarys_second_package_may_need_an_extra(project):
    packages = {"work/shop/__init__.py": "import absent", "work/shopd/__init__.py": "import server"}
    project.write({"work/setup.py": "setup = dict(name='shop')", **packages})
    (finding,) = (f for f in project.check("work").findings if f.severity != "note")
    assert "`absent`" in finding.message


def test_what_a_start_imports_is_as_certain_as_the_start(project):
    project.write({"work/main.py": "import shop.views", "work/shop/views.py": BROKEN})
    assert project.alarms("work") == [("error", "name-not-in-package")]


def test_a_module_that_is_imported_only_where_it_works_is_optional(project):
    main = "try: import shop.old\nexcept ImportError: pass"
    project.write({"work/main.py": main, "work/shop/__init__.py": "", "work/shop/old.py": BROKEN})
    assert project.run("work/main.py").returncode == 0
    assert project.alarms("work") == []


def test_a_test_that_is_skipped_without_a_package_is_optional(project):
    project.venv.add("pytest", files={"pytest.py": "def importorskip(name): ..."})
    project.write({"work/test_a.py": f"import pytest\npytest.importorskip('absent')\n{BROKEN}"})
    assert project.alarms("work") == []


def test_a_sibling_that_is_put_on_the_path_is_not_a_missing_package(project):
    main = "import sys; sys.path.append('work/lib'); import helper"
    project.write({"work/main.py": main, "work/lib/helper.py": ""})
    assert project.run("work/main.py").returncode == 0
    assert project.alarms("work") == []


def test_environments_and_loops_of_links_are_not_entered(project, tmp_path):
    project.write({"work/main.py": ""})
    Venv(tmp_path / "work/inner").add("shop", files={"shop/__init__.py": BROKEN})
    (tmp_path / "work/loop").symlink_to(tmp_path / "work")
    report = project.check("work")
    assert report.findings == ()
    assert report.remarks[0].startswith("Followed 1 file of yours")


def test_a_side_file_that_does_not_parse_is_named(project):
    project.write({"work/main.py": "", "work/old/tool.py": "print 'old'"})
    assert (
        "Could not read 1 file. The first: work/old/tool.py, line 1"
        in project.check("work").remarks[1]
    )
