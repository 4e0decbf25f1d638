"""Reads the errors in which code asks for a module, a name or a keyword that is not there."""

from __future__ import annotations

import re
from collections.abc import Sequence

from envdoctor.logs.frames import in_python, known_owner, module_at, owner_of
from envdoctor.logs.shadowing import read_shadowed_module
from envdoctor.model.failure import PACKAGE, PYTHON, USER, Frame, MissingName, caller_in, loading_in
from envdoctor.system.rule_data import table

_NO_MODULE = re.compile(r"No module named ('?)(?P<module>\w+(?:\.\w+)*)\1(?P<flat>; )?")
_NO_NAME = re.compile(
    r"cannot import name ('?)(?P<name>\w+)\1"
    r"(?: from (?P<early>partially initialized module )?'?(?P<module>[\w.]+)'?"
    r"(?: \(most likely[^)]*\))?(?: \((?P<path>[^)]+)\))?)?"
)
_NO_ATTRIBUTE = re.compile(
    r"(?<!initialized )module ('?)(?P<module>[\w.]+)\1 has no attribute \1(?P<name>\w+)\1"
)
_NO_ATTRIBUTE_UNNAMED = re.compile(r"'module' object has no attribute '(?P<name>\w+)'")
_NO_KEYWORD = re.compile(
    r"(?<![\w.])(?P<function>[\w.]+)\(\) got an unexpected keyword argument '(?P<name>\w+)'"
)
_SURVIVED = re.compile(r"(?i)warn|\binfo\b|debug|optional|skip|ignor|disabl|fall(?:ing |s )?back")
_FROM = re.compile(r"from (\.*)([\w.]*) import")
# How authors name extension modules. An underscore alone is as common for private Python.
_COMPILED = re.compile(
    r"_[A-Z]\w?|_?(?:c|cpp|cuda)?_ext|_(?:lib\w*|rust|native|cffi\w*|imaging\w*|speedups|message)"
    r"|\w*_(?:cuda|cpp|c|cy|cython|umath|pybind\w*|extension)|_?pywrap\w*|_\w*_(?:core|ext)"
)


def read_missing_name(error: Sequence[str], frames: Sequence[Frame]) -> MissingName | None:
    if impostor := read_shadowed_module(error, frames):
        return impostor
    caller = caller_in(frames)
    for text in (" ".join(error[:3]), "".join(error[:3])):  # the message may have been wrapped
        if found := _NO_MODULE.search(text):
            return None if found["flat"] else _module(found["module"], caller)
        if found := _NO_NAME.search(text):
            return _imported_name(found, caller)
        if found := _NO_ATTRIBUTE.search(_with_module_named(text, caller)):
            return _attribute(found["module"], found["name"], caller)
        if found := _NO_KEYWORD.search(text):
            return _keyword(found["function"], found["name"], frames)
    return None


def find_complaint(lines: Sequence[str]) -> int | None:
    """The last line that passes on an import's error without its class, as `print(error)` does."""
    for at in reversed(range(len(lines))):
        line = lines[at]
        if (_NO_MODULE.search(line) or _NO_NAME.search(line)) and not _SURVIVED.search(line):
            return at
    return None


def _keyword(called: str, name: str, frames: Sequence[Frame]) -> MissingName:
    caller = caller_in(frames)
    if caller and caller.origin == PACKAGE and re.search(rf"[(, ]{name}=", caller.source):
        # What is called by a module's or a class's name is no function that the user supplied.
        leaf = called.removesuffix(".__init__").rpartition(".")[2]
        callee = r"[A-Z]\w*" if leaf == "__init__" else re.escape(leaf)
        through = re.search(rf"(?<![\w.])(\w+)\.(?:\w+\.)*{callee}\(", caller.source)
        provider = (
            known_owner(table("module-aliases").get(through[1], through[1])) if through else None
        )
        if provider and provider != caller.package:
            return MissingName("keyword", name, provider=provider, function=called)
        if leaf == "__init__" and re.search(rf"(?<![\w.]){callee}\(", caller.source):
            return MissingName("keyword", name, function=called)
    if caller and _is_relayed(name, frames):
        return MissingName("relayed", name, provider=caller.package, function=called)
    kind = "keyword" if _is_packages_own(called, frames) else "argument"
    return MissingName(kind, name, function=called)


def _is_relayed(name: str, frames: Sequence[Frame]) -> bool:
    """Whether one package wrote the keyword, and another only passed it on within itself."""
    acting = [frame for frame in frames if frame.origin != PYTHON]
    if not acting or not acting[-1].package or "**" not in acting[-1].source:
        return False
    writer = next((f for f in reversed(acting) if f.package != acting[-1].package), None)
    if writer is None or writer.package is None:
        return False
    return writer.importing or bool(re.search(rf"[(, ]{name}=(?!{name}\b)", writer.source))


def _is_packages_own(called: str, frames: Sequence[Frame]) -> bool:
    """Whether the log alone shows that a package, and not its user, chose the refused keyword."""
    caller = caller_in(frames)
    if caller is None or caller.origin != PACKAGE or "**" in caller.source:
        return False
    if loading_in(frames):
        return True
    owner, _, function = called.rpartition(".")
    return function == "__init__" and bool(owner) and f"{owner}(" in caller.source


def _module(module: str, caller: Frame | None) -> MissingName | None:
    # A package that imports by name, as servers and unpicklers do, was given that name by its user.
    if caller and caller.package and not _imports_it(caller) and not known_owner(module):
        return None
    parent, _, leaf = module.rpartition(".")
    if parent:
        return _part(parent, leaf, caller)
    if in_python(module):
        return MissingName("python", module)
    provider = known_owner(module)
    if (
        caller
        and caller.package
        and _COMPILED.fullmatch(module)
        and provider in (None, caller.package)
    ):
        return MissingName("compiled", module, None, caller.package)
    return MissingName("package", module, None, provider)


def _imports_it(frame: Frame) -> bool:
    return frame.importing or frame.source.startswith(("import ", "from "))


def _imported_name(found: re.Match[str], caller: Frame | None) -> MissingName | None:
    module = found["module"] or _imported_from(caller)
    if module is None:
        return None
    missing_name = _part(module, found["name"], caller)
    # `from . import x` finds a Python file x without fail, even in an import cycle.
    relative = caller is not None and caller.source.startswith("from . import")
    if missing_name.kind == "compiled" or (
        missing_name.kind == "own" and relative and found["early"]
    ):
        return missing_name._replace(kind="compiled")
    installed = module_at(found["path"] or "") or known_owner(module)
    # An import cycle, or a module of the user's own, says nothing about versions.
    if found["early"] or not (installed or (caller and caller.origin == PACKAGE)):
        return None
    return missing_name


def _imported_from(caller: Frame | None) -> str | None:
    """Before Python 3.7 the message leaves the module out."""
    statement = _FROM.match(caller.source) if caller else None
    if caller is None or statement is None:
        return None
    if not statement[1]:
        return statement[2]
    return (caller.module or "").partition(".")[0] or None


def _with_module_named(text: str, caller: Frame | None) -> str:
    """Before Python 3.5 the message leaves the module out. The source may give only an alias."""
    found = _NO_ATTRIBUTE_UNNAMED.search(text)
    if found is None or caller is None:
        return text
    used = re.search(rf"(?<![\w.])([\w.]+)\.{found['name']}\b", caller.source)
    if used is None or not (known_owner(used[1]) or in_python(used[1])):
        return text
    return f"module '{used[1]}' has no attribute '{found['name']}'"


def _attribute(module: str, name: str, caller: Frame | None) -> MissingName | None:
    missing_name = _part(module, name, caller)
    if caller is None or caller.origin != PACKAGE:
        return (
            missing_name._replace(provider=known_owner(module))
            if missing_name.kind == "name"
            else None
        )
    # `getattr(torch.nn, name)` fails for whatever name a user's settings give.
    written = caller.source in ("", "...") or name in caller.source
    return missing_name if written and missing_name.kind != "compiled" else None


def _part(module: str, name: str, caller: Frame | None) -> MissingName:
    provider = owner_of(module)
    if in_python(module):
        return MissingName("python", name, module)
    own = caller is not None and caller.package == provider
    # A checkout that was never built lacks its compiled part too.
    if _COMPILED.fullmatch(name) and (own or caller is None or caller.origin == USER):
        return MissingName("compiled", name, module, provider)
    return MissingName("own" if own else "name", name, module, provider)
