"""Finds, from its words alone, which Python a command starts and with which variables."""

from __future__ import annotations

import os
import re
import shlex
import shutil
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from envdoctor.system.files import open_regular

DEPTH = 6  # of wrappers around wrappers
_PYTHON = re.compile(r"(python|pypy)[\d.]*[a-z]{0,2}(\.exe)?")
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)
_SHELLS = ("sh", "bash", "dash", "zsh", "ksh")


class Launch(NamedTuple):
    python: str
    variables: Mapping[str, str]


def is_python(path: str) -> bool:
    return bool(_PYTHON.fullmatch(os.path.basename(path)))


def find_launch(
    words: Sequence[str], variables: Mapping[str, str], depth: int = DEPTH
) -> Launch | None:
    """Looks through `env`, `nice`, `timeout` and their like, shells and `#!` lines."""
    variables = dict(variables)
    for position, word in enumerate(words if depth else ()):
        if assignment := _ASSIGNMENT.fullmatch(word):
            variables[assignment[1]] = assignment[2]
        elif position and words[position - 1] in ("-u", "--unset", "unset"):
            variables.pop(word, None)
        elif program := locate(word, variables):
            if is_python(program):
                return Launch(program, variables)
            inner = _wrapped(program, words[position + 1 :])
            if launch := find_launch(inner, variables, depth - 1):
                return launch
    return None


def locate(program: str, variables: Mapping[str, str]) -> str | None:
    if os.sep in program and is_python(program) and os.path.islink(program):
        return os.path.abspath(program)  # even if it dangles, which is then the fault
    found = None if "\0" in program else shutil.which(program, path=variables.get("PATH"))
    return found and os.path.abspath(found)


def why_unstartable(program: str, variables: Mapping[str, str], error: OSError) -> str:
    """In a shell's words, which are those that rules know."""
    found = locate(program, variables)
    if found and not is_python(found) and (interpreter := interpreter_line(found)):
        return f"{found}: {interpreter[0]}: bad interpreter: {error.strerror}"
    missing = isinstance(error, FileNotFoundError) and os.sep not in program
    return f"{program}: {'command not found' if missing else error.strerror}"


def interpreter_line(script: str) -> list[str]:
    """The words of a script's `#!` line, if it has one."""
    first, _, _ = _start_of(script).partition("\n")
    return first[2:].split() if first.startswith("#!") else []


def _wrapped(program: str, arguments: Sequence[str]) -> list[str]:
    """The words that a shell or a script goes on to run."""
    if os.path.basename(program) not in _SHELLS:
        line = interpreter_line(program)
        return [*line, program] if line else []
    operand = next((word for word in arguments if not word.startswith("-")), "")
    inline = any(re.fullmatch(r"-[a-z]*c[a-z]*", word) for word in arguments[:2])
    return _shell_words(operand if inline else _start_of(operand))


def _start_of(path: str) -> str:
    try:
        with open_regular(path) as file:
            return os.fsdecode(file.read(4096))
    except (OSError, ValueError):
        return ""


def _shell_words(script: str) -> list[str]:
    """As far as they can be told without running it, so none that has an expansion."""
    lexer = shlex.shlex(script, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    words = []
    try:
        for word in lexer:
            words.append(word)
    except ValueError:  # pip's launchers, for one, turn into Python after the second line
        pass
    return [word for word in words if "$" not in word and "`" not in word]
