"""The cache never gives a stale value, and a damaged cache does not change a report."""

import os
import subprocess

from envdoctor.system.cache import Cache
from tests.support.clocks import let_files_settle
from tests.support.command import DOCTOR, alarms


def test_an_entry_is_reused_until_a_file_that_it_read_changes(own_cache, tmp_path, monkeypatch):
    path, runs = tmp_path / "file", []

    def content(inputs="same"):
        let_files_settle(monkeypatch)
        return Cache(str(own_cache)).remember(
            "slot", inputs, lambda f: runs.append(1) or f.text(str(path))
        )

    assert [content(), content(), len(runs)] == [None, None, 1]
    path.write_text("one")
    assert [content(), content(), len(runs)] == ["one", "one", 2]
    before = path.stat()
    path.write_text("two")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert content() == "two"
    assert [content("other"), len(runs)] == ["two", 4]


def test_an_entry_that_is_read_ahead_serves_once_and_only_while_it_is_valid(own_cache, tmp_path):
    cache, path = Cache(str(own_cache)), tmp_path / "file"
    # The file is missing at first, so there is no timestamp that could be too recent to store.
    assert cache.remember("slot", "same", lambda files: files.text(str(path)) or "old") == "old"

    def value():
        return cache.remember("slot", "same", lambda files: files.text(str(path)))

    with cache.read_ahead("slot"):
        assert value() == "old"
        path.write_text("new")
        assert value() == "new"
    with cache.read_ahead("slot"):
        assert cache.remember("slot", "other inputs", lambda _: "other") == "other"
    with cache.read_ahead("slot"):
        pass
    assert value() == "new"


def test_check_sees_every_change(own_cache, venv, cc, tmp_path):
    library = cc.library("first/libdep.so")
    venv.add("demo", files={"demo.so": cc.extension("demo", "", library)})
    (tmp_path / "later").mkdir()
    env = {"LD_LIBRARY_PATH": tmp_path / "later"}
    assert alarms(venv.check(env=env)) == ["library-missing"]
    assert list(own_cache.iterdir())
    (tmp_path / "later/libdep.so").symlink_to(library)
    assert alarms(venv.check(env=env)) == []
    library.unlink()
    assert alarms(venv.check(env=env)) == ["library-missing"]
    other = cc.library("second/libdep.so").parent
    assert alarms(venv.check(env={"LD_LIBRARY_PATH": other})) == []
    assert alarms(venv.check(env={"LD_LIBRARY_PATH": "."}, cwd=other)) == []
    assert alarms(venv.check(env={"LD_LIBRARY_PATH": "."})) == ["library-missing"]


def test_a_damaged_or_unwritable_cache_changes_nothing(own_cache, venv):
    venv.add("ray", "0.6.0")
    venv.add("torch", "1.0.0")
    expected = venv.check("--no-cache")
    assert not own_cache.exists()
    assert venv.check() == venv.check() == expected
    for entry in own_cache.iterdir():
        entry.write_bytes(entry.read_bytes().replace(b"0.6.0", b"0.7.0"))
    assert venv.check() == expected
    assert venv.check(env={"ENVDOCTOR_CACHE_DIR": "/dev/null/cache"}) == expected


def test_eight_runs_share_a_cache(own_cache, venv):
    command = [*DOCTOR, "check", "--python", venv.python]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(8)]
    assert len({(run.communicate()[0], run.returncode) for run in runs}) == 1
    assert {entry.suffix for entry in own_cache.iterdir()} == {".entry"}
