"""The trees of libraries that `envdoctor libs` prints."""

import os

from tests.loader.packages import add_compiled
from tests.support.command import doctor, report
from tests.support.compiler import rpath


def test_libs_marks_the_failure_and_where_it_searched(venv, cc):
    middle = cc.library("libmiddle.so", "", cc.library("libabsent.so.3"))
    add_compiled(venv, "demo", cc.extension("fast", "", middle, rpath("$ORIGIN")), middle)
    ran = doctor("libs", "demo", "--python", venv.python)
    assert ran.returncode == 1
    assert "libmiddle.so => demo/libmiddle.so (RPATH of fast.so)" in ran.stdout
    assert f"searched {os.path.realpath(venv.site)}/demo (RPATH of fast.so)" in ran.stdout
    (tree,) = report("libs", "demo.fast", "--python", venv.python)["loads"]
    assert tree["needs"][0]["needs"][0]["problems"] == ["not found"]
    assert "Did you mean demo" in doctor("libs", "demmo", "--python", venv.python).stderr


def test_libs_marks_a_truncated_module(venv, cc):
    venv.add("demo", files={"demo/fast.so": cc.extension("fast").read_bytes()[:5000]})
    ran = doctor("libs", "demo", "--python", venv.python)
    assert (ran.returncode, ran.stdout.count("FAILS")) == (1, 1)
