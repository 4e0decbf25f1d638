"""The CUDA toolkit that building an extension would use."""

from __future__ import annotations

import glob
import os
import re
import shutil
from collections.abc import Iterator

from envdoctor.model.facts import Fact, Facts, Kind, Unknown
from envdoctor.model.versions import release
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.system.process import run_command

SECONDS = 5
_OLDEST_GCC = 5


FACTS = (
    Fact(
        "nvcc.path",
        Kind.TEXT,
        "The nvcc that a build would use: by `CUDA_HOME`, `PATH` or `/usr/local/cuda`.",
        "nvcc",
    ),
    Fact("nvcc.version", Kind.VERSION, "Its CUDA release, such as 12.4.", "nvcc's CUDA"),
    Fact("nvcc.home", Kind.TEXT, "The toolkit that it belongs to.", "the CUDA toolkit"),
    Fact("nvcc.newest_gcc", Kind.VERSION, "The last major version of GCC that it accepts."),
    Fact("nvcc.usable_gxx", Kind.TEXT, "The newest `g++-N` on `PATH` that it accepts."),
    Fact(
        "nvcc.for_torch", Kind.TEXT, "An installed toolkit with the major version of torch's CUDA."
    ),
    Fact("nvcc.elsewhere", Kind.TEXT, "An installed toolkit, when a build would find no nvcc."),
)


def probe(env: Environment, root: str = "/") -> Facts:
    facts: Facts = {fact.name: None for fact in FACTS}
    toolkits = _toolkits(env, root)
    wanted = (release(env.known.text("cuda.torch") or "") or ())[:1]
    fitting = (home for home in toolkits if wanted and _numbers_in(home)[:1] == wanted)
    facts["nvcc.for_torch"] = next(fitting, None)
    nvcc = _choose(env, root)
    if nvcc is None:
        return {**facts, "nvcc.elsewhere": next(iter(toolkits), None)}
    return {**facts, "nvcc.path": nvcc, **_describe(nvcc, toolkits, env)}


PROBE = LiveProbe("The CUDA compiler", FACTS, probe)


def _choose(env: Environment, root: str) -> str | None:
    """In the order of torch.utils.cpp_extension, which trusts the variable even if it is wrong."""
    variables = env.variables
    if home := variables.get("CUDA_HOME") or variables.get("CUDA_PATH"):
        return _nvcc_in(home)
    on_path = shutil.which("nvcc", path=variables.get("PATH"))
    return on_path or _nvcc_in(os.path.join(root, "usr/local/cuda"))


def _nvcc_in(home: str) -> str | None:
    return shutil.which("nvcc", path=os.path.join(home, "bin"))


def _toolkits(env: Environment, root: str) -> list[str]:
    """Those in the usual places, the newest first."""
    parents = (os.path.join(root, parent) for parent in ("usr/local", "opt"))
    homes = [
        os.path.join(parent, name)
        for parent in parents
        for name in env.files.names(parent)
        if name.startswith("cuda")
    ]
    return sorted(filter(_nvcc_in, homes), key=_numbers_in, reverse=True)


def _numbers_in(home: str) -> tuple[int, ...]:
    return release(os.path.basename(home).removeprefix("cuda-")) or ()


def _describe(nvcc: str, toolkits: list[str], env: Environment) -> Facts:
    version = _version(nvcc, env)
    # nvcc may be a wrapper script, which lies outside its toolkit.
    named = [home for home in toolkits if home.endswith(f"-{version}")]
    for home in (os.path.dirname(os.path.dirname(os.path.realpath(nvcc))), *named):
        if cap := next(_gcc_caps(home, env), None):
            path = env.variables.get("PATH")
            older = (shutil.which(f"g++-{n}", path=path) for n in range(cap, _OLDEST_GCC - 1, -1))
            return {
                "nvcc.version": version,
                "nvcc.home": home,
                "nvcc.newest_gcc": str(cap),
                "nvcc.usable_gxx": next(filter(None, older), None),
            }
    unknown = Unknown(f"found no crt/host_config.h beside {nvcc}")
    details = dict.fromkeys(("nvcc.home", "nvcc.newest_gcc", "nvcc.usable_gxx"), unknown)
    return {"nvcc.version": version, **details}


def _version(nvcc: str, env: Environment) -> str | Unknown:
    if not (env.request.failure or env.known.items("gpu.builds")):
        return Unknown("nvcc was not asked, as nothing installed was built for CUDA")
    ran = run_command([nvcc, "--version"], seconds=SECONDS, variables=env.variables)
    if isinstance(ran, Unknown):
        return ran
    version = re.search(r"release (\d+\.\d+)", ran.stdout)
    return version[1] if version else Unknown(f"{nvcc} does not give its version")


def _gcc_caps(home: str, env: Environment) -> Iterator[int]:
    # conda keeps the headers under targets/ alone.
    for folder in (home, *glob.glob(os.path.join(glob.escape(home), "targets/*"))):
        header = env.files.text(os.path.join(folder, "include/crt/host_config.h")) or ""
        if cap := re.search(r"^#if __GNUC__ > (\d\d?)\b", header, re.MULTILINE):
            yield int(cap[1])
