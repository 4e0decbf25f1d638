"""How much static thread-local storage (TLS) the packages need, and how much glibc reserves.

A library that reaches its thread-local variables at a fixed offset needs space in a block whose
size is fixed when the process starts. Once that block is full, `dlopen` of such a library fails.
"""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple, TypedDict

from envdoctor.loader.analysis import LoadResult
from envdoctor.loader.elf.model import ElfAnalysis, require_elf
from envdoctor.loader.elf.reader import DF_STATIC_TLS, DT_FLAGS, PT_TLS, Elf, ElfError
from envdoctor.loader.graph import LoadedBinary
from envdoctor.loader.roots import STDLIB, Root
from envdoctor.model.facts import Fact, Facts, Kind, Packages, Severity, items_fact
from envdoctor.model.versions import compare
from envdoctor.model.words import short_path
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.loader.common_fields import AffectedModules, describe_affected, unique
from envdoctor.probes.probe import CachedProbe

# For each architecture, the relocations that fix a variable's offset from the thread pointer.
TPOFF = {"x86_64": (18,), "aarch64": (1030,), "i686": (14, 37), "arm": (19,), "ppc64le": (73,)}
FIXED_RESERVE = 1664  # bytes, in a glibc that has no tunables for it
SLACK = 64  # real loaders have up to this many bytes more, left over from aligning the block
BLOCK_ALIGNMENT = 64
LIKELY_PACKAGES = 6  # an overflow that takes more packages than this is only a note
# A loader that has this message also limits the number of libraries with TLS.
MODULE_LIMIT_MESSAGE = b"cannot load any more object with static TLS"


class TlsUsage(TypedDict):
    size: Annotated[int, "The bytes of static TLS that are needed."]
    room: Annotated[int, "The bytes that the loader reserves."]
    shares: Annotated[Sequence[str], "Each library, with the bytes that it needs."]
    largest: Annotated[str, "The path of the library that needs the most."]
    overaligned: Annotated[bool, "Whether that library's alignment is too large for the block."]
    enough: Annotated[int, "A size for the reserve that would leave room to spare."]


class ModuleOverflow(AffectedModules, TlsUsage):
    """Modules that each need more than the reserve."""


class CombinedOverflow(TlsUsage):
    """Packages that need more than the reserve only when they are imported together."""

    packages: Packages
    severity: Severity


FACTS = (
    items_fact(
        "tls.overflows",
        ModuleOverflow,
        "Modules or sets of packages that need more static TLS than the loader reserves. "
        "A set of packages has no `modules`.",
    ),
    Fact(
        "tls.counts_modules",
        Kind.FLAG,
        "Whether the loader has the old limit on the number of libraries with TLS.",
        "the loader's limit on TLS modules",
    ),
    Fact("tls.modules", Kind.NUMBER, "How many libraries have TLS.", "libraries with TLS"),
    Fact("tls.static_users", Kind.PACKAGES, "Packages that need static TLS.", "static TLS use"),
    Fact("tls.static_libraries", Kind.LIST, "The libraries that need static TLS."),
)


def probe(env: StaticEnvironment) -> Facts:
    analysis, python = require_elf(env.loader), env.interpreter
    reserve = _reserved_bytes(python.glibc or "", python.loader_variables)
    uses = list(_find_uses(analysis))
    by_package = {
        package: _merge(use.libraries for use in uses if use.root.package == package)
        for package in unique(use.root.package for use in uses)
    }
    results = (result for results in analysis.working.values() for result in results)
    loaded_files = {loaded.binary for result in results for loaded in result.binaries}
    return {
        "tls.overflows": list(_find_overflows(analysis, uses, by_package, reserve)),
        "tls.counts_modules": MODULE_LIMIT_MESSAGE in analysis.loader.search.loader_code,
        "tls.modules": sum(1 for elf in loaded_files if elf.segment(PT_TLS)),
        "tls.static_users": list(by_package),
        "tls.static_libraries": unique(loaded.path for loaded in _merge(by_package.values())),
    }


PROBE = CachedProbe("Thread-local storage", FACTS, probe)

_Libraries = list[LoadedBinary[Elf]]


class _Use(NamedTuple):
    root: Root
    libraries: _Libraries  # the binaries that take static TLS when the root is loaded


def _reserved_bytes(glibc: str, variables: Mapping[str, str]) -> int:
    if compare(glibc, "2.28") == -1:  # the tunables date from 2.32, and Red Hat's 2.28 has them
        return FIXED_RESERVE
    pattern = r"glibc\.rtld\.(nns|optional_static_tls)=(0x[0-9a-fA-F]{1,12}|\d{1,12})"
    given = dict(re.findall(pattern, variables.get("GLIBC_TUNABLES", "")))
    namespaces, optional = (
        int(text, 16 if "x" in text else 10)
        for text in (given.get("nns", "4"), given.get("optional_static_tls", "512"))
    )
    return 288 * namespaces + optional


def _tls_size(elf: Elf) -> int:
    """The size of a file's TLS segment, rounded up to its alignment."""
    segment = elf.segment(PT_TLS)
    if segment is None:
        return 0
    return segment.memory_size + -segment.memory_size % max(segment.alignment, 1)


def _total_size(libraries: _Libraries) -> int:
    return sum(_tls_size(loaded.binary) for loaded in libraries)


def _is_overaligned(loaded: LoadedBinary[Elf]) -> bool:
    segment = loaded.binary.segment(PT_TLS)
    return segment is not None and segment.alignment > BLOCK_ALIGNMENT


def _overflows(libraries: _Libraries, reserve: int) -> bool:
    return _total_size(libraries) > reserve + SLACK or any(map(_is_overaligned, libraries))


def _merge(groups: Iterable[_Libraries]) -> _Libraries:
    """Join lists of libraries. Of several files with one SONAME, a process loads only the first."""
    first: dict[str | Elf, LoadedBinary[Elf]] = {}
    for loaded in (loaded for group in groups for loaded in group):
        first.setdefault(loaded.binary.soname or loaded.binary, loaded)
    return list(first.values())


def _find_uses(analysis: ElfAnalysis) -> Iterator[_Use]:
    """A library's whole TLS segment becomes static if any binary uses a fixed offset into it."""
    read_variables = functools.cache(functools.partial(_read_static_variables, analysis))
    for package, results in analysis.working.items():
        for result in results if package != STDLIB else ():
            definers = {
                (name and _find_definer(analysis, result, name)) or user
                for user in result.binaries
                for name in read_variables(user.binary)
            }
            if libraries := [b for b in result.binaries if b in definers and _tls_size(b.binary)]:
                yield _Use(result.root, libraries)


def _find_definer(
    analysis: ElfAnalysis, result: LoadResult[Elf], name: bytes
) -> LoadedBinary[Elf] | None:
    scope = (*result.graph.global_scope, *result.graph.scope)
    return next((loaded for loaded in scope if analysis.loader.defines(loaded.binary, name)), None)


def _read_static_variables(analysis: ElfAnalysis, elf: Elf) -> list[bytes | None]:
    """The names of the variables that a file reaches at a fixed offset; None for a local one."""
    # For a long time the ARM linker did not set the flag, so only on x86-64 is its absence trusted.
    may_lack_flag = elf.architecture.name != "x86_64" and elf.segment(PT_TLS)
    has_flag = elf.dynamic.get(DT_FLAGS, 0) & DF_STATIC_TLS
    symbols = analysis.binary_cache.symbols(elf) if has_flag or may_lack_flag else None
    if symbols is not None:
        kinds = TPOFF.get(elf.architecture.name, ())
        with contextlib.suppress(ElfError):
            used = {r.symbol for r in symbols.relocations() if r.kind in kinds}
            return [symbols[i].name if i and not symbols[i].local else None for i in used]
    return []


def _find_overflows(
    analysis: ElfAnalysis, uses: Sequence[_Use], by_package: Mapping[str, _Libraries], reserve: int
) -> Iterator[ModuleOverflow | CombinedOverflow]:
    too_large = [use for use in uses if _overflows(use.libraries, reserve)]
    by_files: dict[frozenset[Elf], list[_Use]] = {}
    for use in too_large:
        by_files.setdefault(frozenset(loaded.binary for loaded in use.libraries), []).append(use)
    for group in by_files.values():
        affected = describe_affected(analysis.severities(use.root for use in group))
        overflow: ModuleOverflow = {**_describe_usage(group[0].libraries, reserve), **affected}
        yield overflow
    failing = {use.root.package for use in too_large}
    others = {package: used for package, used in by_package.items() if package not in failing}
    if combined := _find_combined_overflow(others, reserve):
        yield combined


def _find_combined_overflow(
    by_package: Mapping[str, _Libraries], reserve: int
) -> CombinedOverflow | None:
    """Add packages until they overflow the reserve, each time the one that adds the most."""
    chosen: list[str] = []
    libraries: _Libraries = []
    while not _overflows(libraries, reserve):
        merged = {p: _merge([libraries, used]) for p, used in by_package.items() if p not in chosen}
        if not merged:
            return None
        package, libraries = max(merged.items(), key=lambda pair: _total_size(pair[1]))
        chosen.append(package)
    return {
        **_describe_usage(libraries, reserve),
        "packages": chosen,
        "severity": "warning" if len(chosen) <= LIKELY_PACKAGES else "note",
    }


def _describe_usage(libraries: _Libraries, reserve: int) -> TlsUsage:
    ordered = sorted(libraries, key=lambda b: (not _is_overaligned(b), -_tls_size(b.binary)))
    total = _total_size(ordered)
    return {
        "size": total,
        "room": reserve,
        "shares": [f"{short_path(b.path)} ({_tls_size(b.binary):,})" for b in ordered],
        # A remedy preloads this file. That also works for an extension module, because the
        # interpreter defines the symbols that the module needs.
        "largest": ordered[0].path,
        "overaligned": _is_overaligned(ordered[0]),
        "enough": max(8192, 1 << (2 * total).bit_length()),
    }
