"""Ranks the installed packages by how likely each is to have a part in a failure."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from packaging.utils import canonicalize_name

from envdoctor.model.failure import PACKAGE, Failure
from envdoctor.repair.attempt import Range
from envdoctor.repair.packages import Packages

LAST_LINES = 40  # of the output, in which names are looked for


def named_packages(failure: Failure, packages: Packages) -> list[str]:
    """Those that the error, its traceback or the end of the output names, the likeliest first."""
    missing = failure.missing_name
    modules = [missing.module or missing.name] if missing else []
    modules += [f.module or "" for f in reversed(failure.frames) if f.origin == PACKAGE]
    names = [owner for module in modules for owner in _owners(module, packages)]
    for word in _words(failure):
        names += _owners(word, packages)
    return list(dict.fromkeys(names))


def involved_packages(
    named: Sequence[str], imported: Sequence[str], packages: Packages
) -> list[str]:
    """The named packages, what they require, and the rest of what the command imported."""
    near = [name for name in packages.with_requirements(named) if name in packages.versions]
    if not imported:
        return near or list(packages.versions)
    return [*dict.fromkeys([*named, *(name for name in near if name in imported), *imported])]


def named_extras(failure: Failure, named: Sequence[str], packages: Packages) -> Iterator[Range]:
    """Optional requirements of the named packages, which the error names too and are missing."""
    words = {canonicalize_name(word) for word in _words(failure)}
    for owner in named:
        found = packages.distributions[owner]
        for wanted in found.optional_requirements:
            if wanted.name in words and wanted.name not in packages.versions and not wanted.url:
                why = f"{found.label} needs it here, and lists it only under an extra"
                yield Range(wanted.name, wanted.specifier, "rule", why)


def _words(failure: Failure) -> list[str]:
    """The error's words come first, and then those of the output from its end backwards."""
    lines = [failure.error, *reversed(failure.text.splitlines()[-LAST_LINES:])]
    messages = (line for line in lines if not line.startswith("  "))  # not paths or source
    return [*dict.fromkeys(re.findall(r"[A-Za-z](?:[\w.-]*\w)?", "\n".join(messages)))]


def _owners(dotted: str, packages: Packages) -> list[str]:
    """In a namespace that several packages share, only the one named after the module."""
    parts = dotted.split(".")
    candidates = (canonicalize_name("-".join(parts[:end])) for end in range(len(parts), 0, -1))
    if name := next((name for name in candidates if name in packages.versions), None):
        return [name]
    return packages.owners(dotted)
