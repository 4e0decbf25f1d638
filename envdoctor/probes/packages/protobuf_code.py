"""Packages whose generated `_pb2.py` files do not suit the installed protobuf."""

from __future__ import annotations

import os
import re
from typing import Annotated, NamedTuple, TypedDict

from envdoctor.environment.distribution import Distribution
from envdoctor.imports.entry_modules import find_main_module
from envdoctor.model.facts import AnyItem, Facts, Version, items_fact
from envdoctor.model.versions import compare, release
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.rule_data import table

SAMPLE = 12  # folders of one package; the files of a folder are generated together
_COMPILED_RUNTIMES = ("google._upb._message", "google.protobuf.pyext._message")
_CHOOSES_RUNTIME = b"PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION"


class _Misfit(NamedTuple):
    needs: str | None = None
    below: str | None = None


class ProtobufMismatch(TypedDict):
    needs: Annotated[Version, "The oldest protobuf it runs on, if ours is older."]
    below: Annotated[Version, "The first protobuf to refuse it, if it is too old."]
    file: Annotated[str, "One of the files."]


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
    items = (_item(package, runtime, env) for package in others)
    return {"protobuf.misfits": [item for item in items if item]}


PROBE = CachedProbe("Code generated for protobuf", FACTS, probe)


def _item(package: Distribution, runtime: str, env: StaticEnvironment) -> AnyItem | None:
    paths = [package.locate(file) for file in package.files if file.path.endswith("_pb2.py")]
    sample = list({os.path.dirname(path): path for path in paths}.values())[:SAMPLE]
    if not any(_misfit(path, runtime, env) for path in sample):
        return None
    misfits = {path: misfit for path in paths if (misfit := _misfit(path, runtime, env))}
    needed = env.reachability.first_needed(package, misfits)
    path = needed.path if needed and needed.path else next(iter(misfits))
    if misfits[path].below and _chooses_runtime(package, env):
        return None
    # Some packages ship a set of files for each protobuf, and choose among them.
    if not needed and {*map(os.path.dirname, misfits)} != {*map(os.path.dirname, paths)}:
        return None
    in_use = "protobuf" in package.required_names(extras=False)
    needs = [misfit.needs for misfit in misfits.values() if misfit.needs and misfits[path].needs]
    return {
        "package": package.name,
        "needs": max(needs, key=lambda version: release(version) or (), default=None),
        "below": misfits[path].below,
        "file": path,
        "severity": "error" if needed else "warning" if in_use else "note",
    }


def _misfit(path: str, runtime: str, env: StaticEnvironment) -> _Misfit | None:
    source = env.files.text(path) or ""
    for style in table("protobuf-code").values():
        found = re.search(style["mark"], source)
        if found is None:
            continue
        needs, below = style.get("needs") or ".".join(found.groups()), style.get("below")
        if needs and compare(runtime, needs) == -1:
            return _Misfit(needs=needs)
        # The pure-Python runtime, which some platforms get, still takes old code.
        compiled = any(map(env.finder.find, _COMPILED_RUNTIMES))
        if below and compiled and compare(runtime, below) in (0, 1):
            return _Misfit(below=below)
    return None


def _chooses_runtime(package: Distribution, env: StaticEnvironment) -> bool:
    main = find_main_module(package, env.finder)
    return main is not None and _CHOOSES_RUNTIME in env.graph.source(main)
