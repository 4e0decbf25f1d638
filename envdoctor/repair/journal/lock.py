"""Locks on folders. They create no file, and the kernel releases them when their holders die."""

from __future__ import annotations

import contextlib
import os
import sys
import time
from collections.abc import Iterator

from envdoctor.model.errors import EnvdoctorError

RETRY_SECONDS = 0.05


@contextlib.contextmanager
def exclusive(prefix: str) -> Iterator[None]:
    """Keep other repairs out of an environment. Raises EnvdoctorError if one is already there."""
    busy = f"another `envdoctor fix` is working on {prefix}; try again when it has finished"
    with locked(prefix, busy):
        yield


@contextlib.contextmanager
def locked(folder: str, busy: str, seconds: float = 0) -> Iterator[int]:
    """Yield the lock's descriptor. A child that inherits it holds the lock for as long as it lives.

    Raises EnvdoctorError with the message `busy` if the lock is still taken after `seconds`.
    """
    deadline = time.monotonic() + seconds
    with contextlib.ExitStack() as stack:
        try:
            descriptor = _open_folder(folder)
            stack.callback(os.close, descriptor)
            while not _try_lock(descriptor):
                if time.monotonic() >= deadline:
                    raise EnvdoctorError(busy)
                time.sleep(RETRY_SECONDS)
        except OSError as error:
            raise EnvdoctorError(f"cannot lock {folder}: {error.strerror}") from None
        yield descriptor


def _open_folder(folder: str) -> int:
    if sys.platform == "win32":
        raise EnvdoctorError("`envdoctor fix` cannot lock an environment on Windows")
    return os.open(folder, os.O_RDONLY | os.O_DIRECTORY)


def _try_lock(descriptor: int) -> bool:
    import fcntl  # Windows lacks it

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
