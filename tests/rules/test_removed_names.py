"""The tables of removed names, checked against the errors that real Pythons print."""

import json

import pytest

from envdoctor.engine.evaluation import evaluate, select_rules
from envdoctor.engine.rule_set import load_rules
from envdoctor.imports.removed_names import all_removals
from envdoctor.logs.parse import read_failure
from envdoctor.model.snapshot import Snapshot
from envdoctor.system.cache import Cache
from envdoctor.system.rule_data import table
from tests.support import command
from tests.support.venvs import find_python

RULE_IDS = ("python-removed-module", "python-removed-name", "distutils-missing")
INSTANCES = {
    "array.array": "array('b')",
    "configparser.ConfigParser": "ConfigParser()",
    "html.parser.HTMLParser": "HTMLParser()",
    "threading.Thread": "main_thread()",
    "xml.etree.ElementTree.Element": "Element('a')",
    "xml.etree.ElementTree.ElementTree": "ElementTree()",
}
PRINT_ERRORS = """
import json, sys
errors = []
for key, code in json.load(sys.stdin):
    try:
        exec(code, {})
    except (ImportError, AttributeError) as error:
        errors.append([key, "%s: %s" % (type(error).__name__, error)])
print(json.dumps(errors))
"""


@pytest.fixture(scope="module")
def selection():
    return select_rules(load_rules([], Cache(None)), RULE_IDS, [])


def statements_that_use(key):
    owner, _, name = key.rpartition(".")
    if owner in INSTANCES:
        module = owner.rpartition(".")[0]
        return [f"import {module}; {module}.{INSTANCES[owner]}.{name}"]
    if owner:
        return [f"import {owner}; {key}", f"from {owner} import {name}"]
    return [f"import {key}"]


@pytest.mark.parametrize("series", ["2.7", *(f"3.{minor}" for minor in range(7, 14))])
def test_a_log_is_blamed_on_a_removal_exactly_if_that_python_removed_the_name(selection, series):
    python = find_python(series) or command.lacking(f"Python {series}")
    since = {key: entry.since for key, entry in all_removals().items() if entry.remover == "python"}
    uses = [(key, code) for key in since for code in statements_that_use(key)]
    errors = json.loads(command.run(python, "-ESc", PRINT_ERRORS, stdin=json.dumps(uses)).stdout)

    def is_blamed(error):
        frame = f'File "/v/lib/python{series}/site-packages/shop/cart.py", line 3, in <module>'
        failure = read_failure(f"{frame}\n{error}")
        return evaluate(selection, Snapshot(failure.environment_facts), failure).fails()

    def number(version):
        return [int(part) for part in version.split(".")]

    removed = [key for key, _ in uses if number(since[key]) <= number(series)]
    assert [key for key, error in errors if is_blamed(error)] == removed


def test_every_other_spelling_belongs_to_an_entry():
    keys = all_removals()
    owners = {*keys, *(key.rpartition(".")[0] for key in keys)}
    assert table("removed/spellings").keys() <= owners


def test_a_removed_name_is_found_after_an_error_about_another_name(selection):
    failure = read_failure("No module named 'shop'\nNo module named 'imp'\nAborted")
    (finding,) = evaluate(selection, Snapshot({}), failure).findings
    assert finding.remedies[0].command == "python -m pip install zombie-imp"
