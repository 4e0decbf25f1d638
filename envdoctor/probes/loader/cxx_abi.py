"""Which compiler built the packages, and the C++ state that they would share."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from typing import Annotated, TypedDict

from packaging.utils import canonicalize_name

from envdoctor.loader.analysis import Attempt, LoadAnalysis, first_to_load
from envdoctor.loader.elf.process import Loaded
from envdoctor.loader.elf.reader import Elf, newest_gcc, read_section
from envdoctor.loader.roots import STDLIB
from envdoctor.model.facts import AnyItem, Fact, Facts, Kind, Package, Packages, Version, items_fact
from envdoctor.model.versions import compare, release
from envdoctor.model.words import short_path
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.rule_data import table


class CallOnceCapture(TypedDict):
    file: Annotated[str, "The library that exports the copy."]
    module: Annotated[str, "The package's top-level module."]
    victims: Annotated[Packages, "The packages that use `std::call_once`."]


class OldGccExtension(TypedDict):
    host: Annotated[Package, "The host."]
    file: Annotated[str, "The extension."]
    gcc: Annotated[Version, "The GCC that built it."]
    contact: Annotated[str, "What they share, in words."]
    linked: Annotated[bool, "Whether it calls the host's own C++ functions."]


FACTS = (
    Fact(
        "gcc.*",
        Kind.VERSION,
        "The newest GCC that built a package's extension modules.",
        "the GCC that built {}",
    ),
    items_fact(
        "abi.call_once",
        CallOnceCapture,
        "Packages whose own copy of `std::call_once`'s state would capture libstdc++'s.",
    ),
    items_fact(
        "abi.old_guests",
        OldGccExtension,
        "Extensions from an old GCC that are in contact with a C++ host such as torch.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    analysis = env.loader
    asked = map(canonicalize_name, env.request.keys("gcc"))
    return {
        **{f"gcc.{package}": compiler_of(analysis, package) for package in asked},
        "abi.call_once": list(captured_call_once(analysis)),
        "abi.old_guests": list(old_guests(analysis)),
    }


PROBE = CachedProbe("C++ in the binaries", FACTS, probe)


LIBSTDCXX = "libstdc++.so.6"
ONCE_CALL = b"_ZSt11__once_call"


def captured_call_once(analysis: LoadAnalysis) -> Iterator[AnyItem]:
    """libstdc++ binds its own references once, to the first definition in its first scope."""
    captors = {
        package: pairs
        for package, attempts in analysis.working.items()
        if (pairs := [(a, captor) for a in attempts if (captor := _captor(analysis, a))])
    }
    for package, pairs in captors.items():
        first = first_to_load(analysis, package, LIBSTDCXX)
        attempt, captor = next((pair for pair in pairs if pair[0] is first), pairs[0])
        # If something harmless always loads libstdc++ before, there is nothing left to capture.
        reached = attempt is first or (first is None and _heads_a_package(analysis, attempt))
        victims = _victims(analysis, captors)
        if victims and analysis.owner(captor) in (package, None, *_not_python(analysis, captor)):
            yield {
                "package": package,
                "packages": victims,
                "victims": victims,
                "file": short_path(captor.path),
                "module": analysis.need.entry_points(package)[0],
                "severity": "warning" if reached else "note",
            }


def _not_python(analysis: LoadAnalysis, loaded: Loaded) -> list[str]:
    """Its owner, if that has no extension of its own to be blamed through."""
    owner = analysis.owner(loaded)
    return [owner] if owner and owner not in analysis.working else []


def _captor(analysis: LoadAnalysis, attempt: Attempt) -> Loaded | None:
    names = [loaded.name for loaded in attempt.objects]
    earlier = attempt.objects[: names.index(LIBSTDCXX)] if LIBSTDCXX in names else ()
    return next(
        (loaded for loaded in earlier if analysis.binary_cache.defines(loaded.elf, ONCE_CALL)), None
    )


def _heads_a_package(analysis: LoadAnalysis, attempt: Attempt) -> bool:
    """Also true within a vendored copy that its host puts on `sys.path` by hand."""
    above = os.path.dirname(os.path.dirname(attempt.root.path))
    return not analysis.binary_cache.files.exists(os.path.join(above, "__init__.py"))


def _victims(analysis: LoadAnalysis, captors: Iterable[str]) -> list[str]:
    def uses(elf: Elf) -> bool:
        symbols = analysis.binary_cache.symbols(elf)
        return symbols is not None and any(name == ONCE_CALL for name, _ in symbols.required)

    others = (package for package in analysis.working if package not in (*captors, STDLIB))
    return [package for package in others if any(map(uses, _own_files(analysis, package)))]


def _own_files(analysis: LoadAnalysis, package: str) -> list[Elf]:
    """What its extensions load, less the files of the system and of other Python packages."""
    objects = {o.elf: o for a in analysis.attempts if a.root.package == package for o in a.objects}
    return [
        e for e, o in objects.items() if analysis.owner(o) in (package, *_not_python(analysis, o))
    ]


def compiler_of(analysis: LoadAnalysis, package: str) -> str | None:
    """The newest GCC that built one of its extension modules."""
    files = (
        analysis.binary_cache.elf(r.path)
        for r in analysis.roots
        if r.package == package and r.module
    )
    versions = filter(None, (newest_gcc(elf, analysis.binary_cache.files) for elf in files if elf))
    return max(versions, key=lambda version: release(version) or (), default=None)


def old_guests(analysis: LoadAnalysis) -> Iterator[AnyItem]:
    """Extensions from an old GCC that are in contact with a C++ host such as torch.

    Age alone proves nothing: every manylinux1 wheel was built by GCC 4.8.
    """
    for host, entry in table("cxx-hosts").items():
        if host not in analysis.inventory.active:
            continue
        prefixes = tuple(prefix.encode() for prefix in entry["symbols"])
        host_keys: set[bytes] | None = None
        reported = {host, STDLIB}
        for root in analysis.roots:
            elf = None if root.package in reported else analysis.binary_cache.elf(root.path)
            gcc = elf and newest_gcc(elf, analysis.binary_cache.files)
            if not elf or not gcc or compare(gcc, entry["gcc_below"]) != -1:
                continue
            contact = _linked(analysis, elf, prefixes)
            if contact is None and (keys := _pybind11_keys(analysis, [elf])):
                if host_keys is None:
                    host_keys = _pybind11_keys(analysis, _own_files(analysis, host))
                contact = next((f"pybind11's {key.decode()}" for key in keys & host_keys), None)
            if contact:
                reported.add(root.package)
                yield {
                    "package": root.package,
                    "packages": [root.package, host],
                    "host": host,
                    "file": short_path(root.path),
                    "gcc": gcc,
                    "contact": contact,
                    "linked": not contact.startswith("pybind11"),
                }


def _linked(analysis: LoadAnalysis, elf: Elf, prefixes: tuple[bytes, ...]) -> str | None:
    symbols = analysis.binary_cache.symbols(elf)
    names = sorted(name for name, _ in symbols.required) if symbols is not None else []
    used = next((name for name in names if name.startswith(prefixes)), None)
    return f"the symbol {used.decode(errors='replace')}" if used else None


def _pybind11_keys(analysis: LoadAnalysis, files: Iterable[Elf]) -> set[bytes]:
    """Modules with the same key share one set of C++ containers, whoever built them."""
    tables = ((elf, analysis.binary_cache.symbols(elf)) for elf in files)
    users = (
        elf
        for elf, symbols in tables
        if symbols is not None and b"PyCapsule_New" in symbols.strings
    )
    data = (read_section(elf, ".rodata", analysis.binary_cache.files) for elf in users)
    return {key for text in data for key in re.findall(rb"__pybind11_internals_\w+__", text)}
