"""Prints a page as HTML for a notebook.

Text inherits the theme's colour and backgrounds are translucent, so the result suits both light and
dark themes. Styles are inline, since some front ends remove style sheets from a cell's output.
"""

from __future__ import annotations

import re
from html import escape

from envdoctor.render.page import (
    Block,
    Code,
    Heading,
    Page,
    Prose,
    Row,
    Rows,
    Section,
    Table,
    printable,
    spans,
)

_ACCENTS = {"error": "#e5484d", "warning": "#d98a0b", "note": "#3e8ed0", "good": "#30a46c"}
_MONO = "font-family:ui-monospace,Menlo,Consolas,monospace;font-size:.92em"
_TINT = "background:rgba(128,128,128,.16);color:inherit;border-radius:4px"
_CELL = "text-align:left;vertical-align:top;padding:2px 14px 2px 0;border:0;overflow-wrap:anywhere"


def to_html(page: Page) -> str:
    sections = "".join(_section(section) for section in page if section)
    classes = "envdoctor tex2jax_ignore mathjax_ignore"  # else MathJax reads $ORIGIN as a formula
    return f'<div class="{classes}" style="line-height:1.45">{sections}</div>'


def _section(section: Section) -> str:
    accent = _ACCENTS.get(section[0].tone) if isinstance(section[0], Heading) else None
    bar = f";border-left:4px solid {accent};padding-left:12px" if accent else ""
    return f'<div style="margin:12px 0;max-width:60rem{bar}">{"".join(map(_block, section))}</div>'


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        tag = f'<span style="{_MONO}{_tone(block.tone)}">{_inline(block.tag)}</span> '
        return f'<div style="font-weight:600">{tag if block.tag else ""}{_inline(block.text)}</div>'
    if isinstance(block, Prose):
        return f'<div style="margin:3px 0{_tone(block.tone)}">{_inline(block.text)}</div>'
    if isinstance(block, Code):
        return _code(block.text)
    if isinstance(block, Rows):
        grid = "display:grid;grid-template-columns:max-content minmax(0,1fr);gap:3px 14px"
        return f'<div style="{grid};margin:4px 0">{"".join(map(_row, block.rows))}</div>'
    return _table(block)


def _row(row: Row) -> str:
    label = f'<div style="font-weight:600{_tone(row.tone or "quiet")}">{_inline(row.label)}</div>'
    body = _inline(row.text) + (_code(row.code) if row.code else "")
    return f'{label}<div style="overflow-wrap:anywhere">{body}</div>'


def _table(table: Table) -> str:
    rows = [
        "".join(f'<{tag} style="{_CELL}">{_inline(cell)}</{tag}>' for cell in row)
        for tag, row in [("th", table.header), *(("td", row) for row in table.rows)]
    ]
    body = "".join(f'<tr style="background:none">{row}</tr>' for row in rows)
    return f'<table style="border-collapse:collapse;margin:4px 0;color:inherit">{body}</table>'


def _code(text: str) -> str:
    style = f"{_MONO};{_TINT};margin:4px 0;padding:6px 10px;white-space:pre;overflow-x:auto"
    return f'<pre style="{style}">{escape(printable(text))}</pre>'


def _inline(prose: str) -> str:
    if re.fullmatch(r"https?://[\w./#?=%:-]+", prose):
        return f'<a href="{escape(prose)}" target="_blank" rel="noopener">{escape(prose)}</a>'
    code = f'<code style="{_MONO};{_TINT};padding:0 4px">'
    return "".join(
        f"{code}{escape(t)}</code>" if is_code else escape(t) for t, is_code in spans(prose)
    )


def _tone(tone: str) -> str:
    if tone == "quiet":
        return ";opacity:.75"
    return f";color:{_ACCENTS[tone]}" if tone in _ACCENTS else ""
