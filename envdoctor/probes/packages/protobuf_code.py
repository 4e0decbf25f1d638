"""Packages whose generated `_pb2.py` files are incompatible with the installed protobuf."""

from __future__ import annotations

import os
import re
from typing import Annotated, NamedTuple, Optional, TypedDict

from envdoctor.environment.distribution import Distribution
from envdoctor.imports.entry_modules import find_main_module
from envdoctor.model.facts import Facts, Package, Severity, Version, items_fact
from envdoctor.model.versions import compare, release
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.rule_data import table

SAMPLE_SIZE = 12  # how many folders of a package are sampled; one folder is generated at once
_COMPILED_RUNTIMES = ("google._upb._message", "google.protobuf.pyext._message")
_RUNTIME_VARIABLE = b"PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION"


class _UnmetLimit(NamedTuple):
    """The limit on protobuf's version that one generated file has, and that is not met."""

    needs: str | None = None
    below: str | None = None


class ProtobufMismatch(TypedDict):
    package: Package
    severity: Severity
    needs: Annotated[
        Optional[Version],
        "The oldest protobuf that the code runs on, if the installed one is older.",
    ]
    below: Annotated[
        Optional[Version], "The first protobuf that refuses the code, if the code is too old."
    ]
    file: Annotated[str, "One of the incompatible files."]


FACTS = (
    items_fact(
        "protobuf.misfits",
        ProtobufMismatch,
        "Packages with `_pb2.py` files that the installed protobuf refuses.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    installed = env.inventory.active
    runtime = installed["protobuf"].version if "protobuf" in installed else None
    if not runtime:
        return {"protobuf.misfits": []}
    others = (package for package in installed.values() if package.name != "protobuf")
    items = (_check_package(package, runtime, env) for package in others)
    return {"protobuf.misfits": [item for item in items if item]}


PROBE = CachedProbe("Code generated for protobuf", FACTS, probe)


def _check_package(
    package: Distribution, runtime: str, env: StaticEnvironment
) -> ProtobufMismatch | None:
    paths = [package.locate(file) for file in package.files if file.path.endswith("_pb2.py")]
    sample = list({os.path.dirname(path): path for path in paths}.values())[:SAMPLE_SIZE]
    if not any(_check_file(path, runtime, env) for path in sample):
        return None
    unmet = {path: limit for path in paths if (limit := _check_file(path, runtime, env))}
    needed = env.reachability.first_needed(package, unmet)
    path = needed.path if needed and needed.path else next(iter(unmet))
    if unmet[path].below and _chooses_runtime(package, env):
        return None
    # Some packages ship a folder of files for each version of protobuf, and choose among them.
    if not needed and {*map(os.path.dirname, unmet)} != {*map(os.path.dirname, paths)}:
        return None
    in_use = "protobuf" in package.required_names(extras=False)
    needs = [limit.needs for limit in unmet.values() if limit.needs and unmet[path].needs]
    return {
        "package": package.name,
        "needs": max(needs, key=lambda version: release(version) or (), default=None),
        "below": unmet[path].below,
        "file": path,
        "severity": "error" if needed else "warning" if in_use else "note",
    }


def _check_file(path: str, runtime: str, env: StaticEnvironment) -> _UnmetLimit | None:
    source = env.files.text(path) or ""
    for style in table("protobuf-code").values():
        found = re.search(style["mark"], source)
        if found is None:
            continue
        needs, below = style.get("needs") or ".".join(found.groups()), style.get("below")
        if needs and compare(runtime, needs) == -1:
            return _UnmetLimit(needs=needs)
        # The pure-Python runtime, which some platforms get, still accepts old code.
        compiled = any(map(env.finder.find, _COMPILED_RUNTIMES))
        if below and compiled and compare(runtime, below) in (0, 1):
            return _UnmetLimit(below=below)
    return None


def _chooses_runtime(package: Distribution, env: StaticEnvironment) -> bool:
    """Whether the package itself may select the pure-Python runtime, through the variable."""
    main = find_main_module(package, env.finder)
    return main is not None and _RUNTIME_VARIABLE in env.graph.source(main)
