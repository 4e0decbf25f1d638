"""What the user's own code asks of its packages and of the standard library."""

from pathlib import Path

import pytest

from tests.support import command
from tests.support.checks import install, offer, python_of, works_after_remedy
from tests.support.venvs import Venv

IN_PACKAGE = "name-not-in-package"


@pytest.mark.parametrize(
    ("code", "error", "named"),
    [
        ("from tills import coin", "cannot import name 'coin'", "`tills.coin`"),
        ("import tills.money", "No module named 'tills.money'", "`tills.money`"),
        ("import tills as t; t.coin()", "no attribute 'coin'", "`tills.coin`"),
        ("import tills.till; tills.till.Drawer", "no attribute 'Drawer'", "`tills.till.Drawer`"),
        ("from tills import cent; cent(loud=1)", "keyword argument 'loud'", "`loud`"),
        ("from tills import *; Till(loud=1)", "keyword argument 'loud'", "`loud`"),
        ("import tills; tills.Till().open(loud=1)", "keyword argument 'loud'", "`loud`"),
        ("import tills; t = tills.Till(); t.ring()", "no attribute 'ring'", "`Till.ring`"),
        ("import tills; tills.wrapped(loud=1)", "keyword argument 'loud'", "`loud`"),
        ("import tills\nclass A(tills.Safe): ...", "no attribute 'Safe'", "`tills.Safe`"),
        ("import tills\nfor _ in [1]: tills.coin", "no attribute 'coin'", "`tills.coin`"),
        (
            "import importlib; importlib.import_module('tills').coin",
            "no attribute 'coin'",
            "`tills.coin`",
        ),
        (
            "import tills\ndef main(): tills.coin\nif __name__ == '__main__': main()",
            "no attribute 'coin'",
            "`tills.coin`",
        ),
        (
            "import tills\ntry: tills.coin\nexcept KeyError: pass",
            "no attribute 'coin'",
            "`tills.coin`",
        ),
        (
            "import tills\nclass A(tills.Till):\n def __init__(s): super().__init__(loud=1)\nA()",
            "keyword argument 'loud'",
            "`loud`",
        ),
    ],
)
def test_a_use_that_the_release_cannot_serve_is_an_error(project, code, error, named):
    finding = project.fails(code, error)
    assert (finding.id, finding.packages) == (IN_PACKAGE, ("tills",))
    assert named in finding.message


@pytest.mark.parametrize(
    "code",
    [
        "import tills; tills.cent(1, rounded=True); tills.Till(size=2).close()",
        "import tills; tills.anything(loud=1); tills.wrapped(old_name=1)",
        "import tills.lazy; tills.lazy.coin()",
        "from tills.proxy import Proxy; Proxy().ring()",
        "import tills; tills.coin = print; tills.coin()",
        "import tills; setattr(tills, 'coin', print); tills.coin()",
        "import tills; t = tills.Till(); t.ring = print; t.ring()",
        "import tills; tills = type('Other', (), {'coin': 1}); tills.coin",
        "import tills\ndef use(tills): return tills.real\nuse(1)",
        "import tills; [tills.real for tills in [1]]",
        "try: import absent\nexcept ImportError: absent = None",
        "try: from tills import coin\nexcept ImportError: from tills import cent as coin",
        "import contextlib\nwith contextlib.suppress(ImportError): import absent",
        "import tills\nif hasattr(tills, 'coin'): tills.coin()",
        "import tills\nuse = tills.coin if hasattr(tills, 'coin') else tills.cent",
        "import tills\nIS_OLD = hasattr(tills, 'x')\nif IS_OLD: tills.cent(loud=1)",
        "import tills\ntry: tills.cent(loud=1)\nexcept TypeError: tills.cent()",
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING: from tills import coin",
        "from __future__ import annotations\nimport tills\ndef f(x: tills.Coin): ...",
        "import sys\nif sys.version_info < (3, 0): import urllib2",
        "import sys\nif sys.platform == 'win32': import win32api",
        "import sys\nif sys.argv[1:]: import absent",
        "def plot():\n import absent",
        "import sys; sys.exit()\nimport absent",
        "import sys, types; sys.modules['absent'] = types.ModuleType('absent'); import absent",
        "import sys\nfor name in ['absent']: sys.modules[name] = sys\nimport absent",
        "import tills as t\nfor name in ['coin']: setattr(t, name, print)\nt.coin()",
        "import tills; tills.__dict__.update(coin=print); tills.coin()",
        "async def later(): import absent\nlater().close()",
    ],
)
def test_a_program_that_works_draws_no_alarm(project, code):
    assert project.works(code) == []


@pytest.mark.parametrize(
    "code",
    [
        "import sys, tills\nif sys.argv[1:]: tills.coin()",
        "import atexit, sys, tills\n@atexit.register\ndef end(): sys.argv[1:] and tills.coin()",
    ],
)
def test_a_line_that_only_some_runs_reach_is_a_warning(project, code):
    assert project.works(code) == [("warning", IN_PACKAGE)]
    assert "no attribute 'coin'" in project.run("app.py", "argument").stderr


def test_a_coroutine_runs_when_it_is_awaited(project):
    code = "import asyncio\nasync def load(): import absent\nasync def main(): await load()"
    assert project.fails(f"{code}\nasyncio.run(main())", "'absent'").id == "import-not-installed"


def test_a_decorated_main_function_needs_its_packages(project):
    project.write({"app.py": "import tills\n@tills.renamed\ndef main(): import absent\nmain()"})
    assert "No module named 'absent'" in project.run().stderr
    assert project.alarms() == [("warning", "import-not-installed")]


def test_a_script_that_installs_a_package_may_import_it(project):
    code = "import os\ntry: import yaml\nexcept ImportError:\n os.system('pip install pyyaml')"
    project.write({"app.py": f"{code}\n import yaml"})
    assert project.alarms() == []


def test_a_function_that_nothing_uses_is_a_note(project):
    assert project.works("import tills\ndef unused(): tills.coin()") == []
    assert [finding.id for finding in project.check().findings] == [IN_PACKAGE]


def test_it_follows_the_programs_own_modules(project):
    project.write(
        {
            "shop/__init__.py": "",
            "shop/sales.py": "from .money import pay\ndef sell():\n    pay()",
            "shop/money.py": "import tills\n\ndef pay():\n    tills.coin()",
            "shop/unused.py": "import absent",
        }
    )
    finding = project.fails("\nfrom shop.sales import sell; sell()", "no attribute 'coin'")
    assert "at: shop/money.py, line 4" in finding.to_dict()["evidence"]


def test_a_misspelling_gets_the_right_name(project):
    finding = project.fails("import tills; tills.anythin()", "no attribute")
    assert finding.remedies[0].text == "If you meant `anything`, correct the spelling."


def test_a_well_known_package_that_is_missing_can_be_installed(project):
    offer(project.venv, "PyYAML", files={"yaml/__init__.py": ""})
    finding = project.fails("import yaml", "No module named 'yaml'")
    assert finding.id == "import-not-installed"
    assert works_after_remedy(project.venv, finding.to_dict(), "import yaml")


def test_a_module_that_no_table_knows_gets_no_command(project):
    finding = project.fails("import absent", "No module named 'absent'")
    assert not any(remedy.command for remedy in finding.remedies)


def test_optional_imports_are_listed(project):
    project.works("def plot():\n import absent")
    assert "Not installed, and taken to be optional: absent." in project.check().remarks


@pytest.mark.parametrize(
    ("series", "code", "fitting"),
    [
        ("3.9", "import tomllib", "3.11 or later"),
        ("3.9", "zip([], [], strict=True)", "3.10 or later"),
        ("3.9", "from itertools import pairwise", "3.10 or later"),
        ("3.12", "import collections; collections.Mapping", "3.9"),
    ],
)
def test_the_standard_library_of_another_python(tmp_path, series, code, fitting):
    venv = Venv(tmp_path / "other", python_of(series))
    Path("app.py").write_text(code)
    assert venv.run(code).returncode == 1
    finding = command.finding(venv.check("app.py"), "name-not-in-python")
    assert finding["severity"] == "error"
    assert fitting in finding["remedies"][-1]["text"]


def test_it_runs_nothing(project):
    marking = "open('ran', 'w')\n"
    install(project.venv, "marker", files={"marker/__init__.py": marking})
    project.write({"app.py": f"{marking}import marker, helper", "helper.py": marking})
    assert project.alarms() == []
    assert not Path("ran").exists()


def test_the_cache_sees_an_edit(project):
    project.write({"app.py": "import helper", "helper.py": "import tills"})
    assert command.alarms(project.venv.check("app.py")) == []
    project.write({"helper.py": "from tills import coin"})
    assert command.alarms(project.venv.check("app.py")) == [IN_PACKAGE]
