"""What happens to signals while children run."""

from __future__ import annotations

import contextlib
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator

PASSED_ON = ("SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2", "SIGALRM")
_FROM_KEYS = ("SIGINT", "SIGQUIT")


def signal_name(number: int) -> str:
    try:
        return signal.Signals(number).name
    except ValueError:
        return f"signal {number}"


@contextlib.contextmanager
def _handling(names: Iterable[str], handle: Callable[[int], None]) -> Iterator[None]:
    """A signal that we were told to ignore, as by nohup, stays ignored, for the child too."""
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    with contextlib.ExitStack() as undo:
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                before = signal.signal(number, lambda received, _frame: handle(received))
                undo.callback(signal.signal, number, before)
        yield


def passing_on(send: Callable[[int], None]) -> contextlib.AbstractContextManager[None]:
    """Signals are for the child, which has already had those that come from the keyboard."""

    def handle(number: int) -> None:
        if signal_name(number) not in _FROM_KEYS or not _in_foreground():
            send(number)

    return _handling(PASSED_ON, handle)


def _in_foreground() -> bool:
    if os.name == "nt":
        return True
    try:
        with open("/dev/tty", "rb", buffering=0) as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False


def unwinding() -> contextlib.AbstractContextManager[None]:
    """Makes a request to stop act as Ctrl-C does, so that children and scratch folders go too."""

    def interrupt(_number: int) -> None:
        raise KeyboardInterrupt

    return _handling(("SIGTERM", "SIGHUP"), interrupt)


@contextlib.contextmanager
def child_alarm() -> Iterator[int | None]:
    """A descriptor that becomes readable when a child stops or ends, if one can be had."""
    if os.name == "nt" or threading.current_thread() is not threading.main_thread():
        yield None
        return
    alarm, bell = os.pipe()
    os.set_blocking(bell, False)
    before = signal.set_wakeup_fd(bell, warn_on_full_buffer=False)
    # Also where it was ignored, since the kernel would then discard the child's status.
    handler = signal.signal(signal.SIGCHLD, lambda _number, _frame: None)
    try:
        yield alarm
    finally:
        signal.signal(signal.SIGCHLD, handler or signal.SIG_DFL)
        signal.set_wakeup_fd(before)
        os.close(alarm)
        os.close(bell)
