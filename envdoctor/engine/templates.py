"""Placeholders in a rule's text: `{name}`, or `{name|words to use if it has no value}`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from envdoctor.engine.scope import Scope
from envdoctor.model.facts import Unknown

_PIECE = re.compile(r"( ?)(?:\{\{|\}\}|\{(?P<name>[a-z][\w.+-]*)(?:\|(?P<otherwise>[^{}]*))?\})")


def placeholders(template: str) -> list[str]:
    return [piece["name"] for piece in _PIECE.finditer(template) if piece["name"]]


def has_stray_brace(template: str) -> bool:
    return bool(re.search(r"[{}]", _PIECE.sub("", template)))


def substitute(template: str, lookup: Callable[[str], str | None]) -> str | None:
    """None if a placeholder has neither a value nor words to fall back on."""
    complete = True

    def replace(piece: re.Match[str]) -> str:
        nonlocal complete
        if not piece["name"]:
            return piece[0][:-1]
        value = lookup(piece["name"])
        if value is None:
            value = piece["otherwise"]
        complete = complete and value is not None
        # An empty value takes the space before it along: "numpy {package.numpy|} fails".
        return piece[1] + value if value else ""

    filled = _PIECE.sub(replace, template)
    return filled if complete else None


def first_filled(templates: Iterable[str], scope: Scope) -> str | None:
    """The first of several wordings whose placeholders can all be filled, as prose."""
    filled = (substitute(template, scope.show) for template in templates)
    return next((text.strip() for text in filled if text is not None), None)


def fill_exactly(template: str, scope: Scope) -> list[str] | None:
    """Values as a command needs them. A list that stands alone becomes a word for each entry."""

    def words(name: str) -> list[str] | None:
        value = scope.get(name)
        if value is None or isinstance(value, Unknown):
            return None
        return [str(value)] if isinstance(value, (str, int)) else list(map(str, value)) or None

    alone = _PIECE.fullmatch(template)
    if alone and alone["name"] and (found := words(alone["name"])):
        return found
    # Within a longer word, as in `LD_PRELOAD`, a list is a search path.
    text = substitute(template, lambda name: ":".join(words(name) or ()) or None)
    return None if text is None else [text]


def sketch(template: str, scope: Scope) -> str:
    """For a rule's page, where the rule may not apply: what has no value reads `<name>`."""
    otherwise = {
        piece["name"] for piece in _PIECE.finditer(template) if piece["otherwise"] is not None
    }

    def lookup(name: str) -> str | None:
        return scope.show(name) or (None if name in otherwise else stand_in(name))

    return substitute(template, lookup) or template


def stand_in(name: str) -> str:
    head, _, rest = name.partition(".")
    return f"<{rest if head in ('item', 'log') else name}>"
