"""Threads that really cannot start, because of seccomp, the stack size or `ulimit -u`."""

import errno
import json
import os
import platform
import sys

import pytest

from tests.support import command

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has these limits")
START_THREAD = (sys.executable, "-c", "import threading; threading.Thread().start()")
# Runs a command under a filter that makes clone3 fail with the errno in argv[1].
FILTER = """
import ctypes, os, struct, sys
LOAD, JUMP_IF, RETURN, ERRNO, ALLOW, CLONE3 = 0x20, 0x15, 0x06, 0x50000, 0x7FFF0000, 435
steps = [(LOAD, 0, 0, 0), (JUMP_IF, 0, 1, CLONE3), (RETURN, 0, 0, ERRNO | int(sys.argv[1])),
         (RETURN, 0, 0, ALLOW)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
program = struct.pack("HP", len(steps), ctypes.addressof(code))
prctl, zero = ctypes.CDLL(None).prctl, ctypes.c_ulong(0)
assert prctl(38, ctypes.c_ulong(1), zero, zero, zero) == 0  # PR_SET_NO_NEW_PRIVS
assert prctl(22, ctypes.c_ulong(2), program, zero, zero) == 0  # PR_SET_SECCOMP
os.execv(sys.argv[2], sys.argv[2:])
"""


def with_clone3_failing(error_number):
    name, version = platform.libc_ver()
    if name != "glibc" or tuple(map(int, version.split(".")[:2])) < (2, 34):
        pytest.skip("needs glibc 2.34, which starts threads with clone3")
    return (sys.executable, "-c", FILTER, error_number)


def test_the_seccomp_filter_of_an_old_runtime_is_reported(venv):
    old = with_clone3_failing(errno.EPERM)
    assert "can't start new thread" in command.run(*old, *START_THREAD).stderr
    found = command.report("check", "--python", venv.python, wrap=old)
    assert command.alarms(found) == ["seccomp-clone3"]


def test_the_seccomp_filter_of_a_current_runtime_is_harmless(venv):
    current = with_clone3_failing(errno.ENOSYS)
    assert command.run(*current, *START_THREAD).returncode == 0
    assert command.alarms(command.report("check", "--python", venv.python, wrap=current)) == []


def test_a_stack_too_large_to_reserve_is_reported(venv):
    limited = ("sh", "-c", 'ulimit -v 8000000 && ulimit -S -s 16000000 && exec "$@"', "--")
    assert "can't start new thread" in command.run(*limited, *START_THREAD).stderr
    found = command.report("check", "--python", venv.python, wrap=limited)
    assert command.finding(found, "thread-limit")["remedies"][0]["command"] == "ulimit -S -s 8192"


def test_the_count_of_remaining_threads_equals_the_number_that_can_start():
    if os.geteuid() != 0:
        command.lacking("root, to become a user with no other processes")
    script = """
import json, os, resource, threading
from envdoctor.probes.host.container import read_limits
from envdoctor.system.files import Files
os.setuid(2_000_000 + os.getpid())
resource.setrlimit(resource.RLIMIT_NPROC, (12, 12))
room, started = read_limits(Files())["threads.room"], 0
try:
    while started < 50:
        threading.Thread(target=threading.Event().wait, daemon=True).start()
        started += 1
except RuntimeError:
    print(json.dumps([room, started]))
"""
    assert json.loads(command.run(sys.executable, "-c", script).stdout) == [11, 11]
