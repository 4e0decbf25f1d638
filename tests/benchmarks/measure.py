"""Measures the time and the peak memory of a command, for the benchmarks in this folder."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

DOCTOR = str(Path(sys.executable).with_name("envdoctor"))


def measure(command, runs=5):
    """The median seconds and the peak megabytes, after one run that warms every cache."""
    seconds, peaks = [], []
    for _ in range(runs + 1):
        started = time.perf_counter()
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        seconds.append(time.perf_counter() - started)
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            raise SystemExit(f"failed: {command}")
        peaks.append(usage.ru_maxrss / 1024)
    return statistics.median(seconds[1:]), max(peaks[1:])


def show(label, command, runs=5):
    """Measure a command, print a row for docs/figures.md, and return the seconds."""
    seconds, megabytes = measure(command, runs)
    print(f"| {label} | {seconds:.2f} s | {megabytes:.0f} MB |", flush=True)
    return seconds
