"""What the dynamic loader would make of every extension module."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, TypedDict

from envdoctor.environment.dependencies import Dependency
from envdoctor.environment.requirements import allows
from envdoctor.loader.analysis import LoadAnalysis
from envdoctor.loader.elf.process import Loaded
from envdoctor.model.facts import AnyItem, Fact, Facts, Kind, Package, Packages, items_fact
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.loader import (
    memory,
    missing_libraries,
    openmp,
    symbol_versions,
    undefined_symbols,
)
from envdoctor.probes.probe import CachedProbe

_NOT_FOUND = re.compile(r"(?<![\w/.+-])([\w.+-]{1,200}): cannot open shared object file: No such")


class ExternalLibrary(TypedDict):
    library: Annotated[str, "The library's name."]
    path: Annotated[str, "The copy that is loaded."]


class MissingLibraries(TypedDict):
    modules: Annotated[Sequence[str], "The modules, or libraries, that cannot load."]
    file: Annotated[str, "The file that has the need."]
    library: Annotated[Sequence[str], "Their names."]
    searched: Annotated[Sequence[str], "The search rules that were tried."]
    elsewhere: Annotated[str, "A folder of the environment that has the first."]
    similar: Annotated[Sequence[str], "Another version of the first that is installed."]
    provider: Annotated[Package, "The distribution that holds that version."]
    vacant: Annotated[str, "A folder of site-packages, searched but not there."]
    unmet: Annotated[Sequence[str], "Their own requirements, not met, that bring the library."]
    obstacle: Annotated[str, "Why a file of that name cannot be used."]


class OutdatedLibrary(TypedDict):
    modules: Annotated[Sequence[str], "The modules, or libraries, that cannot load."]
    file: Annotated[str, "The file that has the need."]
    library: Annotated[str, "The library's name."]
    path: Annotated[str, "The copy that is loaded."]
    why: Annotated[str, "Why that copy wins, in words."]
    origin: Annotated[str, "Whose it is: `system`, `conda`, `package` or `variable`."]
    provider: Annotated[Package, "The distribution or conda package that holds it."]
    variable: Annotated[str, "`LD_LIBRARY_PATH` or `LD_PRELOAD`, if that selects it."]
    entry: Annotated[str, "The variable's entry."]
    better: Annotated[str, "Another copy that would do."]
    better_is_next: Annotated[bool, "Whether the loader would take that one next."]
    version: Annotated[Sequence[str], "Every symbol version that it lacks."]
    needs: Annotated[str, "The highest of them."]
    family: Annotated[str, "That version's prefix, such as `GLIBCXX`."]
    newest: Annotated[str, "The highest that it has in that family."]
    unmet: Annotated[Sequence[str], "Their own requirements, not met, that bring the library."]


class UndefinedSymbols(TypedDict):
    modules: Annotated[Sequence[str], "The modules, or libraries, that cannot load."]
    file: Annotated[str, "The file that has the need."]
    library: Annotated[str, "The library's name."]
    path: Annotated[str, "The copy that is loaded."]
    why: Annotated[str, "Why that copy wins, in words."]
    origin: Annotated[str, "Whose it is: `system`, `conda`, `package` or `variable`."]
    provider: Annotated[Package, "The distribution or conda package that holds it."]
    variable: Annotated[str, "`LD_LIBRARY_PATH` or `LD_PRELOAD`, if that selects it."]
    entry: Annotated[str, "The variable's entry."]
    better: Annotated[str, "Another copy that would do."]
    better_is_next: Annotated[bool, "Whether the loader would take that one next."]
    unmet: Annotated[Sequence[str], "Their own requirements, not met, that bring the library."]
    symbol: Annotated[Sequence[str], "Their names."]
    example: Annotated[str, "The first of them."]
    count: Annotated[int, "How many there are."]
    of_python: Annotated[bool, "Whether they are of Python's own C API."]
    string_abi: Annotated[str, "`new` or `old`: the `std::string` wanted, where only that differs."]


class LoadOrderConflict(TypedDict):
    library: Annotated[str, "The library's name."]
    path: Annotated[str, "The copy that is loaded."]
    why: Annotated[str, "Why that copy wins, in words."]
    origin: Annotated[str, "Whose it is: `system`, `conda`, `package` or `variable`."]
    provider: Annotated[Package, "The distribution or conda package that holds it."]
    variable: Annotated[str, "`LD_LIBRARY_PATH` or `LD_PRELOAD`, if that selects it."]
    entry: Annotated[str, "The variable's entry."]
    better: Annotated[str, "Another copy that would do."]
    better_is_next: Annotated[bool, "Whether the loader would take that one next."]
    version: Annotated[Sequence[str], "Every symbol version that it lacks."]
    needs: Annotated[str, "The highest of them."]
    family: Annotated[str, "That version's prefix, such as `GLIBCXX`."]
    newest: Annotated[str, "The highest that it has in that family."]
    earlier: Annotated[Packages, "The packages that load the old copy."]
    later: Annotated[Packages, "The packages that need the newer one."]


class ExecutableStack(TypedDict):
    modules: Annotated[Sequence[str], "The modules, or libraries, that cannot load."]
    file: Annotated[str, "The file that has the need."]
    path: Annotated[str, "The file's whole path."]


class OpenMpClash(TypedDict):
    intel: Annotated[str, "The path of Intel's."]
    llvm: Annotated[str, "The path of LLVM's."]
    intel_users: Annotated[Packages, "The packages that load Intel's."]
    llvm_users: Annotated[Packages, "The packages that load LLVM's."]
    chosen_at_run_time: Annotated[bool, "Whether Intel's comes only through MKL."]


FACTS = (
    Fact("library.*", Kind.TEXT, "The file that opening a library by name gives.", "{}"),
    items_fact(
        "loader.copies",
        ExternalLibrary,
        "The libraries that come from outside the installed distributions.",
    ),
    items_fact("loader.missing", MissingLibraries, "Libraries that the loader finds nowhere."),
    items_fact(
        "loader.versions", OutdatedLibrary, "Libraries that lack a symbol version that is needed."
    ),
    items_fact("loader.undefined", UndefinedSymbols, "Symbols that no loaded library defines."),
    items_fact(
        "loader.pinned",
        LoadOrderConflict,
        "Libraries of which one package loads a copy that is too old for another.",
    ),
    items_fact(
        "loader.executable_stacks", ExecutableStack, "Libraries that ask for an executable stack."
    ),
    items_fact(
        "loader.openmp_clashes",
        OpenMpClash,
        "Intel's and LLVM's OpenMP runtimes, where packages load both.",
    ),
    Fact("loader.largest", Kind.PACKAGE, "The package whose one module maps the most."),
    Fact(
        "loader.largest_size",
        Kind.SIZE,
        "The address space that it takes, with the interpreter's own.",
        "the largest load",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    analysis, failure = env.loader, env.request.failure
    logged = list(dict.fromkeys(_NOT_FOUND.findall(failure.text)))[-10:] if failure else []
    return {
        **{f"library.{name}": _resolve(analysis, name) for name in env.request.keys("library")},
        "loader.copies": _copies(analysis),
        "loader.missing": _with_unmet(missing_libraries.missing_libraries(analysis, logged), env),
        "loader.versions": _with_unmet(symbol_versions.unmet_versions(analysis), env),
        "loader.undefined": _with_unmet(undefined_symbols.undefined_symbols(analysis), env),
        "loader.pinned": list(symbol_versions.pinned_libraries(analysis)),
        "loader.executable_stacks": list(memory.executable_stacks(analysis)),
        "loader.openmp_clashes": list(openmp.clashing_runtimes(analysis)),
        **memory.largest_load(analysis),
    }


PROBE = CachedProbe("The dynamic loader", FACTS, probe)


def _with_unmet(items: Iterable[AnyItem], env: StaticEnvironment) -> list[AnyItem]:
    """Adds the declared requirements that would bring the right library, if they were met."""
    active = env.inventory.active

    def explains(dependency: Dependency, item: AnyItem) -> bool:
        if dependency.dependent.name not in item.get("packages", ()):
            return False
        if dependency.name not in active:
            return bool(item.get("vacant"))
        is_met = allows(dependency.requirement.specifier, active[dependency.name].version)
        return dependency.name == item.get("provider") and not is_met

    def unmet(item: AnyItem) -> list[str]:
        # Parsing every requirement is slow, and a healthy environment has only notes.
        demands = env.dependencies if item.get("severity") != "note" or env.request.failure else ()
        return sorted(
            {dependency.pip_argument for dependency in demands if explains(dependency, item)}
        )

    return [{**item, "unmet": unmet(item)} for item in items]


def _resolve(analysis: LoadAnalysis, name: str) -> str | None:
    found = analysis.open(analysis.process.fork(), name).root
    return found.path if isinstance(found, Loaded) else None


def _copies(analysis: LoadAnalysis) -> list[AnyItem]:
    objects = [
        *analysis.process.global_scope[1:],
        *(o for a in analysis.attempts for o in a.objects[1:]),
    ]
    distinct = {loaded.elf: loaded for loaded in objects}.values()
    outside = (
        loaded for loaded in distinct if analysis.owner(loaded) not in analysis.inventory.active
    )
    return [
        {"library": name, "path": path} for name, path in sorted((o.name, o.path) for o in outside)
    ]
