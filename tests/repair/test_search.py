"""How `fix` finds a cure. The packages are small, but they, the index and the venv are real."""

import pytest

from tests.support import command
from tests.support.repairs import moves
from tests.support.venvs import find_python

OLD_NAME, NEW_NAME = "def old(): pass", "def new(): pass"
RIGHT, WRONG = "def answer(): return 42", "def answer(): return 41"
ASKS = "import lib\nassert lib.answer() == 42"
OWN_BACKEND = '[build-system]\nrequires = []\nbuild-backend = "setup"\nbackend-path = ["."]'


def publish_removal(project):
    """tool 1.0 imports a name that lib 2.0 removed."""
    project.publish("lib", {"1.0": OLD_NAME, "1.1": OLD_NAME, "2.0": NEW_NAME, "2.1": NEW_NAME})
    project.publish("tool", {"1.0": "from lib import old", "2.0": "from lib import new"}, ["lib"])


def commit_on(project, day):
    project.run("git", "init")
    author = ["-c", "user.name=Ann", "-c", "user.email=ann@example.org"]
    then = {"GIT_COMMITTER_DATE": f"{day}T12:00:00"}
    project.run("git", *author, "commit", "--allow-empty", "-m", "It works", env=then)


def test_a_removed_name_is_cured_in_one_trial_and_the_pin_stays(project):
    publish_removal(project)
    project.set_up("import tool", "tool==1.0  # ours\n")
    fix = project.fix("--yes")
    assert (fix["status"], moves(fix)) == ("fixed", {"lib": ("2.1", "1.1")})
    assert fix["runs"] == project.runs == 4  # as it is, with the cure, without it, and for real
    assert fix["files"] == ["requirements.txt"]
    why = "tool 1.0 uses lib.old, removed in lib 2.0"
    assert project.read() == f"tool==1.0  # ours\nlib<2  # {why}\n"
    assert project.works()
    assert project.fix()["status"] == "not-broken"


def test_one_fault_behind_another(project):
    publish_removal(project)
    project.publish("other", {"1.0": RIGHT, "1.5": RIGHT, "2.0": WRONG, "3.0": WRONG})
    project.set_up("import tool\nimport other\nassert other.answer() == 42", "tool==1.0\nother\n")
    fix = project.fix("--yes")
    assert moves(fix) == {"lib": ("2.1", "1.1"), "other": ("3.0", "1.5")}
    assert project.works()


@pytest.mark.parametrize("has_dates", [True, False])
def test_a_silent_change_is_found_among_innocent_packages(project, has_dates):
    project.index.upload_times = has_dates
    versions = {"1.0": RIGHT, "1.1": RIGHT, "1.1.1": RIGHT, "1.1.2": WRONG, "2.0": WRONG}
    project.publish("lib", versions)
    for name in ("alpha", "omega"):
        project.publish(name, dict.fromkeys(versions, ""))
    project.set_up(f"import alpha, omega\n{ASKS}", "alpha\nlib\nomega\n")
    assert moves(project.fix("--yes")) == {"lib": ("2.0", "1.1.1")}
    assert "lib<1.1.2  # 1.1.1 is the newest release with which app.py passes" in project.read()


def test_the_cap_goes_on_the_guilty_package_and_not_on_one_that_drags_it(project):
    needs = {"1.0": ["base>=1"], "2.0": ["base>=2"], "3.0": ["base>=3"]}
    project.publish("base", dict.fromkeys(needs, "def check(ok):\n    assert ok"))
    project.publish("lib", {"1.0": RIGHT, "2.0": RIGHT, "3.0": WRONG}, needs)
    project.set_up("import base, lib\nbase.check(lib.answer() == 42)", "lib\n")
    assert moves(project.fix("--yes")) == {"lib": ("3.0", "2.0")}
    assert "base" not in project.read()


def test_a_package_goes_no_further_back_than_its_own_fault_needs(project):
    for version, day in {"1": "2023-01", "2": "2024-01", "3": "2024-02", "4": "2024-06"}.items():
        code = f"def check(ok):\n    assert ok and {version} < 4"
        project.index.add_wheel("base", f"{version}.0", {"base.py": code}, uploaded=f"{day}-01")
    project.publish("lib", {"1.0": RIGHT, "2.0": WRONG}, {"1.0": ["base"], "2.0": ["base>=2"]})
    project.set_up("import base, lib\nbase.check(lib.answer() == 42)", "lib\n")
    assert moves(project.fix("--yes")) == {"base": ("4.0", "3.0"), "lib": ("2.0", "1.0")}


def test_a_cap_that_only_a_release_on_the_way_needed_is_dropped(project):
    project.publish("base", {"1.0": OLD_NAME, "1.1": OLD_NAME, "2.0": NEW_NAME})
    releases = {"1.0": f"from base import old\n{RIGHT}", "2.0": RIGHT, "3.0": WRONG}
    project.publish("lib", releases, ["base"])
    project.set_up(ASKS, "lib\n")
    commit_on(project, "2022-09-01")  # which leads to lib 1.0
    assert moves(project.fix("--yes")) == {"lib": ("3.0", "2.0")}
    assert "base" not in project.read()


def test_an_old_environment_goes_forward_to_the_newest_release_that_works(project):
    project.publish("lib", {"1.0": WRONG, "1.1": WRONG, "1.2": RIGHT, "2.0": RIGHT})
    project.set_up(ASKS, "lib\n", installed=["lib==1.0"])
    assert moves(project.fix("--yes")) == {"lib": ("1.0", "2.0")}
    assert project.read().startswith("lib>=1.2  #")


def test_an_upgrade_stops_before_it_would_move_other_packages(project):
    project.publish("extra", {"1.0": ""})
    releases = {"1.0": OLD_NAME, "1.1": NEW_NAME, "1.2": NEW_NAME, "2.0": NEW_NAME}
    project.publish("lib", releases, {"2.0": ["extra"]})
    project.set_up("from lib import new", "lib\n", installed=["lib==1.0"])
    assert moves(project.fix("--yes")) == {"lib": ("1.0", "1.2")}


def test_a_dependency_that_used_to_come_along_is_added(project):
    project.publish("helper", {"0.1": "", "0.2": "", "0.3": ""})
    project.publish(
        "lib", {"1.0": "", "2.0": "", "3.0": ""}, {"1.0": ["helper"], "2.0": ["helper"]}
    )
    project.set_up("import lib\nimport helper", "lib\n")
    assert moves(project.fix("--yes")) == {"helper": (None, "0.3")}


def test_what_only_the_replaced_release_needed_is_removed_if_it_no_longer_fits(project):
    project.publish("core", {"1.0": "", "2.0": ""})
    project.publish("plugin", {"2.0": ""}, ["core>=2"])
    needs = {"1.0": ["core<2"], "2.0": ["core>=2", "plugin"]}
    project.publish("lib", {"1.0": OLD_NAME, "2.0": NEW_NAME}, needs)
    project.set_up("from lib import old", "lib\n")
    expected = {"lib": ("2.0", "1.0"), "core": ("2.0", "1.0"), "plugin": ("2.0", None)}
    assert moves(project.fix("--yes")) == expected
    project.uv("pip", "check")


def test_an_unrelated_conflict_does_not_stand_in_the_way(project):
    publish_removal(project)
    project.publish("stray", {"1.0": ""}, ["absent", "tool>5"])
    project.set_up("import tool", "tool==1.0\n")
    project.uv("pip", "install", "--no-deps", "stray")
    assert moves(project.fix("--yes")) == {"lib": ("2.1", "1.1")}


def test_two_remedies_that_undo_each_other_end_the_search(project):
    project.publish("lib", {"1.0": OLD_NAME, "2.0": NEW_NAME})
    project.set_up("from lib import old\nfrom lib import new", "lib\n")
    before = project.state()
    fix = project.fix("--yes")
    assert (fix["status"], project.state()) == ("not-found", before)
    assert project.runs <= 12
    assert fix["tried"] and str(project.temporary) not in str(fix)


def test_a_remedy_that_breaks_an_earlier_line_is_followed_up(project):
    project.publish("base", {"1.0": OLD_NAME, "2.0": NEW_NAME})
    project.publish("lib", {"1.0": f"from base import old\n{RIGHT}", "2.0": ""}, ["base"])
    project.set_up("import lib\nlib.answer()", "lib\n")
    fix = project.fix("--yes")
    assert moves(fix) == {"lib": ("2.0", "1.0"), "base": ("2.0", "1.0")}
    assert [one["attempt"] for one in fix["tried"]] == ["lib<2.0", "lib<2.0 and base<2.0"]


def test_the_day_of_the_last_commit_is_tried_first(project):
    versions = {f"{major}.0": RIGHT if major == 3 else WRONG for major in range(1, 10)}
    project.publish("lib", versions)  # 3.0 is of June 2018
    project.set_up(ASKS, "lib\n")
    commit_on(project, "2018-09-01")
    assert project.fix()["tried"] == [{"attempt": "lib<=3.0", "outcome": "passes"}]


def test_a_pin_moves_only_with_unpin(project):
    publish_removal(project)
    project.set_up("import tool", "tool==1.0\nlib==2.1\n")
    before = project.state()
    fix = project.fix("--yes")
    assert (fix["status"], project.state()) == ("needs-you", before)
    assert "lib==2.1 in requirements.txt" in fix["notices"][0]
    assert "--unpin" in fix["for_you"][0]["text"]
    assert project.fix("--yes", "--unpin")["status"] == "fixed"
    assert project.read().startswith("tool==1.0\nlib==1.1")


def test_a_requirement_that_was_never_installed(project):
    project.publish("lib", {"1.0": RIGHT, "2.0": WRONG})
    project.publish("other", {"1.0": ""})
    project.set_up(ASKS, "lib<2\nother\n", installed=["other"])
    fix = project.fix("--yes")
    assert (moves(fix), fix["files"]) == ({"lib": (None, "1.0")}, [])


def test_a_name_that_only_the_log_gives_is_never_installed(project):
    project.publish("other", {"1.0": ""})
    project.publish("stranger", {"1.0": ""})
    project.set_up("import stranger", "other\n")
    assert project.fix("--yes")["status"] == "not-found"
    assert not [request for request in project.index.file_requests if "stranger" in request.path]


def test_the_sdist_of_a_package_that_is_new_is_not_built(project, tmp_path):
    project.publish("lib", {"1.0": OLD_NAME, "2.0": NEW_NAME}, {"1.0": ["source-only"]})
    setup = f"open({str(tmp_path / 'built')!r}, 'w')"
    project.index.add_sdist(
        "source-only", "1.0", {"setup.py": setup, "pyproject.toml": OWN_BACKEND}
    )
    project.set_up("from lib import old", "lib\n")
    fix = project.fix("--yes")
    assert fix["status"] == "not-found"
    assert "no usable wheels" in fix["tried"][0]["outcome"]
    assert not (tmp_path / "built").exists()


def test_the_sdist_of_an_installed_package_is_preferred_to_a_much_older_wheel(project):
    project.publish("lib", {"0.1": OLD_NAME, "2.0": NEW_NAME})
    wheel = "lib-1.0-py3-none-any.whl"
    project.index.add_wheel("lib", "1.0", {"lib/__init__.py": OLD_NAME})
    files = {
        "lib/__init__.py": OLD_NAME,
        "built": project.index.published.pop(wheel).content,
        "pyproject.toml": OWN_BACKEND,
        "setup.py": "import shutil\ndef build_wheel(folder, *_, **__):\n"
        f"    shutil.copy('built', folder + '/{wheel}')\n    return '{wheel}'",
    }
    project.index.add_sdist("lib", "1.0", files)
    project.set_up("from lib import old", "lib\n")
    assert moves(project.fix("--yes")) == {"lib": ("2.0", "1.0")}


@pytest.mark.parametrize(
    ("program", "most_runs"), [("import lib\nlib.anwser()", 1), ("import lib\nassert 1 > 2", 11)]
)
def test_a_bug_of_the_users_own_ends_quickly(project, program, most_runs):
    project.publish("lib", {f"{major}.0": RIGHT for major in range(1, 9)})
    project.set_up(program, "lib\n")
    before = project.state()
    assert (project.fix("--yes")["status"], project.state()) == ("not-found", before)
    assert project.runs <= most_runs


def test_a_failure_that_comes_and_goes_is_not_cured_by_luck(project):
    project.publish("lib", {"1.0": "", "2.0": "", "3.0": ""})
    runs = f"len(open({str(project.counter)!r}).read())"
    project.set_up(f"import lib\nassert {runs} % 4 in (0, 3)", "lib\n")
    before = project.state()
    assert (project.fix("--yes")["status"], project.state()) == ("not-found", before)


def test_a_command_that_skips_finished_work_proves_nothing(project):
    publish_removal(project)
    program = "import os\nif not os.path.exists('out'):\n    import tool\n    open('out', 'w')"
    project.set_up(program, "tool==1.0\n")
    fix = project.fix("--yes")
    assert (fix["status"], project.installed()["lib"]) == ("not-found", "2.1")
    assert "It passed with lib<2.0, but then also without" in fix["notices"][0]


def test_a_mistake_of_the_users_behind_the_fault(project):
    publish_removal(project)
    project.set_up("import tool\nprint(undefined)", "tool==1.0\n")
    fix = project.fix("--yes")
    assert (fix["status"], fix["applied"]) == ("needs-you", False)
    assert "NameError" in fix["notices"][0]


def test_the_pins_of_the_scripts_own_project_hold_too(project):
    publish_removal(project)
    project.set_up("", installed=["tool==1.0"])
    (project.folder / "inner").mkdir()
    (project.folder / "inner/job.py").write_text("import tool")
    (project.folder / "inner/requirements.txt").write_text("tool==1.0\nlib==2.1\n")
    fix = project.fix("--yes", words=[project.python, "inner/job.py"])
    assert (fix["status"], project.installed()["lib"]) == ("needs-you", "2.1")


def test_good_moves_no_pin_while_another_cure_exists(project, tmp_path):
    publish_removal(project)
    project.set_up("import tool", "tool==1.0\n")
    (tmp_path / "good").write_text("tool==2.0\nlib==2.1\n")
    assert moves(project.fix("--yes", "--good", tmp_path / "good")) == {"lib": ("2.1", "1.1")}


@pytest.mark.parametrize("kind", ["freeze", "snapshot"])
def test_good_finds_the_update_that_broke_the_command(project, tmp_path, kind):
    project.index.upload_times = False
    for name in ("alpha", "omega"):
        project.publish(name, {"1.0": "", "1.0.1": ""})
    project.publish("lib", {"1.0": RIGHT, "1.0.1": RIGHT, "1.0.2": WRONG})
    project.set_up(ASKS, "alpha\nlib\nomega\n", installed=["alpha==1.0", "lib==1.0", "omega==1.0"])
    good = tmp_path / "good"
    frozen = project.uv("pip", "freeze")
    good.write_text(frozen if kind == "freeze" else project.doctor("snapshot").stdout)
    project.uv("pip", "install", "--upgrade", "-r", "requirements.txt")
    assert moves(project.fix("--yes", "--good", good)) == {"lib": ("1.0.2", "1.0.1")}


def test_the_budget_ends_the_search(project):
    project.publish("lib", {"1.0": RIGHT, "2.0": WRONG, "3.0": WRONG, "4.0": WRONG})
    project.set_up(ASKS, "lib\n")
    fix = project.fix("--yes", "--max-runs", "3")
    assert (fix["status"], project.runs) == ("not-found", 3)
    assert "--max-runs" in fix["notices"][0]


def test_a_cure_after_which_the_command_never_ends_is_named_but_not_claimed(project):
    publish_removal(project)
    program = "import os, time, tool\nwhile True: time.sleep(1)"
    project.set_up(program, "tool==1.0\n")
    fix = project.fix("--yes", "--timeout", "5")
    assert fix["status"] == "not-found"
    assert "With lib<2.0" in fix["notices"][0] and "--timeout" in fix["notices"][0]


def test_without_the_index_it_says_so(project):
    publish_removal(project)
    project.set_up("import tool", "tool==1.0\n")
    before = project.state()
    project.index.status = 503
    fix = project.fix("--yes", env={"UV_NO_CACHE": "1", "UV_HTTP_RETRIES": "0"})
    assert (fix["status"], project.state()) == ("not-found", before)
    assert "package index" in fix["notices"][0]


@pytest.fixture
def on_newer_python(project):
    """The pinned package imports a name that Python 3.10 removed."""
    old, new = find_python("3.9"), find_python("3.10")
    if not (old and new):
        command.lacking("Python 3.9 and 3.10")
    project.publish("tool", {"1.0": "from collections import Mapping"})
    project.set_up("import tool", "tool==1.0\n", python=new)
    project.variables["PATH"] = f"{old.parent}:/usr/bin:/bin"
    return project


def test_pins_that_need_another_python_get_a_new_environment(on_newer_python):
    project = on_newer_python
    before = project.state()
    fix = project.fix("--yes")
    assert fix["status"] == "fixed"
    assert fix["python"] == str(project.folder / ".venv-3.9/bin/python")
    assert project.works(fix["python"]) and not project.works()
    assert project.doctor("fix", "--undo", "--yes").returncode == 0
    assert project.state() == before


def test_a_release_that_installs_only_on_another_python(on_newer_python):
    project = on_newer_python
    project.index.add_wheel("lib", "1.0", {"lib/__init__.py": OLD_NAME}, requires_python="<3.10")
    project.index.add_wheel("lib", "2.0", {"lib/__init__.py": NEW_NAME})
    project.set_up("from lib import old", "lib\n", python=find_python("3.10"))
    fix = project.fix("--yes")
    assert fix["python"] == str(project.folder / ".venv-3.9/bin/python")
    assert moves(fix) == {"lib": ("2.0", "1.0")}


def test_a_silent_change_whose_old_release_needs_another_python(on_newer_python):
    project, add = on_newer_python, on_newer_python.index.add_wheel
    add("lib", "1.0", {"lib.py": RIGHT}, requires_python="<3.10", uploaded="2020-01-01")
    add("lib", "2.0", {"lib.py": WRONG}, uploaded="2024-01-01")
    add("tool", "2.0", {"tool.py": ASKS}, requires=["lib"], uploaded="2020-02-01")
    project.set_up("import tool", "tool==2.0\n", python=find_python("3.10"))
    fix = project.fix("--yes")
    assert fix["python"] == str(project.folder / ".venv-3.9/bin/python")
    assert moves(fix) == {"lib": ("2.0", "1.0")}


def test_the_python_that_the_project_names_is_a_pin(on_newer_python):
    (on_newer_python.folder / ".python-version").write_text("3.10\n")
    assert on_newer_python.fix("--yes")["status"] == "needs-you"
    assert on_newer_python.fix("--yes", "--unpin")["status"] == "fixed"
    assert on_newer_python.read(".python-version").startswith("3.9")
