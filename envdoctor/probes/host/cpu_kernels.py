"""Variables that override a library's own choice of CPU kernels, held against the real CPU."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypedDict

from envdoctor.model.errors import CannotProbe
from envdoctor.model.facts import AnyItem, Facts, Unknown, items_fact
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.versions import compare
from envdoctor.probes.environment import Environment
from envdoctor.probes.host.machine import processor
from envdoctor.probes.probe import LiveProbe
from envdoctor.system import rule_data

_TOPIC = "forced-kernels"


class ForcedKernel(TypedDict):
    variable: Annotated[str, "The variable."]
    value: Annotated[str, "Its value."]
    lacking: Annotated[Sequence[str], "The missing features, as Linux names them."]
    fails: Annotated[str, "What fails, in words."]


FACTS = (
    items_fact(
        "kernels.forced",
        ForcedKernel,
        "Variables that make an installed package use instructions that this CPU lacks.",
    ),
)


def probe(env: Environment) -> Facts:
    # Each file is named for its variable, so an ordinary run parses none of them.
    names = sorted(os.listdir(os.path.join(rule_data.DATA, _TOPIC)))
    variables = (name.removesuffix(".yaml") for name in names)
    chosen = {name: value for name in variables if (value := env.variables.get(name))}
    if not chosen:
        return {"kernels.forced": []}
    features = processor(env.files)["cpu.features"]
    if isinstance(features, Unknown):
        raise CannotProbe(features.reason)
    assert isinstance(features, list)
    return {"kernels.forced": forced(chosen, os.uname().machine, features, env.known)}


PROBE = LiveProbe("CPU kernels", FACTS, probe)


def forced(
    chosen: Mapping[str, str], architecture: str, features: Sequence[str], known: Snapshot
) -> list[AnyItem]:
    items: list[AnyItem] = []
    for variable, value in chosen.items():
        switch = rule_data.table(_TOPIC)[variable]
        words = set(re.split(r"[\s,]+", value.lower() if switch.get("any_case") else value))
        needed, packages = [], []
        for choice in switch.get(architecture, ()):
            lacking = [feature for feature in choice["needs"] if feature not in features]
            readers = [name for name in switch["packages"] if _obeys(name, choice, known)]
            if lacking and readers and words.intersection(choice["values"]):
                needed += lacking
                packages += readers
        if needed:
            items.append(
                {
                    "variable": variable,
                    "value": value,
                    "lacking": list(dict.fromkeys(needed)),
                    "fails": switch["fails"],
                    "packages": list(dict.fromkeys(packages)),
                }
            )
    return items


def _obeys(package: str, choice: Mapping[str, Any], known: Snapshot) -> bool:
    version = known.text(f"package.{package}")
    if version is None or compare(version, choice.get("since", "0")) == -1:
        return False
    return "before" not in choice or compare(version, choice["before"]) == -1
