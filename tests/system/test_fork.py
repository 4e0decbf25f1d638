"""`run_forked`. Each test starts a new process, because the pytest process has threads."""

import os
import sys

import pytest

from tests.support.command import report, run

START = "import os, sys, threading, time\nfrom envdoctor.system.fork import run_forked\n"
NO_CHILD = "\ntry: os.wait()\nexcept ChildProcessError: print('none left')"


def printed(code):
    ran = run(sys.executable, "-c", f"{START}parent = os.getpid()\n{code}{NO_CHILD}")
    assert ran.stdout.endswith("none left\n"), ran.stderr
    return ran.stdout.split()[0]


@pytest.mark.parametrize("thread", [False, True])
def test_only_a_process_without_threads_forks(thread):
    before = "threading.Thread(target=time.sleep, args=[60], daemon=True).start()\n" * thread
    code = f"{before}with run_forked(os.getpid) as result: print(result() != parent)"
    assert printed(code) == str(not thread and len(os.sched_getaffinity(0)) > 1)


def test_the_work_of_a_fork_that_dies_is_done_again():
    work = "lambda: os.getpid() == parent or os.kill(os.getpid(), 9)"
    assert printed(f"with run_forked({work}) as result: print(result())") == "True"


def test_a_fork_whose_result_is_not_wanted_is_ended():
    assert printed("with run_forked(lambda: time.sleep(600)): print('left')") == "left"


def test_one_core_gives_the_same_report(venv, cc):
    venv.add("demo", files={"demo.so": cc.extension("demo", "", cc.library("libabsent.so.3"))})
    venv.add("user", files={"user.py": "import gone"}, requires=["gone"])
    check = ("check", "--no-cache", "--python", venv.root)
    one_core = ["taskset", "-c", min(os.sched_getaffinity(0))]
    found = report(*check)
    assert len(found["findings"]) == 2
    assert report(*check, wrap=one_core) == found
