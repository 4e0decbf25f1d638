"""Wraps a page so that IPython displays it as HTML in a notebook, and as text in a terminal."""

from __future__ import annotations

import shutil
from typing import Any

from envdoctor.render.html import to_html
from envdoctor.render.page import Page
from envdoctor.render.text import WIDEST, to_text


class DisplayedPage:
    """Attributes are looked up on the record that the page shows, so that `_.findings` works."""

    def __init__(self, page: Page, record: object = None) -> None:
        self._page, self._record = page, record

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return {"text/html": to_html(self._page), "text/plain": repr(self)}

    def __repr__(self) -> str:
        return to_text(self._page, shutil.get_terminal_size((WIDEST, 24)).columns).rstrip()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._record, name)
