"""Each fault is built, seen to fail and predicted, beside a near miss that must stay quiet."""

import os

import pytest

from tests.support import command
from tests.support.command import alarms, doctor, finding, report
from tests.support.compiler import calls, rpath, runpath

HARDEN = """import ctypes, os, sys
ctypes.CDLL(None).prctl(65, 1, 0, 0, 0)
os.execvp(sys.argv[1], sys.argv[1:])"""
TRY = "try:\n from {} import fast\nexcept ImportError:\n {}"


def add(venv, name, extension, *libraries, version="1.0", first="", **options):
    """A package whose import loads `extension`, with `libraries` beside it."""
    files = {f"{name}/{path.name}": path for path in (extension, *libraries)}
    files[f"{name}/__init__.py"] = f"{first}\nfrom . import {extension.stem}\n"
    venv.add(name, version, files, **options)


def fails(venv, code, text, **options):
    ran = venv.run(code, **options)
    return ran.returncode != 0 and text in ran.stderr


@pytest.fixture
def needy(cc):
    return cc.extension("fast", "", cc.library("libabsent.so.3"))


@pytest.mark.parametrize(
    ("location", "init", "severity"),
    [
        ("deep/fast.so", "import demo.deep.fast", "error"),
        ("deep/fast.so", TRY.format(".deep", "raise OSError"), "error"),
        ("fast.so", TRY.format(".", "pass"), "warning"),
        ("deep/fast.so", TRY.format(".deep", "pass"), "note"),
        ("deep/fast.so", "def later():\n from .deep import fast", "note"),
    ],
)
def test_reachability_decides_the_severity(venv, needy, location, init, severity):
    files = {"demo/__init__.py": init, "demo/deep/__init__.py": "", f"demo/{location}": needy}
    venv.add("demo", files=files)
    found = finding(venv.check(), "library-missing")
    assert (found["severity"], found["packages"]) == (severity, ["demo"])
    assert "libabsent.so.3" in found["message"]
    assert (venv.run("import demo").returncode != 0) == (severity == "error")


def test_a_package_cannot_do_without_all_of_its_extensions(venv, needy):
    files = {"demo/__init__.py": "", "demo/api.py": "from demo.deep import fast"}
    venv.add("demo", files={**files, "demo/deep/__init__.py": "", "demo/deep/fast.so": needy})
    assert finding(venv.check(), "library-missing")["severity"] == "warning"


@pytest.mark.parametrize("installed", ["libcore.so.1", None])
def test_a_requirement_that_would_bring_the_library_is_the_first_remedy(venv, cc, installed):
    fast = cc.extension("fast", "", cc.library("libcore.so.2"), rpath("$ORIGIN/../core"))
    add(venv, "demo", fast, requires=["core==2.0"])
    if installed:
        venv.add("core", "1.0", {f"core/{installed}": cc.library(installed)})
    assert fails(venv, "import demo", "libcore.so.2")
    assert finding(venv.check(), "library-missing")["remedies"][0]["command"].endswith("core==2.0")


def test_another_unmet_requirement_is_not_offered_for_a_library(venv, needy):
    add(venv, "demo", needy, requires=["core==2.0"])
    assert "core" not in str(finding(venv.check(), "library-missing")["remedies"])


def test_naming_modules_narrows_the_check_and_makes_them_needed(venv, needy):
    venv.add("demo", files={"demo/__init__.py": "", "demo/pure.py": "", "demo/fast.so": needy})
    venv.add("other")
    assert finding(venv.check("demo.fast"), "library-missing")["severity"] == "error"
    assert alarms(venv.check("demo.pure")) == []
    assert venv.check("other")["findings"] == []


def test_a_library_that_another_package_loads_first_is_not_missing(venv, cc):
    core = cc.library("libcore.so", "void core(void) {}")
    add(venv, "base", cc.extension("one", "", core, runpath("$ORIGIN")), core)
    add(venv, "plugin", cc.extension("two", calls("core"), core), first="import base")
    assert venv.run("import plugin").returncode == 0
    assert venv.check()["findings"] == []


def test_symbols_shared_through_ctypes_are_not_undefined(venv, cc):
    core = cc.library("libcore.so", "void core(void) {}")
    preload = "import ctypes; ctypes.CDLL(__path__[0] + '/libcore.so', ctypes.RTLD_GLOBAL)"
    add(venv, "demo", cc.extension("fast", calls("core")), core, first=preload)
    assert venv.run("import demo").returncode == 0
    assert venv.check()["findings"] == []


def test_an_own_library_that_nothing_leads_to_is_missing(venv, cc):
    core = cc.library("libcore.so")
    add(venv, "demo", cc.extension("fast", "", core, runpath("/build/machine")), core)
    assert fails(venv, "import demo", "libcore.so: cannot open")
    assert venv.cured_by(finding(venv.check(), "library-missing")["remedies"][0], "import demo")


def test_the_one_library_of_a_ctypes_package_counts(venv, cc):
    library = cc.library("libwrapped.so", "", cc.library("libabsent.so.3"))
    init = "import ctypes; ctypes.CDLL(__path__[0] + '/libwrapped.so')"
    venv.add("demo", files={"demo/__init__.py": init, "demo/libwrapped.so": library})
    assert fails(venv, "import demo", "libabsent.so.3")
    assert alarms(venv.check()) == ["library-missing"]


def test_an_undefined_symbol_names_both_distributions(venv, cc):
    built_for = cc.library("new/libcore.so", "void core_open2(void) {}")
    installed = cc.library("old/libcore.so", "void core_open(void) {}")
    venv.add("base", "1.4", {"base/__init__.py": "", "base/libcore.so": installed})
    extension = cc.extension("fast", calls("core_open2"), built_for, runpath("$ORIGIN/../base"))
    add(venv, "plugin", extension, version="2.0")
    assert fails(venv, "import plugin", "undefined symbol: core_open2")
    message = finding(venv.check(), "undefined-symbol")["message"]
    assert "plugin 2.0" in message
    assert "base 1.4" in message


def test_the_other_string_abi_is_recognised(venv, cc):
    header = "#include <string>\nnamespace c10 { void log(std::string); }\n"
    core = cc.library("libc10.so", header + "void c10::log(std::string) {}", cxx=True)
    venv.add("torch", "2.7.0", {"torch/__init__.py": "", "torch/libc10.so": core})
    flags = (core, runpath("$ORIGIN/../torch"), "-D_GLIBCXX_USE_CXX11_ABI=0")
    add(venv, "ops", cc.extension("fast", header + 'void f() { c10::log(""); }', *flags, cxx=True))
    assert fails(venv, "import ops", "undefined symbol: _ZN3c103logESs")
    assert "old C++11 ABI" in finding(venv.check(), "torch-extension-abi")["message"]


def test_a_variable_that_selects_an_old_copy(venv, cc):
    new, old = cc.versioned("new/libv.so", "V_1", "V_2"), cc.versioned("old/libv.so", "V_1")
    add(venv, "demo", cc.extension("fast", calls("v_2"), new, runpath("$ORIGIN")), new)
    assert venv.check()["findings"] == []
    env = {"LD_LIBRARY_PATH": f"/nowhere:{old.parent}"}
    assert fails(venv, "import demo", "`V_2' not found", env=env)
    found = finding(venv.check(env=env), "symbol-version-missing")
    assert f"gets: {old}, which stops at V_1" in found["evidence"]
    assert found["remedies"][0]["command"] == "export LD_LIBRARY_PATH=/nowhere"
    assert venv.cured_by(found["remedies"][0], "import demo", env=env)


def test_an_earlier_package_pins_an_old_copy(venv, cc):
    new, old = cc.versioned("new/libv.so", "V_1", "V_2"), cc.versioned("old/libv.so", "V_1")
    add(venv, "later", cc.extension("two", calls("v_2"), new, rpath("$ORIGIN")), new)
    add(venv, "careful", cc.extension("one", "", old, rpath("$ORIGIN")), old, first="import later")
    assert venv.run("import careful, later").returncode == 0
    assert alarms(venv.check()) == []

    add(venv, "early", cc.extension("one", "", old, rpath("$ORIGIN")), old)
    assert fails(venv, "import early, later", "`V_2' not found")
    found = finding(venv.check(), "libstdcxx-pinned")
    assert found["packages"] == ["early", "later"]
    assert all(venv.cured_by(remedy, "import early, later") for remedy in found["remedies"])


def test_an_executable_stack_matters_only_where_it_is_refused(venv, cc):
    add(venv, "demo", cc.extension("fast", "", "-Wl,-z,execstack"))
    refused = fails(venv, "import demo", "executable stack")
    assert alarms(venv.check()) == ["executable-stack"] * refused
    wrap = [command.DOCTOR[0], "-c", HARDEN]
    if not fails(venv, "import demo", "executable stack", wrap=wrap):
        pytest.skip("needs PR_SET_MDWE, from Linux 6.3")
    assert alarms(venv.check(wrap=wrap)) == ["executable-stack"]


@pytest.mark.parametrize(("megabytes", "fits"), [(700, False), (1500, True)])
def test_an_address_space_limit(venv, cc, megabytes, fits):
    add(venv, "demo", cc.extension("fast", "char large[800 << 20];"))
    wrap = ["bash", "-c", f'ulimit -S -v {megabytes << 10} && exec "$@"', "--"]
    assert (venv.run("import demo", wrap).returncode == 0) == fits
    found = venv.check(wrap=wrap)
    assert alarms(found) == ([] if fits else ["address-space-limit"])
    assert fits or venv.cured_by(found["findings"][0]["remedies"][0], "import demo", wrap)


@pytest.mark.parametrize(("second", "clash"), [("libomp.so", True), ("libgomp-1a2b.so.1", False)])
def test_only_intels_and_llvms_openmp_clash(venv, cc, second, clash):
    for package, name in (("one", "libiomp5.so"), ("two", second)):
        entry_point = "GOMP_parallel" if "gomp" in name else "__kmpc_fork_call"
        runtime = cc.library(name, f"void {entry_point}(void) {{}}")
        add(venv, package, cc.extension("fast", "", runtime, runpath("$ORIGIN")), runtime)
    assert alarms(venv.check()) == ["openmp-clash"] * clash


def test_libs_marks_the_failure_and_where_it_searched(venv, cc):
    middle = cc.library("libmiddle.so", "", cc.library("libabsent.so.3"))
    add(venv, "demo", cc.extension("fast", "", middle, rpath("$ORIGIN")), middle)
    ran = doctor("libs", "demo", "--python", venv.python)
    assert ran.returncode == 1
    assert "libmiddle.so => demo/libmiddle.so (RPATH of fast.so)" in ran.stdout
    assert f"searched {os.path.realpath(venv.site)}/demo (RPATH of fast.so)" in ran.stdout
    (tree,) = report("libs", "demo.fast", "--python", venv.python)["loads"]
    assert tree["needs"][0]["needs"][0]["problems"] == ["not found"]
    assert "Did you mean demo" in doctor("libs", "demmo", "--python", venv.python).stderr


def test_libs_marks_a_module_that_is_cut_short(venv, cc):
    venv.add("demo", files={"demo/fast.so": cc.extension("fast").read_bytes()[:5000]})
    ran = doctor("libs", "demo", "--python", venv.python)
    assert (ran.returncode, ran.stdout.count("FAILS")) == (1, 1)
