"""The one parser and evaluator of requirements."""

import pytest
from packaging.specifiers import SpecifierSet

from envdoctor.environment.requirements import (
    allows,
    is_index_requirement,
    lower_bound,
    parse_requirement,
    requirement_name,
)
from tests.support import command


@pytest.mark.parametrize(
    ("line", "version", "allowed"),
    [
        ("Foo_Bar>=1.0.*", "0.9", False),
        ("Foo_Bar (>=1.0.*)", "1.2", True),
        ("foo.bar==1.*", "2.0", False),
        ("foo-bar>dev", "0.1", True),
        ("foo-bar>=2", "2.1rc1", True),
        ("foo-bar>=2", "unknown", True),
    ],
)
def test_old_and_odd_ranges(line, version, allowed):
    requirement = parse_requirement(line)
    assert (requirement.name, allows(requirement.specifier, version)) == ("foo-bar", allowed)


@pytest.mark.parametrize(
    ("text", "bound"), [(">=1.9,>=1.10,<3", "1.10"), ("~=2.1", "2.1"), ("<3,!=2.0", None)]
)
def test_the_lower_bound(text, bound):
    assert lower_bound(SpecifierSet(text)) == bound


@pytest.mark.parametrize("text", ["Kit", "Kit[web]>=2", "Kit=1.2", "Kit==1.*"])
def test_a_name_and_a_range(text):
    assert (requirement_name(text), is_index_requirement(text)) == ("Kit", True)


@pytest.mark.parametrize("text", ["--index-url=x", "./kit", "kit @ file:///kit", "kit===a/b", ""])
def test_options_paths_and_urls_are_no_index_requirements(text):
    assert not is_index_requirement(text)


def diagnosis(venv, requires, installed):
    """The finding for `app`, which imports a name that `lib` does not have."""
    venv.add("lib", installed)
    venv.add("app", files={"app/__init__.py": "from lib import gone"}, requires=requires)
    log = venv.run("import app").stderr
    report = command.report("diagnose", "--python", venv.python, "-", stdin=log)
    return command.finding(report, "name-missing")


def test_a_check_and_a_diagnosis_both_read_a_wildcard_bound(venv):
    found = diagnosis(venv, ["lib>=2.0.*"], "1.0")
    conflict = command.finding(
        venv.check("--select", "requirement-conflict"), "requirement-conflict"
    )
    assert "'lib>=2.0'" in found["remedies"][0]["command"]
    assert "'lib>=2.0'" in conflict["remedies"][0]["command"]


def test_a_requirement_for_another_platform_reaches_no_remedy(venv):
    found = diagnosis(venv, ["lib>=1.2; os_name == 'nt'", "lib>=2.4; os_name != 'nt'"], "2.9")
    commands = " ".join(remedy["command"] or "" for remedy in found["remedies"])
    assert "lib==2.4.*" in commands
    assert "1.2" not in commands
