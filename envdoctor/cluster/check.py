"""Checks a cluster: the nodes gather facts, and the driver judges them with its own rules."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterable, Sequence
from typing import Any

from envdoctor.bundle.archive import OLDEST_PYTHON, build_archive
from envdoctor.cluster import engines
from envdoctor.cluster.engines import Answer, Engine
from envdoctor.cluster.report import DRIVER, Cluster, ClusterReport, Group, Unreached
from envdoctor.examination.examiner import Examiner
from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.report import SEVERITIES, Finding, Report
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.words import join_words, plural
from envdoctor.snapshots.comparison import compare
from envdoctor.snapshots.differences import OTHER, Difference
from envdoctor.snapshots.file import parse_snapshot
from envdoctor.snapshots.masking import without_secrets
from envdoctor.snapshots.publishing import allowed_variables

LONGEST_SECONDS = 86_400


def check_cluster(
    examiner: Examiner,
    engine: Engine,
    where: Any,
    modules: Sequence[str] = (),
    *,
    hashes: bool = False,
    seconds: float,
) -> ClusterReport:
    """`where` is an address or a session. An empty address means the live or the default one."""
    if examiner.options.snapshot is not None:
        raise EnvdoctorError(f"--snapshot and --{engine.name} cannot be used together")
    if not 0 < seconds <= LONGEST_SECONDS:
        raise EnvdoctorError(
            f"the cluster's time-out must be above 0 and at most {LONGEST_SECONDS} s"
        )
    if engine is engines.RAY and where == "local":
        raise EnvdoctorError(
            "the address `local` would start a new Ray cluster; give a running one"
        )
    driver = examiner.examine(modules, hashes=hashes)
    errand = {
        "archive": build_archive(without=["rich"]),
        "oldest_python": OLDEST_PYTHON,
        "request": {"facts": sorted(examiner.rule_set.facts), "modules": modules, "hashes": hashes},
        "seconds": seconds,
    }
    session = engines.live_session(engine) if where == "" else where
    if session is None or isinstance(session, str):
        python, variables = examiner.target.python, examiner.options.variables
        answers = engines.through_own_driver(engine, session or "", errand, python, variables)
    else:
        answers = engines.through_session(engine, session, errand)
    return report_on(examiner, engine, driver, answers)


def report_on(
    examiner: Examiner, engine: Engine, driver: Snapshot, answers: Iterable[Answer]
) -> ClusterReport:
    snapshots, unreached = _sorted_out(answers)
    if not snapshots:
        lines = [f"  {node.node}: {node.reason}" for node in unreached]
        raise EnvdoctorError(
            "\n".join([f"no {engine.title} {engine.noun} could be examined:", *lines])
        )
    own = examiner.evaluate(driver)
    cluster = Cluster(engine, _groups(examiner, engine, driver, own, snapshots), tuple(unreached))
    reports = [Group((DRIVER,), own, ()), *cluster.groups]
    placed = _placed_findings(reports)
    return ClusterReport(
        environment=own.environment,
        findings=tuple(_with_place(finding, nodes, cluster) for finding, nodes in placed),
        unchecked=tuple(dict.fromkeys(rule for g in reports for rule in g.report.unchecked)),
        ignored=max(group.report.ignored for group in reports),
        remarks=(*own.remarks, _reach(cluster)),
        cluster=cluster,
        places=tuple(nodes for _, nodes in placed),
    )


def _sorted_out(answers: Iterable[Answer]) -> tuple[dict[str, Snapshot], list[Unreached]]:
    snapshots, unreached = {}, []
    for answer in sorted(answers, key=lambda answer: answer["node"]):
        node = answer["node"]
        if "snapshot" not in answer:
            unreached.append(Unreached(node, answer["state"], answer["reason"]))
            continue
        try:
            snapshots[node] = parse_snapshot(answer["snapshot"], "its answer")
        except EnvdoctorError as error:
            unreached.append(Unreached(node, "failed", str(error)))
    return snapshots, unreached


def _groups(
    examiner: Examiner,
    engine: Engine,
    driver: Snapshot,
    own: Report,
    snapshots: dict[str, Snapshot],
) -> tuple[Group, ...]:
    allowed = allowed_variables(examiner.shipped_rules)

    def shown(snapshot: Snapshot) -> Snapshot:
        return without_secrets(_less_engine(snapshot, engine), allowed, examiner.options.variables)

    baseline = shown(driver)
    groups: dict[object, Group] = {}
    for node, snapshot in snapshots.items():
        report = examiner.evaluate(snapshot)
        differences = compare(examiner.rule_set, baseline, own, shown(snapshot), report).differences
        drift = tuple(filter(_is_drift, differences))
        likeness = (tuple(map(_identity, report.findings)), report.unchecked, drift)
        group = groups.get(likeness, Group((), report, drift))
        groups[likeness] = group._replace(nodes=(*group.nodes, node))
    return tuple(sorted(groups.values(), key=lambda group: -len(group.nodes)))


def _less_engine(snapshot: Snapshot, engine: Engine) -> Snapshot:
    """Without what the engine sets for every task, which would be drift on every node."""
    entries = (snapshot.text("env.PYTHONPATH") or "").split(":")
    path = ":".join(entry for entry in entries if not re.search(engine.own_paths, entry))
    return snapshot.updated({"env.PYTHONPATH": path or None, "env.OMP_NUM_THREADS": None})


def _is_drift(difference: Difference) -> bool:
    """Any package counts, since a task is pickled by one copy and unpickled by the other."""
    if difference.is_digest:
        return False
    return difference.weight != OTHER or difference.fact.startswith("package.")


def _identity(finding: Finding) -> tuple[object, ...]:
    commands = tuple(remedy.command for remedy in finding.remedies)
    return finding.id, finding.severity, finding.packages, finding.message, commands


def _placed_findings(groups: Sequence[Group]) -> list[tuple[Finding, tuple[str, ...]]]:
    """Each finding once, with its nodes. What the driver lacks is likelier to be what is sought."""
    placed: dict[object, tuple[Finding, tuple[str, ...]]] = {}
    for group in groups:
        for finding in group.report.findings:
            first, nodes = placed.get(_identity(finding), (finding, ()))
            placed[_identity(finding)] = first, tuple(dict.fromkeys([*nodes, *group.nodes]))
    return sorted(placed.values(), key=lambda p: (SEVERITIES.index(p[0].severity), DRIVER in p[1]))


def _with_place(finding: Finding, nodes: Sequence[str], cluster: Cluster) -> Finding:
    workers = [node for node in nodes if node != DRIVER]
    every = len(workers) == cluster.reached > 1
    named = (
        f"all {plural(len(workers), cluster.engine.noun)} reached" if every else join_words(workers)
    )
    if DRIVER not in nodes:
        place = f"{named}, but not the driver"
    else:
        place = f"the driver and {named}" if workers else "the driver only"
    return dataclasses.replace(finding, evidence=(f"on: {place}", *finding.evidence))


def _reach(cluster: Cluster) -> str:
    engine = cluster.engine
    total = plural(cluster.total, f"{engine.title} {engine.noun}")
    return f"Reached {cluster.reached} of {total}. {engine.caveat}".strip()
