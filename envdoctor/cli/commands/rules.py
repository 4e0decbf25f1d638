"""List the rules, search them, or run the tests that they carry."""

from __future__ import annotations

import argparse
from collections.abc import Sequence

from envdoctor.cli import options
from envdoctor.cli.result import Result
from envdoctor.engine.rule import Rule
from envdoctor.engine.rule_tests import failed_tests
from envdoctor.logs.parse import read_failure
from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.report import REPORT_SCHEMA
from envdoctor.model.words import plural
from envdoctor.render.page import Page, Prose, Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", metavar="WORD", nargs="*", help="only rules that have every word")
    parser.add_argument("--test", action="store_true", help="run the rules' own tests")
    options.add_rules(parser)
    options.add_output(parser)


def execute(arguments: argparse.Namespace) -> Result:
    words = [word.casefold() for word in arguments.words]
    rule_set = options.make_doctor(arguments).rule_set
    rules = [rule for rule in rule_set.rules if all(word in _searchable(rule) for word in words)]
    if arguments.test and not rules:
        raise EnvdoctorError("no rule has all of those words, so there is nothing to test")
    return _test(rules) if arguments.test else _list(rules, arguments.program)


def _searchable(rule: Rule) -> str:
    texts = [rule.id, *rule.aliases, rule.title, rule.seen, rule.explanation, *rule.messages]
    return " ".join(" ".join([*texts, str(rule.when)]).split()).casefold()


def _list(rules: Sequence[Rule], program: str) -> Result:
    fields = ("id", "aliases", "severity", "title", "basis")
    data = [{name: getattr(rule, name) for name in fields} for rule in rules]
    table = Table(("id", "severity", "title"), [(r.id, r.severity, r.title) for r in rules])
    closing = Prose(f"{plural(len(rules), 'rule')}. More: `{program} explain ID`")
    page: Page = [[table], [closing]] if rules else [[Prose("No rule has all of those words.")]]
    return Result(page, {"schema": REPORT_SCHEMA, "rules": data})


def _test(rules: Sequence[Rule]) -> Result:
    failed = [(rule, problem) for rule in rules for problem in failed_tests(rule, read_failure)]
    passed = sum(len(rule.tests) for rule in rules) - len(failed)
    lines = [Prose(f"{rule.path}: {problem}", "error") for rule, problem in failed]
    lines += [Prose(f"{rule.path} has no tests", "warning") for rule in rules if not rule.tests]
    closing = Prose(f"{plural(len(rules), 'rule')}: {passed} passed, {len(failed)} failed")
    problems = [{"id": rule.id, "problem": problem} for rule, problem in failed]
    data = {"schema": REPORT_SCHEMA, "passed": passed, "failed": problems}
    return Result([lines, [closing]], data, int(bool(failed)))
