"""The one way to ask a program something: an argument list, a time limit and no shell."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import IO

from envdoctor.model.facts import Unknown

OUTPUT_LIMIT = 4 << 20  # of each stream; the end is kept


@dataclass(frozen=True)
class CommandResult:
    status: int  # negative for a signal
    stdout: str
    stderr: str


def seconds(text: str) -> float:
    """A time limit as it was typed. argparse puts this function's name in its complaint."""
    if not 0 < float(text) < float("inf"):
        raise ValueError(text)
    return float(text)


def run_command(
    command: Sequence[str],
    *,
    seconds: float,
    variables: Mapping[str, str] | None = None,
    folder: str | None = None,
) -> CommandResult | Unknown:
    """Run a program to its end. Whatever it started ends with it, also on Ctrl-C."""
    name = os.path.basename(command[0])
    try:
        child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=variables,
            cwd=folder,
            start_new_session=True,
        )
    except OSError as error:
        return Unknown(f"cannot start {command[0]}: {error.strerror}")
    try:
        read = _read_by_threads if os.name == "nt" else _read_by_polling
        output = read(child, time.monotonic() + seconds)
    finally:
        kill_process_group(child)
    if output is None:
        return Unknown(f"{name} gave no answer within {seconds:g} s")
    return CommandResult(
        child.returncode, *(stream.decode("utf-8", "replace") for stream in output)
    )


def kill_process_group(child: subprocess.Popen[bytes]) -> None:
    """Kill a child that leads its own session, with all its descendants."""
    with contextlib.suppress(OSError):
        if os.name == "nt":
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)
    # A process stuck in a driver cannot be killed, and must not hold us.
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(1)


def _read_by_polling(child: subprocess.Popen[bytes], deadline: float) -> list[bytearray] | None:
    """Needs no thread, since being unable to start one is among the faults that we diagnose."""
    import selectors

    assert child.stdout and child.stderr
    kept = [bytearray(), bytearray()]
    with child.stdout, child.stderr, selectors.DefaultSelector() as selector:
        selector.register(child.stdout, selectors.EVENT_READ, kept[0])
        selector.register(child.stderr, selectors.EVENT_READ, kept[1])
        while selector.get_map() and time.monotonic() < deadline:
            ready = selector.select(0.1)
            # A daemon that it started may hold the pipes open for good.
            if not ready and child.poll() is not None:
                break
            for key, _ in ready:
                if not _keep(key.data, os.read(key.fd, 1 << 16)):
                    selector.unregister(key.fileobj)
    return kept if _ended(child, deadline) else None


def _read_by_threads(child: subprocess.Popen[bytes], deadline: float) -> list[bytearray] | None:
    def drain(stream: IO[bytes], kept: bytearray) -> None:
        while _keep(kept, os.read(stream.fileno(), 1 << 16)):
            pass

    kept = [bytearray(), bytearray()]
    pairs = zip((child.stdout, child.stderr), kept)
    readers = [threading.Thread(target=drain, args=pair, daemon=True) for pair in pairs]
    for reader in readers:
        reader.start()
    if not _ended(child, deadline):
        return None
    for reader in readers:
        reader.join(1)
    return kept


def _keep(kept: bytearray, chunk: bytes) -> bool:
    kept += chunk
    del kept[:-OUTPUT_LIMIT]
    return bool(chunk)


def _ended(child: subprocess.Popen[bytes], deadline: float) -> bool:
    try:
        child.wait(max(0, deadline - time.monotonic()))
    except subprocess.TimeoutExpired:
        return False
    return True
