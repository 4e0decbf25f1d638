"""Whether torchvision and its like were built for the installed torch."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

from packaging.utils import canonicalize_name

from envdoctor.environment.distribution import Distribution
from envdoctor.model.facts import AnyItem, Fact, Facts, Kind, Version, items_fact
from envdoctor.model.versions import compare
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.gpu.builds import NVIDIA_WHEEL, read_trait
from envdoctor.probes.loader.undefined_symbols import find_undefined_symbols
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.rule_data import table

_RELEASE = re.compile(r"(\d+\.\d+)(?:\.\d+)?(?:\.post\d+)?(?:\+(?:cpu|cu\d+|rocm[\d.]+|xpu))?")


class CompanionMismatch(TypedDict):
    fault: Annotated[str, "`release`, or `cuda` if only the builds' CUDA differs."]
    built_for: Annotated[Version, "The series of torch that it was built for."]
    flavour: Annotated[str, "Its build in words, such as `with CUDA 12.4`."]
    torch_flavour: Annotated[str, "The same for the installed torch."]
    matching: Annotated[str, "A requirement for the release that fits this torch."]


FACTS = (
    Fact(
        "torch.family",
        Kind.PACKAGES,
        "torch and those of its companions, such as torchvision, that are installed.",
    ),
    items_fact(
        "torch.misfits", CompanionMismatch, "Companions whose wheels were built for another torch."
    ),
    Fact(
        "torch_requires.*",
        Kind.TEXT,
        "torch's requirement on a package, by its name without `nvidia-` and `-cu12`.",
        "torch's requirement on {}",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    facts: Facts = {fact.name: None for fact in FACTS}
    installed = env.inventory.active
    if "torch" not in installed:
        return facts
    torch = installed["torch"]
    companions = [installed[name] for name in table("torch-companions") if name in installed]
    misfits = (_misfit(companion, torch, env) for companion in companions)
    return {
        **facts,
        **_requirements(torch),
        "torch.family": [found.name for found in (torch, *companions)],
        "torch.misfits": [misfit for misfit in misfits if misfit],
    }


PROBE = CachedProbe("torch and its companions", FACTS, probe)


def _requirements(torch: Distribution) -> Facts:
    facts: Facts = {}
    for line in torch.requires:
        if bounded := re.match(r"([\w.-]+) ?\(?([=~<>][\w.*+=~<>,]+)", line):
            name = canonicalize_name(bounded[1])
            wheel = NVIDIA_WHEEL.fullmatch(name)
            facts[f"torch_requires.{wheel['library'] if wheel else name}"] = name + bounded[2]
    return facts


def _misfit(companion: Distribution, torch: Distribution, env: StaticEnvironment) -> AnyItem | None:
    ours, theirs = _series(companion), _series(torch)
    # What was built from source, by a user or a distributor, fits whatever torch it was built on.
    if not ours or not theirs or not _is_official_wheel(companion):
        return None
    entry = table("torch-companions")[companion.name]
    built_for = _built_for(entry["series"], ours)
    cuda, torch_cuda = _cuda_of(companion, env), read_trait(torch, "cuda", env) or "cpu"
    # A ROCm build answers to the name CUDA, so its flavour cannot be compared.
    other_cuda = not read_trait(torch, "rocm", env) and _differ(cuda, torch_cuda, entry)
    other_release = built_for and not _fits(built_for, theirs)
    if not (other_release or other_cuda):
        return None
    fitting = [own for own, needs in entry["series"].items() if _fits(needs, theirs)]
    # A CPU build loads beside any torch, and fails only on tensors that are on the GPU.
    refused = other_cuda and cuda != "cpu"
    return {
        "package": companion.name,
        "fault": "release" if other_release else "cuda",
        "built_for": built_for and built_for.rstrip("+"),
        "flavour": _in_words(cuda) if other_cuda else None,
        "torch_flavour": _in_words(torch_cuda) if other_cuda else None,
        "severity": None if refused or _lacks_symbols(companion, env) else "warning",
        "matching": f"{companion.name}=={fitting[-1]}.*" if fitting else None,
    }


def _lacks_symbols(companion: Distribution, env: StaticEnvironment) -> bool:
    """Neighbouring releases sometimes do load together."""
    return any(item["package"] == companion.name for item in find_undefined_symbols(env))


def _series(found: Distribution) -> str | None:
    """None for a nightly or a vendor's build, of which the table knows nothing."""
    release = _RELEASE.fullmatch(found.version or "")
    return release[1] if release else None


def _is_official_wheel(found: Distribution) -> bool:
    """The release scripts pin torch or leave it out; a build from source asks for any torch."""
    managed = found.installer in ("conda", "debian")
    return not (managed or found.checkout or "torch" in found.requires)


def _built_for(series: Mapping[str, str], own: str) -> str | None:
    last = list(series)[-1]
    carries_on = series[last].endswith("+") and compare(own, last) == 1
    return series.get(last if carries_on else own)


def _fits(built_for: str, torch: str) -> bool:
    order = compare(torch, built_for.rstrip("+"))
    return order == 0 or (order == 1 and built_for.endswith("+"))


def _cuda_of(companion: Distribution, env: StaticEnvironment) -> str | None:
    """A version, or `cpu`. The wheel's own name may lack the tag that `version.py` has."""
    text = env.files.text(os.path.join(companion.location, companion.name, "version.py"))
    tag = re.search(r"__version__ = .[\d.]+\+(?:cu(\d+)(\d)|cpu)\b", text or "")
    if not tag:
        return None
    return f"{tag[1]}.{tag[2]}" if tag[1] else "cpu"


def _differ(ours: str | None, theirs: str, entry: Mapping[str, Any]) -> bool:
    if ours is None or (ours == "cpu" and "gpu_operators" not in entry):
        return False
    depth = int(entry["same_cuda"])
    return ours.split(".")[:depth] != theirs.split(".")[:depth]


def _in_words(cuda: str | None) -> str:
    return "without CUDA" if cuda == "cpu" else f"with CUDA {cuda}"
