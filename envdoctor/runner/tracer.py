"""Traces the Python processes of a command with ptrace, to see where a fatal signal occurs.

Other programs are not traced, since a traced `sudo` would not get its privileges. If ptrace is
refused, or the system is not Linux, the tracer only waits for the command to end.
https://man7.org/linux/man-pages/man2/ptrace.2.html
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

from envdoctor.runner import procfs
from envdoctor.runner.cpu_faults import CpuFault, read_fault
from envdoctor.runner.launch import Launch
from envdoctor.runner.signals import signal_name

# The PTRACE_* constants of <sys/ptrace.h>.
CONT, DETACH, GETEVENTMSG, GETSIGINFO = 7, 17, 0x4201, 0x4202
SEIZE, INTERRUPT, LISTEN = 0x4206, 0x4207, 0x4208
TRACECLONE, TRACEEXEC, EVENT_CLONE, EVENT_EXEC, EVENT_STOP = 8, 16, 3, 4, 128
ALL_THREADS = 0x40000000  # __WALL
MOST_FAILED = 20  # how many failed Pythons are remembered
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


def _read_struct(request: int, thread: int, layout: str) -> tuple[int, ...]:
    import ctypes

    buffer = ctypes.create_string_buffer(128)
    _ptrace(request, thread, buffer)
    return struct.unpack_from(layout, buffer.raw)


class Tracer:
    """Only the tracer may wait for `process`: Popen would mistake a ptrace stop for its exit."""

    def __init__(self, process: subprocess.Popen[bytes], *, trace: bool) -> None:
        self._process, self._trace = process, trace
        self._start_time = self._next_scan = time.monotonic()
        self._threads: dict[int, int] = {}  # the process id of each traced thread
        self._pids: list[int] = []  # the process ids at the last scan
        self._launches: dict[int, Launch] = {}
        self._faults: dict[int, CpuFault] = {}  # by process id; a fault is not always fatal
        self.launch: Launch | None = None  # of the Python that failed, or else the latest seen
        self.failed: list[Launch] = []
        self.fault: CpuFault | None = None
        self.saw_kill = False
        self._failed_status = 0  # the exit status of the Python in `launch`
        self._scan()

    @property
    def poll_interval(self) -> float:
        # Scan often at first: a wrapper starts its Python at once, and that Python may crash within
        # milliseconds. If the command is itself a Python, scan less often: its workers start later,
        # and its many threads make each scan slower.
        longest = 0.5 if self._process.pid in self._launches else 0.1
        return min(longest, 0.002 + (time.monotonic() - self._start_time) / 50)

    def poll(self) -> int | None:
        """The exit status of the process, or None if it is still running."""
        if time.monotonic() >= self._next_scan:
            self._scan()
        while sum(self._handle_event(thread) for thread in list(self._threads)):
            if time.monotonic() >= self._next_scan:
                break  # return, so that the caller can forward the output
        if self._process.pid in self._threads:
            return None
        return self._process.poll()

    def release(self) -> None:
        """Detach from all remaining threads. ptrace can detach only from a stopped thread."""
        deadline = time.monotonic() + 1
        while self._threads and time.monotonic() < deadline:
            for thread in list(self._threads):
                _ptrace(INTERRUPT, thread)
                self._handle_event(thread, DETACH)

    def _scan(self) -> None:
        self._next_scan = time.monotonic() + self.poll_interval
        pids = procfs.process_tree(self._process.pid) if sys.platform == "linux" else []
        for pid in pids:
            # Skip a new fork until the next scan, since it is probably about to call exec.
            if pid in self._launches or (pid not in self._pids and procfs.is_fork(pid)):
                continue
            if self._record_launch(pid) and self._trace:
                for thread in procfs.list_threads(pid):
                    if _ptrace(SEIZE, thread, TRACECLONE | TRACEEXEC):
                        self._threads[thread] = pid
        self._pids = pids

    def _record_launch(self, pid: int) -> bool:
        """Record how the process was started, and return whether it is a Python."""
        self._launches.pop(pid, None)
        if launch := procfs.read_launch(pid):
            self._launches[pid] = launch
            self.launch = self.launch if self._failed_status else launch
        return launch is not None

    def _handle_event(self, thread: int, resume: int = CONT) -> bool:
        """Handle the thread's stop or exit, and return whether there was one."""
        try:
            waited, status = os.waitpid(thread, os.WNOHANG | ALL_THREADS)
        except ChildProcessError:  # another thread called exec
            del self._threads[thread]
            return False
        if waited and os.WIFSTOPPED(status):
            self._resume(thread, os.WSTOPSIG(status), status >> 16, resume)
        elif waited and self._threads.pop(thread) == thread:
            self._record_exit(thread, os.waitstatus_to_exitcode(status))
        return bool(waited)

    def _resume(self, thread: int, number: int, event: int, request: int) -> None:
        pid = self._threads[thread]
        if event == EVENT_CLONE:
            self._threads[_read_struct(GETEVENTMSG, thread, "L")[0]] = pid
        elif event == EVENT_EXEC and not self._record_launch(pid):
            request = DETACH
        elif event == EVENT_STOP and number != signal.SIGTRAP and request == CONT:
            request = LISTEN  # stopped by job control, so it must stay stopped until SIGCONT
        elif not event and signal_name(number) in _FAULTS:
            _, _, code, address = _read_struct(GETSIGINFO, thread, "iiiP")
            if code > 0:  # raised by the CPU, and not sent again by faulthandler
                with contextlib.suppress(OSError, ValueError):
                    self._faults[pid] = read_fault(thread, signal_name(number), address)
        _ptrace(request, thread, 0 if event else number)
        if request == DETACH:
            del self._threads[thread]

    def _record_exit(self, pid: int, status: int) -> None:
        launch, fault = self._launches.pop(pid, None), self._faults.pop(pid, None)
        if pid == self._process.pid:
            self._process.returncode = status
        self.saw_kill = self.saw_kill or status == -signal.SIGKILL
        if launch and status:
            self.failed = [*self.failed[-MOST_FAILED:], launch]
        # A script may continue after one Python has failed, so the last failure counts. There are
        # two exceptions: a crash is never replaced, and a repeated status is ignored, since a
        # launcher such as `conda run` exits with the status of the Python that it ran.
        if launch and status not in (0, self._failed_status) and not self.fault:
            self.launch, self._failed_status = launch, status
            self.fault = fault if fault and fault.signal == signal_name(-status) else None
