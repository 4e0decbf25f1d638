"""What every shipped rule must have."""

import os

import pytest

from envdoctor.engine.rule_set import load_rules
from envdoctor.engine.rule_tests import failed_tests
from envdoctor.engine.validation import Validation
from envdoctor.logs.parse import read_failure
from envdoctor.system.cache import Cache
from envdoctor.system.yaml_files import read_document
from tests.recipes.recipe import all_recipes

RULES = load_rules([], Cache(None)).rules
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)


@each_rule
def test_a_rule_passes_its_own_tests(rule):
    assert list(failed_tests(rule, read_failure)) == []


@each_rule
def test_a_rule_is_complete(rule):
    assert Validation(read_document(rule.path).data).mistakes == []
    assert os.path.basename(rule.path) == f"{rule.id}.yaml"
    assert {"match", "clear"} <= {test["expect"] for test in rule.tests}
    keys = ("seen", "explanation", "ignore", "remedies", "references")
    assert [key for key in keys if not getattr(rule, key)] == []
    assert not rule.symptoms or any("log" in test for test in rule.tests)


def test_reproduced_means_that_there_is_a_recipe():
    reproduced = {rule.id for rule in RULES if rule.basis == "reproduced"}
    assert reproduced == {recipe.rule for recipe in all_recipes() if recipe.rule}
