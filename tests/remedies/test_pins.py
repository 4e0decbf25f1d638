"""Remedies keep the project's pins, or say which pin they break."""

import pytest
from packaging.specifiers import SpecifierSet

from envdoctor.remedies.ranges import intersection, overlap, spelled
from tests.remedies.projects import remedies, rule_options
from tests.support import command
from tests.support.checks import write


@pytest.fixture
def require(tmp_path, venv):
    """Writes the requirements of the project that holds the venv."""
    venv.add("pip", "24.0")
    venv.add("base", "2.0")
    return lambda *lines: write(tmp_path / "requirements.txt", "\n".join(lines))


@pytest.mark.parametrize(
    ("asked", "pinned", "both"),
    [
        ("<2", ">=1.2", ">=1.2,<2"),
        ("<2", "==1.4", "==1.4"),
        ("<2", "~=1.2", "~=1.2"),
        (">=1,<3", "==1.*", "==1.*"),
        ("==1.5", ">=1,<3", "==1.5"),
        (">2.0rc1", "<3", ">2.0rc1,<3"),
        ("", "==2.1+cpu", "==2.1+cpu"),
        ("<2", ">=2", None),
        (">1.2", "==1.2", None),
        (">=2", "~=1.2", None),
    ],
)
def test_ranges_combine(asked, pinned, both):
    ranges = SpecifierSet(asked), SpecifierSet(pinned)
    assert (spelled(intersection(*ranges)) if overlap(*ranges) else None) == both


def test_a_range_is_narrowed_to_the_projects(venv, require):
    require("base[fast]>=1.2")
    (remedy,) = remedies(venv.python, {"install": "base<2"})
    assert remedy["command"].endswith(" install 'base>=1.2,<2'")
    assert "put `base[fast]>=1.2,<2` in requirements.txt" in remedy["text"]
    assert remedy["breaks_pins"] == []


def test_a_missing_package_comes_in_the_projects_version(venv, require):
    require("absent==1.4")
    (remedy,) = remedies(venv.python, {"install": "absent"})
    assert remedy["command"].endswith(" install absent==1.4")
    assert "requirements.txt" not in remedy["text"]


@pytest.mark.parametrize(
    ("breaking", "outcome"),
    [
        ({"install": "base<2"}, "must become `base<2`"),
        ({"upgrade": "base"}, "must become `base>2.0`"),
        ({"uninstall": "base"}, "must go"),
    ],
)
def test_a_remedy_that_breaks_a_pin_comes_last_and_says_so(venv, require, breaking, outcome):
    require("base==2.0")
    keeping, last = remedies(venv.python, breaking, {"install": "other"})
    assert keeping["command"].endswith(" other base==2.0")
    assert f"`base==2.0` in requirements.txt, which {outcome}" in last["text"]
    assert last["breaks_pins"] == ["base==2.0 in requirements.txt"]
    assert "No known command" not in last["text"]
    (only,) = remedies(venv.python, breaking)
    assert "No known command keeps all of your pins." in only["text"]


def test_an_upgrade_stays_within_the_range(venv, require):
    require("base<3")
    (remedy,) = remedies(venv.python, {"upgrade": "base"})
    assert remedy["command"].endswith("--upgrade 'base<3'")
    assert "stays within `base<3` in requirements.txt" in remedy["text"]


@pytest.mark.parametrize(
    ("pin", "is_broken"), [("app==5.0", True), ("app>=5", True), ("app>=4", False)]
)
def test_a_dependent_that_must_move_too_has_its_pin_checked(venv, require, pin, is_broken):
    venv.add("app", "5.0", requires=["base>=2"])
    require(pin)
    (remedy,) = remedies(venv.python, {"install": "base<2"})
    assert (f"`{pin}` in requirements.txt, which must become `app<5.0`" in remedy["text"]) == (
        is_broken
    )
    assert remedy["command"].endswith(" app" if is_broken else " 'app>=4'")


def test_a_removed_package_is_not_brought_back_by_its_pin(venv, require):
    require("base==2.0")
    (remedy,) = remedies(venv.python, {"steps": [{"uninstall": "base"}, {"install": "other"}]})
    assert remedy["command"].endswith(" install other")


def test_a_reinstall_breaks_no_pin(venv, require):
    require("base==2.0")
    (remedy,) = remedies(venv.python, {"reinstall": "base"})
    assert (remedy["text"], remedy["breaks_pins"]) == ("Reinstall base.", [])


def test_a_package_from_a_url_is_not_taken_from_the_index(venv, require):
    require("private @ https://example.com/private.zip")
    (remedy,) = remedies(venv.python, {"install": "private"})
    assert remedy["command"] is None
    assert "requirements.txt takes private from a source of its own" in remedy["text"]


def test_many_pins_are_kept_without_naming_them_all(venv, require):
    pins = [f"lib{number}==1.0" for number in range(8)]
    for number in range(8):
        venv.add(f"lib{number}", requires=["lib1"] if number == 0 else [])
    venv.add("app", requires=["lib0"])
    file = require(*pins)
    (remedy,) = remedies(venv.python, {"install": "app>=2"})
    assert remedy["command"].endswith(f"'app>=2' -c {file}")
    require(*pins, "app==1.0")  # pip would refuse the remedy with this file
    (remedy,) = remedies(venv.python, {"install": "app>=2"})
    assert remedy["command"].endswith("'app>=2' lib0==1.0 lib1==1.0")


def test_explain_respects_pins(venv, require):
    require("base>=2")
    options = rule_options({"install": "base<2"})[:2]
    page = command.report("explain", "mine", "--python", venv.python, *options)
    assert page["remedies"][0]["breaks_pins"] == ["base>=2 in requirements.txt"]
