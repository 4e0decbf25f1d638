"""Shows the pages of `fix` while it works, and asks before it changes anything."""

from __future__ import annotations

import sys
from collections.abc import Callable

from envdoctor.render.page import Page


class Dialogue:
    """`show` prints a page. With `yes` every question is answered in advance."""

    def __init__(self, show: Callable[[Page], None], *, yes: bool, in_notebook: bool) -> None:
        self.show, self._yes, self._in_notebook = show, yes, in_notebook

    def confirm(self, question: str) -> bool:
        if self._yes:
            return True
        try:
            if self._in_notebook:
                return _is_yes(input(f"{question} [y/N] "))
            if not (sys.stdin and sys.stdin.isatty()):
                return False
            sys.stderr.write(f"{question} [y/N] ")  # stdout may be carrying JSON
            sys.stderr.flush()
            return _is_yes(sys.stdin.readline())
        except (EOFError, NotImplementedError):  # IPython's, if the front end cannot ask
            return False


def _is_yes(answer: str) -> bool:
    return answer.strip().lower() in ("y", "yes")
