"""Which matches are reported, and in which order: the likeliest root cause first."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from envdoctor.engine.matching import Match
from envdoctor.model.failure import Failure, Proximity
from envdoctor.model.report import CONFIDENCES, SEVERITIES

LAST_RESORT = -9  # the rank of a rule that speaks only when no other does


def without_packages(match: Match, packages: Iterable[str]) -> Match | None:
    """The match for its other packages; None if it was about these alone."""
    dropped = set(packages)
    if dropped.issuperset(match.subjects):
        return None
    if dropped.isdisjoint(match.subjects):
        return match
    return match._replace(packages=tuple(name for name in match.packages if name not in dropped))


def supersede(matches: Sequence[Match]) -> list[Match]:
    """A specific rule hides a general one, for the packages that the specific one covers."""
    hiders: dict[str, list[Match]] = {}
    for match in matches:
        for general in match.rule.supersedes:
            hiders.setdefault(general.lower(), []).append(match)
    kept = []
    for match in matches:
        specific = [m for m in hiders.get(match.rule.id.lower(), ()) if _may_hide(m, match)]
        if any(not hider.packages or _share_a_line(hider, match) for hider in specific):
            continue
        covered = [package for hider in specific for package in hider.packages]
        if rest := without_packages(match, covered) if specific else match:
            kept.append(rest)
    return kept


def _may_hide(specific: Match, general: Match) -> bool:
    """Neither a guess nor a note may hide what is known to fail."""
    if specific.severity == "note" and general.severity != "note":
        return False
    if general.symptom_match and not specific.symptom_match:
        return False
    return not _is_guess(specific) or general.confidence == "possible"


def _share_a_line(one: Match, other: Match) -> bool:
    return bool(
        one.symptom_match
        and other.symptom_match
        and one.symptom_match.line == other.symptom_match.line
    )


def _is_guess(match: Match) -> bool:
    """Whether it rests on facts that are unknown. A rule that needs none does not."""
    return match.confidence == "possible" and not match.proven


def rank(matches: Iterable[Match], failure: Failure | None) -> list[Match]:
    """Against a failure, whatever does not explain it, or adds nothing, is only a note."""
    if failure is None:
        return sorted(matches, key=_gravity)
    causes: list[Match] = []
    notes: list[Match] = []
    for match in sorted(matches, key=lambda match: _likelihood(match, failure)):
        if causes and match.rule.rank == LAST_RESORT:
            continue
        if _explains(match, failure) and not any(_covers(cause, match) for cause in causes):
            causes.append(match)
        else:
            notes.append(match._replace(severity="note"))
    return causes + notes


def _gravity(match: Match) -> tuple[int, int, str]:
    return SEVERITIES.index(match.severity), -match.rule.rank, match.rule.id.lower()


def _explains(match: Match, failure: Failure) -> bool:
    """A symptom does; so does a predicted error in a package whose import failed."""
    if match.severity != "error":
        return False
    if match.symptom_match:
        return not (
            failure.is_ordinary_error and match.symptom_match.proximity is Proximity.ELSEWHERE
        )
    modules = {(frame.module or "").partition(".")[0] for frame in failure.loading}
    installed = match.scope.snapshot.items("packages.all")
    owners = {item["package"] for item in installed if modules & {*item.get("modules", ())}}
    return not {*owners, *(frame.package for frame in failure.loading)}.isdisjoint(match.packages)


def _covers(better: Match, other: Match) -> bool:
    """Whether a better cause leaves nothing for another to explain."""
    if better.rule is other.rule or not _share_a_line(better, other):
        return False
    ruled_out = better.confidence == "confirmed" and other.confidence == "possible"
    return ruled_out or other.rule.rank < 0 <= better.rule.rank


def _likelihood(match: Match, failure: Failure) -> tuple[object, ...]:
    symptom_match = match.symptom_match
    return (
        match.rule.rank == LAST_RESORT,
        CONFIDENCES.index(match.confidence),
        symptom_match.proximity if symptom_match else Proximity.ELSEWHERE,
        -match.rule.rank,
        failure.package not in match.packages,
        {*match.packages}.isdisjoint(failure.packages),
        -symptom_match.length if symptom_match else 0,
        _gravity(match),
    )
