"""How much static thread-local storage the packages need, and how much the loader has."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, TypedDict

from envdoctor.loader.analysis import Attempt, LoadAnalysis
from envdoctor.loader.elf.process import Loaded
from envdoctor.loader.elf.reader import DF_STATIC_TLS, DT_FLAGS, PT_TLS, Elf, ElfError
from envdoctor.loader.roots import STDLIB
from envdoctor.model.facts import AnyItem, Fact, Facts, Kind, items_fact
from envdoctor.model.versions import compare
from envdoctor.model.words import short_path
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.loader.common_fields import affected, unique
from envdoctor.probes.probe import CachedProbe


class TlsOverflow(TypedDict):
    modules: Annotated[Sequence[str], "The modules, if each overflows it alone."]
    size: Annotated[int, "The bytes needed."]
    room: Annotated[int, "The bytes that the loader sets aside."]
    shares: Annotated[Sequence[str], "Each library with its bytes."]
    largest: Annotated[str, "The path of the library that takes the most."]
    overaligned: Annotated[bool, "Whether that one is aligned too strictly to fit."]
    enough: Annotated[int, "A reserve that leaves room to spare."]


FACTS = (
    items_fact(
        "tls.overflows",
        TlsOverflow,
        "Modules or sets of packages that need more static TLS than there is.",
    ),
    Fact(
        "tls.counts_modules",
        Kind.FLAG,
        "Whether the loader has the old limit on the number of TLS modules.",
        "the loader's limit on TLS modules",
    ),
    Fact("tls.modules", Kind.NUMBER, "How many libraries have TLS.", "libraries with TLS"),
    Fact("tls.static_users", Kind.PACKAGES, "Packages that need static TLS.", "static TLS use"),
    Fact("tls.static_libraries", Kind.LIST, "The libraries through which they do."),
)


def probe(env: StaticEnvironment) -> Facts:
    analysis, python = env.loader, env.interpreter
    return StaticTls(analysis, budget(python.glibc or "", python.loader_variables)).facts()


PROBE = CachedProbe("Thread-local storage", FACTS, probe)


# The relocations that fix a variable's offset from the thread pointer.
TPOFF = {"x86_64": (18,), "aarch64": (1030,), "i686": (14, 37), "arm": (19,), "ppc64le": (73,)}
SURPLUS = 1664
# Real loaders have up to this much more, left over from aligning the block.
SLACK = 64
BLOCK_ALIGNMENT = 64
MOST_PACKAGES = 6  # an overflow that takes more imports than this is no ordinary condition
COUNT_MESSAGE = b"cannot load any more object with static TLS"


def budget(glibc: str, variables: Mapping[str, str]) -> int:
    if compare(glibc, "2.28") == -1:  # the tunables date from 2.32, and Red Hat's 2.28 has them
        return SURPLUS
    pattern = r"glibc\.rtld\.(nns|optional_static_tls)=(0x[0-9a-fA-F]{1,12}|\d{1,12})"
    given = dict(re.findall(pattern, variables.get("GLIBC_TUNABLES", "")))
    nns, optional = (
        int(text, 16 if "x" in text else 10)
        for text in (given.get("nns", "4"), given.get("optional_static_tls", "512"))
    )
    return 288 * nns + optional


def cost(elf: Elf) -> int:
    block = elf.segment(PT_TLS)
    step = max(block.alignment, 1) if block else 1
    return -(-block.memory_size // step) * step if block else 0


def _is_overaligned(elf: Elf) -> bool:
    block = elf.segment(PT_TLS)
    return block is not None and block.alignment > BLOCK_ALIGNMENT


class StaticTls:
    def __init__(self, analysis: LoadAnalysis, room: int) -> None:
        self._analysis, self._room = analysis, room
        self._references = functools.cache(self._read_references)
        self._charges = {
            package: [
                (attempt, charged) for attempt in attempts if (charged := self._charged(attempt))
            ]
            for package, attempts in analysis.working.items()
            if package != STDLIB
        }

    def _read_references(self, elf: Elf) -> list[bytes | None]:
        """The variables that a file reaches by a fixed offset; None stands for its own."""
        # The linker for ARM long left the flag unset, so there every file with TLS is read.
        unflagged = elf.architecture.name != "x86_64" and elf.segment(PT_TLS)
        flagged = elf.dynamic.get(DT_FLAGS, 0) & DF_STATIC_TLS
        symbols = self._analysis.binary_cache.symbols(elf) if flagged or unflagged else None
        with contextlib.suppress(ElfError):
            if symbols is not None:
                kinds = TPOFF.get(elf.architecture.name, ())
                used = {r.symbol for r in symbols.relocations() if r.kind in kinds}
                return [
                    symbols[index].name if index and not symbols[index].local else None
                    for index in used
                ]
        return []

    def _charged(self, attempt: Attempt) -> list[Loaded]:
        """The whole block of the library that defines a variable is charged, flagged or not."""
        scope, defines = (
            (*attempt.load.global_scope, *attempt.load.scope),
            self._analysis.binary_cache.defines,
        )
        definers = {
            next((other for other in scope if defines(other.elf, name)), user) if name else user
            for user in attempt.objects
            for name in self._references(user.elf)
        }
        return [loaded for loaded in attempt.objects if loaded in definers and cost(loaded.elf)]

    def facts(self) -> Facts:
        objects = (
            o for attempts in self._analysis.working.values() for a in attempts for o in a.objects
        )
        users = {
            package: self._of(package) for package, charges in self._charges.items() if charges
        }
        return {
            "tls.overflows": list(self._overflows(users)),
            "tls.counts_modules": COUNT_MESSAGE in self._analysis.process.search.loader_code,
            "tls.modules": len({loaded.elf for loaded in objects if loaded.elf.segment(PT_TLS)}),
            "tls.static_users": list(users),
            "tls.static_libraries": unique(o.path for o in _distinct(users.values())),
        }

    def _of(self, package: str) -> list[Loaded]:
        return _distinct(charged for _, charged in self._charges[package])

    def _too_much(self, charged: Iterable[Loaded]) -> bool:
        files = [loaded.elf for loaded in charged]
        return sum(map(cost, files)) > self._room + SLACK or any(map(_is_overaligned, files))

    def _overflows(self, users: Mapping[str, list[Loaded]]) -> Iterator[AnyItem]:
        alone: dict[frozenset[Elf], list[tuple[Attempt, list[Loaded]]]] = {}
        for attempt, charged in (pair for charges in self._charges.values() for pair in charges):
            if self._too_much(charged):
                alone.setdefault(frozenset(o.elf for o in charged), []).append((attempt, charged))
        for cases in alone.values():
            who = affected(self._analysis.severities(attempt.root for attempt, _ in cases))
            yield {**self._item(cases[0][1]), **who}
        failing = {attempt.root.package for cases in alone.values() for attempt, _ in cases}
        yield from self._together({p: charged for p, charged in users.items() if p not in failing})

    def _together(self, users: Mapping[str, list[Loaded]]) -> Iterator[AnyItem]:
        """The fewest packages that overflow it between them, largest first."""
        chosen: dict[str, list[Loaded]] = {}
        while len(chosen) < len(users) and not self._too_much(_distinct(chosen.values())):
            best = max(
                (package for package in users if package not in chosen),
                key=lambda p: sum(cost(o.elf) for o in _distinct([*chosen.values(), users[p]])),
            )
            chosen[best] = users[best]
        if self._too_much(charged := _distinct(chosen.values())):
            severity = "warning" if len(chosen) <= MOST_PACKAGES else "note"
            yield {**self._item(charged), "packages": list(chosen), "severity": severity}

    def _item(self, charged: list[Loaded]) -> dict[str, object]:
        charged = sorted(charged, key=lambda o: (not _is_overaligned(o.elf), -cost(o.elf)))
        total = sum(cost(loaded.elf) for loaded in charged)
        # An extension can be preloaded too, since the interpreter's symbols are there for it.
        return {
            "size": total,
            "room": self._room,
            "shares": [f"{short_path(loaded.path)} ({cost(loaded.elf):,})" for loaded in charged],
            "largest": charged[0].path,
            "overaligned": _is_overaligned(charged[0].elf),
            "enough": max(8192, 1 << (2 * total).bit_length()),
        }


def _distinct(groups: Iterable[list[Loaded]]) -> list[Loaded]:
    """Of several files with one SONAME, a process loads only the first."""
    first: dict[object, Loaded] = {}
    for loaded in (loaded for group in groups for loaded in group):
        first.setdefault(loaded.elf.soname or loaded.elf, loaded)
    return list(first.values())
