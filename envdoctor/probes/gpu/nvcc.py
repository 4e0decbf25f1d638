"""The CUDA compiler and toolkit that building an extension would use, and the GCC they accept."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

from envdoctor.model.facts import Fact, Facts, Kind, Unknown
from envdoctor.model.versions import release
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.system.files import Files
from envdoctor.system.process import run_command

TIMEOUT = 5  # seconds
_OLDEST_GCC = 5

FACTS = (
    Fact(
        "nvcc.path",
        Kind.TEXT,
        "The nvcc that a build would use, from `CUDA_HOME`, `PATH` or `/usr/local/cuda`.",
        "nvcc",
    ),
    Fact("nvcc.version", Kind.VERSION, "That nvcc's CUDA release, such as 12.4.", "nvcc's CUDA"),
    Fact("nvcc.home", Kind.TEXT, "The folder of that nvcc's toolkit.", "the CUDA toolkit"),
    Fact("nvcc.newest_gcc", Kind.VERSION, "The newest major version of GCC that nvcc accepts."),
    Fact("nvcc.usable_gxx", Kind.TEXT, "The newest `g++-N` on `PATH` that nvcc accepts."),
    Fact(
        "nvcc.for_torch", Kind.TEXT, "An installed toolkit with the major version of torch's CUDA."
    ),
    Fact("nvcc.elsewhere", Kind.TEXT, "An installed toolkit, when a build would find no nvcc."),
)


def probe(env: Environment) -> Facts:
    facts: Facts = {fact.name: None for fact in FACTS}
    toolkits = _find_toolkits(env.files)
    if torch_cuda := release(env.known.text("cuda.torch") or ""):
        matching = (home for home in toolkits if _version_in_name(home)[:1] == torch_cuda[:1])
        facts["nvcc.for_torch"] = next(matching, None)
    nvcc = _find_nvcc(env)
    if nvcc is None:
        return {**facts, "nvcc.elsewhere": next(iter(toolkits), None)}
    return {**facts, "nvcc.path": nvcc, **_describe_nvcc(nvcc, toolkits, env)}


PROBE = LiveProbe("The CUDA compiler", FACTS, probe)


def _find_nvcc(env: Environment) -> str | None:
    """Searches as torch.utils.cpp_extension does, which uses CUDA_HOME even if it has no nvcc."""
    variables, files = env.variables, env.files
    if home := variables.get("CUDA_HOME") or variables.get("CUDA_PATH"):
        return _find_nvcc_in(home, files)
    return files.which("nvcc", variables.get("PATH")) or _find_nvcc_in("/usr/local/cuda", files)


def _find_nvcc_in(home: str, files: Files) -> str | None:
    return files.which("nvcc", os.path.join(home, "bin"))


def _find_toolkits(files: Files) -> list[str]:
    """The folders of the toolkits in the usual places, the newest first."""
    homes = [*files.glob("/usr/local", "cuda*"), *files.glob("/opt", "cuda*")]
    complete = [home for home in homes if _find_nvcc_in(home, files)]
    return sorted(complete, key=_version_in_name, reverse=True)


def _version_in_name(home: str) -> tuple[int, ...]:
    return release(os.path.basename(home).removeprefix("cuda-")) or ()


def _describe_nvcc(nvcc: str, toolkits: Sequence[str], env: Environment) -> Facts:
    version = _query_version(nvcc, env)
    around_nvcc = os.path.dirname(os.path.dirname(env.files.realpath(nvcc)))
    # nvcc may be a wrapper script outside its toolkit, so also try the toolkits of its version.
    same_version = [home for home in toolkits if home.endswith(f"-{version}")]
    for home in (around_nvcc, *same_version):
        if newest_gcc := _read_newest_gcc(home, env.files):
            return {
                "nvcc.version": version,
                "nvcc.home": home,
                "nvcc.newest_gcc": str(newest_gcc),
                "nvcc.usable_gxx": _find_gxx_up_to(newest_gcc, env),
            }
    unknown = Unknown(f"found no crt/host_config.h beside {nvcc}")
    details = dict.fromkeys(("nvcc.home", "nvcc.newest_gcc", "nvcc.usable_gxx"), unknown)
    return {"nvcc.version": version, **details}


def _query_version(nvcc: str, env: Environment) -> str | Unknown:
    if not (env.request.failure or env.known.items("gpu.builds")):
        return Unknown("nvcc was not asked, as nothing installed was built for CUDA")
    command = [env.files.on_host(nvcc), "--version"]
    result = run_command(command, seconds=TIMEOUT, variables=env.variables)
    if isinstance(result, Unknown):
        return result
    version = re.search(r"release (\d+\.\d+)", result.stdout)
    return version[1] if version else Unknown(f"{nvcc} does not give its version")


def _read_newest_gcc(home: str, files: Files) -> int | None:
    # conda's toolkit has its headers only under targets/.
    for folder in (home, *files.glob(home, "targets/*")):
        header = files.text(os.path.join(folder, "include/crt/host_config.h")) or ""
        if limit := re.search(r"^#if __GNUC__ > (\d\d?)\b", header, re.MULTILINE):
            return int(limit[1])
    return None


def _find_gxx_up_to(newest: int, env: Environment) -> str | None:
    names = (f"g++-{version}" for version in range(newest, _OLDEST_GCC - 1, -1))
    paths = (env.files.which(name, env.variables.get("PATH")) for name in names)
    return next(filter(None, paths), None)
