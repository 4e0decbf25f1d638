"""The machine's GPUs. No library of the driver's is loaded here, since a sick one can hang."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple, TypedDict

from envdoctor.model.facts import AnyItem, Fact, Facts, Kind, Unknown, Version, items_fact
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.system.process import run_command

SECONDS = 5
_FROM_SMI = ("gpu.driver_cuda", "gpu.driver_error", "gpu.count", "gpu.names", "gpu.capability")
_NO_GPU: Facts = {**dict.fromkeys(_FROM_SMI), "gpu.count": 0, "gpu.unserved": []}


class Gpu(NamedTuple):
    name: str
    capability: tuple[int, int] | None


class UnsupportedGpu(TypedDict):
    gpu: Annotated[str, "The model."]
    capability: Annotated[Version, "Its compute capability."]
    too: Annotated[str, "Whether the GPU is too `old` or too `new` for the build."]
    cuda: Annotated[Version, "The build's CUDA."]
    architectures: Annotated[str, "What the build has kernels for."]


FACTS = (
    Fact("gpu.driver", Kind.VERSION, "The running NVIDIA driver.", "the NVIDIA driver"),
    Fact(
        "gpu.driver_cuda",
        Kind.VERSION,
        "The newest CUDA that the driver supports.",
        "the driver's CUDA",
    ),
    Fact(
        "gpu.driver_error",
        Kind.TEXT,
        "What `nvidia-smi` says when it fails; absent if it works.",
        "nvidia-smi's complaint",
    ),
    Fact("gpu.count", Kind.NUMBER, "How many NVIDIA GPUs there are.", "the count of GPUs"),
    Fact("gpu.names", Kind.LIST, "Their models.", "the GPU"),
    Fact(
        "gpu.capability",
        Kind.VERSION,
        "The lowest compute capability among them, such as 8.6.",
        "the GPU's compute capability",
    ),
    items_fact(
        "gpu.unserved", UnsupportedGpu, "A GPU for which one of `gpu.builds` has no kernels."
    ),
    Fact(
        "gpu.platform",
        Kind.TEXT,
        "`wsl` or `jetson`, where the driver is not an ordinary one.",
        "the GPU platform",
    ),
    Fact("gpu.stubs", Kind.TEXT, "An entry of `LD_LIBRARY_PATH` with a stub of the driver."),
    Fact("gpu.amd", Kind.LIST, "The AMD GPUs' targets, such as `gfx1031`.", "the AMD GPU"),
    Fact(
        "gpu.amd_access",
        Kind.FLAG,
        "Whether this user may open `/dev/kfd`; absent if there is none.",
        "access to /dev/kfd",
    ),
)


def probe(env: Environment, root: str = "/") -> Facts:
    platform = _platform(root)
    kfd = os.path.join(root, "dev/kfd")
    return {
        **_nvidia(env, root, platform),
        "gpu.platform": platform,
        "gpu.stubs": next(_stub_folders(env), None),
        "gpu.amd": list(dict.fromkeys(_amd_targets(env, root))),
        "gpu.amd_access": os.access(kfd, os.R_OK | os.W_OK) if os.path.exists(kfd) else None,
    }


PROBE = LiveProbe("GPUs and their driver", FACTS, probe)


def _platform(root: str) -> str | None:
    for platform, sign in (("wsl", "dev/dxg"), ("jetson", "etc/nv_tegra_release")):
        if os.path.exists(os.path.join(root, sign)):
            return platform
    return None


def _nvidia(env: Environment, root: str, platform: str | None) -> Facts:
    banner = env.files.text(os.path.join(root, "proc/driver/nvidia/version")) or ""
    module = re.search(r"Kernel Module.*? (\d+\.[\d.]+)", banner)
    driver = module[1] if module else None
    # WSL and Windows show no kernel module: there the driver brings nvidia-smi along.
    hidden = platform == "wsl" or os.name == "nt"
    if not (banner or platform or hidden):
        return {"gpu.driver": None, **_NO_GPU}
    path = os.pathsep.join([env.variables.get("PATH", ""), f"{root}/usr/lib/wsl/lib"])
    smi = shutil.which("nvidia-smi", path=path)
    # A container that was given no GPU still sees the host's module.
    has_device = platform == "jetson" or os.path.exists(os.path.join(root, "dev/nvidiactl"))
    if not smi and not has_device:
        return {"gpu.driver": driver, **_NO_GPU}
    if not smi:
        facts = _not_known("nvidia-smi is not on PATH", env)
    elif _matters(env):
        facts = _ask_smi(smi, env)
    else:
        facts = _not_known("nvidia-smi was not asked, as no GPU framework is installed", env)
    return {**facts, "gpu.driver": driver or facts["gpu.driver"]}


def _matters(env: Environment) -> bool:
    """nvidia-smi can take seconds to wake a GPU."""
    known = env.known
    return bool(env.request.failure or known.items("gpu.builds") or known.get("torch.family"))


def _not_known(reason: str, env: Environment) -> Facts:
    unknown = Unknown(reason)
    return {
        **dict.fromkeys(("gpu.driver", *_FROM_SMI), unknown),
        "gpu.unserved": unknown if env.known.items("gpu.builds") else [],
    }


def _ask_smi(smi: str, env: Environment) -> Facts:
    summary = run_command([smi], seconds=SECONDS, variables=env.variables)
    if isinstance(summary, Unknown):
        return _not_known(summary.reason, env)
    # Driver 610 renamed the two, to "KMD Version" and "CUDA UMD Version".
    driver = re.search(r"(?:Driver|KMD) Version: (\d[\d.]*)", summary.stdout)
    cuda = re.search(r"CUDA (?:UMD )?Version: (\d[\d.]*)", summary.stdout)
    if summary.status and not driver:
        said = (summary.stdout + summary.stderr).strip().partition("\n")[0][:200]
        said = said or f"it ended with status {summary.status}"
        if said.startswith("No devices were found"):
            return {"gpu.driver": Unknown("nvidia-smi found no GPU"), **_NO_GPU}
        return {**_not_known(f"nvidia-smi failed: {said}", env), "gpu.driver_error": said}
    gpus = _list_gpus(smi, env)
    facts = _not_known(gpus.reason, env) if isinstance(gpus, Unknown) else _about(gpus, env)
    return {
        **facts,
        "gpu.driver": driver[1] if driver else Unknown("nvidia-smi does not give the driver"),
        "gpu.driver_cuda": cuda[1] if cuda else Unknown("nvidia-smi gives no CUDA version"),
        "gpu.driver_error": None,
    }


def _list_gpus(smi: str, env: Environment) -> list[Gpu] | Unknown:
    for fields in ("name,compute_cap", "name"):  # older drivers refuse the second field
        query = [smi, f"--query-gpu={fields}", "--format=csv,noheader"]
        ran = run_command(query, seconds=SECONDS, variables=env.variables)
        if isinstance(ran, Unknown):
            return ran
        if ran.status == 0:
            return [_gpu(row) for row in ran.stdout.splitlines() if row.strip()]
    return Unknown("nvidia-smi cannot list the GPUs")


def _gpu(row: str) -> Gpu:
    name, _, rest = row.partition(",")
    numbers = re.fullmatch(r"(\d{1,3})\.(\d)", rest.strip())
    return Gpu(name.strip(), (int(numbers[1]), int(numbers[2])) if numbers else None)


def _about(gpus: Sequence[Gpu], env: Environment) -> Facts:
    facts: Facts = {"gpu.count": len(gpus), "gpu.names": list(dict.fromkeys(g.name for g in gpus))}
    models = {gpu.name: gpu.capability for gpu in gpus if gpu.capability}
    if not all(gpu.capability for gpu in gpus):
        return {**_not_known("nvidia-smi gives no compute capability", env), **facts}
    builds = env.known.items("gpu.builds")
    return {
        **facts,
        "gpu.capability": "{}.{}".format(*min(models.values())) if models else None,
        "gpu.unserved": [item for build in builds for item in _unserved(build, models)],
    }


def _unserved(build: AnyItem, models: dict[str, tuple[int, int]]) -> Iterator[AnyItem]:
    architectures = build["architectures"]
    left_out = {
        name: capability
        for name, capability in models.items()
        if architectures and not any(runs_on(target, capability) for target in architectures)
    }
    for name, capability in left_out.items():
        yield {
            "package": build["package"],
            "gpu": name,
            "capability": "{}.{}".format(*capability),
            "too": "old" if capability < min(map(_capability_of, architectures)) else "new",
            "cuda": build["cuda"],
            "architectures": " ".join(architectures),
            # An old card that only drives the screen does no harm beside one that works.
            "severity": "note" if len(left_out) < len(models) else None,
        }


def runs_on(target: str, capability: tuple[int, int]) -> bool:
    """Machine code runs on later GPUs of its own major number, and PTX on all later GPUs.

    The suffix `a` ties code to one capability, and `f` to one major number.
    """
    built = _capability_of(target)
    if target.endswith("a"):
        return capability == built
    portable = target.startswith("compute_") and not target.endswith("f")
    return capability >= built and (portable or capability[0] == built[0])


def _capability_of(target: str) -> tuple[int, int]:
    return divmod(int(target.partition("_")[2].rstrip("af")), 10)


def _stub_folders(env: Environment) -> Iterator[str]:
    for entry in env.variables.get("LD_LIBRARY_PATH", "").split(":"):
        is_stubs = os.path.basename(entry.rstrip("/")) == "stubs"
        if is_stubs and any(name.startswith("libcuda.so") for name in env.files.names(entry)):
            yield entry


def _amd_targets(env: Environment, root: str) -> Iterator[str]:
    nodes = os.path.join(root, "sys/class/kfd/kfd/topology/nodes")
    for node in env.files.names(nodes):
        properties = env.files.text(os.path.join(nodes, node, "properties")) or ""
        # Two decimal digits each for the minor and the stepping, which names give in hex.
        # A CPU's node has 0.
        if version := re.search(r"^gfx_target_version (\d+)(\d\d)(\d\d)$", properties, re.M):
            yield "gfx{}{:x}{:x}".format(*map(int, version.groups()))
