"""Declares the facts about imports that failed in `check --import`. runner/ fills them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Optional, TypedDict

from envdoctor.model.facts import Packages, Severity, items_fact
from envdoctor.probes.probe import FailureProbe


class FailedImportTrial(TypedDict):
    packages: Packages
    severity: Severity
    module: Annotated[str, "The module that was imported."]
    error: Annotated[str, "The first line of the exception, or the fatal signal."]
    often: Annotated[Optional[str], "How often it failed (`2 of 5 runs`); absent if always."]


class HungImport(TypedDict):
    packages: Packages
    severity: Severity
    module: Annotated[str, "The module that was imported."]
    seconds: Annotated[int, "The time limit."]
    place: Annotated[Optional[str], "The function and file that were running at the time limit."]


class ClashingImports(TypedDict):
    packages: Packages
    severity: Severity
    modules: Annotated[Sequence[str], "The modules, in the order that fails."]
    statement: Annotated[str, "The same modules, as an import statement."]
    error: Annotated[str, "The first line of the exception, or the fatal signal."]
    often: Annotated[Optional[str], "How often they failed (`2 of 5 runs`); absent if always."]
    order: Annotated[Optional[Sequence[str]], "An order that works, if one was found."]
    runs: Annotated[Optional[int], "How many runs in a row passed with that order."]


FACTS = (
    items_fact(
        "failure.broken_imports",
        FailedImportTrial,
        "Modules that fail to import alone, for a reason that no other rule explains.",
    ),
    items_fact("failure.hung_imports", HungImport, "Modules whose import ran past the time limit."),
    items_fact(
        "failure.clashing_imports",
        ClashingImports,
        "Minimal sets of modules that each import alone, but fail when imported together.",
    ),
)
PROBE = FailureProbe("What `check --import` saw", FACTS)
