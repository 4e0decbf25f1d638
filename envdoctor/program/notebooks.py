"""Takes the Python code out of a notebook's cells, without IPython's own syntax."""

from __future__ import annotations

import json
import re
import textwrap
from typing import Any, NamedTuple

from envdoctor.imports.statements import parse
from envdoctor.model.errors import EnvdoctorError

NOTEBOOK_LIMIT = 64 << 20
# What a line of IPython's becomes: a call of this name, with the line as its argument.
MAGIC_CALL = "__ipython__"

_PYTHON_CELL_MAGICS = ("time", "timeit", "capture", "prun")
_CELL_MAGIC = re.compile(r"(?:\s*#.*\n)*\s*%%(\w+).*")
_TIMED_LINE = re.compile(r"(?m)^([ \t]*(?:\w+ *= *)?)%time +(?=[A-Za-z_])")
# These work without their `%` too.
_AUTOMAGICS = "pip|conda|mamba|uv|cd|ls|cat|mkdir|rm|cp|mv|run|env|matplotlib|load_ext|time|timeit"
_IPYTHON_LINE = re.compile(
    r"(?m)^(?P<start>[ \t]*(?:[\w.]+(?:, *\w+)* *= *(?=[%!]))?)"
    rf"(?P<line>(?:%+[A-Za-z]|!(?!=)|\?|[\w.*]+\?\??[ \t]*$|(?:{_AUTOMAGICS}) +[^\s=(])"
    r"(?:.*\\\n)*.*)"
)


class Cell(NamedTuple):
    number: int  # among all cells, from 1
    code: bytes


def read_cells(content: bytes, path: str) -> list[Cell]:
    """The cells that run as Python. Raises EnvdoctorError if this is not such a notebook."""
    try:
        notebook = json.loads(content)
        language = _language_of(notebook)
        texts = [_code_of(cell) for cell in notebook["cells"]]
    except (ValueError, RecursionError) as error:
        raise EnvdoctorError(f"{path} is not a notebook: it is not valid JSON ({error})") from None
    except (TypeError, KeyError, AttributeError):
        raise EnvdoctorError(f"{path} is not a notebook of format 4") from None
    if not language.lower().startswith("python"):
        raise EnvdoctorError(f"{path} is a notebook in {language}, and not in Python")
    return [Cell(number, _as_python(text)) for number, text in enumerate(texts, 1) if text.strip()]


def _language_of(notebook: Any) -> str:
    metadata = notebook.get("metadata", {})
    named = metadata.get("language_info", {}).get("name")
    return str(named or metadata.get("kernelspec", {}).get("language") or "python")


def _code_of(cell: Any) -> str:
    is_meant_to_fail = "raises-exception" in cell.get("metadata", {}).get("tags", ())
    return "".join(cell["source"]) if cell["cell_type"] == "code" and not is_meant_to_fail else ""


def _as_python(text: str) -> bytes:
    text = text.replace("\r\n", "\n")
    if magic := _CELL_MAGIC.match(text):
        if magic[1] not in _PYTHON_CELL_MAGICS:
            return f"{MAGIC_CALL}({text!r})".encode(errors="replace")
        text = "\n" * magic[0].count("\n") + text[magic.end() :]
    text = textwrap.dedent(text)
    if parse(text.encode(errors="replace")) is None:
        text = _IPYTHON_LINE.sub(_as_call, _TIMED_LINE.sub(r"\1", text))
    return text.encode(errors="replace")


def _as_call(found: re.Match[str]) -> str:
    """The call has as many lines as the text that it replaces."""
    line_ends = "\n" * found["line"].count("\n")
    return f"{found['start']}{MAGIC_CALL}({found['line']!r}{line_ends})"
