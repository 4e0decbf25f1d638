"""Looks for code with which a package adds a name or a submodule to another of its modules.

That takes both a mention of the name and a means of adding it, which may be in different modules.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence

from envdoctor.imports.dynamic_exports import may_serve_names
from envdoctor.imports.finder import Module
from envdoctor.imports.graph import ImportGraph

LOADED_LIMIT = 600  # modules of the package to search
REGISTERS_MODULES = rb"modules(?:\[.*\] *=[^=]|\.update|\.setdefault)"
_HOOKS_IMPORTS = rb"meta_path\.(?:append|insert)"
_ANY_MODULE = r"\w*(?i:mod(?!el)|pkg|package|parent)\w*"  # as a variable's name


def may_be_added(graph: ImportGraph, module: Module, name: str) -> bool:
    """Whether another module of the package may put the name into this one."""
    sources = _other_sources(graph, module)
    if _any_has(sources, _lookup_of(module)):
        return True
    word, leaf = name.encode(), module.name.rpartition(".")[2]
    naming = [source for source in sources if word in source]
    if any(assigns_to_module(source, module.name, name) for source in naming):
        return True
    # A definition in another module usually means that the name has moved. But a package may
    # collect the names of its modules, and a decorator may export a definition to any module.
    decorated = "" if module.folders else r"(?:\n@.*|\n\))\n"
    redirected = rf"[.:]{name}[\"']: +[\"']"  # a row in a table of moved names
    mention = rf"[\"']{name}[\"']|{redirected}|{decorated}(?:def|class) {name}\b"
    holder = rf"\b(?!self|builtin)(?:\w+\.)*(?:{leaf}\b|{_ANY_MODULE}(?:\[.*?\])?)"
    namespace = rf"(?:vars\({holder}\)|(?<![\w.]){holder}\.__dict__|f_globals|__globals__)"
    key = rf"(?![\"'](?!{name}[\"']))"  # anything but another name in quotes
    writes = rf"\[{key}.*\] *=[^=]|\.update|\.setdefault\({key}|\r?\n"
    means = rf"setattr\(\s*{holder}|{namespace}(?:{writes})"
    return _any_has(naming, mention.encode()) and (
        may_serve_names(graph.source(module)) or _any_has(sources, means.encode(), _HOOKS_IMPORTS)
    )


def assigns_to_module(source: bytes, module: str, name: str) -> bool:
    """Whether the source has `holder.name = ...`, where the holder may be that module."""
    leaf = module.rpartition(".")[2]
    holders = {*re.findall(rf"(\w*)\.{name} *=[^=]".encode(), source)} - {b"self", b"cls"}
    return any(
        re.fullmatch(rf"|{leaf}|{_ANY_MODULE}".encode(), holder)
        or re.search(rf"\b{leaf} as %b\b".encode() % holder, source)
        for holder in holders
    )


def may_be_registered(graph: ImportGraph, parent: Module, leaf: str) -> bool:
    """Whether another module of the package may provide a submodule that has no file."""
    sources = _other_sources(graph, parent)
    mention = rf"[\"'](?:[\w.{{}}%]*\.)?{leaf}[\"']".encode()
    return _any_has(sources, _lookup_of(parent), _HOOKS_IMPORTS) or (
        _any_has(sources, mention) and _any_has(sources, REGISTERS_MODULES)
    )


def _other_sources(graph: ImportGraph, module: Module) -> list[bytes]:
    """Those of the package's other modules that load along with this one."""
    top = module.name.partition(".")[0]
    chains = itertools.islice(graph.explore(module.name, top.__eq__), LOADED_LIMIT)
    return [graph.source(chain[-1]) for chain in chains if chain[-1] != module]


def _lookup_of(module: Module) -> bytes:
    key = rf"(?:[\"']{re.escape(module.name)}[\"']|__package__)"
    return rf"sys\.modules\[{key}(?!\]\.__(?:path|file)__)".encode()


def _any_has(sources: Sequence[bytes], *patterns: bytes) -> bool:
    return any(any(map(re.compile(pattern).search, sources)) for pattern in patterns)
