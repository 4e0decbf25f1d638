"""The name and version of each package in each format of lock file. Faults raise ValueError.

A package from a path, a URL or a repository is left out, since no index has that version.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from packaging.requirements import Requirement
from packaging.version import Version

from envdoctor.environment.requirements import applies
from envdoctor.project.documents import Table, list_at, table_at, text_at, texts_at
from envdoctor.project.ranges import conda_package_at
from envdoctor.project.read_pixi import conda_platform
from envdoctor.project.read_poetry import allows_python
from envdoctor.project.requirements_file import LineError, read_requirement, split_lines
from envdoctor.settings import parse_toml

Versions = Iterator[tuple[str, str]]

# The lists of files are most of a lock file, and would exceed the limits of the TOML parser.
_FILE_ENTRY = re.compile(r'(?m)^[ \t]+\{ ?(?:url|file|name) = "[^\n]*hash(?:es)? = [^\n]*\},$')


def freeze_versions(text: str, markers: Mapping[str, str]) -> Versions:
    """The output of `pip freeze`, or a compiled requirements file."""
    # What pip prints on stderr is often saved with the rest.
    text = re.sub(r"(?m)^(?:WARNING:|DEPRECATION:|\[notice\]|Using Python ).*", "", text)
    return _pins((line.requirement for line in split_lines(text)), markers)


def _pins(requirements: Iterable[Requirement | None], markers: Mapping[str, str]) -> Versions:
    for requirement in requirements:
        if requirement and applies(requirement, markers):
            for clause in requirement.specifier:
                if clause.operator in ("==", "===") and not clause.version.endswith("*"):
                    yield requirement.name, clause.version


def table_versions(text: str) -> Versions:
    """The table that `pip list` or `conda list` prints."""
    for row in re.finditer(r"(?m)^[ \t]*(\w[\w.+-]*)[ \t]+(\d\S*)", text):
        yield row[1], row[2]


def conda_list_versions(text: str) -> Versions:
    """The output of `conda list --export` or `conda list --explicit`."""
    return _conda_pins(line.partition("#")[0].strip() for line in text.split("\n"))


def _conda_pins(specs: Iterable[str]) -> Versions:
    for spec in specs:
        if package := conda_package_at(spec):
            yield package[:2]
        elif pin := re.fullmatch(r"(?:\S+::)?([\w.+-]+)==?([\w.+!]+)(?:=\S+)?", spec):
            yield pin[1], pin[2]


def conda_export_versions(text: str, markers: Mapping[str, str]) -> Versions:
    """The output of `conda env export`. What pip installed comes last, as it did in the prefix."""
    entries = list_at(_parse_yaml(text), "dependencies")
    yield from _conda_pins(entry for entry in entries if isinstance(entry, str))
    for entry in entries:
        if isinstance(entry, dict) and entry.get("pip"):
            yield from freeze_versions("\n".join(texts_at(entry, "pip")), markers)


def pipfile_versions(text: str, markers: Mapping[str, str]) -> Versions:
    lock = json.loads(text)
    for section in ("develop", "default"):
        for name, entry in table_at(lock, section).items():
            if _holds(text_at(entry, "markers"), markers):
                yield from _pins([read_requirement(name + text_at(entry, "version"))], markers)


def toml_versions(text: str, markers: Mapping[str, str]) -> Versions:
    """uv.lock, poetry.lock and pylock.toml. Each may have a package once for each Python."""
    lock = parse_toml(_FILE_ENTRY.sub("", text))
    packages = map(table_at, list_at(lock, "package") + list_at(lock, "packages"))
    versions: dict[str, list[str]] = {}
    for package in packages:
        if "version" in package and _is_from_index(package) and _is_for(package, markers):
            versions.setdefault(text_at(package, "name"), []).append(text_at(package, "version"))
    for name, choices in versions.items():
        yield name, max(choices, key=Version) if len(choices) > 1 else choices[0]


def _is_from_index(package: Table) -> bool:
    source = table_at(package, "source")
    is_index = not source or "registry" in source or source.get("type") == "legacy"
    return is_index and not package.keys() & {"vcs", "directory", "archive"}


def _is_for(package: Table, markers: Mapping[str, str]) -> bool:
    marker = package.get("markers") or package.get("marker") or ""
    if isinstance(marker, dict):  # Poetry has one for each group that has a condition
        conditions = [marker.get(group, "") for group in texts_at(package, "groups")]
    else:
        conditions = texts_at(package, "resolution-markers") or [marker]
    python = text_at(package, "python-versions") or "*"
    return any(_holds(str(c), markers) for c in conditions) and allows_python(python, markers)


def _holds(marker: str, markers: Mapping[str, str]) -> bool:
    """Which extras and groups were installed is not known, so a test for one counts as true."""
    quoted = r"""(?:"[^"]*"|'[^']*')"""
    unknown = rf"extra\s*[=!]=\s*{quoted}|{quoted}\s+(?:not\s+)?in\s+(?:extras|dependency_groups)"
    marker = re.sub(unknown, 'os_name != ""', marker)
    return not marker or applies(read_requirement(f"package; {marker}"), markers)


def pixi_versions(text: str, markers: Mapping[str, str], environment: str) -> Versions:
    lock = _parse_yaml(text)
    if environment not in table_at(lock, "environments"):
        environment = "default"
    platform = conda_platform(markers)
    by_platform = table_at(lock, "environments", environment, "packages")
    # From version 7 of the format, a platform may have a name of its own.
    aliases = [
        text_at(p, "name") for p in list_at(lock, "platforms") if text_at(p, "subdir") == platform
    ]
    entries = list_at(by_platform, next((a for a in aliases if a in by_platform), platform))
    yield from _conda_pins(text_at(entry, "conda") for entry in entries)
    urls = {url for entry in entries if (url := text_at(entry, "pypi")).startswith("http")}
    for package in list_at(lock, "packages"):
        if (text_at(package, "pypi") or text_at(package, "url")) in urls:
            yield text_at(package, "name"), text_at(package, "version")


def _parse_yaml(text: str) -> Any:
    """Every scalar stays text. A lock file is larger than what `read_document` accepts."""
    import yaml

    from envdoctor.system.yaml_files import DEPTH_LIMIT

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0  # the loader in C has no limit on its recursion
        for event in yaml.parse(text, Loader=loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > DEPTH_LIMIT:
                raise ValueError(f"nested more than {DEPTH_LIMIT} levels deep")
        return yaml.load(text, Loader=loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise LineError(line, f"not valid YAML: {error.problem}") from None
    except yaml.YAMLError as error:
        raise ValueError(f"not valid YAML: {str(error).splitlines()[0]}") from None
