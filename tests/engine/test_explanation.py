"""The conditions on the `explain` page: how they read, and that they agree with the engine."""

import itertools
import re

import pytest
import yaml

from envdoctor.engine.conditions import evaluate_condition
from envdoctor.engine.declarations import ALL_DECLARATIONS
from envdoctor.engine.explanation import explain_rule
from envdoctor.engine.outline import outline_condition
from envdoctor.engine.rule import build_rule
from envdoctor.engine.rule_set import load_rules
from envdoctor.engine.rule_tests import parse_facts, read_test
from envdoctor.engine.scope import Scope
from envdoctor.logs.parse import read_failure
from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.facts import Unknown
from envdoctor.model.snapshot import Snapshot
from envdoctor.probes.registry import declared_facts
from envdoctor.render.explanation import explanation_page
from envdoctor.render.text import to_text
from envdoctor.system.cache import Cache
from tests.engine.conftest import HEAD


@pytest.fixture(scope="module")
def shipped():
    return load_rules([], Cache(None))


def rule_with(body):
    data = yaml.load(HEAD.format(id="team-rule") + f"message: M\n{body}", yaml.BaseLoader)
    return build_rule(data, "team-rule.yaml", ALL_DECLARATIONS)


def printed(rule, facts):
    """The lines of the section "In this environment"."""
    page = explain_rule(rule, Snapshot(parse_facts(facts), "it was not probed"))
    section = to_text(explanation_page(page)).partition("In this environment\n")[2]
    return [line.strip() for line in section.partition("\n\n")[0].splitlines()]


@pytest.mark.parametrize(
    ("when", "statement"),
    [
        ('package.a: ">=1.0,<1.5"', "a 1.0 to 1.4 is installed"),
        ('package.a: ">=2,<2.2.4"', "a 2.0 to 2.2.3 is installed"),
        ('package.a: ">=0.15,<4.0"', "a 0.15 to 3.x is installed"),
        ('package.a: ">=2.2.2,<2.3"', "a 2.2.2 to 2.2.x is installed"),
        ('package.a: ">=1.0,<2"', "a 1.x is installed"),
        ('package.a: ">=1,<2.0rc1"', "a 1 or later and older than 2.0rc1 is installed"),
        ('package.a: ["==0.9.*", "<=0.3"]', "a 0.9.x or 0.3 or older is installed"),
        ('package.a: ">{package.b}"', "a is newer than b"),
        ("package.a: absent", "a is not installed"),
        ("not: {package.a: absent}", "a is installed"),
        ('not: {package.a: ">=12"}', "a 12 or later is not installed"),
        ('glibc.version: "<2.28"', "glibc is older than 2.28"),
        ('shm.free: "<=1 GiB"', "the free space in /dev/shm is at most 1 GiB"),
        ("env.MODE: [absent, fast]", "MODE is not set or `fast`"),
        ("env.MODE: {matches: ^f}", "MODE is text that matches `^f`"),
        ("env_path.CERTS: missing", "CERTS is set to a path that does not exist"),
        ("host.os: macos", "the operating system is macOS"),
        ("program.dot: absent", "the program dot is not on PATH"),
        ("not: {cpu.features: avx2}", "`avx2` is not among the CPU's features"),
        ("python.externally_managed: true", "PEP 668 forbids pip to install here"),
        (
            "python.externally_managed: no",
            "it is not true that PEP 668 forbids pip to install here",
        ),
        ("each: files.missing", "there are packages whose recorded files are missing"),
        ("files.missing: absent", "there are no packages whose recorded files are missing"),
    ],
)
def test_a_test_reads_as_a_statement(when, statement):
    page = explain_rule(rule_with(f"when: {{{when}}}"), Snapshot({}))
    assert [condition.text for condition in page.conditions] == [statement]


def test_a_choice_lists_its_alternatives_and_gives_each_value_once():
    rule = rule_with(
        """when:
        package.torch: present
        any:
          - {package.torch: "<2", glibc.version: "<2.28"}
          - any: {env.A: present, env.B: present}"""
    )
    assert printed(rule, {"package.torch": "2.1", "glibc.version": "2.36"}) == [
        "The rule applies only if all of these are true:",
        "yes      torch is installed (found: 2.1)",
        "unknown  at least one of these is true:",
        "no       - torch older than 2 is installed and glibc is older than 2.28 (glibc is 2.36)",
        "unknown  - A is set (it was not probed)",
        "unknown  - B is set",
        "It could not be checked: it was not probed.",
    ]


def test_a_negated_pair_is_a_choice():
    rule = rule_with("when: {not: {package.a: present, package.b: absent}}")
    assert printed(rule, {"package.a": "1", "package.b": "absent"}) == [
        "The rule applies only if this is true:",
        "no  at least one of these is true:",
        "no  - a is not installed (found: 1)",
        "no  - b is installed",
        "It does not apply here.",
    ]


def test_the_outline_holds_exactly_when_the_condition_does():
    a, b, c = ({f"env.{name}": "present"} for name in "ABC")
    conditions = [
        {"not": {**a, "any": [b, {"not": c}]}},
        {"not": [a, b], **c},
        {"any": [{"all": [a, b]}, {"not": {"any": {**b, **c}}}]},
        {"not": {"not": {"any": [a, {**b, **c}]}}},
    ]
    for values in itertools.product(["set", None, Unknown("why")], repeat=3):
        scope = Scope(Snapshot(dict(zip(["env.A", "env.B", "env.C"], values))))
        for when in conditions:
            outline = outline_condition(when, scope, lambda _: None)
            assert outline.holds is evaluate_condition(when, scope).holds


def test_the_tests_of_an_item_are_shown_only_if_there_is_one(shipped):
    rule = shipped.find("glibc-too-old")
    listed = "there are libraries that lack a symbol version which a package needs"
    assert printed(rule, {"loader.versions": []})[1:-1] == [f"no  {listed}"]
    assert printed(rule, {"loader.versions": [{"family": "ZLIB"}]})[1:-1] == [
        f"yes  {listed} (found: 1)",
        "no   the missing version is one of glibc's (found: ZLIB)",
    ]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("stack-overflow", "`envdoctor diagnose`"),
        ("module-not-installed", "`envdoctor diagnose`"),
        ("import-hangs", "`envdoctor check --import`"),
        ("import-not-installed", "give its file or folder to `envdoctor check`"),
    ],
)
def test_a_rule_that_needs_a_failure_or_a_program_is_not_cleared(shipped, name, advice):
    page = explain_rule(shipped.find(name), Snapshot(dict.fromkeys(declared_facts())))
    assert (page.applies, page.conditions) == (None, ())
    assert advice in page.verdict


@pytest.mark.parametrize(
    ("wording", "words"),
    [
        ("{env.AB: words}", "tests once, unlike `env.AB`. Did you mean"),
        ("{env.B: words}", "tests once, unlike `env.B`."),
        ("{env.A: [words]}", "expected text"),
        ("words", "expected a mapping"),
    ],
)
def test_a_mistake_in_wording_is_explained(write_rule, wording, words):
    when = "{env.A: one, any: [env.B: one, env.B: two]}"
    folder = write_rule(f"message: M\nwhen: {when}\nwording: {wording}\n")
    with pytest.raises(EnvdoctorError, match=re.escape(words)):
        load_rules([str(folder)], Cache(None))


def test_every_shipped_rule_reads_plainly_and_agrees_with_its_verdict(shipped):
    notation = r"[<>{}]|\bitem\b|text that matches|not true that|\bis (not )?present"
    notation += r"|there are (no )?(the|an?|one|what|its|every|each)\b"
    jargon = re.compile("|".join([notation, *map(re.escape, declared_facts())]))
    unplain = set()
    for rule in shipped.rules:
        for test in rule.tests:
            snapshot, _ = read_test({"facts": test.get("facts", {})}, read_failure)
            page = explain_rule(rule, snapshot)
            unplain |= {(rule.id, c.text) for c in page.conditions if jargon.search(c.text)}
            answers = [c.holds for c in page.conditions if not c.is_alternative]
            assert (page.applies is False) == (False in answers), rule.id
            assert not page.applies or all(answers), rule.id
    assert unplain == set(), "add `wording` to these rules"
