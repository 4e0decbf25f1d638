"""`python -m tests.manual.references` writes docs/facts.md and docs/rules.md from the source."""

import itertools
from pathlib import Path

from envdoctor.engine.rule_set import load_rules
from envdoctor.model.facts import COMMON_FIELDS
from envdoctor.probes import registry
from envdoctor.system.cache import Cache
from tests.support.command import ROOT

GENERATED = "<!-- Written by `python -m tests.manual.references`. -->\n"


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(
        f"| {' | '.join(cell.replace('|', '&#124;') for cell in line)} |\n" for line in lines
    )


def fields(declared):
    return [(f"`item.{name}`", field.kind.value, field.doc) for name, field in declared.items()]


def facts_page():
    header = ("Name", "Kind", "Meaning")
    parts = [
        GENERATED + "# Facts\n",
        "What a [rule](writing-rules.md) can read. `NAME.*` is a family with a fact for each key, "
        "such as `package.numpy`.\n"
        "The fields of a list of items follow it, and any item may have these:\n",
        table(header, fields(COMMON_FIELDS)),
    ]
    for probe in map(registry.load_probe, registry.ALL):
        rows = [
            row
            for f in probe.facts
            for row in [(f"`{f.name}`", f.kind.value, f.doc), *fields(f.fields)]
        ]
        parts += [f"## {probe.title}\n", table(header, rows)]
    return "\n".join(parts)


def rules_page():
    def family(rule):
        return Path(rule.path).parent.name

    def row(rule):
        link = f"[{rule.id}](../rules/{family(rule)}/{rule.id}.yaml)"
        return link, rule.severity, "facts" if rule.predict else "failure", rule.basis, rule.title

    rules = sorted(load_rules([], Cache(None)).rules, key=family)
    reproduced = sum(rule.basis == "reproduced" for rule in rules)
    parts = [
        GENERATED + "# Rules\n",
        f"{len(rules)} rules, of which {reproduced} are `reproduced`: a recipe makes the failure "
        "happen, and the first remedy cures it.\n"
        "The others rest on the reports that they cite. A rule "
        "that is found from facts is predicted by `check`; the others need\nthe failure. "
        "`envdoctor explain ID` shows a rule's page.\n",
    ]
    for name, members in itertools.groupby(rules, family):
        header = ("Id", "Severity", "Found from", "Basis", "Title")
        parts += [f"## {name}\n", table(header, map(row, members))]
    return "\n".join(parts)


PAGES = {"docs/facts.md": facts_page, "docs/rules.md": rules_page}

if __name__ == "__main__":
    for path, page in PAGES.items():
        (ROOT / path).write_text(page())
