"""Turns the faults on a program's path into the items of the `usage.*` facts."""

from __future__ import annotations

import difflib
from collections.abc import Sequence

from envdoctor.model.facts import Facts
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.packages.import_scan import as_broken_import
from envdoctor.probes.packages.program import (
    MissingPackage,
    MissingUse,
    RefusedImport,
    StandardUse,
    Use,
)
from envdoctor.probes.packages.program_causes import (
    Cause,
    cause_of,
    package_of,
    provider_of,
    requirement_for,
)
from envdoctor.program.faults import Fault, Missing, Reach
from envdoctor.releases.sought import Sought
from envdoctor.stdlib.changes import ADDED, find_change
from envdoctor.stdlib.successors import find_backport, find_successor
from envdoctor.stdlib.wording import describe_fitting_versions, describe_history

SIMILAR = 0.85  # the least ratio of `difflib` at which a name may be a misspelling of another


def list_items(faults: Sequence[Fault], env: StaticEnvironment) -> Facts:
    by_cause: dict[Cause, list[Fault]] = {cause: [] for cause in Cause}
    for fault in faults:
        if as_broken_import(fault, env) is None:
            by_cause[cause_of(fault, env)].append(fault)
    return {
        "usage.not_installed": [_not_installed(f, env) for f in by_cause[Cause.NOT_INSTALLED]],
        "usage.missing_names": [_missing_name(f, env) for f in by_cause[Cause.OTHER_RELEASE]],
        "usage.standard_names": [_standard_name(f, env) for f in by_cause[Cause.OTHER_PYTHON]],
        "usage.refused": [_refused(fault, env) for fault in by_cause[Cause.REFUSED]],
    }


def _use(fault: Fault, env: StaticEnvironment, *others: str) -> Use:
    package, shorten = package_of(fault, env), env.request.shorten
    start = fault.last_own_place
    return {
        "package": package.name if package else None,
        "packages": [*others],
        "severity": fault.reach.severity,
        "user": package.label if package else shorten(fault.place.module.source.path),
        "fails": _what_fails(fault),
        "place": shorten(fault.place.describe()),
        "reached": shorten(start.describe()) if start and start != fault.place else None,
    }


def _what_fails(fault: Fault) -> str:
    if fault.reach is Reach.OPTIONAL:
        return "The program may work all the same, for example if it never runs that line."
    if imported := fault.failing_import:
        return f"So `import {imported}` fails."
    if fault.reach is Reach.POSSIBLE:
        return "The program fails if it gets to that line."
    return "The program fails at that line."


def _not_installed(fault: Fault, env: StaticEnvironment) -> MissingPackage:
    install = requirement_for(fault, env)
    names = [install] if install and install.replace("-", "").isalnum() else []
    return {**_use(fault, env, *names), "module": fault.missing.dotted, "install": install}


def _missing_name(fault: Fault, env: StaticEnvironment) -> MissingUse:
    missing, provider = fault.missing, provider_of(fault.missing, env)
    assert provider is not None and missing.kind != "refusal"
    removal = env.removals[missing.dotted] if env.absence.is_removed(missing) else None
    caller = fault.place.module
    return {
        **_use(fault, env, provider.name),
        "provider": provider.name,
        "project": provider.name,
        "what": Sought(missing.kind, missing.name, missing.module, missing.owner).describe(),
        "kind": missing.kind,
        "module": missing.module,
        "name": missing.name,
        "owner": missing.owner or None,
        "caller_module": None if caller.is_own else caller.module.name,
        "since": removal.since if removal else None,
        "successor": removal.successor if removal else None,
        "similar": _similar_name(missing, env) if caller.is_own and not removal else None,
    }


def _similar_name(missing: Missing, env: StaticEnvironment) -> str | None:
    names = env.absence.modules.names_in(missing.module) if missing.module else ()
    public = sorted(name for name in names if not missing.owner and not name.startswith("_"))
    return next(iter(difflib.get_close_matches(missing.name, public, 1, SIMILAR)), None)


def _standard_name(fault: Fault, env: StaticEnvironment) -> StandardUse:
    """The table of removed names knows more backports, and the library's history more names."""
    missing, absence = fault.missing, env.absence
    history = pythons = install = successor = None
    if (use := absence.standard_history(missing)) and use.history:
        change = find_change(use.history.releases, absence.releases)
        history, pythons = describe_history(use, change), describe_fitting_versions(change)
        package, module = find_backport(use) if change.kind == ADDED else (None, None)
        if module == missing.dotted:
            install = package
        elif package:
            successor = f"`{module}`, of the package {package}"
        elif change.kind != ADDED and (renamed := find_successor(use)):
            successor = f"`{renamed}`"
    removal = env.removals[missing.dotted] if absence.is_removed(missing) else None
    since = removal and removal.since
    return {
        **_use(fault, env),
        "what": f"{missing.dotted} {missing.owner}".strip(),
        "history": history or f"Python {since} removed `{missing.dotted}`",
        "pythons": pythons or f"older than {since}",
        "install": removal.backport if removal else install,
        "successor": f"`{removal.successor}`" if removal and removal.successor else successor,
    }


def _refused(fault: Fault, env: StaticEnvironment) -> RefusedImport:
    return {
        **_use(fault, env),
        "module": fault.missing.module,
        "error": fault.missing.name,
        "is_syntax_error": fault.place.module.source.syntax_error is not None,
    }
