"""Forwards a child's stdout and stderr through pipes or pseudo-terminals, and keeps a copy.

The copy has a bounded size: only the start and the end of a long output are kept.
"""

from __future__ import annotations

import contextlib
import os
import select
import subprocess
import sys
from typing import Any

HEAD, TAIL = 256 << 10, 2 << 20  # how many bytes are kept from the start, and from the end
STDOUT, STDERR = 1, 2
# Positions in the list that termios.tcgetattr gives.
_IFLAG, _OFLAG, _LFLAG, _CC = 0, 1, 3, 6


class Channel:
    """A pipe from the child. Its output is forwarded to the descriptor `destination`, if given."""

    def __init__(self, destination: int | None) -> None:
        self.destination = destination
        self.read_fd, self.write_fd = self._open()
        self.is_open = True
        self._head, self._tail = bytearray(), bytearray()

    def _open(self) -> tuple[int, int]:
        return os.pipe()

    def forward(self) -> None:
        """Read one chunk and forward it. Blocks until there is one."""
        try:
            chunk = os.read(self.read_fd, 1 << 16)
        except OSError:  # a pseudo-terminal raises EIO when its last writer has closed it
            chunk = b""
        room = HEAD - len(self._head)
        self._head += chunk[:room]
        self._tail += chunk[room:]
        del self._tail[:-TAIL]
        # If the destination is closed, close the pipe too, so that the child gets SIGPIPE.
        if not chunk or not self._write(chunk):
            self.close()

    def _write(self, chunk: bytes) -> bool:
        while chunk and self.destination is not None:
            try:
                chunk = chunk[os.write(self.destination, chunk) :]
            except BlockingIOError:
                select.select([], [self.destination], [])
            except OSError:
                return False
        return True

    def sync_terminal(self) -> None:
        """Copy terminal settings between the two ends. A pipe has none."""

    def drain(self) -> None:
        """Forward the output that remains after the child has ended.

        A daemon that the child started may keep writing for ever, so `cat` takes over from here.
        """
        for _ in range(64):
            if self.is_open and select.select([self.read_fd], [], [], 0)[0]:
                self.forward()
        if self.is_open and self.destination is not None:
            with contextlib.suppress(OSError):
                subprocess.Popen(
                    ["cat"], stdin=self.read_fd, stdout=self.destination, stderr=subprocess.DEVNULL
                )
        self.close()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            os.close(self.read_fd)

    def text(self) -> str:
        separator = b"\n" if len(self._tail) == TAIL else b""
        return (self._head + separator + self._tail).decode("utf-8", "replace")


class TerminalChannel(Channel):
    """A pseudo-terminal, so that the child keeps its colours, progress bars and line buffering.

    The child still reads its input from the real terminal. So the input modes that the child sets
    on the pseudo-terminal are copied to the real one.
    """

    destination: int

    def _open(self) -> tuple[int, int]:
        import termios

        read_fd, write_fd = os.openpty()
        self._original: list[Any] = termios.tcgetattr(self.destination)
        modes = list(self._original)
        modes[_OFLAG] &= ~termios.OPOST  # the real terminal translates line ends
        termios.tcsetattr(write_fd, termios.TCSANOW, modes)
        self._modes = termios.tcgetattr(write_fd)
        self._copy_size(read_fd)
        return read_fd, write_fd

    def _copy_size(self, read_fd: int) -> None:
        import fcntl
        import termios

        size = fcntl.ioctl(self.destination, termios.TIOCGWINSZ, bytes(8))
        fcntl.ioctl(read_fd, termios.TIOCSWINSZ, size)

    def sync_terminal(self) -> None:
        import termios

        with contextlib.suppress(OSError, termios.error):
            self._copy_size(self.read_fd)
            modes = termios.tcgetattr(self.read_fd)
            if modes != self._modes:
                self._modes, real = modes, list(self._original)
                for index in (_IFLAG, _LFLAG, _CC):
                    real[index] = modes[index]
                termios.tcsetattr(self.destination, termios.TCSANOW, real)

    def close(self) -> None:
        if self.is_open:
            self.sync_terminal()
        super().close()


def open_forwarding_channels() -> list[Channel]:
    """One channel for stdout and one for stderr.

    If both streams go to the same file they share one channel, which keeps their lines in order.
    """
    try:
        shared = os.path.sameopenfile(STDOUT, STDERR)
    except OSError:
        shared = False
    destinations = [STDERR] if shared else [STDOUT, STDERR]
    return [_open_channel(destination) for destination in destinations]


def _open_channel(destination: int) -> Channel:
    if (sys.__stdout__ if destination == STDOUT else sys.__stderr__) is None:
        return Channel(None)  # the stream was closed, and its descriptor may have been reused
    if os.isatty(destination) and os.name == "posix":
        with contextlib.suppress(OSError):  # a container may have no /dev/ptmx
            return TerminalChannel(destination)
    return Channel(destination)
