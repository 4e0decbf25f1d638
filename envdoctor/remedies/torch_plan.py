"""Makes every remedy that installs torch or one of its companions name a build that fits.

A rule says only which versions it needs (`install: torch>=2.6`), or that it needs a build for the
GPU (`gpu_build: torch`). So two rules cannot ask for builds that exclude each other.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from packaging.specifiers import SpecifierSet

from envdoctor.environment.requirements import (
    allows,
    is_satisfiable,
    parse_requirement,
    requirement_name,
)
from envdoctor.environment.torch_releases import (
    Build,
    companion_for,
    cuda_backend,
    published_builds,
)
from envdoctor.model.report import Step
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.versions import compare
from envdoctor.remedies import torch_advice
from envdoctor.remedies.pins import pinned_range
from envdoctor.remedies.torch_choice import (
    Machine,
    choose_build,
    companions,
    dependents_that_exclude,
    installable_builds,
    installed_series,
    read_machine,
)
from envdoctor.system.rule_data import table

_OFFICIAL_BUILD = re.compile(r"cpu|cu\d+|rocm[\d.]+|xpu")


class Plan(NamedTuple):
    steps: tuple[Step, ...] = ()
    text: str | None = None  # replaces the remedy's own text
    note: str | None = None  # follows that text


def plan_torch(steps: Sequence[Step], snapshot: Snapshot, logged: Mapping[str, str]) -> Plan | None:
    """A remedy's steps, fitted to the machine. None if they would change nothing, or cannot work.

    `logged` has the groups of the symptom, of which `sm`, `cc`, `driver` and `jetson` may describe
    the machine. They shape advice, and never a command.
    """
    for at, step in enumerate(steps):
        names = set(map(requirement_name, step.words))
        if step.action == "gpu_build":
            plan = _plan_for_gpu(snapshot, logged)
        elif step.action == "install" and names & {"torch", *table("torch-companions")}:
            plan = _plan_install(step, snapshot)
        else:
            continue
        if plan and plan.steps:
            return plan._replace(steps=(*steps[:at], *plan.steps, *steps[at + 1 :]))
        return plan
    return Plan(tuple(steps))


def _plan_for_gpu(snapshot: Snapshot, logged: Mapping[str, str]) -> Plan | None:
    machine = read_machine(snapshot)
    if machine is None:
        return Plan(text=torch_advice.for_unknown_machine(snapshot, logged))
    if _already_fits(machine, snapshot):
        return None
    build = _choose_within_pins(machine, SpecifierSet(), snapshot)
    if build is None:
        return Plan(text=torch_advice.for_no_build(machine, "torch"))
    if (build.series, build.version) == (installed_series(snapshot), snapshot.text("cuda.torch")):
        return Plan(text=torch_advice.FOR_MIXED_GPUS)
    if snapshot.text("installer.torch") == "conda" and build.toolkit == "CUDA":
        # conda-forge has one build for each major version of CUDA, and it has all of its GPUs.
        major = build.version.partition(".")[0]
        step = Step("conda", ("pytorch-gpu", f"cuda-version>={build.version},<{int(major) + 1}"))
        return Plan((step,), f"Install a torch for CUDA {major}, which fits this machine.")
    plan = _move_to(build, ["torch"], snapshot)
    return plan._replace(text=f"Install {torch_advice.name_of(build)}, which fits this machine.")


def _choose_within_pins(machine: Machine, wanted: SpecifierSet, snapshot: Snapshot) -> Build | None:
    """A build outside the project's range is taken only if none inside it runs on the machine."""
    pinned = wanted & pinned_range("torch", snapshot)
    return choose_build(machine, pinned, snapshot) or choose_build(machine, wanted, snapshot)


def _already_fits(machine: Machine, snapshot: Snapshot) -> bool:
    if not machine.driver_cuda:
        return bool(snapshot.text("rocm.torch"))
    major = (snapshot.text("cuda.torch") or "").partition(".")[0]
    lacks_kernels = any(item.get("package") == "torch" for item in snapshot.items("gpu.unserved"))
    return bool(major) and compare(major, machine.driver_cuda) != 1 and not lacks_kernels


def _plan_install(step: Step, snapshot: Snapshot) -> Plan | None:
    if snapshot.text("installer.torch") in ("conda", "debian"):
        return Plan((step,))  # their solvers choose the build
    wanted, installed = _range_of("torch", step.words), snapshot.text("package.torch")
    if not is_satisfiable(wanted):
        return None  # two companions were built for different series
    if installed and allows(wanted, installed):
        return _keep_torch(step, installed, snapshot)
    machine, tag = read_machine(snapshot), snapshot.text("build.torch")
    is_for_cpu = installed and not (snapshot.text("cuda.torch") or snapshot.text("rocm.torch"))
    is_for_cuda_on_amd = machine and machine.amd and not snapshot.text("rocm.torch")
    if machine and not (is_for_cpu or is_for_cuda_on_amd) and installable_builds(machine, wanted):
        build = _choose_within_pins(machine, wanted, snapshot)
        if build is None:
            return Plan(text=torch_advice.for_no_build(machine, f"torch{wanted}"))
        plan = _move_to(build, step.words, snapshot)
        chosen = f"The build that fits this machine is {torch_advice.name_of(build)}."
        return plan._replace(note=" ".join(filter(None, [chosen, plan.note])))
    if tag in ("cpu", "xpu") and snapshot.text("program.uv"):
        return _install_with_uv(tag, step.words, [], snapshot)
    if tag and tag != "cpu":
        return Plan(note=torch_advice.for_other_source(snapshot))
    may_have_gpu = snapshot.get("gpu.count") != 0 and snapshot.text("host.os") != "macos"
    is_unchecked = may_have_gpu and machine is None and not is_for_cpu and bool(wanted)
    return Plan((step,), note=torch_advice.FOR_DEFAULT_BUILD if is_unchecked else None)


def _keep_torch(step: Step, version: str, snapshot: Snapshot) -> Plan:
    """torch stays, so a companion must come in the same build."""
    named = [word for word in step.words if requirement_name(word) in table("torch-companions")]
    ranged = [word for word in named if word != requirement_name(word)]
    tag, cuda = snapshot.text("build.torch"), snapshot.text("cuda.torch")
    backend = tag or (cuda and cuda_backend(cuda))
    is_plain = not tag or _is_default_build(tag, snapshot)
    if not ranged or not backend or (is_plain and not _already_met(ranged, snapshot)):
        return Plan((step,))
    words = [f"torch=={version}", *(w for w in step.words if requirement_name(w) != "torch")]
    return _install_with_uv(backend, words, list(map(requirement_name, ranged)), snapshot)


def _is_default_build(backend: str, snapshot: Snapshot) -> bool:
    platform = (snapshot.text(name) or "" for name in ("host.os", "cpu.architecture"))
    defaults = {(b.series, b.backend) for b in published_builds(*platform) if b.is_default}
    return (installed_series(snapshot), backend) in defaults


def _move_to(build: Build, asked: Sequence[str], snapshot: Snapshot) -> Plan:
    """Installs the build, the companions that go with it, and whatever else was asked for."""
    if _is_from_elsewhere("torch", snapshot):
        return Plan(note=torch_advice.for_other_source(snapshot))
    family = {"torch": _torch_requirement(build.series, _range_of("torch", asked), snapshot)}
    stranded = dependents_that_exclude(build.series, snapshot)
    for name in companions(snapshot):
        requirement = companion_for(name, build.series)
        if requirement and not _is_from_elsewhere(name, snapshot):
            family[name] = f"{name}{own}" if (own := _range_of(name, asked)) else requirement
        else:
            stranded.append(name)
    others = [word for word in asked if requirement_name(word) not in (*family, *stranded)]
    words = [*family.values(), *others]
    note = torch_advice.for_other_packages(stranded, build.series != installed_series(snapshot))
    # pip keeps a package whose version is in the range, even if it is of another build.
    is_other_cuda = snapshot.text("cuda.torch") != build.version
    stale = _already_met(list(family.values()), snapshot) if is_other_cuda else []
    stale += _overwritten_wheels(build, snapshot)
    if build.is_default and not stale:
        return Plan((Step("install", tuple(words)),), note=note)
    plan = _install_with_uv(build.backend, words, stale, snapshot)
    return plan._replace(note=" ".join(filter(None, [plan.note, note])) or None)


def _torch_requirement(series: str, wanted: SpecifierSet, snapshot: Snapshot) -> str:
    installed = snapshot.text("package.torch")
    if installed and series == installed_series(snapshot) and allows(wanted, installed):
        return f"torch=={installed}"
    # Keep the clauses that exclude a part of the series, as in `>=2.4.1`.
    ends = (f"{series}.0", f"{series}.99")
    clauses = sorted(str(clause) for clause in wanted if not all(map(clause.contains, ends)))
    is_pinned = any(clause.startswith("==") for clause in clauses)
    return "torch" + ",".join(clauses if is_pinned else [f"=={series}.*", *clauses])


def _overwritten_wheels(build: Build, snapshot: Snapshot) -> list[str]:
    """NVIDIA's wheels for two versions of CUDA write the same files, so those left may be stale."""
    major = build.version.partition(".")[0]
    if build.toolkit != "CUDA" or (snapshot.text("cuda.torch") or major).startswith(major):
        return []
    wheels = [wheel for wheel in snapshot.items("gpu.wheels") if wheel.get("cuda_major")]
    of_other_cuda = {wheel.get("library") for wheel in wheels if wheel["cuda_major"] != major}
    return [
        wheel["package"]
        for wheel in wheels
        if wheel["cuda_major"] == major and wheel.get("library") in of_other_cuda
    ]


def _install_with_uv(
    backend: str, words: Sequence[str], stale: Sequence[str], snapshot: Snapshot
) -> Plan:
    """uv takes PyTorch's packages from PyTorch's index, and all others from the usual one."""
    python = snapshot.text("python.executable")
    is_managed = snapshot.get("python.externally_managed") is True
    is_outside = snapshot.text("outside.torch")  # in the user site, say, which uv does not change
    if not python or is_managed or is_outside or not _OFFICIAL_BUILD.fullmatch(backend):
        return Plan(note=torch_advice.for_no_command(backend, is_managed=is_managed))
    has_uv = bool(snapshot.text("program.uv"))
    command = [
        *(["uv"] if has_uv else [python, "-m", "uv"]),
        *("pip", "install", "--python", python, "--torch-backend", backend),
        *(word for name in stale for word in ("--reinstall-package", name)),
        *words,
    ]
    if has_uv:
        return Plan((Step("run", tuple(command)),))
    steps = (Step("install", ("uv",)), Step("run", tuple(command)))
    return Plan(steps, note="The command first installs uv, which can select that build.")


def _is_from_elsewhere(name: str, snapshot: Snapshot) -> bool:
    """Whether the package is a vendor's build, or came from a checkout or a URL."""
    is_vendors = not _OFFICIAL_BUILD.fullmatch(snapshot.text(f"build.{name}") or "cpu")
    return is_vendors or any(snapshot.text(f"{fact}.{name}") for fact in ("checkout", "source"))


def _range_of(name: str, words: Sequence[str]) -> SpecifierSet:
    requirements = filter(None, map(parse_requirement, words))
    return SpecifierSet(",".join(str(r.specifier) for r in requirements if r.name == name))


def _already_met(words: Sequence[str], snapshot: Snapshot) -> list[str]:
    """The packages that are installed in a version which these requirements allow."""
    versions = {name: snapshot.text(f"package.{name}") for name in map(requirement_name, words)}
    return [
        name for name, have in versions.items() if have and allows(_range_of(name, words), have)
    ]
