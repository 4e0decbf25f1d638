"""Every installed file against its record, and what installers have left lying about."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, TypedDict

from packaging.utils import canonicalize_name

from envdoctor.environment import metadata
from envdoctor.environment.distribution import Distribution, RecordedFile, is_binary, is_dispensable
from envdoctor.environment.integrity.damage import MISSING, WRONG_HASH, Damage, examine, has_digest
from envdoctor.environment.integrity.impact import Impact, is_blamed
from envdoctor.environment.integrity.shared_files import SharedFiles
from envdoctor.model.facts import AnyItem, Fact, Facts, Kind, Severity, items_fact
from envdoctor.model.report import most_severe
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe

MOST_FILES = 100


class MissingFiles(TypedDict):
    file: Annotated[str, "The file that matters most, as it is recorded."]
    files: Annotated[Sequence[str], "The first hundred such files."]
    count: Annotated[int, "How many there are."]
    location: Annotated[str, "The folder that the paths start from."]
    modules: Annotated[
        Sequence[str], "The top-level modules, if an import is known to need the file."
    ]
    checkout: Annotated[str, "The source of an editable install, if that is gone."]


class DamagedFiles(TypedDict):
    file: Annotated[str, "The file that matters most, as it is recorded."]
    files: Annotated[Sequence[str], "The first hundred such files."]
    count: Annotated[int, "How many there are."]
    location: Annotated[str, "The folder that the paths start from."]
    modules: Annotated[
        Sequence[str], "The top-level modules, if an import is known to need the file."
    ]
    fault: Annotated[str, "`empty`, `truncated`, `lfs`, `misaligned`, `corrupt` or `edited`."]
    detail: Annotated[str, "What is true of the file, as the rest of a sentence."]


class StaleFile(TypedDict):
    file: Annotated[str, "The stale file or folder."]
    hides: Annotated[str, "The recorded file."]
    modules: Annotated[Sequence[str], "The package's top-level modules."]


class PipLeftovers(TypedDict):
    location: Annotated[str, "The folder."]
    names: Annotated[Sequence[str], "The entries, which start with `~`."]
    paths: Annotated[Sequence[str], "Their full paths."]
    lost: Annotated[Sequence[str], "`name==version` of those that were never replaced."]
    modules: Annotated[Sequence[str], "The top-level modules of those."]


FACTS = (
    items_fact(
        "files.missing", MissingFiles, "Packages that lack files which their installer recorded."
    ),
    items_fact(
        "files.damaged", DamagedFiles, "Packages with files that are not as they were installed."
    ),
    Fact("files.implicated", Kind.FLAG, "Whether the failure involves a damaged package."),
    items_fact(
        "files.stale",
        StaleFile,
        "Packages in which a file that nothing records is imported in place of a recorded one.",
    ),
    items_fact(
        "files.leftovers",
        PipLeftovers,
        "What an interrupted pip left behind, for each folder on the path.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    impact, shared_files = env.impact, SharedFiles(env.inventory)
    missing, damaged = [], []
    for distribution in (*env.inventory.active.values(), *_conda_libraries(env)):
        faults = dict(_faults(distribution, env, shared_files))
        if gone := [path for path, damage in faults.items() if damage is MISSING]:
            missing.append(_missing(distribution, gone, impact))
        elif distribution.checkout and not env.files.exists(distribution.checkout):
            missing.append(_without_checkout(distribution, distribution.checkout))
        if hurt := {path: damage for path, damage in faults.items() if damage is not MISSING}:
            damaged.append(_damaged(distribution, hurt, impact))
    return {
        "files.missing": missing,
        "files.damaged": damaged,
        "files.implicated": any(is_blamed(item, env.request.failure) for item in damaged),
        "files.stale": list(_stale(env, shared_files)),
        "files.leftovers": list(_leftovers(env)),
    }


PROBE = CachedProbe("Files against their record", FACTS, probe)


def _conda_libraries(env: StaticEnvironment) -> Iterator[Distribution]:
    """The libraries of conda's packages that are not Python distributions."""
    inventory, prefix = env.inventory, env.interpreter.prefix
    for package in inventory.conda:
        libraries = tuple(
            file._replace(path=os.path.relpath(file.path, prefix))
            for file in inventory.conda_files[package.name]
            if is_binary(file.path) and "site-packages" not in file.path
        )
        if libraries:
            details = ("conda", package.name, None, (), (), libraries, True)
            yield Distribution(package.name, package.version, prefix, prefix, *details)


def _faults(
    distribution: Distribution, env: StaticEnvironment, shared_files: SharedFiles
) -> Iterator[tuple[str, Damage]]:
    failure = env.request.failure
    # A crash with no message is reason enough to read the whole of what was being imported.
    crashed = failure and failure.signal and {*failure.importing} & {*distribution.modules}
    hashes = env.request.hashes or bool(crashed)
    folder, binary_cache = os.path.join(distribution.location, ""), env.binary_cache
    for file in distribution.files:
        if not is_dispensable(file.path):
            damage = examine(folder + file.path, file, binary_cache, hashes=hashes)
        elif env.request.hashes:
            intact = has_digest(distribution.locate(file), file.digest, binary_cache.files)
            damage = Damage("edited", WRONG_HASH) if intact is False else None
        else:
            continue
        if damage and (
            damage is MISSING or not shared_files.explain(distribution, file, binary_cache.files)
        ):
            yield file.path, damage
    for path in distribution.unrecorded:
        damage = examine(path, RecordedFile(path), binary_cache, hashes=False)
        if damage and damage is not MISSING:
            yield path, damage


def _item(distribution: Distribution, paths: list[str], file: str, severity: str) -> AnyItem:
    return {
        "package": distribution.name,
        "severity": severity,
        "file": file,
        "files": [file, *(path for path in paths if path != file)][:MOST_FILES],
        "count": len(paths),
        "location": distribution.location,
        "modules": distribution.modules if severity != "note" else (),
    }


def _missing(distribution: Distribution, paths: list[str], impact: Impact) -> AnyItem:
    severity, file = impact.of_files(distribution, paths)
    libraries = [path for path in paths if is_binary(path)]
    # No import statement shows the need for a library that is opened through ctypes.
    if severity == "note" and libraries and len(libraries) == len(distribution.binaries):
        severity, file = "warning" if distribution.modules else "note", libraries[0]
    users = [owner.name for owner, _ in impact.linked_against(file)] if libraries else []
    packages = list(dict.fromkeys([distribution.name, *users]))
    return {**_item(distribution, paths, file, severity), "packages": packages}


def _without_checkout(distribution: Distribution, checkout: str) -> AnyItem:
    """A note, since an image often runs the same code from its working folder."""
    item = _item(distribution, [checkout], checkout, "note")
    return {**item, "checkout": checkout, "modules": distribution.modules}


def _damaged(distribution: Distribution, faults: Mapping[str, Damage], impact: Impact) -> AnyItem:
    paths = [path for path, damage in faults.items() if damage.fault != "edited"]
    severity: Severity
    severity, file = impact.of_files(distribution, paths) if paths else ("note", min(faults))
    # Files are deleted and edited on purpose, but nobody means to cut one short.
    severity = most_severe([severity, "warning"]) if paths else severity
    return {**_item(distribution, paths or list(faults), file, severity), **faults[file]._asdict()}


def _stale(env: StaticEnvironment, shared_files: SharedFiles) -> Iterator[AnyItem]:
    for distribution in env.inventory.active.values():
        for stale, hidden in shared_files.hidden(distribution, env.finder):
            if not shared_files.owners(distribution, stale):
                yield {
                    "package": distribution.name,
                    "file": os.path.join(distribution.location, stale.partition("/__init__.")[0]),
                    "hides": hidden,
                    "modules": distribution.modules,
                }


def _leftovers(env: StaticEnvironment) -> Iterator[AnyItem]:
    """pip renames what it is about to replace, turning the first letter into `~`."""
    files = env.files
    for folder in {os.path.realpath(entry): entry for entry in env.interpreter.path}.values():
        names = [name for name in files.names(folder) if name.startswith("~")]
        if not names or not folder.endswith("-packages"):
            continue
        paths = [os.path.join(folder, name) for name in names]
        lost, modules = [], []
        for path in (path for path in paths if path.endswith(".dist-info")):
            name, version, *_ = metadata.read_headers(path, files)
            if name[:1].isalnum() and canonicalize_name(name) not in env.inventory.active:
                lost.append(f"{name}=={version}" if version else name)
                record = metadata.read_record(path, files) or ()
                modules += sorted({file.path.split("/")[0].removesuffix(".py") for file in record})
        yield {
            "location": folder,
            "names": names,
            "paths": paths,
            "lost": lost,
            "modules": [name for name in modules if name.isidentifier()],
            "severity": "warning" if lost else "note",
        }
