"""Prints a page as Markdown, for a bug report or a CI summary."""

from __future__ import annotations

import re

from envdoctor.render.page import Block, Code, Heading, Page, Prose, Row, Rows, printable, spans


def to_markdown(page: Page) -> str:
    return "\n\n".join(_block(block) for section in page for block in section) + "\n"


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return "### " + _inline(f"{block.tag}: {block.text}" if block.tag else block.text)
    if isinstance(block, Prose):
        return re.sub(r"^([#+=-])", r"\\\1", _inline(block.text))
    if isinstance(block, Code):
        return _fenced(block.text)
    if isinstance(block, Rows):
        return "\n".join(map(_row, block.rows))
    rows = [
        [_inline(cell).replace("|", r"\|") for cell in row] for row in (block.header, *block.rows)
    ]
    rows.insert(1, ["---"] * len(block.header))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _row(row: Row) -> str:
    label = f"**{_inline(row.label)}** " if row.label else ""
    code = ["  " + line for line in _fenced(row.code).split("\n")] if row.code else []
    return "\n".join([f"- {label}{_inline(row.text)}", *code])


def _inline(prose: str) -> str:
    return "".join(f"`{text}`" if code else _escaped(text) for text, code in spans(prose))


def _escaped(text: str) -> str:
    if re.fullmatch(r"https?://[\w./#?=%:-]+", text):
        return f"<{text}>"
    # An underscore between letters does not start emphasis, so leave it readable in symbol names.
    return re.sub(r"[\\`*\[\]<>&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)


def _fenced(code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}\n{printable(code)}\n{fence}"
