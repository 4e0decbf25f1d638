"""From how a command ended to the report on why."""

from __future__ import annotations

import dataclasses
import os
import re

from envdoctor.environment.introspect import StartupFailure
from envdoctor.examination.diagnosis import diagnose
from envdoctor.examination.examiner import Examiner
from envdoctor.logs.parse import read_failure
from envdoctor.model.facts import Facts
from envdoctor.model.failure import Failure
from envdoctor.model.report import Report
from envdoctor.model.snapshot import Snapshot
from envdoctor.probes.environment import Environment
from envdoctor.probes.host import machine
from envdoctor.runner.child import RunResult
from envdoctor.runner.cpu_faults import CpuFault
from envdoctor.runner.instructions import extension_of, is_trap

SHOWN_BYTES = 6


def find_cause(examiner: Examiner, ending: RunResult) -> Report:
    failure = failure_of(ending)
    observed: Facts = {}
    if ending.fault and ending.fault.signal == failure.signal:
        observed = _fault_facts(ending.fault, examiner.open_environment())
    if ending.out_of_memory is not None:
        observed["crash.out_of_memory"] = ending.out_of_memory
    return diagnose(examiner, dataclasses.replace(failure, observed=observed), from_target=True)


def failure_of(ending: RunResult) -> Failure:
    failure = read_failure(ending.output, ending.signal)
    # A pool only says that a worker is gone. If the error is of another sort, it got over that.
    if ending.inner_signal and not ending.signal and not failure.is_ordinary_error:
        return dataclasses.replace(failure, signal=ending.inner_signal)
    return failure


def in_brief(ending: RunResult) -> str:
    """One line on how it failed."""
    failure = failure_of(ending)
    error = failure.error.partition("\n")[0] if failure.exception else ""
    return error[:200] or f"it {ending}"


def _fault_facts(fault: CpuFault, env: Environment) -> Facts:
    package = _owner(fault.library, env)
    facts: Facts = {
        "crash.library": fault.library,
        "crash.package": package,
        "crash.local_build": package is not None and _is_local_build(package, env),
        "crash.mapped_file": fault.file,
        "crash.mapped_package": _owner(fault.file, env),
        "crash.past_end": fault.past_end,
        "crash.stack_overflow": fault.overflow,
    }
    if fault.signal == "SIGILL" and fault.instruction:
        facts.update(_instruction_facts(fault.instruction, Snapshot(machine.probe(env))))
    return facts


def _instruction_facts(code: bytes, machine: Snapshot) -> Facts:
    architecture = machine.text("cpu.architecture") or ""
    facts: Facts = {
        "crash.instruction": code[:SHOWN_BYTES].hex(" "),
        "crash.trap": is_trap(code, architecture),
    }
    features = [str(flag) for flag in machine.items("cpu.features")]
    if extension := extension_of(code, architecture, features):
        facts.update({"crash.instruction_set": extension.name, "crash.cpu_feature": extension.flag})
    return facts


def _owner(path: str | None, env: Environment) -> str | None:
    """The kernel gives a path with its links resolved, where records have it as installed."""
    if path is None or isinstance(env.introspection, StartupFailure):
        return None
    python = env.interpreter
    for folder in (*python.path, python.prefix):
        real = os.path.join(os.path.realpath(folder), "")
        recorded = os.path.join(folder, path.removeprefix(real))
        if owner := env.inventory.owner_of(recorded):
            return owner
    return None


def _is_local_build(package: str, env: Environment) -> bool:
    """An index takes no wheel with the plain `linux` tag, so such a one was built from source."""
    found = env.inventory.active.get(package)
    wheel = env.files.text(os.path.join(found.metadata, "WHEEL")) if found else None
    by_conda = found is not None and found.installer == "conda"
    return not by_conda and bool(re.search(r"^Tag: \S+-linux_", wheel or "", re.MULTILINE))
