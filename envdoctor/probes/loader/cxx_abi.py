"""C++ incompatibilities between packages that load without an error, and then crash.

There are two: a private copy of `std::call_once`'s state that replaces libstdc++'s, and an
extension module from an old GCC that shares C++ objects with a host such as torch.
"""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Annotated, TypedDict

from packaging.utils import canonicalize_name

from envdoctor.loader.analysis import LoadResult
from envdoctor.loader.elf.model import ElfAnalysis, require_elf
from envdoctor.loader.elf.reader import Elf, read_gcc_version, read_section
from envdoctor.loader.graph import LoadedBinary
from envdoctor.loader.roots import STDLIB
from envdoctor.model.facts import (
    Fact,
    Facts,
    Kind,
    Package,
    Packages,
    Severity,
    Version,
    items_fact,
)
from envdoctor.model.versions import compare, release
from envdoctor.model.words import short_path
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.rule_data import table

LIBSTDCXX = "libstdc++.so.6"
ONCE_CALL = b"_ZSt11__once_call"  # `std::__once_call`, the state behind `std::call_once`


class CallOnceCapture(TypedDict):
    package: Package
    packages: Packages
    severity: Severity
    file: Annotated[str, "The library that exports its own copy of the state."]
    module: Annotated[str, "The package's top-level module."]
    victims: Annotated[Packages, "The other packages that use `std::call_once`."]


class OldGccExtension(TypedDict):
    package: Package
    packages: Packages
    host: Annotated[Package, "The package that it shares C++ objects with, such as torch."]
    file: Annotated[str, "The extension module."]
    gcc: Annotated[Version, "The version of GCC that built the module."]
    contact: Annotated[str, "What the module shares with the host, in words."]
    linked: Annotated[bool, "Whether the module calls the host's own C++ functions."]


FACTS = (
    Fact(
        "gcc.*",
        Kind.VERSION,
        "The newest GCC that built one of a package's extension modules.",
        "the GCC that built {}",
    ),
    items_fact(
        "abi.call_once",
        CallOnceCapture,
        "Packages whose own copy of `std::call_once`'s state would replace that of libstdc++.",
    ),
    items_fact(
        "abi.old_guests",
        OldGccExtension,
        "Extension modules from an old GCC that share C++ objects with a host such as torch.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    analysis = require_elf(env.loader)
    packages = map(canonicalize_name, env.request.keys("gcc"))
    hosts = [host for host in table("cxx-hosts") if host in env.inventory.active]
    return {
        **{f"gcc.{package}": _find_newest_gcc(analysis, package) for package in packages},
        "abi.call_once": list(_find_call_once_captures(analysis)),
        "abi.old_guests": [item for host in hosts for item in _find_old_extensions(analysis, host)],
    }


PROBE = CachedProbe("C++ in the binaries", FACTS, probe)


def _find_call_once_captures(analysis: ElfAnalysis) -> Iterator[CallOnceCapture]:
    """The loader binds libstdc++'s own references once, when libstdc++ is first loaded.

    If an earlier library in that scope exports the state, libstdc++ uses that copy from then on.
    """
    captures = {
        package: found
        for package, results in analysis.working.items()
        if (found := [(r, exporter) for r in results if (exporter := _find_exporter(analysis, r))])
    }
    victims = _find_call_once_users(analysis, excluded=captures) if captures else []
    for package, found in captures.items() if victims else ():
        first = analysis.find_first_to_load(package, LIBSTDCXX)
        result, exporter = next((pair for pair in found if pair[0] is first), found[0])
        # The state is not replaced if another module always loads libstdc++ first.
        is_first = result is first or (first is None and _is_in_top_package(analysis, result))
        if _counts_as_own(analysis, package, exporter):
            yield {
                "package": package,
                "packages": victims,
                "victims": victims,
                "file": short_path(exporter.path),
                "module": analysis.entry_module(package),
                "severity": "warning" if is_first else "note",
            }


def _find_exporter(analysis: ElfAnalysis, result: LoadResult[Elf]) -> LoadedBinary[Elf] | None:
    """A binary that comes before libstdc++ in the scope, and exports `std::call_once`'s state."""
    names = [loaded.name for loaded in result.binaries]
    earlier = result.binaries[: names.index(LIBSTDCXX)] if LIBSTDCXX in names else ()
    return next((b for b in earlier if analysis.loader.defines(b.binary, ONCE_CALL)), None)


def _is_in_top_package(analysis: ElfAnalysis, result: LoadResult[Elf]) -> bool:
    """Also true for a vendored package whose parent folder is added to `sys.path` by code."""
    parent = os.path.dirname(os.path.dirname(result.root.path))
    return not analysis.binary_cache.files.exists(os.path.join(parent, "__init__.py"))


def _counts_as_own(analysis: ElfAnalysis, package: str, loaded: LoadedBinary[Elf]) -> bool:
    """False if the file belongs to another package with working modules, which is blamed itself."""
    owner = analysis.owner(loaded)
    return owner == package or owner not in analysis.working


def _find_own_files(analysis: ElfAnalysis, package: str) -> list[Elf]:
    """The files that a package loads, except those of the system and of other Python packages."""
    results = (result for result in analysis.results if result.root.package == package)
    by_file = {loaded.binary: loaded for result in results for loaded in result.binaries}
    return [
        elf
        for elf, loaded in by_file.items()
        if analysis.owner(loaded) and _counts_as_own(analysis, package, loaded)
    ]


def _find_call_once_users(analysis: ElfAnalysis, excluded: Collection[str]) -> list[str]:
    return [
        package
        for package in analysis.working
        if package not in (*excluded, STDLIB)
        and any(
            ONCE_CALL in _required_names(analysis, e) for e in _find_own_files(analysis, package)
        )
    ]


def _required_names(analysis: ElfAnalysis, elf: Elf) -> set[bytes]:
    symbols = analysis.binary_cache.symbols(elf)
    return {name for name, _ in symbols.required} if symbols is not None else set()


def _find_newest_gcc(analysis: ElfAnalysis, package: str) -> str | None:
    modules = (root.path for root in analysis.roots if root.package == package and root.module)
    binaries = filter(None, map(analysis.loader.read, modules))
    versions = (read_gcc_version(elf, analysis.binary_cache.files) for elf in binaries)
    return max(filter(None, versions), key=lambda version: release(version) or (), default=None)


def _find_old_extensions(analysis: ElfAnalysis, host: str) -> Iterator[OldGccExtension]:
    """For each package, its first module that is from an old GCC and shares objects with `host`.

    An old compiler alone is not a problem: GCC 4.8 built every manylinux1 wheel.
    """
    entry = table("cxx-hosts")[host]
    prefixes = tuple(prefix.encode() for prefix in entry["symbols"])

    @functools.cache
    def host_keys() -> set[bytes]:
        return _read_pybind11_keys(analysis, _find_own_files(analysis, host))

    done = {host, STDLIB}
    for root in analysis.roots:
        elf = None if root.package in done else analysis.loader.read(root.path)
        gcc = read_gcc_version(elf, analysis.binary_cache.files) if elf else None
        if not elf or not gcc or compare(gcc, entry["gcc_below"]) != -1:
            continue
        symbols = [name for name in _required_names(analysis, elf) if name.startswith(prefixes)]
        if symbols:
            contact = f"the symbol {min(symbols).decode(errors='replace')}"
        elif (keys := _read_pybind11_keys(analysis, [elf])) and keys & host_keys():
            contact = f"pybind11's {min(keys & host_keys()).decode()}"
        else:
            continue
        done.add(root.package)
        yield {
            "package": root.package,
            "packages": [root.package, host],
            "host": host,
            "file": short_path(root.path),
            "gcc": gcc,
            "contact": contact,
            "linked": bool(symbols),
        }


def _read_pybind11_keys(analysis: ElfAnalysis, binaries: Iterable[Elf]) -> set[bytes]:
    """pybind11 modules with the same key share C++ containers, whichever compiler built them."""
    keys: set[bytes] = set()
    for elf in binaries:
        symbols = analysis.binary_cache.symbols(elf)
        if symbols is not None and b"PyCapsule_New" in symbols.strings:
            constants = read_section(elf, ".rodata", analysis.binary_cache.files)
            keys.update(re.findall(rb"__pybind11_internals_\w+__", constants))
    return keys
