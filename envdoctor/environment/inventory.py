"""Finds every installed distribution on `sys.path`, and which installer owns each."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence

from packaging.utils import canonicalize_name

from envdoctor.environment import metadata as read
from envdoctor.environment.conda import CondaPackage, read_conda_meta
from envdoctor.environment.distribution import Distribution, RecordedFile, is_binary
from envdoctor.system.files import Files

DPKG_LISTS = "/var/lib/dpkg/info"
_ManagedPackage = tuple[str, list[RecordedFile]]  # the name and files of a conda or dpkg package


class Inventory:
    """`all` has every copy, in the order of the path. `active` has those that imports get."""

    def __init__(
        self, path: Sequence[str], prefix: str, redirects: Mapping[str, str], files: Files
    ) -> None:
        """`redirects` maps modules to the folders that editable installs' import hooks use."""
        self._files, self._prefix, self._redirects, self._path = files, prefix, redirects, path
        self.conda: list[CondaPackage] = read_conda_meta(prefix, files)
        # lib64 is often a link to lib, with both on the path.
        distinct = {files.realpath(entry): entry for entry in reversed(path)}
        self.all = [
            found
            for entry in path
            if entry in distinct.values()
            for found in self._distributions_in(entry)
        ]
        # Where a name occurs twice, imports get the earlier copy.
        self.active: dict[str, Distribution] = {}
        for distribution in self.all:
            first = self.active.setdefault(distribution.name, distribution)
            if first is not distribution and first.location == distribution.location:
                self.active[first.name] = max(first, distribution, key=self._match_with_disk)

    def _match_with_disk(self, distribution: Distribution) -> tuple[float, float]:
        """Ranks two copies in one folder: the one installed last matches more files on disk."""
        code = [f for f in distribution.files if f.path.endswith(".py") and f.size is not None]
        found = (self._files.stat(distribution.locate(file)) for file in code)
        fitting = sum(bool(now and now.st_size == file.size) for file, now in zip(code, found))
        written = self._files.stat(distribution.metadata)
        return fitting / len(code) if code else 1, written.st_ctime if written else 0

    def _distributions_in(self, location: str) -> Iterator[Distribution]:
        if self._files.is_file(location):
            for name, version, requires, _ in read.read_zipped_headers(location, self._files):
                yield Distribution(
                    canonicalize_name(name), version, location, location, requires=requires
                )
        for name in self._files.names(location):
            # A name that starts with "~" was left behind by an interrupted pip.
            if name.endswith((".dist-info", ".egg-info", "EGG-INFO")) and name[0] not in "~.":
                yield self._read_distribution(os.path.join(location, name), location)

    def _read_distribution(self, metadata: str, location: str) -> Distribution:
        headers = read.read_headers(metadata, self._files)
        installer, installed_as, listed = self._find_installer(metadata, location)
        record = listed or read.read_record(metadata, self._files)
        if installer == "conda" and record and not listed:
            # conda edits and drops files after RECORD is written, so a difference is not damage.
            paths = (file.path for file in record)
            found = (path for path in paths if self._files.exists(os.path.join(location, path)))
            record = tuple(map(RecordedFile, found))
        declared = (self._files.text(os.path.join(metadata, "top_level.txt")) or "").split()
        origin = read.read_origin(metadata, self._files)
        checkout = origin.checkout or self._legacy_checkout(metadata)
        pth_folders = self._pth_folders(record or (), location) if checkout else []
        modules = _top_level(record or ()) if not checkout else []
        modules = modules or [name for name in declared if name.isidentifier()]
        modules = modules or [canonicalize_name(headers.name).replace("-", "_")]
        unrecorded = [self._redirects[name] for name in modules if name in self._redirects]
        unrecorded += [os.path.join(home, name) for home in pth_folders for name in modules]
        return Distribution(
            name=canonicalize_name(headers.name),
            version=headers.version,
            metadata=metadata,
            location=location,
            installer=installer,
            installed_as=installed_as,
            checkout=checkout,
            requires=headers.requires,
            modules=tuple(modules),
            files=record or self._list_files(location, modules),
            recorded=bool(record),
            # In a conda package, the URL is only the folder in which it was built.
            url=None if installer == "conda" else origin.url,
            age_hints=headers.age_hints,
            unrecorded=tuple(
                file for top in unrecorded for file in self._files.walk(top) if is_binary(file)
            ),
        )

    def _find_installer(
        self, metadata: str, location: str
    ) -> tuple[str | None, str | None, tuple[RecordedFile, ...] | None]:
        """The installer and, for conda or dpkg, the package's name there and its list of files."""
        installer = (self._files.text(os.path.join(metadata, "INSTALLER")) or "").lower().split()
        by_dpkg = location.startswith("/usr/lib/python") and location.endswith("dist-packages")
        package = (
            self._dpkg_packages.get(metadata) if by_dpkg else self._conda_packages.get(metadata)
        )
        if package is None or self._is_replaced_by_pip(metadata, package[1]):
            return "debian" if by_dpkg else next(iter(installer), None), None, None
        name, listed = package
        inside = tuple(
            RecordedFile(file.path[len(location) + 1 :].replace(os.sep, "/"), *file[1:])
            for file in listed
            if file.path.startswith(location + os.sep)
        )
        return "debian" if by_dpkg else "conda", name, inside

    def _is_replaced_by_pip(self, metadata: str, listed: Sequence[RecordedFile]) -> bool:
        """Whether pip has put its own build of the same version in the place of conda's."""
        path = os.path.join(metadata, "RECORD")
        size = next((file.size for file in listed if file.path == path), None)
        found = self._files.stat(path)
        return size is not None and found is not None and found.st_size != size

    @functools.cached_property
    def conda_files(self) -> dict[str, list[RecordedFile]]:
        """The files of each conda package, with site-packages written as it is on `sys.path`.

        conda may have recorded that folder through a symbolic link.
        """
        entries = {self._files.realpath(entry): entry for entry in reversed(self._path)}

        @functools.cache
        def as_on_path(folder: str) -> str:
            return entries.get(self._files.realpath(folder), folder)

        def with_path_folder(file: RecordedFile) -> RecordedFile:
            above, site, below = file.path.partition(f"{os.sep}site-packages{os.sep}")
            recorded = above + site[:-1]
            if not site or as_on_path(recorded) == recorded:
                return file
            return file._replace(path=os.path.join(as_on_path(recorded), below))

        return {
            p.name: [*map(with_path_folder, p.recorded_files(self._prefix))] for p in self.conda
        }

    @functools.cached_property
    def _conda_packages(self) -> dict[str, _ManagedPackage]:
        return index_by_metadata(self.conda_files.items())

    @functools.cached_property
    def _dpkg_packages(self) -> dict[str, _ManagedPackage]:
        def listed(name: str) -> list[RecordedFile]:
            paths = (self._files.text(os.path.join(DPKG_LISTS, name)) or "").splitlines()
            folders = {os.path.dirname(path) for path in paths}
            return [RecordedFile(path) for path in paths if path not in folders]

        names = self._files.names(DPKG_LISTS)
        lists = [name for name in names if name.startswith("python") and name.endswith(".list")]
        return index_by_metadata(
            (name[: -len(".list")].partition(":")[0], listed(name)) for name in lists
        )

    def _legacy_checkout(self, metadata: str) -> str | None:
        """`setup.py develop` leaves an .egg-info in the checkout, and puts that on the path."""
        folder = os.path.dirname(metadata)
        for root in (folder, os.path.dirname(folder)) if metadata.endswith(".egg-info") else ():
            builds = (os.path.join(root, name) for name in ("setup.py", "pyproject.toml"))
            if not folder.endswith("-packages") and any(map(self._files.is_file, builds)):
                return root
        return None

    def _pth_folders(self, record: Iterable[RecordedFile], location: str) -> list[str]:
        """The folders that an editable install's .pth files put on the path."""
        pths = (os.path.join(location, file.path) for file in record if file.path.endswith(".pth"))
        lines = (line for pth in pths for line in (self._files.text(pth) or "").splitlines())
        return [line for line in lines if line in self._path]

    def _list_files(self, location: str, modules: Sequence[str]) -> tuple[RecordedFile, ...]:
        """The code files of a distribution that has no record, found by listing its folders."""
        inside = [
            path for name in modules for path in self._files.walk(os.path.join(location, name))
        ]
        beside = [name for name in self._files.names(location) if name.partition(".")[0] in modules]
        paths = [path[len(location) + 1 :] for path in inside]
        return tuple(
            RecordedFile(path) for path in paths + beside if path.endswith(".py") or is_binary(path)
        )

    @functools.cached_property
    def _binary_owners(self) -> dict[str, str]:
        owners = {
            os.path.join(self._prefix, path): package.name
            for package in self.conda
            for path in package.files
            if is_binary(path)
        }
        owners.update((path, found.name) for found in reversed(self.all) for path in found.binaries)
        return owners

    def owner_of_binary(self, binary: str) -> str | None:
        """The distribution, or else the conda package, that a library belongs to."""
        return self._binary_owners.get(os.path.normpath(binary))

    def with_dependencies(self, names: Iterable[str], *, extras: bool) -> list[Distribution]:
        """The named distributions and their installed dependencies, nearest first."""
        queue = list(dict.fromkeys(names))
        for name in queue:
            wanted = self.active[name].required_names(extras=extras) if name in self.active else ()
            queue += [dependency for dependency in wanted if dependency not in queue]
        return [self.active[name] for name in queue if name in self.active]


def index_by_metadata(packages: Iterable[_ManagedPackage]) -> dict[str, _ManagedPackage]:
    """conda's or dpkg's packages, by each .dist-info and .egg-info folder that they contain."""
    by_folder = {}
    for name, listed in packages:
        for path, _, _ in listed:
            if path.endswith(("METADATA", "PKG-INFO", ".egg-info")):
                by_folder[path if path.endswith("-info") else os.path.dirname(path)] = name, listed
    return by_folder


def _top_level(record: Iterable[RecordedFile]) -> list[str]:
    code = (file.path for file in record if file.path.endswith((".py", ".so", ".pyd")))
    tops = {path.partition("/")[0] + "/" if "/" in path else path for path in code}
    names = {top[:-1] if top.endswith("/") else top.partition(".")[0] for top in tops}
    return sorted(name for name in names if name.isidentifier())
