"""Turns what the releases on the index show about a missing name into facts. Only for --online."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Optional, TypedDict

from envdoctor.logs.frames import known_owner
from envdoctor.model.facts import Package, Packages, Severity, Version, items_fact
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.versions import compare
from envdoctor.probes.probe import FailureProbe

if TYPE_CHECKING:
    from envdoctor.releases.answers import Answer, NoRelease, Span
    from envdoctor.releases.index_project import Release

# With NumPy 2.0.0rc1, the first with the new ABI: https://github.com/darshan-hpc/darshan/issues/982
FIRST_BUILDS_FOR_NUMPY2 = datetime.date(2024, 4, 1)


class SoughtName(TypedDict):
    packages: Packages
    project: Annotated[str, "The package that lacks the name, without its version."]
    lacked: Annotated[str, "The missing module, name, method or keyword."]
    what: Annotated[str, "The same in words, with its module, class or function."]


class ReleaseChange(SoughtName, total=False):
    package: Optional[Package]
    severity: Severity
    place: Annotated[Optional[str], "The file and line at which `check` predicts the failure."]
    reached: Annotated[Optional[str], "The line of the program given to `check` that leads there."]
    installed: Annotated[Optional[Version], "The installed version of `project`."]
    added: Annotated[Optional[Version], "The first release with it, if an older may be in use."]
    last: Annotated[Optional[Version], "The last release with it, unless the newest has it."]
    removed: Annotated[Optional[Version], "The release after `last`."]
    too_old: Annotated[bool, "Whether the failing release is older than those that have it."]
    unread: Annotated[Sequence[str], "Releases at the change that could not be read."]
    unloaded: Annotated[Optional[str], "The name is this submodule, which has to be imported."]
    offered: Annotated[Optional[Version], "The best release that has it and fits."]
    requirement: Annotated[Optional[str], "A requirement that selects `offered`."]
    install: Annotated[Optional[str], "The same, unless only a log gave the package's name."]
    sdist: Annotated[Optional[Version], "The same as `offered`, if that has no wheel."]
    needs_numpy1: Annotated[bool, "Whether `offered` was compiled before NumPy 2, which is in use."]
    conflicts: Annotated[bool, "Whether an installed package excludes `offered`."]
    caller: Annotated[Optional[str], "The package that uses the name, without its version."]
    outdated: Annotated[Optional[str], "The caller, if even its newest release uses the name."]
    caller_release: Annotated[Optional[Version], "The caller's nearest release that does without."]
    caller_requirement: Annotated[Optional[str], "A requirement for that, if a release fits."]
    caller_install: Annotated[Optional[str], "The same, unless only a log gave the caller's name."]


class Misspelling(SoughtName):
    none: Annotated[str, "`No release`, or the like words if only some releases were read."]
    similar: Annotated[Optional[str], "A name with nearly the same spelling that does exist."]


FACTS = (
    items_fact(
        "failure.history",
        ReleaseChange,
        "With `--online`: missing names that other releases of their package have.",
    ),
    items_fact(
        "failure.misspelled",
        Misspelling,
        "With `--online`: a name in the user's own code that no release of its package has.",
    ),
)
PROBE = FailureProbe("The release history", FACTS)


def describe_change(answer: Answer, span: Span, snapshot: Snapshot) -> ReleaseChange:
    question, move = answer.question, answer.caller_move
    installed = snapshot.text(f"package.{question.provider}")
    offered = span.offer.release if span.offer else None
    requirement = span.offer.requirement if span.offer else None
    caller_requirement = move.requirement if move else None
    # A method or a keyword is matched by its name alone, which is too little to say this of it.
    is_outdated = move and not (move.release or span.is_upgrade or question.sought.owner)

    def for_command(requirement: str | None, package: str | None, module: str | None) -> str | None:
        is_known = question.is_installed or (not installed and known_owner(module or "") == package)
        return requirement if is_known else None

    return {
        **_describe_name(answer),
        "package": question.other_package,
        "severity": question.severity,
        "place": question.place,
        "reached": question.reached,
        "installed": installed if question.is_installed else None,
        "added": _version(span.added),
        "last": _version(span.last),
        "removed": _version(span.removed),
        "too_old": span.is_upgrade,
        "unread": [str(release.version) for release in span.unread],
        "unloaded": None if question.sought.any_submodule else question.sought.dotted,
        "offered": _version(offered),
        "requirement": requirement,
        "install": for_command(requirement, question.provider, question.sought.dotted),
        "sdist": _version(offered if offered and not offered.is_wheel else None),
        "needs_numpy1": bool(offered and _needs_numpy1(question.provider, offered, snapshot)),
        "conflicts": bool(span.offer and not span.offer.suits_dependents),
        "caller": question.other_package,
        "outdated": question.other_package if is_outdated else None,
        "caller_release": _version(move.release if move else None),
        "caller_requirement": caller_requirement,
        "caller_install": for_command(caller_requirement, question.caller, question.caller_module),
    }


def _needs_numpy1(package: str | None, release: Release, snapshot: Snapshot) -> bool:
    """Such releases rarely set a limit on NumPy, so an installer would leave NumPy 2 in place."""
    uses_numpy = package in snapshot.items("needed_by.numpy")
    has_numpy2 = compare(snapshot.text("package.numpy") or "0", "2") in (0, 1)
    is_compiled = any(tag.abi != "none" for tag in release.file.tags)
    is_older = release.uploaded is not None and release.uploaded < FIRST_BUILDS_FOR_NUMPY2
    return uses_numpy and has_numpy2 and is_compiled and is_older


def describe_misspelling(answer: Answer, search: NoRelease) -> Misspelling:
    return {**_describe_name(answer), "none": search.subject, "similar": search.similar}


def _describe_name(answer: Answer) -> SoughtName:
    question = answer.question
    return {
        "packages": list(filter(None, [question.other_package, question.provider])),
        "project": question.provider or "",
        "lacked": question.sought.name,
        "what": question.sought.describe(),
    }


def _version(release: Release | None) -> str | None:
    return str(release.version) if release else None
