"""A package that is imported first loads a library that is too old for a later package."""

from tests.loader.packages import add_compiled, fails
from tests.support.command import alarms, finding
from tests.support.compiler import calls, rpath


def test_an_earlier_package_loads_an_old_copy(venv, cc):
    new, old = cc.versioned("new/libv.so", "V_1", "V_2"), cc.versioned("old/libv.so", "V_1")
    add_compiled(venv, "later", cc.extension("two", calls("v_2"), new, rpath("$ORIGIN")), new)
    add_compiled(
        venv, "careful", cc.extension("one", "", old, rpath("$ORIGIN")), old, first="import later"
    )
    assert venv.run("import careful, later").returncode == 0
    assert alarms(venv.check()) == []

    add_compiled(venv, "early", cc.extension("one", "", old, rpath("$ORIGIN")), old)
    assert fails(venv, "import early, later", "`V_2' not found")
    found = finding(venv.check(), "libstdcxx-pinned")
    assert found["packages"] == ["early", "later"]
    assert all(venv.cured_by(remedy, "import early, later") for remedy in found["remedies"])


def test_unused_modules_in_a_plain_folder_cause_no_conflict(venv, cc):
    new, old = cc.versioned("new/libv.so", "V_1", "V_2"), cc.versioned("old/libv.so", "V_1")
    fast = cc.extension("fast", calls("v_2"), new, rpath("$ORIGIN"))
    files = {"later/__init__.py": "from . import fast", "later/fast.so": fast, "later/libv.so": new}
    venv.add("later", files=files)
    spare = {"spares/one.so": cc.extension("one", "", old, rpath("$ORIGIN")), "spares/libv.so": old}
    venv.add("engine", files={"engine/__init__.py": "", **spare})
    assert venv.run("import engine, later").returncode == 0
    assert venv.check()["findings"] == []
