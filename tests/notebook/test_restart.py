"""What is wrong only in a kernel's memory: stale packages, and the remains of failed imports."""

import os
import shutil

import pytest

from tests.support.checks import write


def replace(venv, name, files, version="2.0"):
    for path in venv.site.glob(f"{name}*"):
        shutil.rmtree(path)
    venv.add(name, version, {f"{name}/{path}": text for path, text in files.items()})


def findings(kernel, words=""):
    kernel.run(f"report = %envdoctor {words}")
    kernel.run("serious = [f for f in report.findings if f.severity != 'note']")
    return kernel.run("print(*sorted(f.id + ':' + p for f in serious for p in f.packages))").split()


CHANGES = {
    "version": ({"__init__.py": "__version__ = '1.0'"}, {"__init__.py": "__version__ = '2.0'\n"}),
    "body": ({"__init__.py": "def f(): return 1"}, {"__init__.py": "def f(): return 22"}),
    "name": ({"__init__.py": ""}, {"__init__.py": "def new(): pass"}),
    "method": (
        {"__init__.py": "from . import a", "a.py": "class A:\n def f(self): pass"},
        {"__init__.py": "from . import a", "a.py": "class A:\n def f(self, more): pass"},
    ),
    "gone": ({"__init__.py": "from . import a", "a.py": ""}, {"__init__.py": ""}),
}


@pytest.mark.parametrize("is_loaded_early", [True, False])
def test_a_package_that_changed_after_its_import(venv, start, is_loaded_early):
    changes = {**CHANGES}
    if is_loaded_early:  # the code is the same, so only the note of the import shows this one
        changes["value"] = ({"__init__.py": "X = 1"}, {"__init__.py": "X = 22"})
    for name, (old, _) in changes.items():
        replace(venv, name, old, "1.0")
    venv.add("removed")
    kernel = start(load=is_loaded_early)
    kernel.run(f"import removed, {', '.join(changes)}")
    for name, (_, new) in changes.items():
        replace(venv, name, new)
    for path in venv.site.glob("removed*"):
        shutil.rmtree(path)
    kernel.run("%load_ext envdoctor")
    assert findings(kernel) == sorted(f"restart-kernel:{name}" for name in [*changes, "removed"])
    assert kernel.run("report").count("Restart the kernel") == 1
    shown = kernel.run("%envdoctor version")
    assert "version 2.0 is installed now, but this kernel still runs the 1.0" in shown
    assert "imported removed before its files were removed" in kernel.run("report")


@pytest.mark.parametrize("is_loaded_early", [True, False])
def test_no_alarm_in_a_healthy_kernel(venv, start, tmp_path, is_loaded_early):
    kernel = start(load=is_loaded_early)
    source = "from .v import __version__\nimport os\ndel os\nkey = None\ndef f(): pass"
    replace(venv, "fresh", {"__init__.py": source, "v.py": "__version__ = '0.1'"})
    replace(venv, "optional", {"__init__.py": "from . import a\n1 / 0", "a.py": ""})
    kernel.run("import importlib; importlib.invalidate_caches()")
    kernel.run("import fresh; fresh.key = 'mine'; fresh.f = lambda: 1")
    assert kernel.run("try: import optional\nexcept ZeroDivisionError: pass") == ""
    os.link(venv.site / "fresh/__init__.py", tmp_path / "linked")  # as uv does, for another venv
    kernel.run("%load_ext envdoctor")
    assert findings(kernel) == []


def test_the_remains_of_a_failed_import(venv, start):
    source = "import shop.cart\nimport tills\nTOTAL = shop.cart.TOTAL"
    venv.add("shop", files={"shop/__init__.py": source, "shop/cart.py": "TOTAL = 1"})
    kernel = start()
    kernel.run("%envdoctor watch")
    first = kernel.run("import shop")
    assert "envdoctor[module-not-installed]" in first and "half-imported" not in first
    venv.add("tills")
    assert findings(kernel) == ["half-imported:shop"]
    again = kernel.run("import importlib; importlib.invalidate_caches(); import shop")
    assert "no attribute 'cart'" in again
    assert "envdoctor[half-imported]" in again and "Restart the kernel" in again
    kernel.restart()
    assert kernel.run("import shop; shop.TOTAL") == "1"


def test_remains_under_an_import_that_then_succeeds(venv, start):
    venv.add("shop", files={"shop/__init__.py": "import shop.cart, tills", "shop/cart.py": ""})
    kernel = start()
    kernel.run("import shop")
    venv.add("tills")
    assert kernel.run("import importlib; importlib.invalidate_caches(); import shop") == ""
    assert findings(kernel) == ["half-imported:shop"]
    assert "no attribute 'cart'" in kernel.run("shop.cart")
    assert findings(kernel, "diagnose") == ["half-imported:shop"]


def test_watch_blames_a_changed_package_only_for_its_own_failures(venv, start):
    old = "class Cart:\n def add(self): pass\ndef parse(text): return int(text)\n"
    new = old.replace("add(self)", "add(self, count): pass\n def empty(self)") + "coin = 1"
    replace(venv, "shop", {"__init__.py": old}, "1.0")
    venv.add("other", files={"other.py": "def f(): return None.price"})
    venv.add("user", files={"user.py": "from shop import coin"})
    kernel = start()
    kernel.run("import shop, other\n%envdoctor watch")
    replace(venv, "shop", {"__init__.py": new, "late.py": "from . import coin"})
    for cell in ("other.f()", "shop.parse('x')", "shop.prase", "shop.Cart().emty", "other.coin"):
        assert "restart-kernel" not in kernel.run(cell), cell
    uses = ("shop.coin", "shop.Cart().empty()", "import shop.late", "import user")
    for cell in (*uses, "from shop import coin"):
        assert "envdoctor[restart-kernel]" in kernel.run(cell), cell


def test_watch_probes_nothing_for_a_typo(venv, start, tmp_path):
    venv.add("shop")
    kernel = start()
    kernel.run("import os, shop\n%envdoctor watch")
    kernel.run("import sys; started = []")
    kernel.run(
        "sys.addaudithook(lambda event, _: event == 'subprocess.Popen' and started.append(1))"
    )
    typos = ("prnt", "os.pth", "import shpo", "import shop.crat", "from shop import crat")
    for cell in (*typos, "from os import pth"):
        assert "envdoctor" not in kernel.run(cell), cell
        assert kernel.run("started") == "[]", cell
    write(tmp_path / "colorsys.py")
    kernel.run("import importlib; importlib.invalidate_caches(); sys.path.insert(0, '')")
    kernel.run("sys.modules.pop('colorsys', None)")
    assert "envdoctor[module-shadowed]" in kernel.run("from colorsys import rgb_to_hls")
    assert kernel.run("bool(started)") == "True"
