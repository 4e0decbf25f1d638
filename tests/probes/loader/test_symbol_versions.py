"""Libraries that lack a needed symbol version."""

from tests.loader.packages import add_compiled, fails
from tests.support.command import finding
from tests.support.compiler import calls, runpath


def test_a_variable_that_selects_an_old_copy(venv, cc):
    new, old = cc.versioned("new/libv.so", "V_1", "V_2"), cc.versioned("old/libv.so", "V_1")
    add_compiled(venv, "demo", cc.extension("fast", calls("v_2"), new, runpath("$ORIGIN")), new)
    assert venv.check()["findings"] == []
    env = {"LD_LIBRARY_PATH": f"/nowhere:{old.parent}"}
    assert fails(venv, "import demo", "`V_2' not found", env=env)
    found = finding(venv.check(env=env), "symbol-version-missing")
    assert f"gets: {old}, which stops at V_1" in found["evidence"]
    assert found["remedies"][0]["command"] == "export LD_LIBRARY_PATH=/nowhere"
    assert venv.cured_by(found["remedies"][0], "import demo", env=env)
