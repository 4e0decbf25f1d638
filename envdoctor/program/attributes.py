"""Looks up an attribute of a module, a class or an instance, and notices one that is missing."""

from __future__ import annotations

import ast

from envdoctor.program.faults import Kind, Missing
from envdoctor.program.frame import Frame
from envdoctor.program.values import (
    Class,
    Function,
    Instance,
    LoadedModule,
    Method,
    NonEmpty,
    Standard,
    Value,
)

_STATIC, _CLASS_METHOD = Standard("builtins.staticmethod"), Standard("builtins.classmethod")


def attribute_of(frame: Frame, holder: Value, node: ast.Attribute) -> Value:
    if isinstance(holder, (LoadedModule, Standard)):
        return name_in_module(frame, holder, node.attr, "attribute", node)
    if isinstance(holder, NonEmpty) and node.attr in ("items", "keys", "values"):
        return holder  # and so is the result of calling it
    member = find_member(holder, node.attr) if isinstance(holder, (Class, Instance)) else None
    frame.doubts += member is None
    return member


def name_in_module(
    frame: Frame, holder: LoadedModule | Standard, name: str, kind: Kind, node: ast.stmt | ast.expr
) -> Value:
    absence = frame.walk.absence
    if isinstance(holder, Standard):
        if absence.lacks_standard_name(holder.name, name):
            frame.fail(Missing(kind, holder.name, name), node)
            return None
        frame.doubts += not absence.has_standard_name(holder.name, name)
        return Standard(f"{holder.name}.{name}")
    value, module = holder.names.get(name), holder.module
    frame.doubts += value is None
    if value is None and is_other_package(frame, holder) and not holder.is_loading:
        missing = Missing(kind, module.name, name, provider=module)
        is_absent = name not in holder.names and absence.lacks_name(module, name)
        if is_absent or absence.is_removed(missing):
            frame.fail(missing, node)
    return value


def is_other_package(frame: Frame, provider: LoadedModule) -> bool:
    """No version can be at fault for what a package, or the user's code, asks of itself."""
    return not provider.is_own and provider.party != frame.scope.module.party


def find_member(holder: Class | Instance, name: str) -> Method | Function | Class | None:
    """A method or a nested class. Any other attribute may have been changed, so it is unknown."""
    cls = holder.cls if isinstance(holder, Instance) else holder
    lineage = cls.lineage
    if any(base and not base.is_plain for base in lineage):
        return None
    if isinstance(holder, Instance) and holder.after:
        lineage = lineage[lineage.index(holder.after) + 1 :] if holder.after in lineage else []
    definer = next((base for base in lineage if base is None or name in base.names), None)
    member = definer.names[name] if definer else None
    if not isinstance(member, Function):
        return member if isinstance(member, Class) else None
    if _CLASS_METHOD in member.decorators:
        return Method(member, cls)
    if isinstance(holder, Class) or _STATIC in member.decorators:
        return member
    return Method(member, Instance(cls))


def check_method(frame: Frame, holder: Value, node: ast.Attribute) -> None:
    """For a call of an attribute that was not found."""
    if not isinstance(holder, Instance) or holder.after:
        return
    cls, module = holder.cls, holder.cls.module.module
    if is_other_package(frame, cls.module) and frame.walk.absence.lacks_member(cls, node.attr):
        frame.fail(Missing("method", module.name, node.attr, cls.node.name, module), node)
