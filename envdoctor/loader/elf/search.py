"""Where one glibc loader looks for a library, and in which order (glibc's elf/dl-load.c)."""

from __future__ import annotations

import functools
import itertools
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from envdoctor.loader.binaries import BinaryCache
from envdoctor.loader.elf.ld_cache import parse_ld_cache
from envdoctor.loader.elf.reader import Architecture, Elf, ElfError
from envdoctor.model.facts import Unknown
from envdoctor.system.process import run_command

CACHE, DEFAULT = "ld.so.cache", "default folder"
_USUAL_FOLDERS = ("/lib64", "/usr/lib64", "/lib", "/usr/lib")


class SearchLocation(NamedTuple):
    rule: str  # RPATH, LD_LIBRARY_PATH, RUNPATH, ld.so.cache or default folder; or how it was named
    folder: str = ""
    source: str = ""  # the file whose RPATH or RUNPATH this is, or the variable's entry as typed


class Candidate(NamedTuple):
    path: str
    location: SearchLocation
    content: Elf | ElfError

    @property
    def complaint(self) -> str:
        """Why the loader could not use it."""
        content = self.content
        return (
            f"it is for {content.architecture.name}" if isinstance(content, Elf) else str(content)
        )


class Search:
    """The loader's own file says where it looks by default, so any build of glibc is modelled."""

    def __init__(
        self,
        loader: str,
        architecture: Architecture,
        variables: Mapping[str, str],
        binary_cache: BinaryCache,
    ) -> None:
        self.binary_cache, self.architecture = binary_cache, architecture
        self._files = binary_cache.files
        self.loader_code = self._files.read(loader) or b""
        self._defaults = _default_folders(self.loader_code)
        self._hwcaps, self._legacy, self._platform = _capabilities(loader, variables, architecture)
        self._folders: dict[str, list[tuple[str, frozenset[str]]]] = {}
        self._locations: dict[tuple[str, str, str], tuple[SearchLocation, ...]] = {}

    @functools.cached_property
    def cache(self) -> dict[str, list[str]]:
        named = re.search(rb"\0(/[\w./+-]*/ld\.so\.cache)\0", self.loader_code)
        return parse_ld_cache(
            self._files.read(named[1].decode() if named else "/etc/ld.so.cache") or b""
        )

    def system_locations(self) -> list[SearchLocation]:
        return [
            SearchLocation(CACHE),
            *(SearchLocation(DEFAULT, folder) for folder in self._defaults),
        ]

    def locations(
        self, rule: str, search_path: str | None, owner: str
    ) -> tuple[SearchLocation, ...]:
        """The entries of one search path. An empty entry is the working folder."""
        key = (rule, search_path or "", owner)
        if key not in self._locations:
            variable = rule == "LD_LIBRARY_PATH"
            entries = re.split("[:;]" if variable else ":", search_path) if search_path else []
            self._locations[key] = tuple(
                SearchLocation(rule, self.expand(entry or ".", owner), entry if variable else owner)
                for entry in entries
            )
        return self._locations[key]

    def expand(self, entry: str, owner: str) -> str:
        values = {
            "ORIGIN": os.path.dirname(owner),
            "LIB": self._defaults[0].removeprefix("/usr").strip("/"),
            "PLATFORM": self._platform,
        }
        token = r"\$(?:\{(ORIGIN|LIB|PLATFORM)\}|(ORIGIN|LIB|PLATFORM)\b)"
        return re.sub(token, lambda found: values[found[1] or found[2]], entry)

    def candidates(self, name: str, locations: Sequence[SearchLocation]) -> Iterator[Candidate]:
        """Every file of that name, in the order in which the loader would try them."""
        for location in locations:
            if location.rule == CACHE:
                paths = self._cached(name)
            else:
                paths = [
                    f"{at}/{name}" for at, names in self._listings(location.folder) if name in names
                ]
            for path in paths:
                if content := self.binary_cache.inspect(path):
                    yield Candidate(path, location, content)

    def names(self, locations: Sequence[SearchLocation], starts: tuple[str, ...]) -> Iterator[str]:
        """Of the files there whose names start like this. The cache outlives deleted files."""
        for location in locations:
            if location.rule == CACHE:
                listed = (name for name in self.cache if name.startswith(starts))
                yield from (name for name in listed if any(self.candidates(name, [location])))
            else:
                for _, names in self._listings(location.folder):
                    yield from (name for name in names if name.startswith(starts))

    def is_passed_over(self, content: Elf | ElfError) -> bool:
        """Another machine's file is skipped, but one that is not ELF at all ends the search."""
        if isinstance(content, ElfError):
            return content.fault == "unreadable"
        return content.architecture != self.architecture

    def _cached(self, name: str) -> list[str]:
        order = [f"/glibc-hwcaps/{level}/" for level in self._hwcaps]
        paths = self.cache.get(name, [])
        tuned = [path for level in order for path in paths if level in path]
        return tuned + [path for path in paths if "/glibc-hwcaps/" not in path]

    def _listings(self, folder: str) -> list[tuple[str, frozenset[str]]]:
        """A folder's entries, after those of its subfolders for this CPU."""
        if folder not in self._folders:
            names = frozenset(self._files.names(folder))
            real = os.path.realpath(folder).rstrip("/") if names else folder
            inner = [f"glibc-hwcaps/{level}" for level in self._hwcaps] + self._legacy
            tuned = [f"{real}/{sub}" for sub in inner if sub.partition("/")[0] in names]
            self._folders[folder] = [(at, frozenset(self._files.names(at))) for at in tuned]
            self._folders[folder].append((real, names))
        return self._folders[folder]


def _default_folders(loader_code: bytes) -> tuple[str, ...]:
    """They stand together in the loader's data, each with a closing slash."""
    for run in re.finditer(rb"(?:/[\w./+-]{2,200}/\0)+", loader_code):
        folders = tuple(folder.rstrip("/") for folder in run[0].decode().split("\0") if folder)
        if all("/lib" in folder for folder in folders):
            return folders
    return _USUAL_FOLDERS


def _capabilities(
    loader: str, variables: Mapping[str, str], architecture: Architecture
) -> tuple[list[str], list[str], str]:
    """The glibc-hwcaps levels and legacy subfolders that are searched, and `$PLATFORM`."""
    tunables = {name: value for name, value in variables.items() if name == "GLIBC_TUNABLES"}
    ran = run_command([loader, "--help"], seconds=5, variables=tunables)
    if isinstance(ran, Unknown) or ran.status:  # before glibc 2.33
        return [], _subfolders(["tls", architecture.name]), architecture.name
    modern, _, legacy = ran.stdout.partition("Legacy HWCAP")
    searched = re.compile(r"^  (\S+) \(.*supported, searched\)", re.MULTILINE)
    platform = re.search(r"(\S+) \(AT_PLATFORM", legacy)
    names = sorted(searched.findall(legacy), key=lambda name: name != "tls")
    return (
        searched.findall(modern),
        _subfolders(names),
        platform[1] if platform else architecture.name,
    )


def _subfolders(names: Sequence[str]) -> list[str]:
    choices = itertools.product((True, False), repeat=len(names))
    return list(filter(None, ("/".join(itertools.compress(names, chosen)) for chosen in choices)))
