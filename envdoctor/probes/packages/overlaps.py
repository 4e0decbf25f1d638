"""Finds distributions that were installed over each other: two packages, or two versions of one."""

from __future__ import annotations

import itertools
import os
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Optional, TypedDict

from packaging.utils import canonicalize_name

from envdoctor.environment.conda import CondaPackage
from envdoctor.environment.distribution import (
    Distribution,
    RecordedFile,
    is_binary,
    is_dispensable,
    module_name,
)
from envdoctor.environment.integrity.shared_files import SharedFiles
from envdoctor.environment.inventory import index_by_metadata
from envdoctor.model.facts import Facts, Package, Packages, Severity, Version, items_fact
from envdoctor.model.report import SEVERITIES, most_severe
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.packages.lost_code import Loss, Overwrite
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.rule_data import table

_NAMESPACE_LIMIT = 2048  # bytes; enough for a licence header and one line of code
_DECLARES_NAMESPACE = re.compile(r"extend_path|declare_namespace")


class Overlap(TypedDict):
    packages: Packages
    severity: Severity
    file: Annotated[str, "The outermost file that they share."]
    count: Annotated[int, "How many files they share."]
    modules: Annotated[Sequence[str], "The top-level modules of those files."]
    winner: Annotated[Optional[Package], "The package whose copy of `file` is on disk."]
    loser: Annotated[Package, "The package that lost the most by that."]
    lost: Annotated[Optional[str], "The code that it lost and that is in use, in words."]
    users: Annotated[Packages, "The packages that use that code."]
    hidden_names: Annotated[Sequence[str], "For a note: what a hidden module defines, if known."]
    keep: Annotated[Package, "The package that the user most likely wants."]
    others: Annotated[Packages, "The other packages."]


class StaleFiles(TypedDict):
    severity: Severity
    modules: Annotated[Sequence[str], "The top-level modules, if files of two versions are mixed."]
    stale: Annotated[Optional[str], "A file of another version that is still there."]
    hides: Annotated[Optional[str], "The current file that the stale one shadows."]


class DuplicateInstall(StaleFiles):
    package: Package
    versions: Annotated[Sequence[str], "The versions, starting with the one installed last."]
    copies: Annotated[int, "How many records there are in the folder."]
    location: Annotated[str, "The folder."]
    conda_name: Annotated[Optional[str], "The conda package, if conda installed one copy."]
    conda_version: Annotated[Optional[Version], "The version in conda's records."]
    conda_spec: Annotated[Optional[str], "That package, as an argument for `conda install`."]
    pip_version: Annotated[Optional[Version], "The version that pip installed beside it."]


FACTS = (
    items_fact(
        "overlaps.shared",
        Overlap,
        "Groups of packages that overwrite or hide each other's code.",
    ),
    items_fact(
        "overlaps.doubled",
        DuplicateInstall,
        "Distributions that are in one folder in several versions, or from both conda and pip.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    shared_files = SharedFiles(env.inventory)
    return {
        "overlaps.shared": list(_overlaps(env, shared_files)),
        "overlaps.doubled": list(_duplicates(env, shared_files)),
    }


PROBE = CachedProbe("Packages installed over each other", FACTS, probe)


def _overlaps(env: StaticEnvironment, shared_files: SharedFiles) -> Iterator[Overlap]:
    active = set(env.inventory.active.values())
    groups: dict[str, tuple[dict[Distribution, None], set[str]]] = {}
    for pair in shared_files.pairs_sharing_a_module():
        # conda and dpkg resolve conflicts between their own packages.
        if not active.issuperset(pair) or all(found.installed_as for found in pair):
            continue
        for path in _conflicting_paths(*pair, env, shared_files):
            members, paths = groups.setdefault(re.split(r"[/.]", path)[0], ({}, set()))
            members.update(dict.fromkeys(pair))
            paths.add(path)
    merged: dict[tuple[Distribution, ...], set[str]] = {}
    for _, (members, paths) in sorted(groups.items()):
        merged.setdefault(tuple(members), set()).update(paths)
    for group, paths in merged.items():
        losses = list(_losses(group, paths, env, shared_files))
        if worst := min(losses, key=lambda loss: SEVERITIES.index(loss.severity), default=None):
            yield _overlap(group, paths, worst, env, shared_files)


def _losses(
    group: Sequence[Distribution],
    paths: set[str],
    env: StaticEnvironment,
    shared_files: SharedFiles,
) -> Iterator[Loss]:
    for loser, winner in itertools.permutations(group, 2):
        ours, theirs = shared_files.record(loser), shared_files.record(winner)
        lost = {
            path
            for path in paths & ours.keys() & theirs.keys()
            if shared_files.is_on_disk(winner, path, env.files)
            and not shared_files.is_on_disk(loser, path, env.files)
        }
        lost.update(own for got, own in shared_files.shadowed(loser, env.finder) if got in theirs)
        if loss := lost and Overwrite(loser, winner, lost, env, shared_files).assess():
            yield loss


def _conflicting_paths(
    one: Distribution, other: Distribution, env: StaticEnvironment, shared_files: SharedFiles
) -> Iterator[str]:
    """The files that both record, and those that shadow the other's, as magic/ does magic.py."""
    ours, theirs = shared_files.record(one), shared_files.record(other)
    for path in ours.keys() & theirs.keys():
        if _differ(ours[path], theirs[path], one, env):
            yield path
    for loser, record in ((one, theirs), (other, ours)):
        yield from (got for got, _ in shared_files.shadowed(loser, env.finder) if got in record)


def _differ(
    ours: RecordedFile, theirs: RecordedFile, owner: Distribution, env: StaticEnvironment
) -> bool:
    """Whether two records of one path have different code. Namespace stubs do not count."""
    if is_dispensable(ours.path) or not (module_name(ours.path) or is_binary(ours.path)):
        return False
    # conda writes a digest in hexadecimal and pip in base64, so those cannot be compared.
    comparable = ours.digest and len(ours.digest) == len(theirs.digest)
    resized = None not in (ours.size, theirs.size) and ours.size != theirs.size
    if not (resized or (comparable and ours.digest != theirs.digest)):
        return False
    if ours.path.endswith("__init__.py"):
        source = env.files.text(owner.locate(ours)) or ""
        is_blank = not re.search(r"^\s*(?:from|import|def|class)\b", source, re.MULTILINE)
        small = max(ours.size or 0, theirs.size or 0) < _NAMESPACE_LIMIT
        return not (small and (is_blank or _DECLARES_NAMESPACE.search(source)))
    return True


def _overlap(
    group: Sequence[Distribution],
    paths: set[str],
    loss: Loss,
    env: StaticEnvironment,
    shared_files: SharedFiles,
) -> Overlap:
    file = min(paths, key=lambda path: (path.count("/"), "__init__" not in path, path))
    holders = [found for found in group if file in shared_files.record(found)]
    winner = next(
        (found for found in holders if shared_files.is_on_disk(found, file, env.files)), None
    )
    required = {dependency.name for dependency in env.dependencies}
    well_known = {table("module-owners").get(name) for name in loss.loser.modules}
    # If nothing else decides, keep the overwritten package, which stopped working.
    keep = max(
        group,
        key=lambda d: (d.name in required, d.name in well_known, d is not winner, d is loss.loser),
    )
    return {
        "packages": [found.name for found in group],
        "severity": loss.severity,
        "loser": loss.loser.name,
        "lost": loss.proof,
        "users": loss.users,
        "hidden_names": loss.hidden_names,
        "file": file,
        "count": len(paths),
        "modules": sorted({re.split(r"[/.]", path)[0] for path in paths}),
        "winner": winner.name if winner else None,
        "keep": keep.name,
        "others": [found.name for found in group if found is not keep],
    }


def _duplicates(env: StaticEnvironment, shared_files: SharedFiles) -> Iterator[DuplicateInstall]:
    inventory = env.inventory
    in_conda = _conda_records(env)
    copies: dict[tuple[str, str], list[Distribution]] = {}
    for found in inventory.all:
        copies.setdefault((found.name, found.location), []).append(found)
    for current in inventory.active.values():
        beside = copies[current.name, current.location]
        others = [found for found in beside if found.version != current.version]
        by_pip = next((found for found in [current, *others] if not found.installed_as), None)
        conda = in_conda.get((current.name, current.location)) if by_pip else None
        # A conda or Debian package may have several records, and a checkout keeps its old ones.
        if by_pip is None or current.checkout or not (others or conda):
            continue
        yield {
            "package": current.name,
            "versions": [found.version or "an unknown version" for found in (current, *others)],
            "copies": len(beside),
            "location": current.location,
            "conda_name": conda.name if conda else None,
            "conda_version": conda.version if conda else None,
            "conda_spec": conda.spec if conda else None,
            "pip_version": by_pip.version if conda else None,
            **_stale_files(current, others, env, shared_files),
        }


def _conda_records(env: StaticEnvironment) -> dict[tuple[str, str], CondaPackage]:
    """conda's packages, by the name and folder of each distribution that they hold."""
    inventory = env.inventory
    packages = {package.name: package for package in inventory.conda}
    records: dict[tuple[str, str], CondaPackage] = {}
    for metadata, (name, _) in index_by_metadata(inventory.conda_files.items()).items():
        folder, base = os.path.split(metadata)
        records[canonicalize_name(os.path.splitext(base)[0].split("-")[0]), folder] = packages[name]
    return records


def _stale_files(
    current: Distribution,
    others: Sequence[Distribution],
    env: StaticEnvironment,
    shared_files: SharedFiles,
) -> StaleFiles:
    """The files left by other versions. Old binaries may be loaded, but old source is not."""
    for stale, hidden in shared_files.shadowed(current, env.finder) if others else ():
        severity = most_severe(["warning", env.file_severity.of_files(current, [hidden])[0]])
        return {"severity": severity, "stale": stale, "hides": hidden, "modules": current.modules}
    recorded = {file.path for file in current.files}
    paths = [file.path for other in others for file in other.files if file.path not in recorded]
    left = [
        path
        for path in paths
        if module_name(path) or is_binary(path)
        if not is_dispensable(path) and env.files.exists(os.path.join(current.location, path))
    ]
    compiled = [path for path in left if is_binary(path)]
    return {
        "severity": "warning" if compiled else "note",
        "stale": next(iter(compiled or left), None),
        "hides": None,
        "modules": current.modules if left else (),
    }
