"""What installed metadata says about a package and one that it relies on."""

from __future__ import annotations

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from envdoctor.environment.distribution import Distribution
from envdoctor.environment.interpreter import Interpreter
from envdoctor.environment.inventory import Inventory
from envdoctor.environment.requirements import allows
from envdoctor.model.facts import AnyItem
from envdoctor.model.failure import MissingName
from envdoctor.model.versions import release

_STANDINGS = {
    "unmet": "not one that {} accepts",
    "newer": "more recent than {}, so it has most likely removed it",
    "older": "older than {}, so it most likely does not have it yet",
}


class Pairs:
    def __init__(self, inventory: Inventory, python: Interpreter) -> None:
        self._installed = inventory.active
        self._markers = {
            "python_version": ".".join(map(str, python.version[:2])),
            "python_full_version": ".".join(map(str, python.version[:3])),
            "sys_platform": python.platform,
            "extra": "",
        }

    def absent(self, caller: Distribution | None, missing_name: MissingName) -> AnyItem | None:
        """The requirement that would bring a module which is not installed."""
        if any(missing_name.name in found.modules for found in self._installed.values()):
            return None  # it is installed, and has lost its files
        name = missing_name.provider or canonicalize_name(missing_name.name)
        wanted = self._requirements(caller) if caller else []
        missing = [one for one in wanted if canonicalize_name(one.name) not in self._installed]
        named = [_spelled(one) for one in missing if canonicalize_name(one.name) == name][:1]
        needed = [_spelled(one) for one in missing if self._applies(one)]
        return {
            "packages": [caller.name] if caller else [],
            "caller": caller and caller.name,
            "declared": "".join(named),
            # What else it lacks would only be the next error.
            "install": list(
                dict.fromkeys([*(named or filter(None, [missing_name.provider])), *needed])
            ),
        }

    def alone(self, caller: Distribution) -> AnyItem:
        return {"packages": [caller.name], "caller": caller.name}

    def mismatch(self, caller: Distribution, provider: Distribution) -> AnyItem:
        declared = self._declared(caller, provider)
        verdict: str | None
        if declared and not allows(declared.specifier, provider.version):
            verdict, install = "unmet", _spelled(declared)
        else:
            verdict, install = _relative_age(provider, caller), None
            held = self._series_declared(declared, provider) if declared else None
            if held and verdict != "older":
                verdict, install = "newer", held
        return {
            "packages": [caller.name, provider.name],
            "caller": caller.name,
            "provider": provider.name,
            "declared": declared and _spelled(declared),
            "verdict": verdict,
            "standing": _STANDINGS.get(verdict or "", "").format(caller.name),
            "install": install and [install],
        }

    def _series_declared(self, declared: Requirement, provider: Distribution) -> str | None:
        """The major version that the caller was written for, if going back to it is safe."""
        floors = [release(s.version) for s in declared.specifier if s.operator in (">=", ">")]
        floor, now = max(filter(None, floors), default=None), release(provider.version or "")
        # An old release of a compiled package has no wheel for a new Python.
        if not floor or not now or not 0 < floor[0] < now[0] or provider.binaries:
            return None
        others = (self._declared(other, provider) for other in self._installed.values())
        if not all(allows(other.specifier, f"{floor[0]}.999") for other in others if other):
            return None
        return f"{provider.name}>={'.'.join(map(str, floor))},<{floor[0] + 1}"

    def _declared(self, caller: Distribution, provider: Distribution) -> Requirement | None:
        """One that always applies, or else one of an extra."""
        if provider.name not in caller.required_names(extras=True):
            return None
        wanted = [
            one
            for one in self._requirements(caller)
            if canonicalize_name(one.name) == provider.name
        ]
        optional = (one for one in wanted if "extra" in str(one.marker))
        return next(filter(self._applies, wanted), next(optional, None))

    def _requirements(self, package: Distribution) -> list[Requirement]:
        parsed = (_parse(line) for line in package.requires)
        return [one for one in parsed if one and not one.url]

    def _applies(self, requirement: Requirement) -> bool:
        try:
            return requirement.marker is None or requirement.marker.evaluate(self._markers)
        except ValueError:  # a comparison that means nothing
            return False


def _relative_age(provider: Distribution, caller: Distribution) -> str | None:
    """None if the signs are alike, or disagree."""
    ours, theirs = provider.age_hints, caller.age_hints
    signs = [
        (ours.oldest_python, theirs.oldest_python),
        (ours.metadata_format, theirs.metadata_format),
    ]
    dated = [((release(a) or ())[:2], (release(b) or ())[:2]) for a, b in signs if a and b]
    verdicts = {"newer" if a > b else "older" for a, b in dated if a != b}
    return verdicts.pop() if len(verdicts) == 1 else None


def _parse(line: str) -> Requirement | None:
    try:
        return Requirement(line)
    except InvalidRequirement:
        return None


def _spelled(requirement: Requirement) -> str:
    return f"{canonicalize_name(requirement.name)}{requirement.specifier}"
