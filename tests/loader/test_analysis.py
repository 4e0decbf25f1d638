"""Packages that load a library before their extension module look broken alone, but work."""

from tests.loader.packages import add_compiled
from tests.support.compiler import calls, rpath, runpath


def test_a_library_that_another_package_loads_first_is_not_missing(venv, cc):
    core = cc.library("libcore.so", "void core(void) {}")
    add_compiled(venv, "base", cc.extension("one", "", core, runpath("$ORIGIN")), core)
    add_compiled(venv, "plugin", cc.extension("two", calls("core"), core), first="import base")
    assert venv.run("import plugin").returncode == 0
    assert venv.check()["findings"] == []


def test_symbols_shared_through_ctypes_are_not_undefined(venv, cc):
    core = cc.library("libcore.so", "void core(void) {}")
    preload = "import ctypes; ctypes.CDLL(__path__[0] + '/libcore.so', ctypes.RTLD_GLOBAL)"
    add_compiled(venv, "demo", cc.extension("fast", calls("core")), core, first=preload)
    assert venv.run("import demo").returncode == 0
    assert venv.check()["findings"] == []


def test_a_wheel_of_libraries_may_use_one_that_it_requires(venv, cc):
    base = cc.library("libbase.so")
    venv.add("base", files={"base/libbase.so": base})
    files = {"codes/libcodes.so": cc.library("libcodes.so", "", base)}
    venv.add("codes", files=files, requires=["base"])
    opens = f"[ctypes.CDLL(f'{venv.site}/{{n}}/lib{{n}}.so') for n in ('base', 'codes')]"
    assert venv.run(f"import ctypes; {opens}").returncode == 0
    assert venv.check()["findings"] == []


def test_a_package_may_open_a_library_from_the_environments_lib(venv, cc):
    runtime = cc.library("librun.so.12")
    venv.add("runtime", files={"../../librun.so.12": runtime})
    paths = "sys.prefix + '/lib/librun.so.12', __path__[0] + '/glue.so'"
    source = f"import ctypes, sys\nfor path in {paths}:\n    ctypes.CDLL(path)\n"
    glue = cc.library("glue.so", "", runtime)
    venv.add("binding", files={"binding/__init__.py": source, "binding/glue.so": glue})
    assert venv.run("import binding").returncode == 0
    assert venv.check()["findings"] == []


def test_a_packages_own_library_is_opened_after_the_package_that_it_needs(venv, cc):
    host = cc.library("libhost.so")
    files = {"host/core.so": cc.extension("core", "", host, rpath("$ORIGIN"))}
    files |= {"host/__init__.py": "from . import core", "host/libhost.so": host}
    venv.add("host", files=files)
    own = cc.library("libown.so", "", host)
    source = "import ctypes, host; ctypes.CDLL(__path__[0] + '/libown.so'); from . import fast"
    files = {"guest/libown.so": own, "guest/fast.so": cc.extension("fast", "", own, host)}
    venv.add("guest", files={"guest/__init__.py": source, **files}, requires=["host"])
    assert venv.run("import guest").returncode == 0
    assert venv.check()["findings"] == []
