"""A plain `fix` where the environment lacks what the project asks for."""

import json

from tests.support.repairs import moves


def fix(project):
    return json.loads(project.doctor("fix", "--yes", "--format", "json").stdout)["fix"]


def test_an_empty_environment_gets_the_locked_versions(project):
    project.publish("base", {"1.0": "", "2.0": ""})
    project.publish("top", {"1.0": "", "2.0": ""}, requires=["base"])
    (project.folder / "requirements.in").write_text("top\n")
    (project.folder / "requirements.txt").write_text("base==1.0\ntop==1.0\n")
    project.uv("venv")
    done = fix(project)
    assert (done["status"], done["files"]) == ("fixed", [])
    assert project.installed() == {"base": "1.0", "top": "1.0"}


def test_an_excluded_version_is_moved_and_other_packages_stay(project):
    project.publish("base", {"1.0": "", "2.0": ""})
    project.publish("other", {"1.0": ""})
    project.set_up("", "base<2\n", installed=["base", "other"])
    assert moves(fix(project)) == {"base": ("2.0", "1.0")}


def test_a_project_that_poetry_installed_by_absolute_paths(project):
    project.publish("base", {"1.0": "", "2.0": ""})
    project.publish("shop", {"1.0": ""})
    project.set_up("", "base<2\n", installed=["base", "shop"])
    (record,) = project.folder.glob(".venv/lib/*/site-packages/shop-*/RECORD")
    rows = "".join(f"{record.parents[1]}/{row}\n" for row in record.read_text().splitlines())
    record.unlink()
    record.write_text(rows)
    assert moves(fix(project)) == {"base": ("2.0", "1.0")}
    assert record.read_text() == rows


def test_a_package_from_a_url_is_not_taken_from_the_index(project):
    project.publish("private", {"1.0": ""})
    (project.folder / "requirements.txt").write_text("private @ file:///gone/private.zip\n")
    project.uv("venv")
    assert fix(project)["status"] == "needs-you"
    assert project.installed() == {}


def test_a_bound_for_a_pipfile_is_left_to_the_user(project):
    project.publish("base", {"1.0": "old = 1", "2.0": ""})
    project.set_up("from base import old", installed=["base"])
    text = '[packages]\nbase = "*"\n'
    (project.folder / "Pipfile").write_text(text)
    ran = project.doctor("fix", "--yes", "--", project.python, "app.py")
    assert "Make that change by hand" in " ".join((ran.stdout + ran.stderr).split())
    assert project.works()
    assert project.read("Pipfile") == text
