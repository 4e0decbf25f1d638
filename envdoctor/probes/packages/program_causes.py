"""Sorts the faults that the walk through a program found, by what has to change."""

from __future__ import annotations

import enum

from packaging.utils import canonicalize_name

from envdoctor.environment.distribution import Distribution
from envdoctor.imports.failures import has_lost
from envdoctor.logs.providers import listed_owner
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.program.faults import Fault, Missing


class Cause(enum.Enum):
    NOT_INSTALLED = enum.auto()
    OTHER_RELEASE = enum.auto()  # of an installed package
    OTHER_PYTHON = enum.auto()
    REFUSED = enum.auto()
    ELSEWHERE = enum.auto()  # the probes for lost files and unmet requirements report it


def cause_of(fault: Fault, env: StaticEnvironment) -> Cause:
    missing, user = fault.missing, package_of(fault, env)
    if missing.kind == "refusal":
        is_cut = user and has_lost(user, "", fault.place.module.module, env.files)
        return Cause.ELSEWHERE if is_cut else Cause.REFUSED
    removal = env.removals[missing.dotted] if env.absence.is_removed(missing) else None
    if (removal and removal.remover == "python") or env.absence.standard_history(missing):
        return Cause.OTHER_PYTHON
    if removal and missing.kind == "module":
        return Cause.NOT_INSTALLED
    if env.absence.is_not_installed(missing):
        is_required = user and likely_distribution(missing) in user.required_names(extras=False)
        return Cause.ELSEWHERE if is_required else Cause.NOT_INSTALLED
    provider = provider_of(missing, env)
    if provider is None or provider is user:
        return Cause.ELSEWHERE
    is_lost = not missing.owner and has_lost(provider, missing.dotted, missing.provider, env.files)
    return Cause.ELSEWHERE if is_lost else Cause.OTHER_RELEASE


def package_of(fault: Fault, env: StaticEnvironment) -> Distribution | None:
    """The distribution whose line fails. None for the user's own code."""
    return env.inventory.active.get(fault.place.module.party)


def provider_of(missing: Missing, env: StaticEnvironment) -> Distribution | None:
    if missing.provider:
        return env.owners.of_module(missing.provider)
    return env.inventory.active.get(env.absence.namesake(missing) or "")


def likely_distribution(missing: Missing) -> str:
    return listed_owner(missing.dotted) or canonicalize_name(missing.dotted)


def requirement_for(fault: Fault, env: StaticEnvironment) -> str | None:
    """What to install for a missing module. A bare guess may name a stranger's package."""
    missing, user = fault.missing, package_of(fault, env)
    if env.absence.is_removed(missing):
        return env.removals[missing.dotted].backport
    for optional in user.optional_requirements if user else ():
        if optional.name == likely_distribution(missing):
            return None if optional.url else f"{optional.name}{optional.specifier}"
    return listed_owner(missing.dotted)
