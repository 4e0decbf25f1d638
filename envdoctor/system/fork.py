"""Computes something in a fork of this process, so that a second core can share the work."""

from __future__ import annotations

import contextlib
import marshal
import os
import signal
import sys
from collections.abc import Callable, Iterator
from typing import Any, NoReturn


@contextlib.contextmanager
def run_forked(compute: Callable[[], Any]) -> Iterator[Callable[[], Any]]:
    """Start `compute`, and yield a function that waits for its result.

    The result must be data that `marshal` accepts. If the fork fails or returns nothing, the
    yielded function calls `compute` in this process, so that any exception is raised here.
    """
    started = _start(compute) if _may_fork() else None
    if started is None:
        yield compute
        return
    child, descriptor = started

    def result() -> Any:
        try:
            return marshal.loads(pipe.read())
        except (EOFError, ValueError):
            return compute()

    try:
        with open(descriptor, "rb") as pipe:
            yield result
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def _may_fork() -> bool:
    """Forking needs a second core. It is unsafe in a process that has threads, such as a Jupyter
    kernel, or that handles SIGCHLD."""
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2:
        return False
    try:
        has_one_thread = len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False
    return has_one_thread and signal.getsignal(signal.SIGCHLD) == signal.SIG_DFL


def _start(compute: Callable[[], Any]) -> tuple[int, int] | None:
    reading, writing = os.pipe()
    try:
        child = os.fork()
        if not child:
            _run_child(compute, reading, writing)
    except OSError:
        os.close(reading)
        return None
    finally:
        os.close(writing)
    return child, reading


def _run_child(compute: Callable[[], Any], reading: int, writing: int) -> NoReturn:
    try:
        os.close(reading)  # if the parent is killed, the write then fails and does not block
        with open(writing, "wb") as pipe:
            pipe.write(marshal.dumps(compute()))
    finally:
        os._exit(0)
