"""Remembers which environment a `fix` in the working folder is changing, until it has ended.

The next `fix` may not find that environment by itself: under `poetry run`, only a failure shows it.
"""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator

from envdoctor.repair.journal.format import key_of, state_folder


@contextlib.contextmanager
def remembering(python: str) -> Iterator[None]:
    forget()
    with contextlib.suppress(OSError):  # the journal itself does not depend on it
        os.makedirs(state_folder(), 0o700, exist_ok=True)
        os.symlink(python, _link())
    try:
        yield
    finally:
        forget()


def remembered_python() -> str | None:
    """The interpreter of a repair in this folder that is running, or was killed."""
    try:
        return os.readlink(_link()) if os.path.exists(_link()) else None
    except OSError:
        return None


def forget() -> None:
    with contextlib.suppress(OSError):
        os.unlink(_link())


def _link() -> str:
    return os.path.join(state_folder(), f"changing-from-{key_of(os.getcwd())}")
