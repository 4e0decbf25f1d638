"""Decodes the rule files and settings that people write, and explains common paste errors."""

from __future__ import annotations

import json


def decode_text(content: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a byte order mark, and any line endings.

    Raises ValueError with a message for the user.
    """
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        encoding = error.encoding.upper()
        raise ValueError(f"line {line} is not valid {encoding}; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def pasting_hint(text: str) -> str:
    """A suffix for a syntax error, if the text has a Markdown fence or a no-break space."""
    if text.lstrip().startswith("```"):
        return " (remove the ``` lines around it)"
    before, space, _ = text.partition("\xa0")
    line = before.count("\n") + 1
    return f" (line {line} has a no-break space; use an ordinary one)" if space else ""
