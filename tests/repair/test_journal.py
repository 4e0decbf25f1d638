import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from envdoctor.model.errors import EnvdoctorError
from envdoctor.repair.journal import transaction as journal
from envdoctor.repair.journal.transaction import plan_undo, recover, undo
from tests.support import command
from tests.support.conda_channel import CondaChannel
from tests.support.index import IndexServer
from tests.support.transactions import FAILED, INTERRUPTED, SUMMARY, Project, contents
from tests.support.venvs import Venv

KILLED = -signal.SIGKILL


@pytest.fixture(scope="module")
def index():
    with IndexServer() as server:
        for version, own in (("1.0", "old"), ("2.0", "new"), ("3.0", "newer")):
            files = {
                "acme/__init__.py": f"version = '{version}'",
                f"acme/{own}/__init__.py": "",
                f"acme-{version}.data/data/acme-notes/{own}.txt": own,
            }
            server.add_wheel("acme", version, files)
            server.add_wheel("other", version, {f"other/{own}/__init__.py": ""})
        server.add_wheel("extra", "1.0", {"extra/tools.py": "", "shared/__init__.py": ""})
        server.add_wheel("later", "1.0", {"later/__init__.py": "", "shared/__init__.py": ""})
        yield server


@pytest.fixture
def project(tmp_path, index, monkeypatch):
    if not shutil.which("uv"):
        command.lacking("uv")
    own = {"UV_CACHE_DIR": tmp_path / "uv", "XDG_STATE_HOME": tmp_path / "state"}
    for name, value in {**index.variables(), **own}.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.delenv("UV_CONFIG_FILE")  # uv rejects an empty one
    project = Project(tmp_path.resolve() / "project")
    project.site = Venv(Path(project.prefix)).site
    for script in Path(project.prefix).glob("bin/[Aa]ctivate*"):
        script.unlink()  # each file is one more step to be killed at
    project.pip("install", "acme==2.0", "other==2.0")
    project.python("import acme")
    project.requirements.write_text("acme\n")
    project.requirements.chmod(0o640)
    return project


@pytest.fixture
def in_child(project):
    """Runs a method of the project in another process, which gets a signal at the given step."""
    words = [sys.executable, "-m", "tests.support.transactions"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, cwd=command.ROOT, **pipes) as server:

        def in_child(action, step=0, number=signal.SIGKILL):
            request = json.dumps([str(project.root), action, step, number])
            print(request, file=server.stdin, flush=True)
            return int(server.stdout.readline())

        yield in_child


def installed(project):
    return sorted(path.stem for path in project.site.glob("*.dist-info"))


def journal_folder(project):
    (folder,) = Path(project.prefix, journal.JOURNAL_FOLDER).glob("[0-9]*")
    return folder


def recover_and_tidy(project):
    """Recover, and delete the repair's files that this saves in case they are the user's."""
    restoration = recover(project.prefix)
    for path in restoration.saved if restoration else ():
        if os.path.isdir(path):  # files whose RECORD was gone at the time of the kill
            shutil.rmtree(path)
        else:
            assert Path(path).read_text() in ("", "acme<2\nextra\n", "acme==1.0\n")
            os.unlink(path)


def test_a_rollback_is_exact_for_damaged_and_unrecorded_files(project):
    (project.site / "acme/new/__init__.py").unlink()
    (project.site / "acme/new/__init__.py").write_bytes(b"\0damaged")
    (project.site / "acme/new/__init__.py").chmod(0o400)
    (project.site / "acme/new").chmod(0o750)
    (project.site / "extra").mkdir()
    (project.site / "extra/tools.py").symlink_to("nowhere")
    (project.site / os.fsdecode(b"caf\xe9.pth")).write_text("# one\n")
    before = contents(project.root)
    with pytest.raises(RuntimeError), project.transaction():
        project.change()
        (project.site / os.fsdecode(b"caf\xe9.pth")).write_text("# two\n")
        assert project.python("import acme; print(acme.version)") == "1.0"
        raise RuntimeError
    assert contents(project.root) == before
    assert not Path(project.prefix, journal.JOURNAL_FOLDER).exists()


def test_undo_is_exact_and_leaves_no_bytecode_of_the_repair(project):
    before = contents(project.root)
    project.repair()
    project.python("import acme.old, shared")
    repaired = contents(project.root)
    planned = plan_undo(project.prefix)
    assert contents(project.root) == repaired
    assert planned[:2] == (SUMMARY, [str(project.requirements), str(project.lock)])
    assert undo(project.prefix) == planned
    assert contents(project.root) == before
    assert plan_undo(project.prefix) is None
    with pytest.raises(EnvdoctorError, match="no repair to undo"):
        undo(project.prefix)


def test_repairs_stack(project):
    states = [contents(project.root)]
    project.repair()
    states.append(contents(project.root))
    with project.transaction(["acme"], summary=["acme 1.0 -> 3.0"]):
        project.pip("install", "acme==3.0")
        project.requirements.write_text("acme>2\n")
    for summary in (["acme 1.0 -> 3.0"], SUMMARY):
        assert undo(project.prefix).summary == summary
        assert contents(project.root) == states.pop()


@pytest.mark.parametrize(
    ("action", "number", "stride"),
    [
        ("repair", signal.SIGKILL, 1),
        # These go through the same steps again, or through those of an undo.
        ("fail", signal.SIGKILL, 4),
        ("fail", signal.SIGINT, 4),
        ("repair", signal.SIGTERM, 4),
    ],
)
def test_a_signal_at_each_step_of_a_transaction(project, in_child, action, number, stride):
    before, commits = contents(project.root), 0
    for step in itertools.count(1, stride):
        status = in_child(action, step, number)
        assert status in (KILLED, INTERRUPTED, FAILED, 0)
        if status == KILLED:
            recover_and_tidy(project)
        if plan_undo(project.prefix):
            assert status in (KILLED, 0)
            assert installed(project) == ["acme-1.0", "extra-1.0", "other-2.0"]
            assert not (journal_folder(project) / "started.json").exists()
            undo(project.prefix)
            commits += 1
        assert contents(project.root) == before, step
        assert not list(Path(project.prefix).glob(".envdoctor/*")), step
        if status in (0, FAILED):
            break
    assert step > 20
    assert bool(commits) == (action == "repair")


@pytest.mark.parametrize(("number", "stride"), [(signal.SIGKILL, 1), (signal.SIGINT, 8)])
def test_a_signal_at_each_step_of_an_undo(project, in_child, number, stride):
    before = contents(project.root)
    for step in itertools.count(1, stride):
        project.repair()
        status = in_child("undo", step, number)
        if status == KILLED:
            recover(project.prefix)
            if step == 1:
                undo(project.prefix)
        assert contents(project.root) == before, step
        assert plan_undo(project.prefix) is None
        if status == 0:
            break
    assert step > 20


def test_a_kill_during_a_recovery(project, in_child):
    """Most of its steps are those of an undo, so it is killed at every third."""
    before = contents(project.root)
    for step in itertools.count(1, 3):
        assert in_child("die") == KILLED
        status = in_child("recover", step)
        recover(project.prefix)
        saved = sorted(project.root.glob("*.before-recovery*"))
        assert [path.read_text() for path in saved] == ["acme<2\nextra\n", "acme==1.0\n"], step
        for path in saved:
            path.unlink()
        assert contents(project.root) == before, step
        if status == 0:
            break
    assert step > 20


def test_recovery_keeps_what_the_user_did_after_the_kill(project, in_child):
    in_child("die")
    with pytest.raises(EnvdoctorError, match="earlier repair was interrupted"):
        project.repair()
    project.pip("install", "later", "other==3.0")
    project.requirements.write_text("my edit\n")
    (project.site / "mine.py").write_text("my module")
    aside, edit, _ = recover(project.prefix).saved
    assert installed(project) == ["acme-2.0", "later-1.0", "other-3.0"]
    assert os.listdir(project.site / "other") == ["newer"]
    assert project.python("import later, shared, acme.new; print(bool(shared.__file__))") == "True"
    assert (project.requirements.read_text(), Path(edit).read_text()) == ("acme\n", "my edit\n")
    assert [path.read_text() for path in Path(aside).rglob("*.py")] == ["my module"]
    assert recover(project.prefix) is None


def test_recovery_knows_a_distribution_inside_a_conda_package_of_another_name(project, in_child):
    """Its INSTALLER file may name the tool that built the conda package."""
    before, meta = contents(project.root), Path(project.prefix, "conda-meta")
    in_child("die")
    project.pip("install", "later")
    paths = (path for path in project.site.glob("later*/*") if path.is_file())
    files = [str(path.relative_to(project.prefix)) for path in paths]
    meta.mkdir()
    record = {"name": "extra", "version": "1.0", "build": "0", "files": files}
    (meta / "extra-1.0-0.json").write_text(json.dumps(record))
    recover_and_tidy(project)
    assert contents(project.root) == before


def test_recovery_waits_for_an_installer_that_outlives_the_kill(project, in_child, monkeypatch):
    before = contents(project.root)
    os.mkfifo("go")
    assert in_child("die_before_installer") == KILLED
    with open("go", "w") as go:
        with monkeypatch.context() as patch, pytest.raises(EnvdoctorError, match="still running"):
            patch.setattr(journal, "INSTALLER_WAIT_SECONDS", 0)
            recover(project.prefix)
        go.write("\n")
    assert recover(project.prefix).summary == SUMMARY
    assert contents(project.root) == before


def test_undo_keeps_later_packages(project):
    project.repair()
    project.pip("install", "later", "other==3.0")
    undo(project.prefix)
    assert installed(project) == ["acme-2.0", "later-1.0", "other-3.0"]
    assert (project.site / "shared/__init__.py").exists()


@pytest.mark.parametrize("how", ["upgrade", "uninstall", "edit"])
def test_undo_refuses_if_one_of_its_packages_has_changed(project, how):
    project.repair()
    if how == "edit":
        (project.site / "acme/__init__.py").write_text("version = '1.1'")
    else:
        project.pip(*(("install", "acme==3.0") if how == "upgrade" else ("uninstall", "acme")))
    changed = contents(project.root)
    for function in (plan_undo, undo):
        with pytest.raises(EnvdoctorError, match="acme changed after it"):
            function(project.prefix)
    assert contents(project.root) == changed


def test_undo_leaves_an_edited_file_together_with_its_lock_file(project):
    project.repair()
    project.requirements.write_text("acme<2\nextra\nmine\n")
    restoration = undo(project.prefix)
    assert restoration.files == []
    assert restoration.kept == [str(project.requirements), str(project.lock)]
    assert project.requirements.read_text().endswith("mine\n")
    assert project.lock.read_text() == "acme==1.0\n"
    assert installed(project) == ["acme-2.0", "other-2.0"]


@pytest.mark.parametrize("replaces_link", [False, True])
def test_a_linked_project_file_stays_a_link(project, replaces_link):
    project.requirements.rename(project.root / "common.in")
    project.requirements.symlink_to("common.in")
    before = contents(project.root)
    with project.transaction():
        if replaces_link:
            project.requirements.unlink()
        project.requirements.write_text("acme<2\n")
    undo(project.prefix)
    assert contents(project.root) == before


def test_the_users_files_inside_the_environments_folder_are_not_touched(project):
    code = Path(project.prefix, "src/app.py")
    code.parent.mkdir()
    code.touch()
    with pytest.raises(RuntimeError), project.transaction():
        code.unlink()
        code.write_text("edited")
        Path(project.prefix, "results.csv").write_text("1")
        raise RuntimeError
    assert (code.read_text(), Path(project.prefix, "results.csv").read_text()) == ("edited", "1")


def test_packages_outside_the_environment_are_refused(project, tmp_path):
    project.site.rename(tmp_path / "elsewhere")
    project.site.symlink_to(tmp_path / "elsewhere")
    with pytest.raises(EnvdoctorError, match="its packages are outside it"):
        project.repair()


@pytest.mark.parametrize("asked", [".venv", "new"])
def test_a_new_environment_is_undone_and_recovered_from_either_side(project, in_child, asked):
    before, new = contents(project.root), project.root / "new"
    with project.transaction(new_environment=str(new)):
        project.build(new)
    assert not Path(project.prefix, journal.JOURNAL_FOLDER).exists()
    assert undo(str(project.root / asked))[3:5] == (str(new), project.prefix)
    assert contents(project.root) == before
    assert in_child("die_in_new_environment") == KILLED
    os.unlink(*recover(str(project.root / asked)).saved)
    assert contents(project.root) == before
    with pytest.raises(RuntimeError), project.transaction(new_environment=str(new)):
        project.build(new)
        raise RuntimeError
    assert contents(project.root) == before


def test_a_new_environment_stays_if_the_user_has_installed_into_it(project):
    new = project.root / "new"
    with project.transaction(new_environment=str(new)):
        project.build(new)
    project.run(shutil.which("uv"), "pip", "install", "--python", new, "later")
    assert undo(project.prefix)[1:4] == ([str(project.requirements)], [str(new)], None)
    with pytest.raises(EnvdoctorError, match="already exists"):
        project.transaction(new_environment=str(new)).__enter__()
    assert list(new.glob("lib/*/site-packages/later"))


def test_the_journal_is_private_and_holds_only_the_difference(project):
    project.requirements.write_text("--index-url https://me:hunter2@example.com\n")
    with project.transaction(summary=["acme from https://me:hunter2@example.com/acme.whl"]):
        project.change()
    folder = journal_folder(project)
    stored = (folder / "committed.json").read_text()
    assert "hunter2" not in stored
    assert "other" not in stored
    private = [folder.parent, folder, folder / "committed.json", *folder.glob("project/*")]
    assert [path.stat().st_mode & 0o077 for path in private] == [0] * 4
    assert (project.site / "other-2.0.dist-info/RECORD").stat().st_nlink == 1


def rewrite(project, change):
    path = journal_folder(project) / "committed.json"
    stored = json.loads(path.read_text())
    change(stored)
    path.write_text(json.dumps(stored))


DAMAGE = {
    "is damaged": lambda p: (journal_folder(p) / "committed.json").write_text('{"format": 1, "pr'),
    "cannot be read": lambda p: (journal_folder(p) / "committed.json").unlink(),
    "another version": lambda p: rewrite(p, lambda stored: stored.update(format=2)),
    "damaged, so": lambda p: rewrite(p, lambda s: s["before"].update({"../requirements.in": None})),
    "lost its copy of acme": lambda p: shutil.rmtree(journal_folder(p) / "environment"),
    "lost its copy of /": lambda p: shutil.rmtree(journal_folder(p) / "project"),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_a_damaged_journal_gets_a_message_and_changes_nothing(project, message):
    project.repair()
    DAMAGE[message](project)
    repaired = contents(project.root)
    with pytest.raises(EnvdoctorError, match=message):
        undo(project.prefix)
    assert contents(project.root) == repaired


@pytest.mark.parametrize("same_path", [False, True])
def test_a_journal_that_came_with_a_copy_is_not_followed(project, in_child, tmp_path, same_path):
    in_child("die")
    copy = shutil.copytree(project.root, tmp_path / "clone", symlinks=True)
    if same_path:
        project.root.rename(tmp_path / "original")
        copy = copy.rename(project.root)
    before = contents(project.root)
    with pytest.raises(EnvdoctorError, match="copied or moved here"):
        recover(str(copy / ".venv"))
    assert contents(project.root) == before


def test_a_link_does_not_lead_a_restore_out_of_the_environment(project, in_child, tmp_path):
    outside = tmp_path / "outside"
    in_child("die")
    (project.site / "extra").rename(outside)
    (project.site / "extra").symlink_to(outside)
    before = contents(outside)
    recover(project.prefix)
    assert contents(outside) == before
    (outside / "1.unused").mkdir()
    Path(project.prefix, journal.JOURNAL_FOLDER).rename(tmp_path / "journal")
    Path(project.prefix, journal.JOURNAL_FOLDER).symlink_to(outside)
    with pytest.raises(EnvdoctorError, match="is a symbolic link"):
        recover(project.prefix)
    assert (outside / "1.unused").exists()


ON_A_SMALL_DISK = """
import contextlib, os, shutil, sys
from envdoctor.repair.journal import transaction as journal
from envdoctor.model.errors import EnvdoctorError
from tests.support.transactions import Project, contents

def fill():
    with contextlib.suppress(OSError), open(sys.argv[2] + "/filler", "wb", buffering=0) as file:
        while True:
            file.write(bytes(4096))

project = Project(shutil.copytree(sys.argv[1], sys.argv[2] + "/project", symlinks=True))
project.requirements.write_text("# a long file\\n" * 9000)
before = contents(project.root)
try:
    if sys.argv[3] == "backup":
        fill()
    with project.transaction():
        project.change()
        if sys.argv[3] in ("rollback", "commit"):
            fill()
        if sys.argv[3] == "rollback":
            project.lock.write_text("#" * 9000)
    fill()
    try:
        journal.undo(project.prefix)
    except EnvdoctorError:
        os.unlink(sys.argv[2] + "/filler")
        journal.recover(project.prefix)
        raise
except (OSError, EnvdoctorError) as error:
    print(error)
assert contents(project.root) == before
assert not os.path.exists(project.prefix + "/.envdoctor")
"""


@pytest.mark.parametrize(
    ("when", "message"),
    [
        ("backup", "cannot make a backup, so nothing was changed"),
        ("rollback", "[Errno 28]"),
        ("commit", "cannot write the journal, so the repair was taken back"),
        ("undo", "could not restore everything"),
    ],
)
def test_a_full_disk(project, tmp_path, when, message):
    (disk := tmp_path / "disk").mkdir()
    wrap = command.in_private_mounts(f"mount -t tmpfs -o size=2m none {disk}")
    words = [sys.executable, "-c", ON_A_SMALL_DISK, project.root, disk, when]
    ran = command.run(*wrap, *words, cwd=command.ROOT)
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.startswith(message)
    assert "No space left" in ran.stdout


def test_files_are_copied_where_they_cannot_be_linked(project):
    """A link or a rename cannot cross from one mount to another."""
    before = contents(project.root)
    wrap = command.in_private_mounts(f"mount --bind {project.site} {project.site}")
    code = "import sys; from tests.support.transactions import Project\n"
    code += "project = Project(sys.argv[1]); project.repair(); project.undo()"
    ran = command.run(*wrap, sys.executable, "-c", code, project.root, cwd=command.ROOT)
    assert ran.returncode == 0, ran.stderr
    assert contents(project.root) == before


def test_a_conda_environment(tmp_path):
    micromamba = shutil.which("micromamba") or command.lacking("micromamba")
    channel = CondaChannel(tmp_path / "channel")
    for name, version in (("acme", "1"), ("acme", "2"), ("later", "1")):
        channel.add(name, version, {f"libexec/{name}/{version}.txt": version})
    prefix = tmp_path.resolve() / "env"

    def conda(*words):
        options = ["-y", "--no-rc", "--override-channels", "-c", channel.url]
        own = {"HOME": tmp_path, "MAMBA_ROOT_PREFIX": tmp_path / "root"}
        ran = command.run(micromamba, *words, "-p", prefix, *options, env=own)
        assert ran.returncode == 0, ran.stderr

    def repair():
        pinned = prefix / "conda-meta/pinned"
        details = {"files": [str(pinned)], "new_environment": None, "summary": []}
        with journal.transaction(str(prefix), packages=["acme"], **details):
            conda("install", "acme=1")
            pinned.write_text("acme <2\n")

    conda("create", "acme=2")
    before = contents(prefix)
    repair()
    assert undo(str(prefix)).files == [str(prefix / "conda-meta/pinned")]
    assert contents(prefix) == before
    repair()
    conda("install", "later")
    undo(str(prefix))
    found = sorted(str(path.relative_to(prefix)) for path in prefix.glob("libexec/*/*"))
    assert found == ["libexec/acme/2.txt", "libexec/later/1.txt"]
    history = (prefix / "conda-meta/history").read_text()
    assert "later" in history
    assert "acme-1-0" not in history
