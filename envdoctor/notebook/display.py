"""Shows a page as HTML in a notebook, and as text in a terminal."""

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
        self._is_in_this_cell = False

    def show_once(self, shell: Any) -> None:
        """Show the page now, and not again if it is also the value of the cell."""

        def end_cell() -> None:
            self._is_in_this_cell = False
            shell.events.unregister("post_execute", end_cell)

        self._ipython_display_()
        self._is_in_this_cell = True
        shell.events.register("post_execute", end_cell)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        if bundle := self._repr_mimebundle_():
            display(bundle, raw=True)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        if self._is_in_this_cell:
            return {}
        return {"text/html": to_html(self._page), "text/plain": repr(self)}

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """IPython in a terminal does not call `_ipython_display_`."""
        printer.text("" if self._is_in_this_cell else repr(self))

    def __repr__(self) -> str:
        return to_text(self._page, shutil.get_terminal_size((WIDEST, 24)).columns).rstrip()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._record, name)
