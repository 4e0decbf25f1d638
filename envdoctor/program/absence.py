"""Decides whether something that code asks for is certainly missing from the environment."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping

from packaging.utils import canonicalize_name

from envdoctor.environment.interpreter import Interpreter
from envdoctor.environment.inventory import Inventory
from envdoctor.imports.exports import find_missing_submodule, mentions
from envdoctor.imports.finder import Module
from envdoctor.imports.owners import Owners
from envdoctor.imports.presence import Modules
from envdoctor.imports.removed_names import Removal, predictable_removals
from envdoctor.logs.providers import listed_owner
from envdoctor.model.names import with_parents
from envdoctor.program.faults import Missing
from envdoctor.program.module_names import lacks_name
from envdoctor.program.values import Class
from envdoctor.stdlib.changes import possible_releases
from envdoctor.stdlib.table import History, find_callable, find_module
from envdoctor.stdlib.uses import Use

# With any of these, a class or its instances may get attributes that the class does not spell out.
_SETS_ATTRIBUTES = re.compile(
    rb"setattr|(?:self|cls)\.__dict__ *(?:\.update|\[|=[^=])"
    rb"|vars\(|__class__ *=[^=]|exec\b|locals\("
)


class Absence:
    """Each answer is "missing" only if the source leaves no other way. Otherwise it is "maybe"."""

    def __init__(
        self,
        modules: Modules,
        owners: Owners,
        inventory: Inventory,
        interpreter: Interpreter,
        removals: Mapping[str, Removal],
    ) -> None:
        """`removals` are those of the table of removed names that are in effect."""
        self.modules, self._owners, self._inventory = modules, owners, inventory
        self._python, self._removals = interpreter, removals
        self._graph, self._find = modules.graph, modules.find
        self.releases = possible_releases(interpreter.version, None)
        # The finder does not look into archives, and Python 2 also looks beside the importer.
        is_archive = map(self._graph.finder.files.is_file, interpreter.path)
        self._sees_all_modules = interpreter.version >= (3,) and not any(is_archive)
        self.missing_module = functools.cache(self._missing_module)
        self.lacks_name = functools.cache(functools.partial(lacks_name, modules))
        self.lacks_standard_name = functools.cache(self._lacks_standard_name)

    def _missing_module(self, name: str) -> Missing | None:
        """For a module that the finder does not find: the outermost part that cannot exist."""
        absent = next((part for part in with_parents(name) if not self._find(part)), name)
        holder, _, leaf = absent.rpartition(".")
        parent = self._find(holder) if holder else None
        if not self._sees_all_modules:
            return None
        if parent is None:
            is_missing = not self._may_be_supplied(absent)
        elif parent.kind == "namespace":
            owner = listed_owner(absent)
            is_missing = owner is not None and owner not in self._inventory.active
        elif self.is_standard(parent):
            entry = find_module(absent)
            is_missing = entry is not None and self._is_lacking(entry.history)
        else:
            is_missing = find_missing_submodule(self._graph, absent) is not None
        return Missing("module", holder, leaf, provider=parent) if is_missing else None

    def _may_be_supplied(self, name: str) -> bool:
        """Whether an import hook may serve a top-level module, or it has only lost its files."""
        if name in predictable_removals():
            return name not in self._removals
        namesake = self._inventory.active.get(canonicalize_name(name))
        is_editable = namesake is not None and namesake.checkout is not None
        is_started = name in self._python.preloaded or name.startswith("__")
        return is_editable or is_started or self._owners.is_installed(name)

    def is_standard(self, module: Module) -> bool:
        path = module.path or ""
        in_stdlib = path.startswith(self._python.stdlib) or "lib-dynload" in path
        return module.kind == "builtin" or (in_stdlib and "-packages" not in path)

    def is_removed(self, missing: Missing) -> bool:
        """Whether the table of removed names lists it."""
        return not missing.owner and missing.dotted in self._removals

    def is_not_installed(self, missing: Missing) -> bool:
        """Whether a whole package is missing, and not a part of one or of the standard library."""
        is_whole = missing.provider is None or missing.provider.kind == "namespace"
        if missing.kind != "module" or not is_whole or self.is_removed(missing):
            return False
        return self.namesake(missing) is None and self.standard_history(missing) is None

    def namesake(self, missing: Missing) -> str | None:
        """The installed distribution whose other releases have a missing top-level module."""
        name = listed_owner(missing.dotted) or canonicalize_name(missing.dotted)
        found = None if missing.module else self._inventory.active.get(name)
        return found.name if found else None

    def standard_history(self, missing: Missing) -> Use | None:
        """What other versions of Python have it, if it is the standard library's."""
        if missing.kind == "keyword":
            owner = find_callable(f"{missing.module}.{missing.owner}")
            use = owner and Use("keyword", missing.name, owner, owner.members.get(missing.name))
        elif missing.kind == "module":
            entry = None if listed_owner(missing.dotted) else find_module(missing.dotted)
            use = entry and Use("module", missing.dotted, None, entry.history)
        else:
            owner = find_module(missing.module)
            use = owner and Use("name", missing.name, owner, owner.members.get(missing.name))
        return use if use and self._is_lacking(use.history) else None

    def has_standard_name(self, module: str, name: str) -> bool:
        entry = find_module(module)
        history = entry.members.get(name) if entry else None
        return history is not None and history.releases.issuperset(self.releases)

    def _lacks_standard_name(self, module_name: str, name: str) -> bool:
        if f"{module_name}.{name}" in self._removals:
            return True
        entry = find_module(module_name)
        if entry is None or not self._is_lacking(entry.members.get(name)):
            return False
        # A distributor may have added the name to an older Python.
        module = self._find(module_name)
        return not (module and mentions(self._graph.source(module), name))

    def lacks_standard_keyword(self, function: str, keyword: str) -> bool:
        entry = find_callable(function)
        if entry is None or self._is_lacking(entry.history):
            return False
        return self._is_lacking(entry.members.get(keyword))

    def _is_lacking(self, history: History | None) -> bool:
        if history is None or self._python.implementation != "cpython":
            return False
        return history.is_on_every_system and history.releases.isdisjoint(self.releases)

    def lacks_member(self, cls: Class, name: str) -> bool:
        """Whether neither the class nor an instance of it can have the attribute."""
        for base in cls.lineage:
            if base is None or not base.is_plain or name.startswith("_"):
                return False
            if not {"__getattr__", "__getattribute__", "__new__"}.isdisjoint(base.names):
                return False
            text = base.module.source.text
            if re.search(rf"\b{name}\b".encode(), text) or _SETS_ATTRIBUTES.search(text):
                return False
        return True
