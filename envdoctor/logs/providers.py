"""Looks up in the shipped tables which distribution provides a module, or a part of a namespace.

A namespace, such as `google.cloud`, is a package that several distributions share.
"""

from __future__ import annotations

import re

from packaging.utils import canonicalize_name

from envdoctor.model.names import with_parents
from envdoctor.system.rule_data import table

_API_VERSION = re.compile(r"_v\d\w*$")  # google-cloud-pubsub also has `google.cloud.pubsub_v1`
# Modules that the parts of a namespace have in common, or that it had before it was split.
_SHARED_MODULES = ("base", "types", "utils", "version")


def is_namespace(module: str) -> bool:
    return module in table("namespaces")


def find_namespace(module: str) -> str | None:
    """The module itself or its nearest parent, if that is a namespace."""
    return next(filter(is_namespace, reversed(with_parents(module))), None)


def is_separate_part(module: str) -> bool:
    """Whether a submodule comes from a distribution of its own."""
    parent, _, leaf = module.rpartition(".")
    if not parent or leaf.startswith("_"):
        return False
    return bool(listed_owner(module)) or _is_unlisted_part(module)


def listed_owner(module: str) -> str | None:
    """The distribution that the tables give for exactly this module."""
    parent, _, leaf = module.rpartition(".")
    if namespace := table("namespaces").get(parent):
        leaf = _API_VERSION.sub("", leaf)
        module = f"{parent}.{leaf}"
        if leaf in namespace["parts"]:
            return _named_after(module)
    owner = table("module-owners").get(module) or table("module-owners/log-only").get(module)
    return canonicalize_name(owner) if owner else None


def likely_modules(name: str) -> list[str]:
    """Guess the modules of a package that is not installed. Most are named after it."""
    known = [module for module, owner in table("module-owners").items() if owner == name]
    bare = re.sub(r"^python-|^py-?|-py(thon)?$|-(binary|headless|cpu)$", "", name)
    return list(dict.fromkeys([*known, name.replace("-", "_"), bare.replace("-", "_")]))


def is_listed_distribution(name: str) -> bool:
    tables = (table("module-owners"), table("module-owners/log-only"))
    return any(canonicalize_name(owner) == name for owners in tables for owner in owners.values())


def find_listed_root(module: str) -> str | None:
    """The module or its nearest parent with a listed owner, unless an unlisted part is nearer."""
    for name in reversed(with_parents(module)):
        if listed_owner(name):
            return name
        if _is_unlisted_part(name):
            return None
    return None


def likely_owner(module: str) -> str | None:
    """A guess, from the naming rule of a namespace or from a common word. Never install it."""
    part = next(filter(_is_unlisted_part, reversed(with_parents(module))), None)
    if part:
        return _named_after(part)
    if is_namespace(module) and "." in module:
        return canonicalize_name(module)  # as it was called before it was split
    owner: str | None = table("module-owners/log-only/common-words").get(module.partition(".")[0])
    return owner


def _is_unlisted_part(module: str) -> bool:
    """A namespace that has an owner, as `llama_index` has, holds that owner's modules too."""
    parent, _, leaf = module.rpartition(".")
    is_module_name = leaf.islower() and not leaf.startswith("_") and leaf not in _SHARED_MODULES
    if not is_namespace(parent) or not is_module_name or is_namespace(module):
        return False
    return not listed_owner(module) and not listed_owner(parent)


def _named_after(part: str) -> str:
    parent, _, leaf = part.rpartition(".")
    prefix = table("namespaces")[parent].get("prefix", parent)
    return canonicalize_name(f"{prefix}-{_API_VERSION.sub('', leaf)}")
