"""Follows an import statement: it loads the modules, and binds the names."""

from __future__ import annotations

import ast

from envdoctor.imports.finder import Finder, Module
from envdoctor.imports.scopes import literal_exports
from envdoctor.imports.statements import absolute_name
from envdoctor.model.names import with_parents
from envdoctor.program.attributes import is_other_package, name_in_module
from envdoctor.program.faults import Reach
from envdoctor.program.frame import Frame
from envdoctor.program.importer import STANDARD_LIBRARY
from envdoctor.program.values import LoadedModule, Standard, Value


def run_import(frame: Frame, node: ast.Import) -> None:
    for alias in node.names:
        top_level = alias.name.partition(".")[0]
        modules = import_modules(frame, alias.name, node)
        if alias.asname:
            frame.bind(alias.asname, _as_attribute(modules, alias.name))
        else:
            frame.bind(top_level, as_value(modules[0]) if modules else None)


def _as_attribute(modules: list[LoadedModule], name: str) -> Value:
    """`import a.b as c` takes the attribute `b` of `a`, which need not be the module."""
    if len(modules) <= name.count("."):
        return None
    leaf = name.rpartition(".")[2]
    is_hidden = len(modules) > 1 and modules[-2].names.get(leaf, modules[-1]) is not modules[-1]
    return None if is_hidden else as_value(modules[-1])


def run_import_from(frame: Frame, node: ast.ImportFrom) -> None:
    here = frame.scope.module
    name = absolute_name(node.module, node.level, here.module.package)
    is_placed = bool(name) and (not node.level or bool(here.module.package))
    modules = import_modules(frame, name, node, relative=node.level > 0) if is_placed else []
    holder = modules[-1] if len(modules) > name.count(".") else None
    for alias in node.names:
        if alias.name != "*":
            value = _take(frame, holder, alias.name, node) if holder else None
            frame.bind(alias.asname or alias.name, value)
        elif holder:
            _take_all(frame, holder)


def _take(frame: Frame, holder: LoadedModule, name: str, node: ast.stmt) -> Value:
    package = holder.module
    submodule = holder.finder.find(f"{package.name}.{name}") if package.folders else None
    if submodule and (name not in holder.names or isinstance(holder.names[name], LoadedModule)):
        # A lazy package may serve a function that is named like the module which has it.
        is_served = name not in holder.names and "__getattr__" in holder.names
        loaded = _load(frame, submodule, holder.finder, holder, node)
        return None if is_served else _named(holder.names.get(name, loaded))
    if package.folders and name not in holder.names:
        frame.outcome.loads[frame.walk.importer.stand_in(f"{package.name}.{name}")] = Reach.CERTAIN
    return name_in_module(frame, as_value(holder), name, "import", node)


def _named(value: Value) -> Value:
    return as_value(value) if isinstance(value, LoadedModule) else value


def _take_all(frame: Frame, holder: LoadedModule) -> None:
    names, tree = frame.scope.names, holder.source.tree
    has_list = "__all__" in holder.names
    listed = literal_exports(tree) if tree and has_list else None
    public = (name for name in holder.names if not name.startswith("_"))
    for name in list(public if listed is None else listed):
        value = holder.names.get(name)
        # If the list is computed, it is not known which of two values the name has now.
        is_unclear = has_list and listed is None and names.get(name, value) != value
        frame.bind(name, None if is_unclear else value)


def as_value(loaded: LoadedModule) -> LoadedModule | Standard:
    return Standard(loaded.module.name) if loaded.party == STANDARD_LIBRARY else loaded


def import_modules(
    frame: Frame, name: str, node: ast.stmt | ast.expr, *, relative: bool = False
) -> list[LoadedModule]:
    """The module with its parents, outermost first, as far as they exist."""
    here, importer = frame.scope.module, frame.walk.importer
    found = None if relative else importer.find(name.partition(".")[0], here)
    finder = found[1] if found else here.finder
    modules: list[LoadedModule] = []
    for part in with_parents(name) if found or relative else ():
        module = finder.find(part)
        if module is None:
            break
        modules.append(_load(frame, module, finder, modules[-1] if modules else None, node))
    if len(modules) <= name.count("."):
        frame.doubts += 1
        for part in with_parents(name)[len(modules) :]:
            frame.outcome.loads[importer.stand_in(part)] = Reach.CERTAIN
        is_asked_of_others = is_other_package(frame, modules[-1]) if modules else not relative
        is_namespace = bool(modules) and modules[-1].module.kind == "namespace"
        missing = frame.walk.absence.missing_module(name)
        if missing and (is_asked_of_others or (is_namespace and not modules[-1].is_own)):
            frame.fail(missing, node)
    return modules


def _load(
    frame: Frame,
    module: Module,
    finder: Finder,
    parent: LoadedModule | None,
    node: ast.stmt | ast.expr,
) -> LoadedModule:
    importer = frame.walk.importer
    is_new = module not in importer.loaded
    loaded = importer.load_by_import(module, finder)
    if parent and is_new:
        parent.names[module.name.rpartition(".")[2]] = loaded
    if loaded is not frame.scope.module:
        frame.outcome.loads[loaded] = Reach.CERTAIN
        frame.enter(loaded.outcome, node)
    return loaded
