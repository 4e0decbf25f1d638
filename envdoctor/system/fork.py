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
    """Starts `compute`, and yields a function that gives its result, which must be plain data.

    If the fork cannot be made or does not deliver, that function computes the result itself, so
    any exception is raised here.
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
    """Not in a program with threads, such as a kernel, or one that reaps children by itself."""
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2:
        return False
    try:
        is_alone = len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False
    return is_alone and signal.getsignal(signal.SIGCHLD) == signal.SIG_DFL


def _start(compute: Callable[[], Any]) -> tuple[int, int] | None:
    reading, writing = os.pipe()
    try:
        child = os.fork()
        if not child:
            _deliver(compute, reading, writing)
    except OSError:
        os.close(reading)
        return None
    finally:
        os.close(writing)
    return child, reading


def _deliver(compute: Callable[[], Any], reading: int, writing: int) -> NoReturn:
    try:
        os.close(reading)  # so that writing fails, should the parent be killed
        with open(writing, "wb") as pipe:
            pipe.write(marshal.dumps(compute()))
    finally:
        os._exit(0)
