"""Carries a child's output to where it would have gone, and keeps a bounded copy."""

from __future__ import annotations

import contextlib
import os
import select
import subprocess
import sys
from typing import Any

HEAD, TAIL = 256 << 10, 2 << 20  # bytes kept of the start and of the end
STDOUT, STDERR = 1, 2
# Positions in the list that termios.tcgetattr gives.
_INPUT, _OUTPUT, _LOCAL, _KEYS = 0, 1, 3, 6


class Channel:
    """A pipe from the child. `outlet` is our descriptor that its output belongs on, if any."""

    def __init__(self, outlet: int | None) -> None:
        self.outlet = outlet
        self.source, self.inlet = self._open()
        self.is_open = True
        self._head, self._tail = bytearray(), bytearray()

    def _open(self) -> tuple[int, int]:
        return os.pipe()

    def carry(self) -> None:
        """Move one chunk, waiting for it if need be."""
        try:
            chunk = os.read(self.source, 1 << 16)
        except OSError:  # a terminal's way to say that no writer is left
            chunk = b""
        room = HEAD - len(self._head)
        self._head += chunk[:room]
        self._tail += chunk[room:]
        del self._tail[:-TAIL]
        # If our reader has left, closing gives the child the broken pipe that it was due.
        if not chunk or not self._pass_on(chunk):
            self.close()

    def _pass_on(self, chunk: bytes) -> bool:
        while chunk and self.outlet is not None:
            try:
                chunk = chunk[os.write(self.outlet, chunk) :]
            except BlockingIOError:
                select.select([], [self.outlet], [])
            except OSError:
                return False
        return True

    def adjust(self) -> None:
        """Keep up with changes at either end. A pipe has none."""

    def finish(self) -> None:
        """Take what the child left behind. A daemon that it started may write on for good."""
        for _ in range(64):
            if self.is_open and select.select([self.source], [], [], 0)[0]:
                self.carry()
        if self.is_open and self.outlet is not None:
            with contextlib.suppress(OSError):
                subprocess.Popen(
                    ["cat"], stdin=self.source, stdout=self.outlet, stderr=subprocess.DEVNULL
                )
        self.close()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            os.close(self.source)

    def text(self) -> str:
        unknown_reason = b"\n" if len(self._tail) == TAIL else b""
        return (self._head + unknown_reason + self._tail).decode("utf-8", "replace")


class TerminalChannel(Channel):
    """A pseudo-terminal, so that the child keeps its colours, progress bars and line buffering.

    The child still reads the real terminal, which therefore takes on the modes set on this one.
    """

    outlet: int

    def _open(self) -> tuple[int, int]:
        import termios

        source, inlet = os.openpty()
        self._original: list[Any] = termios.tcgetattr(self.outlet)
        modes = list(self._original)
        modes[_OUTPUT] &= ~termios.OPOST  # the real terminal translates line ends
        termios.tcsetattr(inlet, termios.TCSANOW, modes)
        self._modes = termios.tcgetattr(inlet)
        self._copy_size(source)
        return source, inlet

    def _copy_size(self, source: int) -> None:
        import fcntl
        import termios

        fcntl.ioctl(
            source, termios.TIOCSWINSZ, fcntl.ioctl(self.outlet, termios.TIOCGWINSZ, bytes(8))
        )

    def adjust(self) -> None:
        import termios

        with contextlib.suppress(OSError, termios.error):
            self._copy_size(self.source)
            modes = termios.tcgetattr(self.source)
            if modes != self._modes:
                self._modes, real = modes, list(self._original)
                for part in (_INPUT, _LOCAL, _KEYS):
                    real[part] = modes[part]
                termios.tcsetattr(self.outlet, termios.TCSANOW, real)

    def close(self) -> None:
        if self.is_open:
            self.adjust()
        super().close()


def relaying_channels() -> list[Channel]:
    """For stdout, then stderr. Where both go to one place they share one, and keep their order."""
    try:
        shared = os.path.sameopenfile(STDOUT, STDERR)
    except OSError:
        shared = False
    return [_channel_to(outlet) for outlet in ([STDERR] if shared else [STDOUT, STDERR])]


def _channel_to(outlet: int) -> Channel:
    if (sys.__stdout__ if outlet == STDOUT else sys.__stderr__) is None:
        return Channel(None)  # it was closed, and its number may since have been reused
    if os.isatty(outlet) and os.name == "posix":
        with contextlib.suppress(OSError):  # a container may have no /dev/ptmx
            return TerminalChannel(outlet)
    return Channel(outlet)
