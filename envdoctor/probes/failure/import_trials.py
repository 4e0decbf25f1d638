"""What `check --import` saw."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, TypedDict

from envdoctor.model.facts import items_fact
from envdoctor.probes.probe import FailureProbe


class BrokenImport(TypedDict):
    module: Annotated[str, "The module."]
    error: Annotated[str, "How it ends: the error's first line, or the signal."]
    often: Annotated[str, "How often, as in `2 of 5 runs`, if it is not every time."]


class HungImport(TypedDict):
    module: Annotated[str, "The module."]
    seconds: Annotated[int, "The limit."]
    place: Annotated[str, "The function and file that it was in by then."]


class ClashingImports(TypedDict):
    modules: Annotated[Sequence[str], "The modules, in the order that fails."]
    statement: Annotated[str, "The same, as an import statement."]
    error: Annotated[str, "How it ends: the error's first line, or the signal."]
    often: Annotated[str, "How often, as in `2 of 5 runs`, if it is not every time."]
    order: Annotated[Sequence[str], "An order that works, if one was found."]
    runs: Annotated[int, "How many runs in a row that order passed."]


FACTS = (
    items_fact(
        "failure.broken_imports",
        BrokenImport,
        "Modules that fail to import alone, for a reason that no other rule explains.",
    ),
    items_fact("failure.hung_imports", HungImport, "Modules whose import ran past the time limit."),
    items_fact(
        "failure.clashing_imports",
        ClashingImports,
        "Smallest sets of modules that import alone, and fail together.",
    ),
)
PROBE = FailureProbe("What `check --import` saw", FACTS)
