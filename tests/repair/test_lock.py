import os
import subprocess
import sys

import pytest

from envdoctor.model.errors import EnvdoctorError
from envdoctor.repair.journal.lock import exclusive
from tests.support import command

HOLDER = """
import sys
from envdoctor.repair.journal.lock import exclusive
with exclusive(sys.argv[1]):
    print("held", flush=True)
    sys.stdin.read()
"""


def test_a_second_holder_is_refused_until_the_first_is_killed(tmp_path):
    (tmp_path / "env").mkdir()
    (tmp_path / "link").symlink_to("env")
    words = [sys.executable, "-c", HOLDER, tmp_path / "env"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(words, cwd=command.ROOT, **pipes) as holder:
        assert holder.stdout.readline() == b"held\n"
        with pytest.raises(EnvdoctorError, match="another `envdoctor fix`"), exclusive("link"):
            pass
        holder.kill()
    with exclusive("link"):
        assert os.listdir("env") == []


def test_the_lock_is_released_after_an_error_which_passes_unchanged(tmp_path):
    for _ in range(2):
        with pytest.raises(FileNotFoundError), exclusive(str(tmp_path)):
            os.stat("missing")


def test_a_missing_folder_gets_a_message():
    with pytest.raises(EnvdoctorError, match="cannot lock gone: No such file"), exclusive("gone"):
        pass


def test_the_modules_import_without_fcntl():
    code = "import subprocess, sys; sys.modules['fcntl'] = None; import envdoctor.repair.claims"
    ran = command.run(sys.executable, "-c", code, cwd=command.ROOT)
    assert ran.returncode == 0, ran.stderr
