"""Splits the text of a pip requirements file into logical lines, and parses each.

The format: https://pip.pypa.io/en/stable/reference/requirements-file-format/
"""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from packaging.requirements import InvalidRequirement, Requirement

from envdoctor.environment.requirements import parse_requirement, without_credentials

LINE_LIMIT = 200_000  # characters in a logical line, with all its hashes

_COMMENT = re.compile(r"(?:^|(?<=\s))#.*")
_VARIABLE = re.compile(r"\$\{([A-Z0-9_]+)\}")
_ARCHIVES = (".whl", ".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
_OTHER_SPELLINGS = {
    "-r": "--requirement",
    "-c": "--constraint",
    "-e": "--editable",
    "-i": "--index-url",
    "-f": "--find-links",
    "-C": "--config-settings",
    "--pypi-url": "--index-url",
}
# pip accepts an abbreviation too, and `--extra-index` is a common one.
_ABBREVIATED = ("--requirement", "--constraint", "--index-url", "--extra-index-url", "--find-links")


class Line(NamedTuple):
    """A logical line. Its physical lines are `text.split("\\n")[start:end]`."""

    start: int
    end: int
    text: str  # joined, without its comment, and with ${VARIABLES} as they are written
    # With its canonical name. None for options alone, and for a path or URL that has no name.
    requirement: Requirement | None
    options: tuple[tuple[str, str], ...] = ()  # long names, such as ("--requirement", "base.txt")


class LineError(ValueError):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"line {number}: {cause}")


def split_lines(text: str) -> list[Line]:
    """The lines that are not blank or comments. Raises LineError for one that does not parse."""
    lines = []
    for start, end, joined in logical_lines(text):
        try:
            lines.append(Line(start, end, joined, *_parse_line(joined)))
        except ValueError as error:
            raise LineError(start + 1, str(error)) from None
    return lines


def logical_lines(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and text of each line, once continuations are joined and comments removed."""
    physical = text.split("\n")
    start, parts = 0, []
    for end, line in enumerate(physical, 1):
        line = line.removesuffix("\r")
        is_comment = line.lstrip().startswith("#")
        parts.append("" if is_comment else line.removesuffix("\\"))
        if is_comment or not line.endswith("\\") or end == len(physical):
            if joined := _COMMENT.sub("", "".join(parts)).strip():
                yield start, end, joined
            start, parts = end, []


def read_requirement(text: str) -> Requirement:
    """Parse what an author wrote. Raises ValueError, where metadata would get the benefit of doubt.

    The result is shared with other callers, so it must not be changed.
    """
    # Old versions of pip accepted `>=1.0.*`, so old projects have it.
    text = re.sub(r"([<>]=?\s*[\d.]*\d)\.\*", r"\1", text.strip())
    try:
        Requirement(text)
    except (InvalidRequirement, RecursionError) as error:
        cause = _usual_mistake(text) or str(error).partition("\n")[0]
        raise ValueError(f"{quoted(text)} is not a requirement: {cause}") from None
    requirement = parse_requirement(text)
    assert requirement is not None
    return requirement


def quoted(text: str) -> str:
    """The user's text for a message: short, on one line, and without a password."""
    shown = without_credentials(text[:1000])
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown)
    return f"`{shown}`" if len(shown) <= 80 else f"`{shown[:77]}...`"


def _usual_mistake(text: str) -> str | None:
    if variable := _VARIABLE.search(text):
        return f"the variable {variable[1]} is not set"
    if text.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return "the file has an unfinished merge"
    if re.match(r"[\w.-]+\s*=\s*\d", text):
        return "pip needs ==, and a single = is conda's spelling"
    if re.match(r"pip3? install ", text):
        return "leave out `pip install`, and give each package a line"
    return None


def _parse_line(text: str) -> tuple[Requirement | None, tuple[tuple[str, str], ...]]:
    if len(text) > LINE_LIMIT:
        raise ValueError(f"longer than the limit of {LINE_LIMIT:,} characters")
    text = _VARIABLE.sub(lambda found: os.environ.get(found[1]) or found[0], text)
    first_option = re.search(r"(?:^|(?<=\s))-", text)
    cut = first_option.start() if first_option else len(text)
    wanted, options = text[:cut].strip(), _parse_options(text[cut:])
    if editable := dict(options).get("--editable"):
        return _named_location(editable), options
    if _is_location(wanted):
        return _named_location(wanted), options
    return (read_requirement(wanted) if wanted else None), options


def _parse_options(text: str) -> tuple[tuple[str, str], ...]:
    # A backslash is part of a Windows path. Most lines have no quotes, and shlex is slow.
    words = shlex.split(text.replace("\\", "\\\\")) if {*text} & {*"'\""} else text.split()
    options: list[tuple[str, str]] = []
    for word in words:
        if word.startswith("--"):
            name, _, value = word.partition("=")
            options.append((_long_name(name), value))
        elif word[:2] in _OTHER_SPELLINGS:
            options.append((_long_name(word[:2]), word[2:]))
        elif not options:
            raise ValueError(f"{quoted(word)} is not an option of a requirements file")
        elif not options[-1][1]:
            options[-1] = (options[-1][0], word)
    for name, value in options:
        if name in _ABBREVIATED and not value:
            raise ValueError(f"{name} needs a value")
    return tuple(options)


def _long_name(name: str) -> str:
    matching = [full for full in _ABBREVIATED if full.startswith(name)]
    return matching[0] if len(matching) == 1 else _OTHER_SPELLINGS.get(name, name)


def _is_location(text: str) -> bool:
    """Whether a line is a path or a URL, with no `name @` in front."""
    head = re.split(r"[@;\s]", text, maxsplit=1)[0]
    return head.startswith(".") or bool({*head} & {*"/\\"}) or head.lower().endswith(_ARCHIVES)


def _named_location(text: str) -> Requirement | None:
    """The requirement for a path or a URL, if `#egg=` or the name of a wheel gives its name."""
    location, *marker = re.split(r";\s|(?<=\s);", text, maxsplit=1)
    location = location.strip()
    egg = re.search(r"[#&]egg=([\w.-]+?(?:\[[^\]]*\])?)(?:-\d|[&=<>]|$)", location)
    wheel = re.search(r"(?:^|[/\\])([\w.]+)-[^/\\]+\.whl(?:[#?\[]|$)", unquote(location))
    named = egg or wheel
    if named is None:
        return None
    url = location if "://" in location else f"file:///{location}"
    return read_requirement(" ; ".join([f"{named[1]} @ {url.replace(' ', '%20')}", *marker]))
