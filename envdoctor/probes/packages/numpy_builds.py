"""Packages whose binaries were compiled for a NumPy that the installed one is incompatible with."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Annotated, Optional, TypedDict

from envdoctor.environment.distribution import Distribution
from envdoctor.loader.elf.numpy_api import NumpyBuild, read_numpy_build
from envdoctor.model.facts import Facts, Package, Severity, Unknown, Version, items_fact
from envdoctor.model.versions import compare, release
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.rule_data import table

SAMPLE_SIZE = 24  # how many binaries of one package are searched for a use of the C API


class NumpyMismatch(TypedDict):
    package: Package
    severity: Severity
    built_for: Annotated[Version, "The major version of NumPy that the package was compiled with."]
    needs: Annotated[
        Optional[Version], "The oldest NumPy that it runs on, if the installed one is older."
    ]
    file: Annotated[str, "One of the incompatible binaries."]


FACTS = (
    items_fact(
        "numpy.misfits",
        NumpyMismatch,
        "Packages that were compiled for an incompatible version of NumPy.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    installed = env.inventory.active
    if "numpy" not in installed:
        return {"numpy.misfits": []}
    version = installed["numpy"].version or ""
    if release(version) is None:
        return {"numpy.misfits": Unknown("NumPy's metadata gives no version")}
    others = (package for package in installed.values() if package.name != "numpy")
    items = (_check_package(package, version, env) for package in others)
    return {"numpy.misfits": [item for item in items if item]}


PROBE = CachedProbe("Code compiled for NumPy", FACTS, probe)


def _check_package(
    package: Distribution, numpy: str, env: StaticEnvironment
) -> NumpyMismatch | None:
    """A package's binaries are built together, so the first informative one stands for all."""
    binaries, major = _list_python_binaries(package, env), (release(numpy) or (0,))[0]
    builds = (build for _, build in _read_builds(binaries[:SAMPLE_SIZE], env))
    build = next((build for build in builds if build != NumpyBuild(major)), None)
    if build is None:
        return None
    needs = build.release or table("numpy-api").get(f"{build.api or 0:#x}")
    too_new = needs is not None and compare(numpy, needs) == -1
    if not too_new and build.major >= major:
        return None
    others = _read_builds(binaries, env)
    paths = [path for path, other in others if (other == build if too_new else other.major < major)]
    needed = env.reachability.first_needed(package, paths)
    # An extension module may be an optional interface to NumPy, but a plain library is not.
    optional = "numpy" not in package.required_names(extras=False) and all(
        map(env.finder.name_of, paths)
    )
    return {
        "package": package.name,
        "built_for": str(build.major),
        "needs": needs if too_new else None,
        "file": needed.path if needed and needed.path else paths[0],
        "severity": "error" if needed else "note" if optional else "warning",
    }


def _list_python_binaries(package: Distribution, env: StaticEnvironment) -> list[str]:
    """Extension modules for this interpreter, and libraries such as `libtorch_python.so`."""

    def uses_python(name: str) -> bool:
        stem, dot, suffix = name.partition(".")
        if stem.startswith("lib") and stem != "lib" and suffix.startswith(("so", "dylib")):
            return "python" in stem
        return dot + suffix in env.interpreter.extension_suffixes or "python.dll" in name

    return [path for path in package.binaries if uses_python(os.path.basename(path))]


def _read_builds(paths: list[str], env: StaticEnvironment) -> Iterator[tuple[str, NumpyBuild]]:
    builds = ((path, read_numpy_build(path, env.files)) for path in paths)
    return ((path, build) for path, build in builds if build)
