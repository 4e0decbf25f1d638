"""The on-disk cache of probe results and loaded rules.

An entry records every path that was read to compute it, and is used only while all of them are
unchanged. If the cache folder is unwritable or an entry is damaged, the value is computed again.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import json
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from envdoctor.system.files import Files, read_bytes, stamp, stat_or_none, write_atomically
from envdoctor.system.fork import run_forked

MAX_ENTRIES = 64
ENTRY_LIMIT = 512 << 20

Entry = dict[str, Any]


def default_folder(variables: Mapping[str, str]) -> str | None:
    if chosen := variables.get("ENVDOCTOR_CACHE_DIR"):
        return chosen
    base = variables.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(base, "envdoctor") if os.path.isabs(base) else None


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=12).hexdigest()


def _entry_path(folder: str, root: str, slot: str) -> str:
    return os.path.join(folder, _digest(ascii((root, slot)).encode()) + ".entry")


def _load_if_fresh(path: str, key: str | None = None) -> Entry | None:
    """An entry's key and value, unless it is damaged or a path that it records has changed.

    If `key` is given, an entry with another key is dropped before its paths are looked at.
    """
    try:
        checksum, _, body = read_bytes(path, ENTRY_LIMIT).partition(b"\n")
    except OSError:
        return None
    if checksum != _digest(body).encode():
        return None
    entry: Entry = json.loads(body)
    if key not in (None, entry["key"]):
        return None
    stamps = hash(tuple(map(stamp, map(stat_or_none, entry.pop("paths")))))
    return entry if stamps == entry["stamps"] else None


@functools.cache
def own_code_stamp() -> int:
    """A number that changes whenever one of envdoctor's own modules does."""
    return hash(tuple(_own_code_stamps()))


def _own_code_stamps() -> Iterable[int]:
    for parent, folders, names in os.walk(os.path.dirname(os.path.dirname(__file__))):
        folders[:] = sorted(set(folders) - {"__pycache__", "rules"})
        yield from (stamp(stat_or_none(os.path.join(parent, name))) for name in sorted(names))


def _is_safe_to_store(files: Files, started_ns: int) -> bool:
    """Whether every file that was read is older than one tick of the filesystem's clock.

    A file that changes twice within one tick keeps its timestamp, so the second change would go
    unnoticed. A timestamp in whole seconds suggests a filesystem whose tick is up to 2 s.
    """
    whole_seconds = files.last_change_ns % 1_000_000_000 == 0
    return started_ns - files.last_change_ns > (2_000_000_000 if whole_seconds else 20_000_000)


class Cache:
    """Stores JSON values in a folder. If the folder is None, nothing is stored."""

    def __init__(self, folder: str | None) -> None:
        self._folder = folder
        self._code = own_code_stamp() if folder else 0
        self._reading: dict[str, Callable[[], Entry | None]] = {}  # by path; see `read_ahead`

    def remember(
        self, slot: str, inputs: str, compute: Callable[[Files], Any], *, root: str = "/"
    ) -> Any:
        """Return the stored result of `compute`, or call it and store the result as JSON.

        `compute` may depend only on `inputs` and on what it reads through the `Files` that it is
        given. `slot` names the entry, so a change of inputs replaces the earlier result.
        """
        files = Files(root)
        if self._folder is None:
            return compute(files)
        path = _entry_path(self._folder, files.root, slot)
        key = _digest(ascii((self._code, inputs)).encode())
        entry = self._reading.pop(path)() if path in self._reading else _load_if_fresh(path, key)
        if entry is not None and entry["key"] == key:
            return entry["value"]
        started_ns = time.time_ns()
        value = compute(files)
        if _is_safe_to_store(files, started_ns):
            stamps = hash(tuple(files.stamps.values()))
            entry = {"key": key, "paths": list(files.stamps), "stamps": stamps, "value": value}
            with contextlib.suppress(OSError):
                self._store(self._folder, path, json.dumps(entry).encode())
        return value

    @contextlib.contextmanager
    def read_ahead(self, slot: str) -> Iterator[None]:
        """Load an entry on a second core, for the first `remember` of that slot in this block.

        A large environment's entry records tens of thousands of paths, and each takes a `stat`.
        """
        path = self._folder and _entry_path(self._folder, "/", slot)
        if not path or not os.path.exists(path):
            yield
            return
        with run_forked(functools.partial(_load_if_fresh, path)) as wait_for_entry:
            self._reading[path] = wait_for_entry
            try:
                yield
            finally:
                self._reading.pop(path, None)

    @staticmethod
    def _store(folder: str, path: str, body: bytes) -> None:
        os.makedirs(folder, mode=0o700, exist_ok=True)
        write_atomically(path, _digest(body).encode() + b"\n" + body)
        names = [name for name in os.listdir(folder) if name.endswith(".entry")]
        entries = sorted((os.path.join(folder, name) for name in names), key=os.path.getmtime)
        for oldest in entries[:-MAX_ENTRIES]:
            os.unlink(oldest)
