"""Decides whether a module of a package certainly lacks a name.

`Modules.has_name` gives the likeliest answer: it trusts a stub, and a list in `__all__`. Stubs are
often incomplete and such lists grow at run time, so a prediction needs more.
"""

from __future__ import annotations

import re

from envdoctor.imports.additions import may_be_added
from envdoctor.imports.dynamic_exports import has_dynamic_names
from envdoctor.imports.exports import STAR_LIMIT, is_built_in, mentions
from envdoctor.imports.finder import Module
from envdoctor.imports.presence import Modules, Presence

_SERVES_ITS_STUB = b"attach_stub("  # lazy_loader's, which makes the stub the true list of names


def lacks_name(modules: Modules, module: Module, name: str) -> bool:
    tree = modules.tree(module) if module.kind == "source" and not is_built_in(name) else None
    if tree is None or modules.has_name(module.name, name) is not Presence.ABSENT:
        return False
    is_certain = name in modules.refused_names(tree) or not (
        _may_make(modules, module, name) or _may_take_by_star(modules, module, name)
    )
    return is_certain and not may_be_added(modules.graph, module, name)


def _may_make(modules: Modules, module: Module, name: str) -> bool:
    source, leaf = modules.source(module), module.name.rpartition(".")[2]
    return bool(
        re.search(rf"[\"'.]{name}[\"']|setattr\({leaf},".encode(), source)
        or name in modules.scope(module, type_checking=True).bindings
        or (has_dynamic_names(source) and _SERVES_ITS_STUB not in source)
    )


def _may_take_by_star(modules: Modules, module: Module, name: str) -> bool:
    queue = list(modules.scope(module).stars)
    for starred in map(modules.find, queue):
        tree = modules.tree(starred) if starred else None
        if starred is None or tree is None or len(queue) > STAR_LIMIT:
            return True
        source, exports = modules.source(starred), modules.exports(tree)
        if exports is not None and source.count(b"__all__") == 1 and name not in exports:
            continue
        if mentions(source, name) or has_dynamic_names(source):
            return True
        queue += [other for other in modules.scope(starred).stars if other not in queue]
    return False
