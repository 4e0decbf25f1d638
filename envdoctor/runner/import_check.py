"""`check --import`: adds to a check what comes of really importing."""

from __future__ import annotations

import dataclasses
import keyword
import os
from collections.abc import Iterator, Mapping, Sequence

from packaging.utils import canonicalize_name

from envdoctor.engine.ranking import LAST_RESORT
from envdoctor.examination.examiner import Examiner
from envdoctor.imports.owners import STRAYS
from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.facts import AnyItem
from envdoctor.model.report import SEVERITIES, Finding, Report
from envdoctor.model.words import plural
from envdoctor.render.progress import Show
from envdoctor.runner.cause import failure_of, find_cause, in_brief
from envdoctor.runner.failure_rate import SAMPLE
from envdoctor.runner.importer import FailedImport, Importer

BROKEN, HUNG = "failure.broken_imports", "failure.hung_imports"
CLASHING = "failure.clashing_imports"
MOST_CLASHES = 3


def check_imports(
    examiner: Examiner, named: Sequence[str], *, hashes: bool, seconds: float, show: Show
) -> Report:
    if examiner.options.snapshot is not None:
        raise EnvdoctorError("--import needs the environment itself, and a snapshot is not that")
    snapshot = examiner.examine(named, hashes=hashes)
    if snapshot.get("python.starts") is not True:
        return _remarked(
            examiner.evaluate(snapshot), "Imported nothing, since Python does not start."
        )
    packages = snapshot.items("packages.all")
    modules = list(dict.fromkeys(named or (m for item in packages for m in _main_modules(item))))
    owners = {module: item for item in packages for module in item["modules"]}

    importer = Importer(examiner.target.python, examiner.options.variables, seconds, show)
    alone = importer.alone(modules, SAMPLE if len(modules) == len(named) == 1 else 1)
    sound = [m for m in modules if all(mishap.modules != (m,) for mishap in alone)]
    if named:
        clashes = _clashes(importer, sound, SAMPLE)
    else:
        clashes = _clashes(importer, [m for m in sound if owners[m]["compiled"]], 2)

    # Nobody has said that they import a pair which we put together ourselves.
    clash_severity = "error" if named else "warning"
    causes, facts = _explain(examiner, [*alone, *clashes], owners, clash_severity)
    report = _merged(examiner.evaluate(snapshot.updated(facts)), causes)
    failed = f"; {len(modules) - len(sound)} failed" if len(sound) < len(modules) else ""
    return _remarked(report, f"Imported {len(sound)} of {plural(len(modules), 'module')}{failed}.")


def _main_modules(package: AnyItem) -> list[str]:
    """The module that is named after a package, or else all its public ones."""
    public = [
        module
        for module in package["modules"]
        if module[0] != "_" and module not in (*STRAYS, "build") and not keyword.iskeyword(module)
        if module.isidentifier() and _is_there(module, package["location"])
    ]
    return [
        module for module in public if canonicalize_name(module) == package["package"]
    ] or public


def _is_there(module: str, location: str) -> bool:
    """A package that only pulls in others has no module, though one is guessed from its name."""
    if not location.endswith("-packages") or not os.path.isdir(location):
        return True
    return any(name.partition(".")[0] == module for name in os.listdir(location))


def _clashes(importer: Importer, modules: Sequence[str], runs: int) -> list[FailedImport]:
    found: list[FailedImport] = []
    while len(modules) > 1 and len(found) < MOST_CLASHES:
        clash = importer.together(tuple(modules), runs)
        if clash is None:
            break
        found.append(clash)
        modules = [module for module in modules if module != clash.modules[-1]]
    return found


def _explain(
    examiner: Examiner,
    mishaps: Sequence[FailedImport],
    owners: Mapping[str, AnyItem],
    clash_severity: str,
) -> tuple[list[Finding], dict[str, list[AnyItem]]]:
    """The causes that rules find in the failures, and the failures themselves as facts."""
    causes: list[Finding] = []
    facts: dict[str, list[AnyItem]] = {BROKEN: [], HUNG: [], CLASHING: []}
    reports: dict[object, Report] = {}  # one broken package fails all that import it
    for mishap in mishaps:
        ending, is_clash = mishap.ending, len(mishap.modules) > 1
        severity = clash_severity if is_clash else "error"
        item = {**_describe(mishap, owners), "severity": severity}
        if is_clash:
            facts[CLASHING].append(item)
        if ending.stopped:
            facts[HUNG] += [] if is_clash else [item]
            continue
        failure = failure_of(ending)
        key = (failure.error, failure.frames[-1:], ending.status, ending.fault)
        if key not in reports:
            reports[key] = find_cause(examiner, ending)
        found = [finding for finding in reports[key].findings if finding.severity != "note"]
        if is_clash:  # which says more than a rule of last resort does
            found = [f for f in found if examiner.rule_set.find(f.id).rank > LAST_RESORT]
        causes += [dataclasses.replace(finding, severity=severity) for finding in found[:1]]
        if not (found or is_clash or reports[key].ignored):
            facts[BROKEN].append(item)
    return causes, facts


def _describe(mishap: FailedImport, owners: Mapping[str, AnyItem]) -> AnyItem:
    tops = (module.partition(".")[0] for module in mishap.modules)
    ending, frames = mishap.ending, failure_of(mishap.ending).frames
    last = next((frame for frame in reversed(frames) if frame.path[0] != "<"), None)
    return {
        "packages": [owners[top]["package"] for top in tops if top in owners],
        "module": mishap.modules[0],
        "modules": mishap.modules,
        "statement": f"import {', '.join(mishap.modules)}",
        "error": "it hangs" if ending.stopped else in_brief(ending),
        "often": str(mishap.failure_rate) if mishap.failure_rate.is_sporadic else None,
        "order": mishap.order,
        "runs": mishap.order_runs or None,
        "seconds": int(ending.seconds),
        "place": last and f"{last.function} in {last.path}",
    }


def _merged(predicted: Report, causes: Sequence[Finding]) -> Report:
    """What was seen comes first, and replaces the prediction of it."""
    findings = sorted(
        _distinct(causes, predicted.findings), key=lambda f: SEVERITIES.index(f.severity)
    )
    return dataclasses.replace(predicted, findings=tuple(findings))


def _distinct(causes: Sequence[Finding], predicted: Sequence[Finding]) -> Iterator[Finding]:
    yield from {(cause.id, cause.message): cause for cause in causes}.values()
    for finding in predicted:
        twins = (cause for cause in causes if cause.id == finding.id)
        if not any({*finding.packages} <= {*twin.packages} for twin in twins):
            yield finding


def _remarked(report: Report, remark: str) -> Report:
    return dataclasses.replace(report, remarks=(*report.remarks, remark))
