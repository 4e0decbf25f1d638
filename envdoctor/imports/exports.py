"""Whether a package plainly lacks a name or a submodule that is asked of it.

Python can make either appear in many ways, so any sign of one of them means "cannot tell".
"""

from __future__ import annotations

import itertools
import re

from envdoctor.imports.dynamic_exports import is_open
from envdoctor.imports.finder import Module, with_parents
from envdoctor.imports.graph import ImportGraph
from envdoctor.imports.statements import absolute

STAR_LIMIT = 40  # modules, along chains of `import *`
LOADED_LIMIT = 600  # modules searched for code that adds a name from outside

_MAKES_MODULES = re.compile(rb"sys\.modules|meta_path|alias|[lL]azy|import_module")
_HOOKS_IMPORTS = re.compile(rb"meta_path\.(?:append|insert)")
_SPREADS = re.compile(rb"__path__|declare_namespace")  # over more folders than its own
_STAR = re.compile(rb"from +(\.*)([\w.]*) +import *\*")


def lacks_name(graph: ImportGraph, module: Module, name: str) -> bool:
    is_built_in = name.startswith("__") and not name.startswith("__version")
    if is_built_in or name == "*" or graph.finder.find(f"{module.name}.{name}"):
        return False
    queue = [module]
    for current in queue:
        source = graph.source(current)
        if _mentions(source, name) or not _was_read(graph, current):
            return False
        if is_open(source) or _SPREADS.search(source) or len(queue) > STAR_LIMIT:
            return False
        for dots, starred in _STAR.findall(source):
            found = graph.finder.find(absolute(starred.decode(), len(dots), current.package))
            if found is None:
                return False
            queue += [] if found in queue else [found]
    # A definition elsewhere has usually just moved. But a package may gather its modules' names,
    # and a decorator may export one to anywhere.
    decorated = "" if module.folders else r"(?:\n@.*|\n\))\n"
    added = re.compile(
        rf"\.{name} *=[^=]|[\"']{name}[\"']|{decorated}(?:def|class) {name}\b".encode()
    )
    return not _altered_from_outside(graph, module, added)


def is_plain_path(graph: ImportGraph, name: str) -> bool:
    """Whether reading `a.b` as an attribute gives the module, and not a function named after it."""
    modules = [module for module in map(graph.finder.find, with_parents(name)) if module]
    pairs = zip(modules, name.split(".")[1:])
    return len(modules) > name.count(".") and not any(_rebinds(graph, *pair) for pair in pairs)


def _rebinds(graph: ImportGraph, parent: Module, leaf: str) -> bool:
    source = graph.source(parent)
    is_opaque = parent.kind not in ("source", "namespace") or is_open(source)
    return is_opaque or bool(_STAR.search(source)) or graph.binds(parent, leaf)


def missing_submodule(graph: ImportGraph, name: str) -> str | None:
    """The first package on the way to `name` that is plainly not there."""
    names = with_parents(name)
    parents = list(itertools.takewhile(bool, map(graph.finder.find, names)))
    if not 0 < len(parents) < len(names):
        return None
    found = [parent for parent in parents if parent]
    # Below a namespace, it is another distribution that is missing.
    if found[-1].kind != "source" or any(_may_make_modules(graph, parent) for parent in found):
        return None
    missing = names[len(found)]
    leaf = missing.rpartition(".")[2]
    if _mentions(graph.source(found[-1]), leaf):
        return None
    named = re.compile(rf"[\"'](?:[\w.{{}}%]*\.)?{leaf}[\"']".encode())
    return None if _altered_from_outside(graph, found[-1], named) else missing


def _was_read(graph: ImportGraph, module: Module) -> bool:
    """An empty source may also mean a compiled module, or one that could not be read."""
    if graph.source(module):
        return True
    status = graph.finder.files.stat(module.path) if module.path else None
    return module.kind == "source" and status is not None and status.st_size == 0


def _mentions(source: bytes, name: str) -> bool:
    """As a word of its own. After a dot it is something else's attribute, and binds nothing."""
    word = name.encode()
    start = source.find(word)
    while start >= 0:
        end = start + len(word)
        before, after = source[start - 1 : start], source[end : end + 1]
        if before != b"." and not _is_letter(before) and not _is_letter(after):
            return True
        start = source.find(word, end)
    return False


def _is_letter(byte: bytes) -> bool:
    return byte.isalnum() or byte == b"_"


def _may_make_modules(graph: ImportGraph, parent: Module) -> bool:
    """Compiled modules often register submodules of the package that imports them."""
    if parent.kind == "namespace":
        return False
    source = graph.source(parent)
    if not _was_read(graph, parent) or _MAKES_MODULES.search(source) or _SPREADS.search(source):
        return True
    imported = map(graph.finder.find, graph.targets(parent))
    return any(module and module.kind == "extension" for module in imported)


def _altered_from_outside(graph: ImportGraph, module: Module, sign: re.Pattern[bytes]) -> bool:
    """Whether its package, as it loads, shows `sign`, hooks imports or gets hold of the module."""
    grasp = rf"sys\.modules\[(?:[\"']{re.escape(module.name)}[\"']|__package__)".encode()
    signs = (sign, re.compile(grasp), _HOOKS_IMPORTS)
    top = module.name.partition(".")[0]
    chains = itertools.islice(graph.explore(module.name, top.__eq__), LOADED_LIMIT)
    return any(sign.search(graph.source(chain[-1])) for chain in chains for sign in signs)
