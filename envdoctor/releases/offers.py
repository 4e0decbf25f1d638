"""Chooses which of the releases that have a name to install, and the requirement for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from packaging.specifiers import SpecifierSet

from envdoctor.environment.requirements import allows
from envdoctor.releases.answers import Offer, Span
from envdoctor.releases.index_project import IndexProject, Release, first_to_exclude


def list_offers(
    project: IndexProject, span: Span, run: Sequence[Release], accepted: Sequence[SpecifierSet]
) -> Iterator[Offer]:
    """The newest that fits and that other packages accept, and then the newest that fits.

    `run` has the releases from the first with the name up to, but without, `span.removed`.
    """
    fitting = [release for release in run if release.fits and release not in span.unread]
    agreed = [one for one in fitting if all(allows(r, str(one.version)) for r in accepted)]
    for choices in filter(None, (agreed, fitting)):
        # An upgrade stays within one major version, since the next may break something else.
        nearby = [one for one in choices if one.version.major == choices[0].version.major]
        chosen = (nearby if span.is_upgrade else choices)[-1]
        cap = first_to_exclude(run[run.index(chosen) + 1 :]) or span.removed
        yield Offer(chosen, project.requirement(span.added, cap), chosen in agreed)
