"""A small project whose repair runs real uv in a transaction, and a process that is killed in it.

As a program, this reads one request from each line of its input, carries it out in a forked
process, and prints how that ended. A step is anything that changes a file or starts a program.
"""

import itertools
import json
import os
import shutil
import stat
import sys
from pathlib import Path

from envdoctor.repair.journal import transaction as journal
from envdoctor.repair.journal.lock import exclusive
from envdoctor.system.process import run_command

SUMMARY = ["acme 2.0 -> 1.0", "extra added"]
STEPS = ("os.rename", "os.remove", "os.link", "os.symlink", "os.mkdir", "os.rmdir", "os.chmod")
FAILED, INTERRUPTED = 3, 4  # exit statuses


def contents(folder):
    """Everything below a folder, with modes, bytes and link targets. Leaves out the journal."""
    found = {}
    for path in Path(folder).rglob("*"):
        if journal.JOURNAL_FOLDER not in path.parts:
            mode = path.lstat().st_mode
            read = {stat.S_IFREG: Path.read_bytes, stat.S_IFLNK: os.readlink}.get(stat.S_IFMT(mode))
            found[str(path.relative_to(folder))] = mode, read and read(path)
    return found


class Project:
    def __init__(self, root):
        self.root = Path(root)
        self.prefix = str(self.root / ".venv")
        self.requirements, self.lock = self.root / "requirements.in", self.root / "requirements.txt"

    def run(self, *command):
        ran = run_command([str(word) for word in command], seconds=120)
        assert ran.status == 0, ran
        return ran.stdout

    def pip(self, *words):
        self.run(shutil.which("uv"), "pip", *words, "--python", f"{self.prefix}/bin/python")

    def python(self, code):
        return self.run(f"{self.prefix}/bin/python", "-I", "-c", code).strip()

    def transaction(self, packages=("acme", "extra"), new_environment=None, summary=SUMMARY):
        files = [str(self.requirements), str(self.lock)]
        return journal.transaction(
            self.prefix,
            packages=packages,
            files=files,
            new_environment=new_environment,
            summary=summary,
        )

    def change(self):
        self.pip("install", "acme==1.0", "extra")
        for path, text in ((self.requirements, "acme<2\nextra\n"), (self.lock, "acme==1.0\n")):
            with path.open("w") as file:
                sys.audit("half written")
                file.write(text)
        self.python("import acme, extra.tools")

    def repair(self):
        with self.transaction():
            self.change()

    def fail(self):
        with self.transaction():
            self.change()
            raise RuntimeError("the command still fails")

    def die(self):
        with self.transaction():
            self.change()
            os.kill(os.getpid(), 9)

    def die_in_new_environment(self):
        with self.transaction(new_environment=str(self.root / "new")):
            self.build(self.root / "new")
            os.kill(os.getpid(), 9)

    def build(self, folder):
        self.run(shutil.which("uv"), "venv", "--python", sys.executable, folder)
        self.run(shutil.which("uv"), "pip", "install", "--python", folder, "acme==1.0")
        self.requirements.write_text("acme<2\n")

    def die_before_installer(self):
        """The installer waits for a line in the FIFO `go`, and only then changes the packages."""
        script = 'kill -9 $PPID; read line < "$0"; uv pip install -q --python "$1" acme==1.0 extra'
        with self.transaction():
            self.run("sh", "-c", script, self.root.parent / "go", self.prefix)

    def undo(self):
        journal.undo(self.prefix)

    def recover(self):
        journal.recover(self.prefix)


def _signal_from_step(first, number):
    """Send this process a signal before that step, and again before each later one."""
    steps = itertools.count(1)

    def hook(event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        is_step = writes or event in (*STEPS, "subprocess.Popen", "half written")
        if is_step and next(steps) >= first:
            os.kill(os.getpid(), number)

    sys.addaudithook(hook)


def _carry_out(root, action, step, number):
    project = Project(root)
    if step:
        _signal_from_step(step, number)
    try:
        with exclusive(project.prefix):
            getattr(project, action)()
    except RuntimeError:
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


if __name__ == "__main__":
    for line in sys.stdin:
        if not (child := os.fork()):
            os._exit(_carry_out(*json.loads(line)))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
