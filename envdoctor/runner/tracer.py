"""Watches the Python processes of a command with ptrace, to see where a fatal signal strikes.

Only Python is traced, and not what it starts, since a traced `sudo` would get no privileges.
Where ptrace is refused, or off Linux, this only waits. https://man7.org/linux/man-pages/man2/ptrace.2.html
"""

from __future__ import annotations

import contextlib
import functools
import os
import signal
import struct
import subprocess
import sys
import time
from collections.abc import Callable

from envdoctor.runner import processes
from envdoctor.runner.cpu_faults import CpuFault, read_fault
from envdoctor.runner.launch import Launch
from envdoctor.runner.signals import signal_name

CONT, DETACH, GETEVENTMSG, GETSIGINFO = 7, 17, 0x4201, 0x4202
SEIZE, INTERRUPT, LISTEN = 0x4206, 0x4207, 0x4208
TRACECLONE, TRACEEXEC, EVENT_CLONE, EVENT_EXEC, EVENT_STOP = 8, 16, 3, 4, 128
ALL_THREADS = 0x40000000  # __WALL
MOST_FAILED = 20
_FAULTS = ("SIGSEGV", "SIGBUS", "SIGILL", "SIGFPE")


@functools.cache
def _load_ptrace() -> Callable[..., int] | None:
    try:
        import ctypes

        function = ctypes.CDLL(None).ptrace
    except (ImportError, OSError, AttributeError, MemoryError):
        return None
    function.argtypes = (ctypes.c_long, ctypes.c_long, ctypes.c_void_p, ctypes.c_void_p)
    return function


def _ptrace(request: int, thread: int, data: object = 0) -> bool:
    function = _load_ptrace()
    return function is not None and function(request, thread, None, data) == 0


def _fetch(request: int, thread: int, layout: str) -> tuple[int, ...]:
    import ctypes

    answer = ctypes.create_string_buffer(128)
    _ptrace(request, thread, answer)
    return struct.unpack_from(layout, answer.raw)


class Tracer:
    """Does all the waiting for `process`: a wait by anyone else would take a stop for its end."""

    def __init__(self, process: subprocess.Popen[bytes], *, trace: bool) -> None:
        self._process, self._trace = process, trace
        self._began = self._next_look = time.monotonic()
        self._threads: dict[int, int] = {}  # each traced thread's process
        self._family: list[int] = []  # at the last look
        self._launches: dict[int, Launch] = {}
        self._faults: dict[int, CpuFault] = {}  # many are handled, and do no harm
        self.launch: Launch | None = None  # of the Python that failed, or else the latest seen
        self.failed: list[Launch] = []
        self.fault: CpuFault | None = None
        self.saw_kill = False
        self._failure = 0  # the status of that Python
        self._look()

    @property
    def patience(self) -> float:
        # A wrapper starts its Python at once, and that may die within milliseconds. A Python's
        # own workers are in less of a hurry, and its many threads make each look dearer.
        longest = 0.5 if self._process.pid in self._launches else 0.1
        return min(longest, 0.002 + (time.monotonic() - self._began) / 50)

    def poll(self) -> int | None:
        """The status of the process, if it has ended."""
        if time.monotonic() >= self._next_look:
            self._look()
        while sum(self._serve(thread) for thread in list(self._threads)):
            if time.monotonic() >= self._next_look:
                break  # its output needs carrying too
        if self._process.pid in self._threads:
            return None
        return self._process.poll()

    def release(self) -> None:
        """Let go of whatever is still running. Only a stopped thread can be let go of."""
        deadline = time.monotonic() + 1
        while self._threads and time.monotonic() < deadline:
            for thread in list(self._threads):
                _ptrace(INTERRUPT, thread)
                self._serve(thread, DETACH)

    def _look(self) -> None:
        self._next_look = time.monotonic() + self.patience
        family = processes.family(self._process.pid) if sys.platform == "linux" else []
        for pid in family:
            # A fresh fork is most likely about to become some other program.
            if pid in self._launches or (pid not in self._family and processes.is_fork(pid)):
                continue
            if self._recognise(pid) and self._trace:
                for thread in processes.threads(pid):
                    if _ptrace(SEIZE, thread, TRACECLONE | TRACEEXEC):
                        self._threads[thread] = pid
        self._family = family

    def _recognise(self, pid: int) -> bool:
        """Whether it is a Python."""
        self._launches.pop(pid, None)
        if launch := processes.launch_of(pid):
            self._launches[pid] = launch
            self.launch = self.launch if self._failure else launch
        return launch is not None

    def _serve(self, thread: int, resume: int = CONT) -> bool:
        """Deal with the thread's stop or end, if it has had one."""
        try:
            waited, status = os.waitpid(thread, os.WNOHANG | ALL_THREADS)
        except ChildProcessError:  # another thread called exec
            del self._threads[thread]
            return False
        if waited and os.WIFSTOPPED(status):
            self._resume(thread, os.WSTOPSIG(status), status >> 16, resume)
        elif waited and self._threads.pop(thread) == thread:
            self._note_end(thread, os.waitstatus_to_exitcode(status))
        return bool(waited)

    def _resume(self, thread: int, number: int, event: int, request: int) -> None:
        pid = self._threads[thread]
        if event == EVENT_CLONE:
            self._threads[_fetch(GETEVENTMSG, thread, "L")[0]] = pid
        elif event == EVENT_EXEC and not self._recognise(pid):
            request = DETACH
        elif event == EVENT_STOP and number != signal.SIGTRAP and request == CONT:
            request = LISTEN  # job control stopped it, and it stays so until SIGCONT
        elif not event and signal_name(number) in _FAULTS:
            _, _, code, address = _fetch(GETSIGINFO, thread, "iiiP")
            if code > 0:  # from the processor, and not faulthandler's repeat of it
                with contextlib.suppress(OSError, ValueError):
                    self._faults[pid] = read_fault(thread, signal_name(number), address)
        _ptrace(request, thread, 0 if event else number)
        if request == DETACH:
            del self._threads[thread]

    def _note_end(self, pid: int, status: int) -> None:
        launch, fault = self._launches.pop(pid, None), self._faults.pop(pid, None)
        if pid == self._process.pid:
            self._process.returncode = status
        self.saw_kill = self.saw_kill or status == -signal.SIGKILL
        if launch and status:
            self.failed = [*self.failed[-MOST_FAILED:], launch]
        # A script may get over one failure, so the last counts. But a crash settles it, and a
        # launcher such as `conda run` only repeats the status of the Python that it ran.
        if launch and status not in (0, self._failure) and not self.fault:
            self.launch, self._failure = launch, status
            self.fault = fault if fault and fault.signal == signal_name(-status) else None
