"""The installed packages that a change of version would break.

Installers resolve only what they are asked for. Told to install `numpy<2`, pip and uv leave behind
a pandas that requires NumPy 2. Given pandas too, they choose a release of it that fits.
"""

from __future__ import annotations

from packaging.utils import canonicalize_name

from envdoctor.model.report import Step
from envdoctor.model.snapshot import Snapshot
from envdoctor.remedies.installers import name_in


def conflicting_dependents(step: Step, snapshot: Snapshot) -> tuple[str, ...]:
    """Those that rule out what a step installs, and that the same command can move."""
    if step.action != "install":
        return ()
    wanted: dict[str, str] = {
        canonicalize_name(name_in(word)): word[len(name_in(word)) :] for word in step.words
    }
    items = snapshot.items("requirements.ranges")
    rows = ([str(item.get(key, "")) for key in ("package", "provider", "range")] for item in items)
    found = (
        package
        for package, provider, accepted in rows
        if wanted.get(provider)
        and package not in wanted
        and all(_is_from_index(name, snapshot) for name in (package, provider))
        and _exclude_each_other(wanted[provider], accepted)
    )
    return tuple(dict.fromkeys(found))


def _is_from_index(name: str, snapshot: Snapshot) -> bool:
    """conda solves for everything anyway, and on an index a private name may be a stranger's."""
    return not any(snapshot.text(f"{f}.{name}") for f in ("installed_as", "checkout", "source"))


def _exclude_each_other(one: str, other: str) -> bool:
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    from envdoctor.environment.requirements import is_satisfiable

    try:
        return not is_satisfiable(SpecifierSet(one.rpartition("]")[2]) & SpecifierSet(other))
    except InvalidSpecifier:
        return False
