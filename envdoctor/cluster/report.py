"""The result of a cluster check: a `Report` that also says which nodes have each finding."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from envdoctor.cluster.engines import Engine
from envdoctor.model.report import Report
from envdoctor.snapshots.differences import Difference

DRIVER = "driver"


class Group(NamedTuple):
    """Nodes with the same findings and the same drift."""

    nodes: tuple[str, ...]
    report: Report
    drift: tuple[Difference, ...]  # how the nodes' environment differs from the driver's

    def to_dict(self) -> dict[str, Any]:
        report = self.report.to_dict()
        return {
            "nodes": list(self.nodes),
            **{key: report[key] for key in ("environment", "findings", "unchecked")},
            "drift": [difference.to_dict(("driver", "node")) for difference in self.drift],
        }


class Unreached(NamedTuple):
    node: str
    state: str  # dead, slow or failed
    reason: str


class Cluster(NamedTuple):
    engine: Engine
    groups: tuple[Group, ...]
    unreached: tuple[Unreached, ...]

    @property
    def reached(self) -> int:
        return sum(len(group.nodes) for group in self.groups)

    @property
    def total(self) -> int:
        return self.reached + len(self.unreached)

    def to_dict(self) -> dict[str, Any]:
        return {
            "engine": self.engine.name,
            "reached": self.reached,
            "total": self.total,
            "groups": [group.to_dict() for group in self.groups],
            "unreached": [node._asdict() for node in self.unreached],
        }


@dataclass(frozen=True)
class ClusterReport(Report):
    cluster: Cluster | None = None
    places: tuple[tuple[str, ...], ...] = ()  # the nodes of each finding

    def to_dict(self) -> dict[str, Any]:
        report = super().to_dict()
        for finding, nodes in zip(report["findings"], self.places):
            finding["nodes"] = list(nodes)
        return {**report, "cluster": self.cluster and self.cluster.to_dict()}
