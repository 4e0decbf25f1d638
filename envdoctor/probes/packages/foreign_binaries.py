"""Compiled files for another system, architecture, C library or Python."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, TypedDict

from envdoctor.environment.distribution import Distribution, is_binary, is_dispensable, module_name
from envdoctor.environment.integrity.file_severity import FileSeverity, is_blamed
from envdoctor.environment.integrity.platform_check import Mismatch, PlatformCheck, is_tagged
from envdoctor.environment.metadata import read_tag
from envdoctor.model.facts import AnyItem, Fact, Facts, Kind, items_fact
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.packages.damaged_files import MOST_FILES
from envdoctor.probes.probe import CachedProbe


class ForeignBinary(TypedDict):
    mismatch: Annotated[str, "`system`, `architecture`, `libc`, `python` or `entry-point`."]
    built_for: Annotated[str, "What the file was made for, such as `aarch64`."]
    runs_on: Annotated[str, "What the interpreter has instead."]
    file: Annotated[str, "The file that matters most, as it is recorded."]
    files: Annotated[Sequence[str], "The first hundred such files."]
    module: Annotated[str, "The module that it should provide."]
    modules: Annotated[Sequence[str], "The package's top-level modules."]
    tag: Annotated[str, "The tag of the wheel that it came from."]
    entry: Annotated[str, "The entry of `PYTHONPATH` that brings the package in."]


FACTS = (
    items_fact(
        "binaries.foreign",
        ForeignBinary,
        "Packages whose compiled files were made for something else than this interpreter.",
    ),
    Fact("binaries.implicated", Kind.LIST, "The mismatches of those that the failure involves."),
)


def probe(env: StaticEnvironment) -> Facts:
    python = env.interpreter
    suffixes = python.extension_suffixes
    fit = PlatformCheck(python.binary, python.platform, python.version, suffixes, env.binary_cache)
    grader = env.file_severity
    judged = (_judge(found, fit, grader, env) for found in env.inventory.active.values())
    items: list[Any] = [item for item in judged if item]
    blamed = [item["mismatch"] for item in items if is_blamed(item, env.request.failure)]
    return {"binaries.foreign": items, "binaries.implicated": blamed}


PROBE = CachedProbe("Binaries for another platform", FACTS, probe)


def _binaries(distribution: Distribution) -> dict[str, str]:
    """Where each binary is, by its path from the folder on `sys.path`."""
    recorded = (file for file in distribution.files if is_binary(file.path))
    binaries = {file.path: distribution.locate(file) for file in recorded}
    for path in distribution.unrecorded:
        parts = path.split(os.sep)
        tops = [index for index, part in enumerate(parts) if part in distribution.modules]
        binaries["/".join(parts[tops[-1] if tops else -1 :])] = path
    return {name: path for name, path in binaries.items() if not is_dispensable(name)}


def _judge(
    distribution: Distribution, fit: PlatformCheck, grader: FileSeverity, env: StaticEnvironment
) -> AnyItem | None:
    binaries = _binaries(distribution)
    unfit = {name: found for name, path in binaries.items() if (found := fit.mismatch(path))}
    all_unfit = len(unfit) == len(binaries)
    # Some packages carry helpers, or whole modules, for several platforms and pick one.
    suspects = {
        name: mismatch
        for name, mismatch in unfit.items()
        if all_unfit or is_tagged(name) or grader.linked_against(name)
    }
    suspects.update(_without_entry_point(binaries.keys() - unfit.keys(), binaries, fit))
    needed = [name for name in suspects if not _has_stand_in(name, binaries[name], env)]
    severity, file = grader.of_files(distribution, needed) if needed else ("note", "")
    tag = read_tag(distribution.metadata, env.files) if suspects else None
    if severity == "note":
        if not suspects or not all_unfit or (tag or "any").endswith("any"):
            return None
        # With no extension module, the libraries are there to be opened through ctypes.
        severity = "note" if any(map(is_tagged, binaries)) or not needed else "warning"
        file = file or min(suspects)
    return {
        **suspects[file]._asdict(),
        "package": distribution.name,
        "severity": severity,
        "file": file,
        "files": [file, *sorted(suspects.keys() - {file})][:MOST_FILES],
        "module": module_name(file) if is_tagged(file) else None,
        "modules": distribution.modules if needed else (),
        "tag": tag,
        "entry": env.interpreter.python_path_entry(distribution.location),
    }


def _without_entry_point(
    names: set[str], binaries: dict[str, str], fit: PlatformCheck
) -> Iterator[tuple[str, Mismatch]]:
    for name in sorted(names):
        module = module_name(name)
        if module and not module.rpartition(".")[2].startswith("lib"):
            mismatch = fit.entry_point(binaries[name], module)
            if mismatch:
                yield name, mismatch


def _has_stand_in(name: str, path: str, env: StaticEnvironment) -> bool:
    """Whether an import gets another file of that name: source, or a build that fits."""
    module = module_name(name)
    found = env.finder.find(module) if module else None
    return found is not None and found.path not in (None, path)
