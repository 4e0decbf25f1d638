"""`fix` is cut off at each step of applying its plan, and the project comes back as it was."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.support import command
from tests.support.index import IndexServer, Reply
from tests.support.repairs import BrokenProject

ENVDOCTOR = Path(sys.executable).with_name("envdoctor")
PYPROJECT = '[project]\nname = "mine"\nversion = "1"\ndependencies = ["web"]\n'
# Both programs report to the index's server, which may keep them waiting or refuse.
APP = """
import os, sys, web
if sys.prefix == os.path.abspath(".venv"):
    import urllib.request
    urllib.request.urlopen("{root}/step/run")
"""
UV = """#!{python} -S
import os, sys, urllib.request
if sys.argv[1] == "lock":
    urllib.request.urlopen("{root}/step/edited")
os.execv("{uv}", sys.argv)
"""


class Project(BrokenProject):
    """A uv project whose repair changes a package, pyproject.toml and uv.lock."""

    def create(self, tools):
        self.publish("base", {"1.0": "old = 1", "2.0": "new = 1"})
        self.publish("web", {"1.0": "from base import old"}, ["base"])
        (self.folder / "pyproject.toml").write_text(PYPROJECT)
        (self.folder / "app.py").write_text(APP.format(root=self.index.root))
        tools.mkdir()
        details = {"python": sys.executable, "root": self.index.root, "uv": find_uv_bin()}
        (tools / "uv").write_text(UV.format(**details))
        (tools / "uv").chmod(0o755)
        self.variables |= {"PATH": f"{tools}:{os.defpath}", "UV_NO_CACHE": 1, "UV_HTTP_RETRIES": 0}
        self.uv("sync", "--python", sys.executable)
        self.before = self.state()

    def step_of(self, request):
        """The step of applying that a request belongs to, or None during the search."""
        if request.path.startswith("/step/"):
            return request.path.split("/")[2]
        if not list(self.folder.glob(".venv/.envdoctor/*.applying")):
            return None
        if self.read("pyproject.toml") != PYPROJECT:
            return "lock"
        return "install" if request.path.endswith(".whl") else "backup"

    def at(self, step, action):
        """Call `action` for each request of a step. It may return the reply."""

        def intercept(request):
            reply = action(request) if self.step_of(request) == step else None
            return reply or (Reply(200) if request.path.startswith("/step/") else None)

        self.index.intercept = intercept

    @contextlib.contextmanager
    def fix_held_at(self, step, *words):
        """Yields a running `fix --yes`, which waits in that step until the block ends."""
        reached, released = threading.Event(), threading.Event()

        def hold(_request):
            reached.set()
            released.wait()

        self.at(step, hold)
        words = [ENVDOCTOR, "fix", "--yes", "--", *(words or [self.python, "app.py"])]
        variables = {k: str(v) for k, v in {**os.environ, **self.variables}.items() if v}
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(words, env=variables, cwd=self.folder, **output) as fix:
            try:
                while not reached.wait(0.05):
                    assert fix.poll() is None, fix.stdout.read()
                yield fix
            finally:
                released.set()
            self.output = fix.communicate(timeout=120)[0]

    def is_as_before(self):
        return self.state() == self.before and not list(self.temporary.glob("envdoctor-*"))


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path.resolve() / "project").mkdir()
    with IndexServer() as index:
        project = Project(folder, tmp_path / "scratch", index)
        project.create(tmp_path / "tools")
        yield project


@pytest.mark.parametrize("step", ["backup", "install", "edited", "lock", "run"])
def test_undo_restores_after_sigkill(project, step):
    with project.fix_held_at(step) as fix:
        fix.kill()
        fix.wait()
    ran = project.doctor("fix", "--undo", "--yes")
    assert ran.returncode == 0, ran.stderr
    assert "An earlier `fix` was cut off" in ran.stdout
    if step in ("edited", "lock"):  # uv wrote the lock after the kill, as the user might have
        (project.folder / "uv.lock.before-recovery").unlink()
    assert project.is_as_before()


def test_the_next_fix_restores_after_sigkill_and_then_repairs(project):
    """Left as it is, the project would pass, with a lock file that brings the failure back."""
    with project.fix_held_at("edited") as fix:
        fix.kill()
        fix.wait()
    assert project.fix("--yes")["status"] == "fixed"
    assert project.doctor("fix", "--undo", "--yes").returncode == 0
    (project.folder / "uv.lock.before-recovery").unlink()
    assert project.is_as_before()


def test_the_next_fix_finds_an_environment_that_only_the_command_knows(project, tmp_path):
    """As with `poetry run`. The half-repaired command passes, and so shows no environment."""
    (project.folder / ".venv").rename(elsewhere := tmp_path / "elsewhere")
    project.variables["UV_PROJECT_ENVIRONMENT"] = elsewhere
    words = ["uv", "run", "--no-sync", "app.py"]
    with project.fix_held_at("edited", *words) as fix:
        fix.kill()
        fix.wait()
    assert project.fix("--dry-run", words=words)["status"] == "planned"
    assert project.read("pyproject.toml") == PYPROJECT


@pytest.mark.parametrize(
    ("step", "number"),
    [("install", signal.SIGINT), ("lock", signal.SIGTERM), ("run", signal.SIGINT)],
)
def test_a_signal_that_can_be_handled_goes_back_at_once(project, step, number):
    with project.fix_held_at(step) as fix:
        fix.send_signal(number)
        assert fix.wait(120) in (130, -signal.SIGINT)
    assert "Traceback" not in project.output
    assert project.is_as_before()


@pytest.mark.parametrize("step", ["install", "lock"])
def test_a_lost_network_goes_back(project, step):
    def hang_up(_request):
        raise ConnectionResetError

    project.at(step, hang_up)
    ran = project.doctor("fix", "--yes", "--", project.python, "app.py")
    assert ran.returncode == 2
    assert "all is as before" in ran.stderr
    assert "connection" in ran.stderr
    assert project.is_as_before()


def test_a_command_that_passes_only_in_the_copy_goes_back(project):
    project.at("run", lambda _: Reply(503))
    result = project.fix("--yes")
    assert (result["status"], result["applied"], result["changes"]) == ("not-found", False, [])
    assert "HTTP Error 503" in result["notices"][0]
    assert project.is_as_before()


def test_a_second_fix_is_refused_and_the_first_goes_on(project):
    with project.fix_held_at("edited") as first:
        for words in (["--", project.python, "app.py"], ["--undo"]):
            second = project.doctor("fix", "--yes", *words)
            assert second.returncode == 2
            assert "another `envdoctor fix` is working on" in second.stderr
    assert first.returncode == 0, project.output
    assert project.works()


def test_a_disk_that_fills_during_the_install_goes_back(project, tmp_path):
    """The project lies on a disk of 1 MB, which the cure does not fit on, and is copied back."""
    files = {"base/__init__.py": "old = 1", "base/data": "#" * (2 << 20)}
    project.index.add_wheel("base", "1.0", files, uploaded="2023-06-01")
    folder, saved = project.folder, tmp_path / "saved"
    shutil.move(folder, saved)
    folder.mkdir()
    setup = f"mount -t tmpfs -o size=1m none {folder} && cp -a {saved}/. {folder} && cd {folder}"
    then_copy_back = f'"$@"; status=$?; rm -r {saved}; cp -a {folder} {saved}; exit $status'
    wrap = [*command.in_private_mounts(setup), "sh", "-c", then_copy_back, "--"]
    ran = project.run(*wrap, ENVDOCTOR, "fix", "--yes", "--", project.python, "app.py")
    folder.rmdir()
    shutil.move(saved, folder)
    assert ran.returncode == 2
    assert "all is as before" in ran.stderr
    assert "No space left" in ran.stderr
    assert project.is_as_before()
