"""`envdoctor diff`: which differences it reports, and in which order."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support import command
from tests.support.faults import add_acme
from tests.support.venvs import Venv


@pytest.fixture
def pair(tmp_path):
    return Venv(tmp_path / "good"), Venv(tmp_path / "bad")


def snapshot(name, **facts):
    facts = {"package.*": None, **{key.replace("_", ".", 1): value for key, value in facts.items()}}
    Path(name).write_text(json.dumps({"format": "envdoctor-snapshot", "schema": 1, "facts": facts}))
    return name


def weights(found):
    return {difference["fact"]: difference["weight"] for difference in found["differences"]}


def test_the_cause_comes_before_the_suspects_and_the_rest_is_folded(pair, cc):
    for side, version in zip(pair, ("1.0", "2.0")):
        folder = add_acme(side, cc)
        side.add("fast", version, {"fast.so": cc.extension("fast")})
        side.add("pure", version)
    for side, name, path in zip(pair, ("good.json", "bad.json"), (folder, None)):
        words = ["snapshot", "--python", side.python, "--output", name]
        command.doctor(*words, env={"LD_LIBRARY_PATH": path}).check_returncode()

    found = command.report("diff", "good.json", "bad.json")
    ran = command.doctor("diff", "good.json", "bad.json")

    assert command.alarms(found) == ["library-missing"]
    assert found["differences"][0]["fact"] == "loader.copies[libgone.so.1]"
    assert weights(found)["env.LD_LIBRARY_PATH"] == "finding"
    assert (weights(found)["package.fast"], weights(found)["package.pure"]) == (
        "suspicious",
        "other",
    )
    assert ran.returncode == 1
    assert ran.stdout.index("error[library-missing]") < ran.stdout.index("1.0 -> 2.0")
    assert "pure" not in ran.stdout
    assert "pure" in command.doctor("diff", "good.json", "bad.json", "-v").stdout
    assert command.doctor("diff", "bad.json", "good.json").returncode == 0


def test_a_copy_in_another_folder_differs_in_nothing_that_matters(pair):
    for side in pair:
        side.add("acme")
    command.doctor("snapshot", "--python", pair[0].python, "--output", "good.json")

    for good in (pair[0].root, "good.json"):
        found = command.report("diff", good, pair[1].python)
        assert set(weights(found).values()) == {"other"}


def test_what_is_suspicious():
    mount = {"mount": "/data", "filesystem": "ext4", "options": ["rw"], "roles": ["working"]}
    compiled = [{"package": name, "compiled": True} for name in "ab"]
    good = snapshot(
        "good.json",
        glibc_version="2.35",
        installer_a="pip",
        installer_b="pip",
        packages_all=compiled,
        loader_copies=[{"library": "libz.so.1", "path": "/usr/lib/libz.so.1"}],
        mounts_used=[mount],
        shm_free=1,
        cpu_count=2,
        env_CC="gcc",
    )
    bad = snapshot(
        "bad.json",
        glibc_version="2.28",
        installer_a="uv",
        installer_b="conda",
        packages_all=compiled,
        loader_copies=[{"library": "libz.so.1", "path": "/opt/cad/libz.so.1"}],
        mounts_used=[{**mount, "filesystem": "nfs4"}],
        shm_free=2,
        cpu_count=4,
    )

    found = command.report("diff", good, bad)

    assert list(weights(found).items()) == [
        ("installer.b", "suspicious"),
        ("glibc.version", "suspicious"),
        ("loader.copies[libz.so.1]", "suspicious"),
        ("mounts.used[working]", "suspicious"),
        ("installer.a", "other"),
        ("cpu.count", "other"),
    ]
    assert found["uncompared"] == ["env.CC"]


def test_a_search_path_shows_only_the_entries_that_differ():
    good = snapshot("good.json", env_LD_LIBRARY_PATH="/a:/b")
    bad = snapshot("bad.json", env_LD_LIBRARY_PATH="/cad:/a:/b")
    assert "LD_LIBRARY_PATH  ... -> /cad:..." in command.doctor("diff", good, bad).stdout


def test_a_shared_finding_is_no_difference():
    shared = snapshot("s.json", mounts_noexec=[{"mount": "/data", "holds": "the packages"}])
    ran = command.doctor("diff", shared, shared)
    assert ran.returncode == 0
    assert "Both have noexec-mount.\nNo differences found." in ran.stdout


def test_a_file_is_never_run_whatever_its_mode():
    shutil.copymode(shutil.which("sh"), Path(snapshot("s.json")))
    Path("s.json").write_text("#!/bin/sh\ntouch ran\n")

    ran = command.doctor("diff", "s.json", "s.json")

    assert (ran.returncode, Path("ran").exists()) == (2, False)
    assert "is not an envdoctor snapshot" in ran.stderr
