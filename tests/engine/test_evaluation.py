"""Superseding, ranking, ignoring, lowered severities and unchecked rules."""

import pytest

from envdoctor.engine.evaluation import evaluate, select_rules
from envdoctor.engine.rule_set import load_rules
from envdoctor.model.facts import Unknown
from envdoctor.model.snapshot import Snapshot
from envdoctor.system.cache import Cache
from tests.support.command import alarms

FACTS = {
    "package.*": None,
    "package.one": "1.0",
    "package.two": "2.0",
    "loader.missing": [{"library": ["libx.so"], "packages": ["one", "two"], "severity": "error"}],
}


@pytest.fixture
def evaluate_with(write_rule):
    write_rule("message: Any\nwhen: {each: loader.missing}", "general")
    folder = write_rule("message: One\nwhen: {package.one: '<2'}\nsupersedes: general", "specific")
    rule_set = load_rules([str(folder)], Cache(None))

    def evaluate_with(facts=FACTS, select=("general", "specific"), ignore=()):
        return evaluate(select_rules(rule_set, select, ignore), Snapshot(facts))

    return evaluate_with


def summary(report):
    return {finding.id: finding.packages for finding in report.findings}


def test_a_specific_rule_hides_the_general_one_for_its_own_packages(evaluate_with):
    assert summary(evaluate_with()) == {"specific": ("one",), "general": ("two",)}
    assert summary(evaluate_with(select=["GENERAL"])) == {"general": ("one", "two")}


def test_tiers_and_numbers_are_ranked_on_one_scale(write_rule):
    ranks = ["9", "root-cause", "1", "specific", "-1", "general", "-3", "catch-all", "last-resort"]
    ids = [f"rule-{9 - position}" for position in range(len(ranks))]  # against the alphabet
    for id, rank in zip(ids, ranks):
        folder = write_rule(f"message: m\nwhen: {{package.one: present}}\nrank: {rank}", id)
    selection = select_rules(load_rules([str(folder)], Cache(None)), ids, [])
    assert [finding.id for finding in evaluate(selection, Snapshot(FACTS)).findings] == ids


def test_ignoring_a_specific_rule_does_not_bring_the_general_one_back(evaluate_with):
    report = evaluate_with(ignore=["specific"])
    assert (summary(report), report.ignored) == ({"general": ("two",)}, 1)


def test_ignoring_one_package(evaluate_with):
    assert summary(evaluate_with(select=["general"], ignore=["general:One"])) == {
        "general": ("two",)
    }
    assert summary(evaluate_with(ignore=["specific:two"]))["specific"] == ("one",)


@pytest.mark.parametrize(
    ("needed", "ignore", "shown"),
    [
        (None, [], True),
        (["one", "two"], [], True),
        (["two"], [], False),
        (None, ["pair:one"], False),
    ],
)
def test_a_rule_about_two_packages_needs_both_of_them(write_rule, needed, ignore, shown):
    folder = write_rule("message: m\nwhen: {package.one: present, package.two: present}", "pair")
    selection = select_rules(load_rules([str(folder)], Cache(None)), ["pair"], ignore)
    assert evaluate(selection, Snapshot({**FACTS, "packages.needed": needed})).fails() == shown


def test_a_conflict_is_about_the_packages_that_it_affects(venv):
    venv.add("lib", "2.0")
    venv.add("user", files={"user/__init__.py": "import lib"}, requires=["lib<2"])
    assert alarms(venv.check("user")) == ["requirement-conflict"]
    assert alarms(venv.check("lib")) == []
    for package in ("user", "lib"):
        assert venv.check("--ignore", f"requirement-conflict:{package}")["ignored"] == 1


@pytest.mark.parametrize(("given", "severity"), [("error", "warning"), ("note", "note")])
def test_an_item_can_lower_the_severity_but_not_raise_it(evaluate_with, given, severity):
    (finding,) = evaluate_with({"loader.missing": [{"severity": given}]}, ["general"]).findings
    assert finding.severity == severity


def test_what_could_not_be_probed_is_unchecked_and_not_fine(evaluate_with):
    report = evaluate_with({**FACTS, "loader.missing": Unknown("no /proc")})
    assert [(rule.id, rule.reason) for rule in report.unchecked] == [("general", "no /proc")]


def test_the_facts_that_were_read_are_the_evidence(write_rule):
    folder = write_rule("message: m\nwhen: {package.one: present, glibc.version: '<2.28'}")
    selection = select_rules(load_rules([str(folder)], Cache(None)), ["team-rule"], [])
    (finding,) = evaluate(selection, Snapshot({**FACTS, "glibc.version": "2.17"})).findings
    assert finding.evidence == ("affects: one 1.0", "found: glibc is 2.17")
