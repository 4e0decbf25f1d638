"""Temporary signal handlers: to forward signals to a child, to clean up, and to wake on SIGCHLD."""

from __future__ import annotations

import contextlib
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator

_FORWARDED = ("SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2", "SIGALRM")
_FROM_KEYBOARD = ("SIGINT", "SIGQUIT")


def signal_name(number: int) -> str:
    try:
        return signal.Signals(number).name
    except ValueError:
        return f"signal {number}"


@contextlib.contextmanager
def _handling(names: Iterable[str], handle: Callable[[int], None]) -> Iterator[None]:
    """A signal that is already ignored, as under nohup, stays ignored, also for the child."""
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    with contextlib.ExitStack() as undo:
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                before = signal.signal(number, lambda received, _frame: handle(received))
                undo.callback(signal.signal, number, before)
        yield


def forwarding_signals(send: Callable[[int], None]) -> contextlib.AbstractContextManager[None]:
    """Forward signals with `send`, except for those that the terminal also sent to the child."""

    def handle(number: int) -> None:
        if signal_name(number) not in _FROM_KEYBOARD or not _in_foreground():
            send(number)

    return _handling(_FORWARDED, handle)


def _in_foreground() -> bool:
    if os.name == "nt":
        return True
    try:
        with open("/dev/tty", "rb", buffering=0) as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False


def interrupt_on_termination() -> contextlib.AbstractContextManager[None]:
    """Raise KeyboardInterrupt on SIGTERM and SIGHUP, so that the clean-up code runs."""

    def interrupt(_number: int) -> None:
        raise KeyboardInterrupt

    return _handling(("SIGTERM", "SIGHUP"), interrupt)


@contextlib.contextmanager
def child_wakeup_fd() -> Iterator[int | None]:
    """A descriptor that becomes readable when a child stops or ends, or None if unavailable."""
    if os.name == "nt" or threading.current_thread() is not threading.main_thread():
        yield None
        return
    read_fd, write_fd = os.pipe()
    os.set_blocking(write_fd, False)
    before = signal.set_wakeup_fd(write_fd, warn_on_full_buffer=False)
    # Handle SIGCHLD even if it was ignored, since the kernel would discard the child's exit status.
    handler = signal.signal(signal.SIGCHLD, lambda _number, _frame: None)
    try:
        yield read_fd
    finally:
        signal.signal(signal.SIGCHLD, handler or signal.SIG_DFL)
        signal.set_wakeup_fd(before)
        os.close(read_fd)
        os.close(write_fd)
