"""Traces a missing module, name or keyword to installed packages, and works out which to move.

The log only selects among what is installed. Every name and version that reaches a remedy comes
from installed metadata or from a shipped table.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import Annotated, TypedDict

from envdoctor.environment.distribution import Distribution
from envdoctor.model.errors import CannotProbe
from envdoctor.model.facts import AnyItem, Fact, Facts, Kind, Package, items_fact
from envdoctor.model.failure import Failure, Frame, MissingName
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe

_OF_ANOTHER_PACKAGE = ("name", "keyword", "relayed", "argument")


class TracedName(TypedDict):
    caller: Annotated[Package, "The package that asked."]
    provider: Annotated[Package, "The package that was asked."]
    declared: Annotated[str, "The caller's requirement on the provider."]
    verdict: Annotated[
        str,
        "`unmet` if the provider breaks that requirement; otherwise `newer` or `older` if its"
        " metadata shows it to be so beside the caller's.",
    ]
    standing: Annotated[str, "The verdict in words."]
    install: Annotated[Sequence[str], "Requirements whose installation should cure it."]


FACTS = (
    Fact("lack.package", Kind.PACKAGE, "`failure.package`, under its installed name."),
    Fact("lack.caller", Kind.PACKAGE, "`failure.caller`, under its installed name."),
    items_fact(
        "lack.traced",
        TracedName,
        "The installed packages behind `failure.lack`: one item, or none if they are not here.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    failure = env.request.failure
    if failure is None:
        raise CannotProbe("it is only looked into for a failure")
    package = _owner_of_frame(env, failure.innermost)
    caller = _owner_of_frame(env, failure.caller)
    item = _trace(env, failure, failure.missing_name) if failure.missing_name else None
    return {
        "lack.package": package.name if package else None,
        "lack.caller": caller.name if caller else None,
        "lack.traced": [_filled(item)] if item else [],
    }


PROBE = CachedProbe("What a failure lacked", FACTS, probe)


def with_failure(predicted: list[AnyItem], env: StaticEnvironment) -> list[AnyItem]:
    """The mismatches that the source predicts, and the one that the failure shows."""
    failure = env.request.failure
    if (
        failure is None
        or failure.missing_name is None
        or failure.missing_name.kind not in _OF_ANOTHER_PACKAGE
    ):
        return predicted
    traced = _trace(env, failure, failure.missing_name)
    if traced is None:
        return predicted
    key = (traced["caller"], failure.missing_name.name)
    same = [item for item in predicted if (item["package"], item["lacked"]) == key]
    joined = {**(same[0] if same else {}), **_filled(traced), "lacked": failure.missing_name.name}
    return [joined, *(item for item in predicted if item not in same)]


def _filled(item: AnyItem) -> AnyItem:
    return {name: value for name, value in item.items() if value}


def _trace(env: StaticEnvironment, failure: Failure, missing_name: MissingName) -> AnyItem | None:
    from envdoctor.environment.version_mismatch import Pairs

    pairs = Pairs(env.inventory, env.interpreter)
    caller = _owner_of_frame(env, failure.caller)
    if missing_name.kind == "hidden":
        return None
    if missing_name.kind == "package":
        return None if env.finder.find(missing_name.name) else pairs.absent(caller, missing_name)
    if missing_name.function:
        caller, provider = _parties_to_call(env, failure, missing_name)
    elif missing_name.kind == "python":
        provider = None
    else:
        provider = _owner(env, missing_name.module) if missing_name.module else caller
        if provider is None or _is_there(env, missing_name):
            return None
    if missing_name.kind in ("own", "compiled") and provider:
        return {"package": provider.name, "provider": provider.name}
    if caller is None or caller is provider:
        return None
    return pairs.mismatch(caller, provider) if provider else pairs.alone(caller)


def _is_there(env: StaticEnvironment, missing_name: MissingName) -> bool:
    """Whether the module has been installed since, or never was missing here."""
    name = ".".join(filter(None, [missing_name.module, missing_name.name]))
    found = env.finder.find(name)
    return found is not None and found.kind != "namespace"


def _owner_of_frame(env: StaticEnvironment, frame: Frame | None) -> Distribution | None:
    return _owner(env, frame.module) if frame and frame.module else None


def _owner(env: StaticEnvironment, module: str) -> Distribution | None:
    """The distribution whose file an import of the module, or of its nearest parent, gets."""
    top = module.partition(".")[0]
    claimants = [found for found in env.inventory.active.values() if top in found.modules]
    for path in _paths(env, module):
        for found in claimants:
            inside = found.checkout and path.startswith(found.checkout + os.sep)
            if inside or any(found.locate(file) == path for file in found.files):
                return found
    return None


def _paths(env: StaticEnvironment, module: str) -> Iterator[str]:
    while module:
        found = env.finder.find(module)
        if found and found.path:
            yield found.path
        module = module.rpartition(".")[0]


def _parties_to_call(
    env: StaticEnvironment, failure: Failure, missing_name: MissingName
) -> tuple[Distribution | None, Distribution | None]:
    """Who wrote the keyword, and who defines what was called. A user's keyword has no parties."""
    from envdoctor.imports.calls import defines, imported_by, passes_keyword

    imported: list[str] = []
    for frame in reversed(failure.frames):
        module = env.finder.find(frame.module) if frame.module else None
        source = env.files.read(module.path) if module and module.path else None
        if source is None:
            break
        imported += [frame.module or "", *imported_by(source)]
        if passes_keyword(source, frame.line, missing_name.name):
            caller = _owner_of_frame(env, frame)
            others = {_owner(env, name) for name in dict.fromkeys(imported)} - {caller}
            definers = [
                found
                for found in others
                if found and defines(found, missing_name.function or "", env.files)
            ]
            return (caller, definers[0]) if len(definers) == 1 else (None, None)
    return None, None
