"""Where Poetry, Pipenv, PDM and Hatch keep a project's environments, outside its folder.

Each names them after a hash of the project's path. The rules are those in the source of Poetry 2.5,
Pipenv 2027, PDM 2.29 and Hatch 1.18.
"""

from __future__ import annotations

import binascii
import hashlib
import os
import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from packaging.utils import canonicalize_name

from envdoctor.environment.places import Place, is_environment
from envdoctor.settings import SIZE_LIMIT, parse_toml
from envdoctor.system.files import Files

Variables = Mapping[str, str]
_Kind = Literal["cache", "config", "data"]
_ON_LINUX = {"cache": ".cache", "config": ".config", "data": ".local/share"}


def tool_places(folder: str, variables: Variables) -> Iterator[Place]:
    """`folder` is a real path. An environment is left out if its tool would take .venv instead."""

    def has(name: str) -> bool:
        return Files().is_file(os.path.join(folder, name))

    if has("Pipfile"):
        yield from _of_pipenv(os.path.join(folder, "Pipfile"), variables)
    if has("pyproject.toml"):
        yield from _of_poetry(folder, variables)
        yield from _of_pdm(folder, variables)
    if has("pyproject.toml") and not has("Pipfile"):
        yield from _of_pipenv(os.path.join(folder, "pyproject.toml"), variables)
    if has("pyproject.toml") or has("hatch.toml"):
        yield from _of_hatch(folder, variables)


def _of_poetry(folder: str, variables: Variables) -> Iterator[Place]:
    """NAME-HASH-pyX.Y, for each Python. envs.toml has the one that `poetry env use` chose."""
    own = _user_folders("config", "pypoetry", variables)
    configs = [os.path.join(f, "config.toml") for f in _or(variables.get("POETRY_CONFIG_DIR"), own)]

    def setting(*keys: str, files: list[str] = configs) -> Any:
        name = "_".join(["POETRY", *keys]).upper().replace("-", "_")
        return variables.get(name) or _setting(files, *keys)

    if _has_venv(folder):
        local = os.path.join(folder, "poetry.toml")
        in_project = setting("virtualenvs", "in-project", files=[local, *configs])
        if str(in_project).lower() not in ("false", "0"):
            return
    caches = _or(setting("cache-dir"), _user_folders("cache", "pypoetry", variables))
    path = str(setting("virtualenvs", "path") or os.path.join("{cache-dir}", "virtualenvs"))
    for parent in dict.fromkeys(path.replace("{cache-dir}", cache) for cache in caches):
        parent = os.path.join(folder, _expanded(parent, variables))
        found = _environments_in(parent, poetry_mark(folder))
        if len(found) > 1:
            name = os.path.basename(found[0]).rpartition("-py")[0]
            minor = _setting([os.path.join(parent, "envs.toml")], name, "minor")
            found.sort(key=lambda prefix: not prefix.endswith(f"-py{minor}"))
        yield from (Place(prefix, "Poetry", "poetry") for prefix in found)


def poetry_mark(folder: str) -> str:
    """The part of an environment's name that stands for the project's folder."""
    return f"-{_hash(os.path.normcase(folder))}-py"


def _of_pipenv(manifest: str, variables: Variables) -> Iterator[Place]:
    """FOLDER-HASH, with a suffix if PIPENV_PYTHON was set. The hash is of the manifest's path."""
    table = ("tool", "pipenv") if manifest.endswith(".toml") else ("pipenv",)
    asked = variables.get("PIPENV_VENV_IN_PROJECT") or _setting(
        [manifest], *table, "venv_in_project"
    )
    if _has_venv(os.path.dirname(manifest)) and str(asked).lower() in ("1", "true", "yes", "on"):
        return
    data = variables.get("XDG_DATA_HOME") or "~/.local/share"
    default = "~/.virtualenvs" if sys.platform == "win32" else os.path.join(data, "virtualenvs")
    parent = os.path.abspath(_expanded(variables.get("WORKON_HOME") or default, variables))
    name = variables.get("PIPENV_CUSTOM_VENV_NAME")
    if name and (len(table) == 1 or _setting([manifest], *table) is not None):
        found = list(filter(is_environment, [os.path.join(parent, name)]))
    else:
        mark, python = f"-{_hash(manifest)}", os.path.basename(variables.get("PIPENV_PYTHON", ""))
        found = _environments_in(parent, mark)
        found.sort(key=lambda prefix: not prefix.endswith(f"{mark}-{python}" if python else mark))
    yield from (Place(prefix, "Pipenv", "pipenv") for prefix in found)


def _of_pdm(folder: str, variables: Variables) -> Iterator[Place]:
    """FOLDER-HASH-NAME. .pdm-python has the interpreter that `pdm use` chose."""
    own = [os.path.join(f, "config.toml") for f in _user_folders("config", "pdm", variables)]
    location = _setting(_or(variables.get("PDM_CONFIG_FILE"), own), "venv", "location")
    defaults = [os.path.join(f, "venvs") for f in _user_folders("data", "pdm", variables)]
    mark = f"-{_hash(folder.replace(os.sep, '/'), 'md5')}-"
    parents = (_expanded(parent, variables) for parent in _or(location, defaults))
    found = [prefix for parent in parents for prefix in _environments_in(parent, mark)]
    saved = Files().text(os.path.join(folder, ".pdm-python"), SIZE_LIMIT) if found else None
    used = os.path.normpath(os.path.dirname(os.path.dirname((saved or "").strip())))
    if used in found or not _has_venv(folder):
        found.sort(key=lambda prefix: prefix != used)
        yield from (Place(prefix, "PDM", "pdm") for prefix in found)


def _of_hatch(folder: str, variables: Variables) -> Iterator[Place]:
    """PROJECT/HASH/NAME, where the default environment has the project's name."""
    own = [os.path.join(f, "config.toml") for f in _user_folders("config", "hatch", variables)]
    configs = _or(variables.get("HATCH_CONFIG"), own)
    data = variables.get("HATCH_DATA_DIR") or _setting(configs, "dirs", "data")
    defaults = [
        os.path.join(parent, "env", "virtual")
        for parent in _or(data, _user_folders("data", "hatch", variables))
    ]
    mark = _hash(folder.casefold() if sys.platform in ("darwin", "win32") else folder)
    files = Files()
    found: dict[str, bool] = {}  # whether each is the default one
    for parent in _or(_setting(configs, "dirs", "env", "virtual"), defaults):
        parent = os.path.normpath(os.path.join(folder, _expanded(parent, variables)))
        is_inside = parent.startswith(os.path.join(folder, ""))
        if is_inside or parent == os.path.normpath(_expanded("~/.virtualenvs", variables)):
            name = _setting([os.path.join(folder, "pyproject.toml")], "project", "name")
            if re.fullmatch(r"\w[\w.-]*", str(name or "")):
                found[os.path.join(parent, canonicalize_name(str(name)))] = True
        for project in files.names(parent):
            for prefix in _environments_in(os.path.join(parent, project, mark)):
                found[prefix] = os.path.basename(prefix) == project
    chosen = variables.get("HATCH_ENV")
    for prefix in sorted(found, key=lambda p: (os.path.basename(p) != chosen, not found[p])):
        if is_environment(prefix) and not prefix.endswith("-build"):
            yield Place(prefix, "Hatch", "hatch", found[prefix] and _hatch_installs(folder))


def _hatch_installs(folder: str) -> bool:
    """Whether Hatch installs the project and its dependencies into the default environment."""
    tables = {"hatch.toml": (), "pyproject.toml": ("tool", "hatch")}
    return not any(
        _setting([os.path.join(folder, name)], *table, "envs", "default", key)
        for name, table in tables.items()
        for key in ("skip-install", "detached")
    )


def _has_venv(folder: str) -> bool:
    return Files().is_folder(os.path.join(folder, ".venv"))


def _hash(path: str, algorithm: str = "sha256") -> str:
    """The first 8 characters of the digest, in the base64 of URLs."""
    digest = hashlib.new(algorithm, os.fsencode(path), usedforsecurity=False).digest()
    return binascii.b2a_base64(digest).decode()[:8].replace("+", "-").replace("/", "_")


def _environments_in(parent: str, mark: str = "") -> list[str]:
    """Those with `mark` in their name. The one whose packages changed last comes first."""
    files = Files()

    def changed(prefix: str) -> float:
        folders = (files.glob(prefix, f"{lib}/site-packages") for lib in ("lib/*", "Lib"))
        statuses = (files.stat(folder) for each in folders for folder in each)
        return max((status.st_mtime for status in statuses if status), default=0)

    paths = (os.path.join(parent, name) for name in files.names(parent) if mark in name)
    found = list(filter(is_environment, paths))
    return sorted(found, key=changed, reverse=True) if len(found) > 1 else found


def _user_folders(kind: _Kind, tool: str, variables: Variables) -> list[str]:
    """As platformdirs has them. On macOS, only its newer releases obey the XDG variables."""
    if sys.platform == "win32":
        is_roaming = (kind, tool) == ("config", "pypoetry")
        base = variables.get("APPDATA" if is_roaming else "LOCALAPPDATA")
        names = [tool] * (2 if tool == "pdm" else 1) + ["Cache"] * (kind == "cache")
        return [os.path.join(base, *names)] if base else []
    bases = list(filter(None, [variables.get(f"XDG_{kind.upper()}_HOME", "").strip()]))
    if sys.platform == "darwin":
        bases.append("~/Library/Caches" if kind == "cache" else "~/Library/Application Support")
    return [_expanded(f"{base}/{tool}", variables) for base in bases or [f"~/{_ON_LINUX[kind]}"]]


def _expanded(path: str, variables: Variables) -> str:
    """With `~` and `$NAME` replaced."""
    path = re.sub(r"\$\{?(\w+)\}?", lambda name: variables.get(name[1], name[0]), path)
    home = variables.get("HOME") if sys.platform != "win32" else None
    return home + path[1:] if home and path.startswith("~/") else os.path.expanduser(path)


def _or(chosen: object, defaults: list[str]) -> list[str]:
    return [chosen] if chosen and isinstance(chosen, str) else defaults


def _setting(paths: list[str], *keys: str) -> Any:
    """The value in the first TOML file that has it. A file that does not parse has none."""
    for path in paths:
        text = Files().text(path, SIZE_LIMIT) or ""
        try:
            value: Any = parse_toml(text) if keys[-1] in text else None  # the parser loads slowly
        except (ValueError, RecursionError):
            continue
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        if value is not None:
            return value
    return None
