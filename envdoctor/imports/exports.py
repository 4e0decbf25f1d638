"""Decides from source whether a name or a submodule is certainly missing from a package.

Python code can create both at run time in many ways. If the source shows any of those ways, the
functions here report nothing as missing.
"""

from __future__ import annotations

import itertools
import re

from envdoctor.imports.additions import may_be_added, may_be_registered
from envdoctor.imports.dynamic_exports import has_dynamic_names
from envdoctor.imports.finder import Module
from envdoctor.imports.graph import ImportGraph
from envdoctor.imports.statements import absolute_name
from envdoctor.model.names import with_parents

STAR_LIMIT = 40  # modules to follow through `import *`

_MAKES_MODULES = re.compile(rb"(?<! in )sys\.modules|meta_path|(?:[aA]lias|[lL]azy|initpkg)\w*\(")
_EXTENDS_PACKAGE_PATH = re.compile(rb"__path__|declare_namespace")
_STAR = re.compile(rb"from +(\.*)([\w.]*) +import *\*")


def is_built_in(name: str) -> bool:
    """Whether Python may give a module this name itself, as it does `__file__`."""
    return name.startswith("__") and not name.startswith("__version")


def is_absent_from_source(graph: ImportGraph, module: Module, name: str) -> bool:
    """Whether the module itself does not provide the name. Another module might still add it."""
    if is_built_in(name) or name == "*" or graph.finder.find(f"{module.name}.{name}"):
        return False
    queue = [module]
    for current in queue:
        source = graph.source(current)
        if mentions(source, name) or not was_read(graph, current):
            return False
        if (
            has_dynamic_names(source)
            or _EXTENDS_PACKAGE_PATH.search(source)
            or len(queue) > STAR_LIMIT
        ):
            return False
        for dots, starred in _STAR.findall(source):
            found = graph.finder.find(absolute_name(starred.decode(), len(dots), current.package))
            if found is None:
                return False
            queue += [] if found in queue else [found]
    return True


def is_name_missing(graph: ImportGraph, module: Module, name: str) -> bool:
    return is_absent_from_source(graph, module, name) and not may_be_added(graph, module, name)


def resolves_to_module(graph: ImportGraph, name: str) -> bool:
    """Whether the attribute `a.b` is the module of that name, and not a function, say."""
    modules = [module for module in map(graph.finder.find, with_parents(name)) if module]
    pairs = zip(modules, name.split(".")[1:])
    return len(modules) > name.count(".") and not any(
        _may_hide_submodule(graph, *pair) for pair in pairs
    )


def _may_hide_submodule(graph: ImportGraph, parent: Module, leaf: str) -> bool:
    source = graph.source(parent)
    is_opaque = parent.kind not in ("source", "namespace") or has_dynamic_names(source)
    return is_opaque or has_star_import(source) or graph.hides_submodule(parent, leaf)


def find_missing_submodule(graph: ImportGraph, name: str) -> str | None:
    """The outermost part of a dotted name that is certainly missing from its package."""
    names = with_parents(name)
    parents = list(itertools.takewhile(bool, map(graph.finder.find, names)))
    if not 0 < len(parents) < len(names):
        return None
    found = [parent for parent in parents if parent]
    # If the parent is a namespace package, then a whole other distribution is missing.
    if found[-1].kind != "source" or any(may_make_modules(graph, parent) for parent in found):
        return None
    missing = names[len(found)]
    leaf = missing.rpartition(".")[2]
    if mentions(graph.source(found[-1]), leaf):
        return None
    return None if may_be_registered(graph, found[-1], leaf) else missing


def has_star_import(source: bytes) -> bool:
    return bool(_STAR.search(source))


def was_read(graph: ImportGraph, module: Module) -> bool:
    """The graph also gives empty source for a compiled module, and for an unreadable file."""
    if graph.source(module):
        return True
    status = graph.finder.files.stat(module.path) if module.path else None
    return module.kind == "source" and status is not None and status.st_size == 0


def mentions(source: bytes, name: str) -> bool:
    """Whether `name` occurs as a whole word. After a dot it is an attribute, and does not count."""
    word = name.encode()
    start = source.find(word)
    while start >= 0:
        end = start + len(word)
        before, after = source[start - 1 : start], source[end : end + 1]
        if before != b"." and not _is_word_character(before) and not _is_word_character(after):
            return True
        start = source.find(word, end)
    return False


def _is_word_character(byte: bytes) -> bool:
    return byte.isalnum() or byte == b"_"


def may_make_modules(graph: ImportGraph, parent: Module) -> bool:
    """Compiled modules often register submodules of the package that imports them."""
    if parent.kind == "namespace":
        return False
    source = graph.source(parent)
    if (
        not was_read(graph, parent)
        or _MAKES_MODULES.search(source)
        or _EXTENDS_PACKAGE_PATH.search(source)
    ):
        return True
    imported = map(graph.finder.find, graph.imported_names(parent))
    return any(module and module.kind == "extension" for module in imported)
