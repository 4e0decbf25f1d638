"""Runs a command and watches how it ends."""

from __future__ import annotations

import contextlib
import errno
import os
import select
import signal
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from envdoctor.runner import processes
from envdoctor.runner.channels import Channel, relaying_channels
from envdoctor.runner.cpu_faults import CpuFault
from envdoctor.runner.launch import Launch, why_unstartable
from envdoctor.runner.processes import MemoryWatch
from envdoctor.runner.signals import child_alarm, passing_on, signal_name
from envdoctor.runner.tracer import Tracer
from envdoctor.system.process import kill_process_group

NOT_RUNNABLE, NOT_FOUND, SIGNALLED = 126, 127, 128  # a shell's statuses
GRACE = 2  # seconds


@dataclass(frozen=True)
class RunResult:
    status: int  # negative for a signal
    output: str
    seconds: float = 0
    started: bool = True
    stopped: bool = False  # by a signal that we passed on, or by our time limit
    launch: Launch | None = None  # the Python that was seen to fail
    fault: CpuFault | None = None
    out_of_memory: bool | None = None  # known only after a SIGKILL

    @property
    def shell_status(self) -> int:
        return SIGNALLED - self.status if self.status < 0 else self.status

    @property
    def signal(self) -> str | None:
        """What killed it, or the program that a wrapper of it ran."""
        if self.status < 0:
            return signal_name(-self.status)
        wrapped = signal_name(self.status - SIGNALLED)
        fatal = ("SIGILL", "SIGABRT", "SIGBUS", "SIGFPE", "SIGKILL", "SIGSEGV")
        return wrapped if wrapped in fatal else None

    @property
    def inner_signal(self) -> str | None:
        """What was seen to kill one of its Python processes."""
        return self.fault.signal if self.fault else "SIGKILL" if self.out_of_memory else None

    def __str__(self) -> str:
        if not self.started:
            return "could not be started"
        if self.status < 0:
            return f"was killed by {self.signal}"
        return f"ended with status {self.status}" if self.status else "succeeded"


class Child:
    """A running command. Without `seconds` it has our terminal; with them it runs out of sight."""

    def __init__(
        self,
        words: Sequence[str],
        variables: Mapping[str, str],
        *,
        seconds: float | None = None,
        trace: bool = True,
    ) -> None:
        self._seconds, self._began, self._stopped = seconds, time.monotonic(), False
        self._memory = MemoryWatch()
        self._carriers: list[threading.Thread] = []
        hidden = seconds is not None
        self.channels = [Channel(None), Channel(None)] if hidden else relaying_channels()
        self.ending: RunResult | None = None
        try:
            self._process = subprocess.Popen(
                words,
                stdin=subprocess.DEVNULL if hidden else None,
                stdout=self.channels[0].inlet,
                stderr=self.channels[-1].inlet,
                env={"PYTHONFAULTHANDLER": "1", **variables},
                close_fds=hidden,  # such as the pipes of a shell's <(...)
                start_new_session=hidden,
            )
        except OSError as error:
            status = NOT_FOUND if error.errno == errno.ENOENT else NOT_RUNNABLE
            self.ending = RunResult(
                status, why_unstartable(words[0], variables, error), started=False
            )
            for channel in self.channels:
                channel.close()
            return
        finally:
            for channel in self.channels:
                os.close(channel.inlet)
        self._tracer = Tracer(self._process, trace=trace)
        if hidden:
            processes.forbid_core_dump(self._process.pid)
        if os.name == "nt":  # where pipes cannot be polled
            self._carriers = [_carry_in_thread(channel) for channel in self.channels]

    def send(self, number: int) -> None:
        self._stopped = self._stopped or signal_name(number) in ("SIGINT", "SIGTERM", "SIGHUP")
        if self.ending is None:
            with contextlib.suppress(OSError):
                os.kill(self._process.pid, number)

    def step(self) -> None:
        """Let it go on from any stop, and set `ending` if it is over."""
        status = self._tracer.poll()
        if status is not None:
            self._conclude(status)
        elif self._seconds is not None:
            overdue = time.monotonic() - self._began - self._seconds
            if overdue > GRACE and self._stopped:
                self._conclude(-signal.SIGTERM)
            elif overdue > 0 and not self._stopped:
                self._stopped = True
                self.send(signal.SIGABRT)  # faulthandler answers with the place where it hangs

    def abandon(self) -> None:
        """End a hidden child that is still running, and whatever it started."""
        if self.ending is None:
            self._conclude(-signal.SIGTERM)

    def _conclude(self, status: int) -> None:
        self._tracer.release()
        if self._seconds is not None:
            kill_process_group(self._process)
        for carrier in self._carriers:
            carrier.join(1)
        for channel in () if self._carriers else self.channels:
            channel.finish()
        output = "\n".join(filter(None, (channel.text() for channel in self.channels)))
        self.ending = RunResult(
            status,
            output,
            self._seconds if self._stopped and self._seconds else time.monotonic() - self._began,
            stopped=self._stopped,
            launch=self._culprit(output),
            fault=self._tracer.fault if status else None,
            out_of_memory=self._memory.has_struck() if self._was_killed(status) else None,
        )

    def _culprit(self, output: str) -> Launch | None:
        """Of several Pythons that failed, the one whose packages the output mentions last."""
        tracer = self._tracer
        if tracer.launch is None or tracer.fault:
            return tracer.launch

        def last_mention(launch: Launch) -> int:
            prefix = os.path.dirname(os.path.dirname(launch.python))
            return output.rfind(f'"{prefix}/lib/')

        return max([tracer.launch, *tracer.failed], key=last_mention)

    def _was_killed(self, status: int) -> bool:
        """The counters are shared with other processes, so ours must have had the signal."""
        return bool(status) and (self._tracer.saw_kill or status in (-9, SIGNALLED + 9))

    @property
    def patience(self) -> float:
        """How long it can go without a `step`."""
        return self._tracer.patience


def _carry_in_thread(channel: Channel) -> threading.Thread:
    def carry() -> None:
        while channel.is_open:
            channel.carry()

    thread = threading.Thread(target=carry, daemon=True)
    thread.start()
    return thread


def attend(children: Sequence[Child], alarm: int | None) -> None:
    """Serve running children until one of them has ended."""
    while not any(child.ending for child in children):
        channels = [channel for child in children for channel in child.channels if channel.is_open]
        if os.name == "nt":
            time.sleep(0.02)
        else:
            _carry_ready(channels, alarm, min(child.patience for child in children))
        for child in children:
            child.step()


def _carry_ready(channels: Sequence[Channel], alarm: int | None, seconds: float) -> None:
    sources = [channel.source for channel in channels]
    if alarm is None:
        ready = select.select(sources, [], [], min(seconds, 0.01))[0]
    else:
        ready = select.select([*sources, alarm], [], [], seconds)[0]
        if alarm in ready:
            os.read(alarm, 4096)
    for channel in channels:
        channel.adjust()
        if channel.source in ready:
            channel.carry()


def run_in_view(words: Sequence[str], variables: Mapping[str, str], *, trace: bool) -> RunResult:
    """Run a command as if we were not there."""
    early: list[int] = []
    child = None

    def send(number: int) -> None:
        (child.send if child else early.append)(number)

    with child_alarm() as alarm, passing_on(send):
        child = Child(words, variables, trace=trace)
        for number in early:
            child.send(number)
        attend([child], alarm)
    assert child.ending
    return child.ending


def run_hidden(words: Sequence[str], variables: Mapping[str, str], seconds: float) -> RunResult:
    with child_alarm() as alarm:
        child = Child(words, variables, seconds=seconds)
        try:
            attend([child], alarm)
        finally:
            child.abandon()
    assert child.ending
    return child.ending
