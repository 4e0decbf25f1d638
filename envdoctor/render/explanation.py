"""Builds the page that `envdoctor explain` prints for one rule."""

from __future__ import annotations

import re
import textwrap

from envdoctor.model.report import Condition, Explanation
from envdoctor.render.page import Block, Code, Heading, Page, Prose, Row, Rows, Section
from envdoctor.render.report import environment_lines, remedy_rows

_ANSWERS = {True: "yes", False: "no", None: "unknown"}
_BASES = {
    "reproduced": "The failure was reproduced, and the first remedy cured it.",
    "reported": "This rests on the reports below; envdoctor's tests do not reproduce it in full.",
}


def explanation_page(page: Explanation) -> Page:
    aliases = [Prose(f"Also known as {', '.join(page.aliases)}.", "quiet")] if page.aliases else []
    sources = [Prose(address, indent=True) for address in page.references]
    basis = _BASES[page.basis] if sources or page.basis == "reproduced" else ""
    return [
        [Heading(page.title, f"{page.severity}[{page.id}]", page.severity), *aliases],
        *_with_heading("What you see", [[Code(page.seen)]] if page.seen else []),
        *_with_heading("Why it happens", _paragraphs(page.explanation)),
        *_with_heading("In this environment", [_environment_section(page)]),
        *_with_heading("How to fix it", [_remedies_section(page)] if page.remedies else []),
        *_with_heading("When to ignore it", _paragraphs(page.ignore)),
        *_with_heading("Sources", [[Prose(basis, indent=True), *sources]] if basis else []),
    ]


def _with_heading(heading: str, sections: list[Section]) -> list[Section]:
    return [[Heading(heading), *sections[0]], *sections[1:]] if sections else []


def _paragraphs(text: str) -> list[Section]:
    """Split text at blank lines. An indented paragraph is code."""
    return [
        [
            Code(textwrap.indent(textwrap.dedent(p), "  "))
            if p.startswith("  ")
            else Prose(p, indent=True)
        ]
        for p in re.split(r"\n\s*\n", text)
        if p
    ]


def _remedies_section(page: Explanation) -> Section:
    rows = Rows(remedy_rows(page.remedies))
    if page.applies is False:
        return [Prose("There is nothing to do here. Where the fault occurs:", indent=True), rows]
    return [rows]


def _environment_section(page: Explanation) -> Section:
    blocks: list[Block] = [
        line._replace(indent=True) for line in environment_lines(page.environment)
    ]
    if page.conditions:
        is_single = sum(not condition.is_alternative for condition in page.conditions) == 1
        needed = "this is" if is_single else "all of these are"
        blocks.append(Prose(f"The rule applies only if {needed} true:", indent=True))
        blocks.append(Rows([_condition_row(condition) for condition in page.conditions]))
    verdict = " ".join([page.verdict, *(finding.message for finding in page.findings)])
    return [*blocks, Prose(verdict, indent=True)]


def _condition_row(condition: Condition) -> Row:
    bullet = "- " if condition.is_alternative else ""
    remark = f" ({condition.remark})" if condition.remark else ""
    return Row(_ANSWERS[condition.holds], f"{bullet}{condition.text}{remark}")
