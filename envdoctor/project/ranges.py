"""Translates Poetry's version constraints and conda's match specs into PEP 440 ranges.

PEP 440 has no "or". So alternatives become the one range that covers them all, less the series
that lie between them. The functions raise ValueError for text that is not a range.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from envdoctor.project.requirements_file import quoted

GAP_LIMIT = 30  # series that are excluded between two alternatives, for each part of a version

_CLAUSE = re.compile(r"(\^|~=|~|[<>!]=|[<>]|={0,3})(.*)", re.DOTALL)
_NUMBERS = re.compile(r"\d+(?:\.\d+)*")


class CondaSpec(NamedTuple):
    name: str  # as conda spells it, in lower case
    specifier: SpecifierSet
    channel: str = ""
    build: str = ""
    alternatives: tuple[SpecifierSet, ...] = ()  # one for each side of a `|`, or just one


def poetry_range(text: str) -> SpecifierSet:
    return covering(poetry_alternatives(text))


def poetry_alternatives(text: str) -> tuple[SpecifierSet, ...]:
    """A range for each side of a `||`."""
    joined = re.sub(r"(?<=[<>=~^])\s+", "", text)
    sides = [side.replace(",", " ").split() for side in re.split(r"\|\|?", joined)]
    try:
        if all(sides):
            return tuple(SpecifierSet(",".join(map(_poetry_clause, side))) for side in sides)
    except (InvalidSpecifier, InvalidVersion):
        pass
    raise ValueError(f"{quoted(text)} is not a version constraint")


def _split_clause(clause: str) -> tuple[str, str]:
    parts = _CLAUSE.fullmatch(clause)
    assert parts is not None  # the operator may be empty
    return parts[1], parts[2]


def _poetry_clause(clause: str) -> str:
    if re.fullmatch(r"v?[xX*](\.[xX*])*", clause):
        return ""
    operator, text = _split_clause(clause)
    if operator in ("", "=", "==", "!="):
        is_series = text.endswith(".*")
        version = f"{Version(text.rstrip('.*'))}.*" if is_series else str(Version(text))
        return ("!=" if operator == "!=" else "==") + version
    if operator[0] in "<>":
        return operator + Version(text.removesuffix(".*")).public
    lowest = Version(text)
    release = lowest.release
    if operator == "^":  # the first part that is not zero stays, but at most three do
        kept = min(next((at + 1 for at, part in enumerate(release) if part), len(release)), 3)
    else:
        kept = 2 if operator == "~" else max(len(release) - 1, 1)
    return f">={lowest.public},<{_next_series(lowest, kept)}"


def _next_series(version: Version, parts: int) -> Version:
    """For 1.2.3 and two parts, 1.3."""
    *head, last = version.release[:parts]
    return Version(f"{version.epoch}!{'.'.join(map(str, (*head, last + 1)))}")


def parse_conda_spec(text: str) -> CondaSpec:
    """Parse a match spec, such as `numpy=1.26`, `conda-forge::numpy >=1,<2` or `a=1.0=py_0`."""
    spec, _, brackets = text.partition("#")[0].strip().partition("[")
    keys = {
        key: double or single or bare
        for key, double, single, bare in re.findall(
            r"""(\w+)=(?:"([^"]*)"|'([^']*)'|([^,\]\s]*))""", brackets
        )
    }
    if package := conda_package_at(spec):
        spec = "{}=={}={}".format(*package)
    channel, _, spec = spec.rpartition("::")
    parts = re.fullmatch(r"(\w[\w.+-]*)\s*(.*)", spec.strip())
    try:
        if parts is None:
            raise ValueError("it does not start with a name")
        version, build = _version_and_build(parts[2])
        sides = conda_alternatives(keys.get("version", version))
    except ValueError as error:
        raise ValueError(f"{quoted(text)} is not a conda package spec: {error}") from None
    channel, build = keys.get("channel", channel), keys.get("build", build)
    return CondaSpec(parts[1].lower(), covering(sides), channel, build, sides)


def conda_package_at(url: str) -> tuple[str, str, str] | None:
    """The name, version and build in the URL or path of a conda package's file."""
    file_name = url.partition("#")[0].rpartition("/")[2]
    found = re.fullmatch(r"(.+)-([^-]+)-([^-]+)\.(?:conda|tar\.bz2)", file_name)
    return (found[1], found[2], found[3]) if found else None


def _version_and_build(text: str) -> tuple[str, str]:
    text = re.sub(r"(?<=[<>=,|])\s+|\s+(?=[,|])", "", text)
    version, *build = re.split(r"\s+|(?<=[\w*])=", text, maxsplit=1)
    if build and not re.fullmatch(r"[\w.*+-]+", build[0]):
        raise ValueError("put a comma between two bounds")
    # `numpy=1.2` is the series 1.2.*, but with a build after it, it is exactly 1.2.
    if build and re.fullmatch(r"=[^=,|]+", version):
        version = version[1:]
    return version, "".join(build)


def conda_alternatives(text: str) -> tuple[SpecifierSet, ...]:
    """A range for each side of a `|` in the version of a match spec. A bare version is exact."""
    sides = "".join(text.split()).split("|")
    clauses = ([_conda_clause(c.strip("()")) for c in side.split(",")] for side in sides)
    return tuple(SpecifierSet(",".join(side)) for side in clauses)


def _conda_clause(clause: str) -> str:
    operator, text = _split_clause(re.sub(r"^=(?=[<>])", "", clause))
    if clause and (operator in ("^", "~") or not re.fullmatch(r"[\w.*+!-]+", text)):
        raise ValueError(f"{quoted(clause)} is not a version or a bound")
    version = text.rstrip(".*")
    is_equality = operator in ("", "=", "==", "===")
    is_series = (operator == "=" or text.endswith("*")) and (is_equality or operator == "!=")
    wildcard = ".*" if is_series and _NUMBERS.fullmatch(version) else ""
    try:
        Version(version)
        return str(SpecifierSet(("==" if is_equality else operator) + version + wildcard))
    except (InvalidSpecifier, InvalidVersion):
        # PEP 440 has no place for a version such as 1.1.1w, so only its numbers count.
        numbers = _NUMBERS.match(version)
        if numbers and is_equality:
            return f"=={numbers[0]}.*"
        return f">={numbers[0]}" if numbers and operator in (">", ">=", "~=") else ""


class _Span(NamedTuple):
    low: Version
    excludes_low: bool
    high: Version
    includes_high: bool


_LOWEST, _HIGHEST = Version("0.dev0"), Version("9999!0")


def covering(alternatives: Sequence[SpecifierSet]) -> SpecifierSet:
    """A range that allows every version that one of the alternatives does, and few others."""
    if len(alternatives) == 1:
        return alternatives[0]
    first, *others = sorted(map(_span, alternatives))
    clauses = [] if first.low == _LOWEST else [f"{'>' if first.excludes_low else '>='}{first.low}"]
    high, includes_high = first.high, first.includes_high
    for span in others:
        if span.low == high and span.excludes_low and not includes_high:
            clauses.append(f"!={high}")
        for series in _series_below(span.low):
            if series > high or (series == high and not includes_high):
                clauses.append(f"!={series}.*")
        high, includes_high = max((high, includes_high), (span.high, span.includes_high))
    if high != _HIGHEST:
        clauses.append(f"{'<=' if includes_high else '<'}{high}")
    return SpecifierSet(",".join(clauses))


def _span(specifier: SpecifierSet) -> _Span:
    lows, highs = [(_LOWEST, False)], [(_HIGHEST, False)]
    for clause in specifier:
        operator = clause.operator
        version = Version(Version(clause.version.removesuffix(".*")).public)
        if operator in (">", ">=", "==", "~="):
            lows.append((version, operator == ">"))
        if operator == "~=" or (operator == "==" and clause.version.endswith(".*")):
            highs.append((_next_series(version, len(version.release) - (operator == "~=")), False))
        elif operator in ("<", "<=", "=="):
            highs.append((version, operator != "<"))
    return _Span(*max(lows), *min(highs))


def _series_below(version: Version) -> Iterator[Version]:
    """For 2.2: 0, 1, 2.0 and 2.1."""
    for at, part in enumerate(version.release):
        for lower in range(max(part - GAP_LIMIT, 0), part):
            yield Version(".".join(map(str, (*version.release[:at], lower))))
