"""Builds the page of a cluster check: the findings, each group's drift, and unreached nodes."""

from __future__ import annotations

from envdoctor.cluster.report import Cluster, ClusterReport, Group
from envdoctor.model.words import join_words, plural
from envdoctor.render.page import Heading, Page, Prose, Row, Rows, Section
from envdoctor.render.report import report_page
from envdoctor.snapshots.page import difference_rows

SHOWN_DRIFT = 12


def cluster_page(report: ClusterReport, *, verbose: bool, program: str) -> Page:
    cluster = report.cluster
    assert cluster is not None
    *sections, (*rest, closing) = report_page(report, verbose=verbose, program=program)
    groups = [_group(group, cluster, verbose=verbose) for group in cluster.groups]
    if cluster.unreached and isinstance(closing, Prose):
        missed = plural(len(cluster.unreached), cluster.engine.noun)
        closing = Prose(f"{missed} not checked. {closing.text}")
    return [*sections, rest, *groups, _unreached(cluster), [closing]]


def _group(group: Group, cluster: Cluster, *, verbose: bool) -> Section:
    nodes = join_words(group.nodes, most=len(group.nodes) if verbose else 4)
    heading = Heading(nodes, plural(len(group.nodes), cluster.engine.noun))
    if not group.drift:
        return [heading, Prose("No drift from the driver.", indent=True)]
    shown = group.drift if verbose else group.drift[:SHOWN_DRIFT]
    left = len(group.drift) - len(shown)
    return [
        heading,
        Prose("Drift (driver -> here):", indent=True),
        difference_rows(shown),
        *([Prose(f"and {left} more (-v shows them)", "quiet", indent=True)] if left else []),
    ]


def _unreached(cluster: Cluster) -> Section:
    alike: dict[tuple[str, str], list[str]] = {}
    for node in cluster.unreached:
        alike.setdefault((node.state, node.reason), []).append(node.node)
    rows = [
        Row(state, f"{join_words(nodes)}: {reason}", tone="warning")
        for (state, reason), nodes in alike.items()
    ]
    return [Heading("Not reached"), Rows(rows)] if rows else []
