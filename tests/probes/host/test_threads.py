"""Threads are refused for real: by a seccomp filter, by the stack's size and by `ulimit -u`."""

import json
import os
import platform
import sys

import pytest

from tests.support import command

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these limits are Linux's")
START_THREAD = (sys.executable, "-c", "import threading; threading.Thread().start()")
# Runs a command under a filter that answers clone3 with the errno in argv[1].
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


def answering_clone3(errno):
    name, version = platform.libc_ver()
    if name != "glibc" or tuple(map(int, version.split(".")[:2])) < (2, 34):
        pytest.skip("needs glibc 2.34, which starts threads with clone3")
    return (sys.executable, "-c", FILTER, errno)


def test_an_old_runtimes_filter_is_named(venv):
    old = answering_clone3(1)
    assert "can't start new thread" in command.run(*old, *START_THREAD).stderr
    found = command.report("check", "--python", venv.python, wrap=old)
    assert command.alarms(found) == ["seccomp-clone3"]


def test_a_current_runtimes_filter_is_harmless(venv):
    current = answering_clone3(38)
    assert command.run(*current, *START_THREAD).returncode == 0
    assert command.alarms(command.report("check", "--python", venv.python, wrap=current)) == []


def test_a_stack_that_cannot_be_reserved(venv):
    limited = ("sh", "-c", 'ulimit -v 8000000 && ulimit -S -s 16000000 && exec "$@"', "--")
    assert "can't start new thread" in command.run(*limited, *START_THREAD).stderr
    found = command.report("check", "--python", venv.python, wrap=limited)
    assert command.finding(found, "thread-limit")["remedies"][0]["command"] == "ulimit -S -s 8192"


def test_the_room_under_ulimit_is_what_can_really_start():
    if os.geteuid() != 0:
        command.lacking("root, to become a user with no other processes")
    script = """
import json, os, resource, threading
from envdoctor.probes.container import limits
from envdoctor.system.files import Files
os.setuid(2_000_000 + os.getpid())
resource.setrlimit(resource.RLIMIT_NPROC, (12, 12))
room, started = limits(Files())["threads.room"], 0
try:
    while started < 50:
        threading.Thread(target=threading.Event().wait, daemon=True).start()
        started += 1
except RuntimeError:
    print(json.dumps([room, started]))
"""
    assert json.loads(command.run(sys.executable, "-c", script).stdout) == [11, 11]
