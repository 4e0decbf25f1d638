"""From the text of a log to a Failure."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from envdoctor.logs.cleaning import clean_lines
from envdoctor.logs.crashes import Crash, find_crash
from envdoctor.logs.excerpts import Excerpts
from envdoctor.logs.frames import known_owner, with_imports_marked
from envdoctor.logs.log_environment import read_environment_facts, read_site_packages
from envdoctor.logs.missing_names import find_complaint, read_missing_name
from envdoctor.logs.traceback_styles import in_standard_form
from envdoctor.logs.tracebacks import LONGEST_MESSAGE, Raised, final_chain, root_of
from envdoctor.logs.wrapped_lines import readings
from envdoctor.model.failure import PACKAGE, Failure, Frame, Passage, Proximity

LAST_WORDS = 3  # the lines before a death that count as part of it
# An error that speaks of none of these does not follow from a warning further up the log.
_OF_THE_SYSTEM = re.compile(
    r"(?i)import|module|librar|\.so\b|dll|\bload|symbol|compil|build|install|version|available"
    r"|support|initiali[sz]|cuda|cudnn|nccl|gpu|driver|backend|process|worker|thread|signal"
    r"|memory|space|exit|oserror|systemerror|internal|unknown|connection"
)
_OF_A_DEATH = re.compile(r"(?i)signal|\bSIG[A-Z]+\b|worker|process|exit|died|killed")
_IMPORT = re.compile(r"(?:from|import) ([A-Za-z_][\w.]*)")
_LAZY_IMPORT = re.compile(r"RuntimeError: Failed to import (\w+\.[\w.]*\w)")
_TYPED_IMPORT = re.compile(
    r"""(?:^>>> |^In \[\d+\]: |python[\d.]* -c ["'])(?:from|import) ([A-Za-z_]\w*)[^;,]*$"""
)


def read_failure(text: str, signal: str | None = None) -> Failure:
    """`signal` is what killed the process, for a caller who saw it die."""
    excerpts = Excerpts()
    excerpts.add(text)
    lines = list(in_standard_form(clean_lines(excerpts.text())))
    crash = find_crash(lines)
    chain = final_chain(lines)
    root = root_of(chain) if chain else None
    if root and (signal or _was_survived(root, crash)):
        root, chain = None, []
    died = signal or (crash.signal if root is None or _reports(root) else None)
    if root:
        error, frames = lines[root.at : root.end], with_imports_marked(root.frames)
        frames = frames or _lazily_imported(lines[root.start :])
        near = [error, lines[root.start : root.end], lines[chain[0].start : chain[-1].end]]
    else:
        at = crash.at if died or (said := find_complaint(lines)) is None else said
        error, frames = lines[at : at + 1], with_imports_marked(crash.frames)
        near = [error, lines[max(at - LAST_WORDS, 0) :] if error else [], []]
    typed = _typed_import(lines[: crash.at + 1])
    whole = "\n".join(lines).strip()
    return Failure(
        text=whole,
        error="\n".join(error).strip(),
        exception=root.name if root else None,
        signal=died,
        frames=frames,
        importing=tuple(dict.fromkeys(_importing(frames) if frames or not died else typed)),
        missing_name=read_missing_name(error, frames),
        passages=_passages([*near, lines]),
        environment_facts=read_environment_facts(whole),
        site_packages=read_site_packages(whole),
        is_ordinary_error=bool(root and root.name and not died and _is_ordinary(chain, lines)),
    )


def _was_survived(root: Raised, crash: Crash) -> bool:
    """Whether the crash is the failure, and the exception came before it or only reports it."""
    if crash.signal is None:
        return False
    if root.name is None or (root.is_aftermath and crash.at < root.start):
        return True
    if crash.at <= root.at or root.is_aftermath:
        return bool(crash.frames)
    # A program that is on its way out after an exception is often aborted or killed.
    return crash.signal not in ("SIGABRT", "SIGKILL") or crash.at > root.at + LONGEST_MESSAGE


def _reports(root: Raised) -> bool:
    """Whether the exception is about another process's death."""
    return root.is_aftermath or bool(_OF_A_DEATH.search(root.headline))


def _is_ordinary(chain: Sequence[Raised], lines: Sequence[str]) -> bool:
    # Only a message that starts on the next line is sure to be what follows.
    messages = (
        " ".join(lines[r.at : r.at + (3 if r.headline.endswith(":") else 1)]) for r in chain
    )
    return bool(chain[-1].frames) and not any(map(_OF_THE_SYSTEM.search, messages))


def _importing(frames: Sequence[Frame]) -> Iterator[str]:
    """Each module under its top-level name too, so that `torch` stands for `torch.nn`."""
    names = [frame.module for frame in frames if frame.module and frame.importing]
    statements = (_IMPORT.match(frame.source) for frame in frames)
    for name in [*names, *(found[1] for found in statements if found)]:
        yield from (name.partition(".")[0], name)


def _lazily_imported(lines: Sequence[str]) -> tuple[Frame, ...]:
    """A stand-in for the traceback that a paste left out, where a package names its own module."""
    found = next(filter(None, map(_LAZY_IMPORT.match, lines)), None)
    if found is None or not (package := known_owner(found[1])):
        return ()
    return (Frame("", "<module>", package, found[1], PACKAGE, importing=True),)


def _typed_import(lines: Sequence[str]) -> list[str]:
    """The module of an import at a prompt, if the last of the lines is the answer to it."""
    before = [line for line in lines[-LAST_WORDS - 1 : -1] if line]
    found = _TYPED_IMPORT.search(before[-1]) if before else None
    return [found[1]] if found else []


def _passages(spans: Sequence[Sequence[str]]) -> tuple[Passage, ...]:
    order = (Proximity.ROOT, Proximity.ROOT, Proximity.CHAIN, Proximity.ELSEWHERE)
    find_upwards: dict[str, Proximity] = {}
    for lines, proximity in zip(spans, order):
        for text in readings(lines):
            find_upwards.setdefault(text, proximity)
    return tuple(Passage(text, proximity) for text, proximity in find_upwards.items() if text)
