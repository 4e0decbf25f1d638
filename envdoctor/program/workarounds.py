"""Looks for code that supplies what seems to be missing, in ways that are not followed."""

from __future__ import annotations

import re
from collections.abc import Collection

from envdoctor.imports.additions import REGISTERS_MODULES, assigns_to_module
from envdoctor.imports.failures import is_worked_around, workaround_pattern
from envdoctor.imports.graph import ImportGraph
from envdoctor.imports.owners import Owners
from envdoctor.program.faults import Fault, Missing
from envdoctor.program.values import LoadedModule

_ADDS_MODULES = re.compile(REGISTERS_MODULES + rb"|patch\.dict\(")
_ADDS_NAMES = re.compile(rb"setattr\(|(?:__dict__|vars\(.*\))(?:\[.*\] *=[^=]|\.update)")


def may_be_worked_around(
    fault: Fault, loaded: Collection[LoadedModule], graph: ImportGraph, owners: Owners
) -> bool:
    missing = fault.missing
    if missing.kind == "refusal":
        return False
    word, pattern = _sign_of_workaround(missing)
    naming = (module for module in loaded if word in module.source.text)
    if any(_supplies(module, missing, pattern) for module in naming):
        return True
    chain = tuple(place.module.module for place in fault.trail if not place.module.is_own)
    if fault.place.module.is_own or not chain:
        return False
    if missing.kind == "module" and not missing.module:
        extends_path = workaround_pattern(missing.name, None, may_extend_path=True)
        parties = {place.module.party for place in fault.trail if not place.module.is_own}
        importers = (module for module in loaded if module.party in parties)
        if any(extends_path.search(module.source.text) for module in importers):
            return True
    return is_worked_around(graph, owners, chain, pattern)


def _supplies(module: LoadedModule, missing: Missing, pattern: re.Pattern[bytes]) -> bool:
    text, name = module.source.text, missing.name
    if module.is_own:
        # The user's code may do it in a loop over names.
        means = _ADDS_MODULES if missing.kind == "module" else _ADDS_NAMES
        is_listed = re.search(rf"[\"'.]{name}[\"']|update\(.*\b{name}=".encode(), text)
        return bool(pattern.search(text) or (is_listed and means.search(text)))
    signs = pattern.findall(text)
    if missing.kind in ("import", "attribute") and all(sign.startswith(b".") for sign in signs):
        return assigns_to_module(text, missing.module, name)
    return bool(signs)


def _sign_of_workaround(missing: Missing) -> tuple[bytes, re.Pattern[bytes]]:
    """A word that such code has, which is quick to find, and a pattern that it matches."""
    name = missing.name
    if missing.kind == "module":
        return name.encode(), workaround_pattern(missing.dotted, None, may_extend_path=False)
    if missing.kind == "method":
        sign = rf"\.{name} *(?:[,:][^\n(]*)?=[^=]|def {name}\b|[\"']{name}[\"']"
        return name.encode(), re.compile(sign.encode())
    if missing.kind == "keyword":  # the function is replaced
        name = missing.owner.rpartition(".")[2]
        holder = missing.owner.rpartition(".")[0] if name == "__init__" else ""
        sign = (
            rf"(?<!self){holder}\.{name} *=[^=]|(?:setattr|patch|object)\(.*\b{holder or name}[\"']"
        )
        return name.encode(), re.compile(sign.encode())
    return name.encode(), workaround_pattern(missing.module, name, may_extend_path=False)
