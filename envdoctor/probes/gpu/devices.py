"""The machine's NVIDIA and AMD GPUs and their driver, from /proc, /sys, /dev and nvidia-smi.

No library of the driver is loaded into this process, because a broken driver can hang the caller.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Optional, TypedDict

from envdoctor.model.facts import Fact, Facts, Kind, Package, Severity, Unknown, Version, items_fact
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.system.files import Files
from envdoctor.system.process import run_command

if TYPE_CHECKING:
    from envdoctor.probes.gpu.builds import CudaBuild

TIMEOUT = 5  # seconds
_PLATFORM_BY_FILE = {"/dev/dxg": "wsl", "/etc/nv_tegra_release": "jetson"}
_WSL_DRIVER_FOLDER = "/usr/lib/wsl/lib"
_AMD_DEVICE = "/dev/kfd"
_SMI_FACTS = ("gpu.driver_cuda", "gpu.driver_error", "gpu.count", "gpu.names", "gpu.capability")
_NO_GPU: Facts = {**dict.fromkeys(_SMI_FACTS), "gpu.count": 0, "gpu.unserved": []}

Capability = tuple[int, int]  # NVIDIA's compute capability, such as (8, 6)


class Gpu(NamedTuple):
    name: str
    capability: Capability | None


class UnsupportedGpu(TypedDict):
    package: Package
    gpu: Annotated[str, "The GPU's model."]
    capability: Annotated[Version, "The GPU's compute capability."]
    too: Annotated[Literal["old", "new"], "Whether the GPU is too `old` or too `new`."]
    cuda: Annotated[Version, "The CUDA version that the package was built for."]
    architectures: Annotated[str, "The architectures that the build has kernels for."]
    severity: Optional[Severity]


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
        "The error message of `nvidia-smi`; absent if it works.",
        "nvidia-smi's complaint",
    ),
    Fact("gpu.count", Kind.NUMBER, "How many NVIDIA GPUs there are.", "the count of GPUs"),
    Fact("gpu.names", Kind.LIST, "The models of the NVIDIA GPUs.", "the GPU"),
    Fact(
        "gpu.capability",
        Kind.VERSION,
        "The lowest compute capability among the NVIDIA GPUs, such as 8.6.",
        "the GPU's compute capability",
    ),
    items_fact(
        "gpu.unserved", UnsupportedGpu, "GPUs for which a package in `gpu.builds` has no kernels."
    ),
    Fact(
        "gpu.platform",
        Kind.TEXT,
        "`wsl` or `jetson`, which have special drivers; absent on other machines.",
        "the GPU platform",
    ),
    Fact("gpu.stubs", Kind.TEXT, "An entry of `LD_LIBRARY_PATH` that holds a stub `libcuda.so`."),
    Fact("gpu.amd", Kind.LIST, "The AMD GPUs' targets, such as `gfx1031`.", "the AMD GPU"),
    Fact(
        "gpu.amd_access",
        Kind.FLAG,
        "Whether this user may open `/dev/kfd`; absent if that device does not exist.",
        "access to /dev/kfd",
    ),
)


def probe(env: Environment) -> Facts:
    files = env.files
    platform = next((name for path, name in _PLATFORM_BY_FILE.items() if files.exists(path)), None)
    has_amd = files.exists(_AMD_DEVICE)
    return {
        **_describe_nvidia(platform, env),
        "gpu.platform": platform,
        "gpu.stubs": next(_find_stub_folders(env), None),
        "gpu.amd": list(dict.fromkeys(_read_amd_targets(files))),
        "gpu.amd_access": files.can_access(_AMD_DEVICE, os.R_OK | os.W_OK) if has_amd else None,
    }


PROBE = LiveProbe("GPUs and their driver", FACTS, probe)


def _describe_nvidia(platform: str | None, env: Environment) -> Facts:
    banner = env.files.text("/proc/driver/nvidia/version") or ""
    module = re.search(r"Kernel Module.*? (\d+\.[\d.]+)", banner)
    driver = module[1] if module else None
    # WSL and Windows list no kernel module. There, nvidia-smi shows that a driver is installed.
    if not (banner or platform or os.name == "nt"):
        return {"gpu.driver": None, **_NO_GPU}
    search_path = os.pathsep.join([env.variables.get("PATH", ""), _WSL_DRIVER_FOLDER])
    smi = env.files.which("nvidia-smi", search_path)
    # A container without a GPU still sees the host's kernel module, but has no device file.
    has_device = platform == "jetson" or env.files.exists("/dev/nvidiactl")
    if not smi and not has_device:
        return {"gpu.driver": driver, **_NO_GPU}
    if not smi:
        facts = _unknown_facts("nvidia-smi is not on PATH", env)
    elif _needs_smi(env):
        facts = _query_smi(env.files.on_host(smi), env)
    else:
        facts = _unknown_facts("nvidia-smi was not asked, as no GPU framework is installed", env)
    return {**facts, "gpu.driver": driver or facts["gpu.driver"]}


def _needs_smi(env: Environment) -> bool:
    """nvidia-smi can take seconds to start an idle GPU, so run it only if a rule may need it."""
    known = env.known
    return bool(env.request.failure or known.items("gpu.builds") or known.get("torch.family"))


def _unknown_facts(reason: str, env: Environment) -> Facts:
    unknown = Unknown(reason)
    return {
        **dict.fromkeys(("gpu.driver", *_SMI_FACTS), unknown),
        "gpu.unserved": unknown if env.known.items("gpu.builds") else [],
    }


def _query_smi(smi: str, env: Environment) -> Facts:
    summary = run_command([smi], seconds=TIMEOUT, variables=env.variables)
    if isinstance(summary, Unknown):
        return _unknown_facts(summary.reason, env)
    # From driver 610 on, the two labels are "KMD Version" and "CUDA UMD Version".
    driver = re.search(r"(?:Driver|KMD) Version: (\d[\d.]*)", summary.stdout)
    cuda = re.search(r"CUDA (?:UMD )?Version: (\d[\d.]*)", summary.stdout)
    if summary.status and not driver:
        error = (summary.stdout + summary.stderr).strip().partition("\n")[0][:200]
        error = error or f"it ended with status {summary.status}"
        if error.startswith("No devices were found"):
            return {"gpu.driver": Unknown("nvidia-smi found no GPU"), **_NO_GPU}
        return {**_unknown_facts(f"nvidia-smi failed: {error}", env), "gpu.driver_error": error}
    return {
        **_describe_gpus(_list_gpus(smi, env), env),
        "gpu.driver": driver[1] if driver else Unknown("nvidia-smi does not give the driver"),
        "gpu.driver_cuda": cuda[1] if cuda else Unknown("nvidia-smi gives no CUDA version"),
        "gpu.driver_error": None,
    }


def _list_gpus(smi: str, env: Environment) -> list[Gpu] | Unknown:
    for fields in ("name,compute_cap", "name"):  # older drivers reject `compute_cap`
        query = [smi, f"--query-gpu={fields}", "--format=csv,noheader"]
        result = run_command(query, seconds=TIMEOUT, variables=env.variables)
        if isinstance(result, Unknown):
            return result
        if result.status == 0:
            return [_parse_gpu(row) for row in result.stdout.splitlines() if row.strip()]
    return Unknown("nvidia-smi cannot list the GPUs")


def _parse_gpu(row: str) -> Gpu:
    name, _, capability = row.partition(",")
    numbers = re.fullmatch(r"(\d{1,3})\.(\d)", capability.strip())
    return Gpu(name.strip(), (int(numbers[1]), int(numbers[2])) if numbers else None)


def _describe_gpus(gpus: Sequence[Gpu] | Unknown, env: Environment) -> Facts:
    if isinstance(gpus, Unknown):
        return _unknown_facts(gpus.reason, env)
    facts: Facts = {"gpu.count": len(gpus), "gpu.names": list(dict.fromkeys(g.name for g in gpus))}
    if not all(gpu.capability for gpu in gpus):
        return {**_unknown_facts("nvidia-smi gives no compute capability", env), **facts}
    models = {gpu.name: gpu.capability for gpu in gpus if gpu.capability}
    builds: Sequence[CudaBuild] = env.known.items("gpu.builds")
    return {
        **facts,
        "gpu.capability": "{}.{}".format(*min(models.values())) if models else None,
        "gpu.unserved": [item for build in builds for item in _find_unsupported(build, models)],
    }


def _find_unsupported(
    build: CudaBuild, models: Mapping[str, Capability]
) -> Iterator[UnsupportedGpu]:
    architectures = build["architectures"]
    unsupported = {
        name: capability
        for name, capability in models.items()
        if architectures and not any(runs_on(target, capability) for target in architectures)
    }
    for name, capability in unsupported.items():
        yield {
            "package": build["package"],
            "gpu": name,
            "capability": "{}.{}".format(*capability),
            "too": "old" if capability < min(map(_parse_target, architectures)) else "new",
            "cuda": build["cuda"],
            "architectures": " ".join(architectures),
            # If another GPU is supported, this one may be an old card that only drives a screen.
            "severity": "note" if len(unsupported) < len(models) else None,
        }


def runs_on(target: str, capability: Capability) -> bool:
    """Whether code that was compiled for a target such as `sm_86` runs on a GPU.

    Machine code (`sm_`) also runs on later GPUs of the same major version, and PTX (`compute_`)
    on all later GPUs. The suffix `a` limits code to one capability, and `f` to one major version.
    """
    built_for = _parse_target(target)
    if target.endswith("a"):
        return capability == built_for
    is_portable = target.startswith("compute_") and not target.endswith("f")
    return capability >= built_for and (is_portable or capability[0] == built_for[0])


def _parse_target(target: str) -> Capability:
    return divmod(int(target.partition("_")[2].rstrip("af")), 10)


def _find_stub_folders(env: Environment) -> Iterator[str]:
    """The CUDA toolkit has a stub of libcuda for linking. A program that loads it finds no GPU."""
    for entry in env.variables.get("LD_LIBRARY_PATH", "").split(":"):
        if os.path.basename(entry.rstrip("/")) != "stubs":
            continue
        if any(name.startswith("libcuda.so") for name in env.files.names(entry)):
            yield entry


def _read_amd_targets(files: Files) -> Iterator[str]:
    for path in files.glob("/sys/class/kfd/kfd/topology/nodes", "*/properties"):
        properties = files.text(path) or ""
        # The minor version and the stepping have two decimal digits each, and a target's name has
        # them in hexadecimal: 90010 is gfx90a. A CPU's node has the version 0.
        if version := re.search(r"^gfx_target_version (\d+)(\d\d)(\d\d)$", properties, re.M):
            yield "gfx{}{:x}{:x}".format(*map(int, version.groups()))
