"""Which CUDA, cuDNN and GPUs the installed packages were built for, read without importing them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, TypedDict

from envdoctor.environment.distribution import Distribution
from envdoctor.model.facts import AnyItem, Fact, Facts, Kind, Version, items_fact
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.rule_data import table

NVIDIA_WHEEL = re.compile(r"nvidia-(?P<library>[\w-]+?)(?:-cu(?P<cuda>\d\d))?")
_LIBDEVICE = "nvvm/libdevice/libdevice.10.bc"


class CudaBuild(TypedDict):
    cuda: Annotated[Version, "Its CUDA, as exactly as its files say."]
    cuda_major: Annotated[Version, "The first number of that."]
    cudnn: Annotated[Version, "The cuDNN that it was built with, if it says."]
    architectures: Annotated[
        Sequence[str], "Its kernels, if it says: `sm_80` is machine code, `compute_80` PTX."
    ]


class NvidiaWheel(TypedDict):
    library: Annotated[str, "Its name without `nvidia-` and `-cu12`: `cudnn`."]
    version: Annotated[Version, "Its version."]
    cuda_major: Annotated[Version, "The CUDA in its name, if there is one."]
    folder: Annotated[str, "The folder of its shared libraries."]


FACTS = (
    Fact(
        "cuda.*",
        Kind.VERSION,
        "The CUDA that a package in `rules/data/gpu-builds/` was built for; absent if none.",
        "the CUDA of {}",
    ),
    Fact(
        "rocm.*",
        Kind.VERSION,
        "The ROCm that such a package was built for; absent if none.",
        "the ROCm of {}",
    ),
    items_fact("gpu.builds", CudaBuild, "The installed frameworks that were built for CUDA."),
    items_fact(
        "gpu.wheels", NvidiaWheel, "NVIDIA's own wheels: the CUDA libraries, cuDNN and NCCL."
    ),
    Fact(
        "nvidia_folder.*",
        Kind.TEXT,
        "The `folder` of such a wheel, by its `library`.",
        "the folder of the {} wheel",
    ),
    Fact(
        "gpu.libdevice_root",
        Kind.TEXT,
        "The folder in this environment that holds `nvvm/libdevice`, which XLA needs.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    installed = env.inventory.active
    facts: Facts = dict.fromkeys(("cuda.*", "rocm.*", "nvidia_folder.*"))
    builds = []
    for name in sorted(table("gpu-builds").keys() & installed.keys()):
        found = installed[name]
        if rocm := read_trait(found, "rocm", env):
            facts[f"rocm.{name}"] = rocm
        elif cuda := read_trait(found, "cuda", env):
            facts[f"cuda.{name}"] = cuda
            builds.append(_build(found, cuda, env))
    wheels = [wheel for found in installed.values() if (wheel := _wheel(found))]
    facts.update({f"nvidia_folder.{wheel['library']}": wheel["folder"] for wheel in wheels})
    return {
        **facts,
        "gpu.builds": builds,
        "gpu.wheels": wheels,
        "gpu.libdevice_root": next(_libdevice_roots(env), None),
    }


PROBE = CachedProbe("What packages were built for", FACTS, probe)


def read_trait(found: Distribution, trait: str, env: StaticEnvironment) -> str | None:
    """What the first source that knows says, of those in `rules/data/gpu-builds/`."""
    for source in table("gpu-builds").get(found.name, {}).get(trait, ()):
        matches = re.findall(source["pattern"].encode(), _content(found, source, env))
        if matches:
            # A compiler may leave pieces of a string beside the whole.
            longest: bytes = max(matches, key=len)
            return longest.decode("ascii", "replace")
    return None


def _content(found: Distribution, source: Mapping[str, str], env: StaticEnvironment) -> bytes:
    home = found.checkout or found.location
    if "file" in source:
        return env.files.read(os.path.join(home, source["file"])) or b""
    if "needed_by" in source:
        elf = env.binary_cache.elf(os.path.join(home, source["needed_by"]))
        return os.fsencode("\n".join(elf.needed if elf else ()))
    listed = (found.name, *found.requires, *map(os.path.basename, found.binaries))
    return os.fsencode("\n".join(listed))


def _build(found: Distribution, cuda: str, env: StaticEnvironment) -> AnyItem:
    architectures = read_trait(found, "architectures", env) or ""
    return {
        "package": found.name,
        "cuda": cuda,
        "cuda_major": cuda.partition(".")[0],
        "cudnn": read_trait(found, "cudnn", env),
        "architectures": re.findall(r"(?:sm|compute)_\d{2,3}[af]?", architectures),
    }


def _wheel(found: Distribution) -> AnyItem | None:
    named = NVIDIA_WHEEL.fullmatch(found.name)
    if not named or "nvidia" not in {file.path.partition("/")[0] for file in found.files}:
        return None
    return {
        "package": found.name,
        "library": named["library"],
        "version": found.version,
        "cuda_major": named["cuda"],
        "folder": next(map(os.path.dirname, found.binaries), None),
    }


def _libdevice_roots(env: StaticEnvironment) -> Iterator[str]:
    for found in env.inventory.active.values():
        for file in found.files if NVIDIA_WHEEL.fullmatch(found.name) else ():
            if file.path.endswith(_LIBDEVICE):
                yield found.locate(file)[: -len(_LIBDEVICE) - 1]
    if env.files.is_file(os.path.join(env.interpreter.prefix, _LIBDEVICE)):
        yield env.interpreter.prefix
