"""Predicts imports of installed packages that fail because a module or a name is missing."""

from __future__ import annotations

from collections import Counter
from typing import Annotated, NamedTuple, Optional, TypedDict

from envdoctor.imports.failures import NotInstalled, NotProvided, Removed
from envdoctor.imports.removed_names import Removal
from envdoctor.model.facts import Facts, Package, Severity, Version, items_fact
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.packages.import_scan import BrokenImport, ImportScan
from envdoctor.probes.packages.missing_names import find_caller_and_provider
from envdoctor.probes.packages.version_mismatch import MismatchExplainer, VersionMismatch
from envdoctor.probes.probe import CachedProbe

# The values of `failure.lack` for which one package asked another for the name.
_BETWEEN_PACKAGES = ("name", "keyword", "relayed", "argument")


class FailingImport(TypedDict, total=False):
    package: Package
    severity: Severity
    reached: Annotated[Optional[str], "The line of the program given to `check` that leads there."]
    imported: Annotated[str, "The import that fails, such as `flask`."]
    place: Annotated[str, "The file and line at which it fails."]
    module: Annotated[str, "The module that is missing, or in which `name` is missing."]
    name: Annotated[Optional[str], "The missing name; absent if the module itself is missing."]
    wanted: Annotated[str, "The module and the name, joined by a dot."]


class RemovedImport(FailingImport):
    remover: Annotated[str, "`python`, or the distribution that removed it."]
    since: Annotated[Optional[Version], "The first version without it."]
    backport: Annotated[Optional[str], "A requirement that brings the module back."]
    successor: Annotated[Optional[str], "What code should use instead."]


class UndeclaredImport(FailingImport):
    install: Annotated[str, "The distribution that provides the module."]


class MismatchedImport(VersionMismatch, FailingImport, total=False):
    lacked: Annotated[str, "The last part of `wanted`, or a keyword."]
    outgrown: Annotated[bool, "Whether the package also misses names in other providers."]
    oldest: Annotated[Optional[str], "The provider's oldest series that the package accepts."]


class _Mismatch(NamedTuple):
    caller: str | None
    item: MismatchedImport


FACTS = (
    items_fact(
        "imports.removed",
        RemovedImport,
        "Packages that import or use something that has been removed. "
        "`rules/data/removed/` lists those modules and names.",
    ),
    items_fact(
        "imports.undeclared",
        UndeclaredImport,
        "Packages whose import needs a well-known module that they do not require, and that "
        "is not installed.",
    ),
    items_fact(
        "imports.lacking",
        MismatchedImport,
        "Packages that import a name or a submodule which another package does not have. For a "
        "failure, also the package that failed in this way.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    scan = ImportScan(env)
    found = scan.run()
    removed = [
        _removed(broken, scan.removals[broken.failure.full_name])
        for broken in found
        if isinstance(broken.failure, Removed)
    ]
    undeclared = [_undeclared(b) for b in found if isinstance(b.failure, NotInstalled)]
    mismatched = [_mismatched(b, env) for b in found if isinstance(b.failure, NotProvided)]
    return {
        "imports.removed": removed,
        "imports.undeclared": undeclared,
        "imports.lacking": _mark_outdated_callers(_with_logged_failure(mismatched, env)),
    }


PROBE = CachedProbe("Imports that will fail", FACTS, probe)


def _common_fields(broken: BrokenImport) -> FailingImport:
    failure = broken.failure
    return {
        "package": broken.package.name,
        "severity": broken.severity,
        "reached": broken.reached,
        "imported": broken.imported,
        "place": f"{failure.chain[-1].path}, line {failure.statement.line}",
        "module": failure.module,
        "name": failure.name,
        "wanted": failure.full_name,
    }


def _removed(broken: BrokenImport, removal: Removal) -> RemovedImport:
    return {
        **_common_fields(broken),
        "remover": removal.remover,
        "since": removal.since,
        "backport": removal.backport,
        "successor": removal.successor,
    }


def _undeclared(broken: BrokenImport) -> UndeclaredImport:
    return {**_common_fields(broken), "install": broken.cause}


def _mismatched(broken: BrokenImport, env: StaticEnvironment) -> _Mismatch:
    provider = env.inventory.active[broken.cause]
    explainer = MismatchExplainer(env)
    mismatch: VersionMismatch = {"provider": provider.name}
    if (explained := explainer.between(broken.package, provider))["verdict"] == "unmet":
        mismatch.update({"verdict": "unmet", "install": explained["install"]})
    item: MismatchedImport = {
        **_common_fields(broken),
        **mismatch,
        "lacked": broken.failure.full_name.rpartition(".")[2],
        "oldest": explainer.oldest_series(broken.package, provider),
        "outgrown": False,
    }
    return _Mismatch(broken.package.name, item)


def _with_logged_failure(predicted: list[_Mismatch], env: StaticEnvironment) -> list[_Mismatch]:
    """Put the mismatch that the failure shows first, joined with its prediction if there is one."""
    failure = env.request.failure
    missing = failure.missing_name if failure else None
    if failure is None or missing is None or missing.kind not in _BETWEEN_PACKAGES:
        return predicted
    logged = find_caller_and_provider(env, failure, missing)
    if logged is None:
        return predicted
    caller = logged["caller"]
    same = [m for m in predicted if (m.caller, m.item["lacked"]) == (caller, missing.name)]
    prediction: MismatchedImport = same[0].item if same else {}
    joined: MismatchedImport = {**prediction, **logged, "lacked": missing.name}
    return [_Mismatch(caller, joined), *(m for m in predicted if m not in same)]


def _mark_outdated_callers(mismatches: list[_Mismatch]) -> list[MismatchedImport]:
    """If a package needs missing names from several providers, it is the one that is outdated."""
    pairs = {(caller, item["provider"]) for caller, item in mismatches}
    providers = Counter(caller for caller, _ in pairs)
    return [{**item, "outgrown": providers[caller] > 1} for caller, item in mismatches]
