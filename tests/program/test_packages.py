"""What packages do to each other on the program's path, and what lies off that path."""

import pytest

from tests.support import command
from tests.support.checks import install, offer, works_after_remedy
from tests.support.compiler import calls

OUT_OF_STEP = "name-missing"


def add_shop(project, **modules):
    files = {f"shop/{name}.py": code for name, code in {"__init__": "", **modules}.items()}
    project.venv.add("shop", files=files, requires=["tills"])


@pytest.mark.parametrize(
    "deepest",
    [
        "from tills import coin",
        "import tills\nUNITS = (int, tills.coin)",
        "import tills\nclass Price:\n    unit = tills.coin",
        "import tills\ndef register(): tills.coin\nregister()",
    ],
)
def test_a_fault_deep_in_an_import_is_found(project, deepest):
    add_shop(project, web="from . import forms", forms="from .price import *", price=deepest)
    finding = project.fails("\nimport shop.web", "'coin'")
    assert finding.id == OUT_OF_STEP
    assert "`import shop.web` fails" in finding.message
    assert "from: app.py, line 2" in finding.to_dict()["evidence"]
    assert project.alarms("shop.web") == [("error", OUT_OF_STEP)]
    assert project.alarms("shop") == []


def test_a_call_is_followed_with_its_arguments(project):
    sell = "import tills\ndef sell(loud=False):\n    if loud:\n        tills.Till(loud=True)"
    add_shop(project, sales=sell)
    assert project.works("from shop.sales import sell; sell()") == []
    finding = project.fails("from shop.sales import sell; sell(loud=True)", "argument 'loud'")
    assert finding.message.startswith("shop 1.0 uses the keyword `loud`")


@pytest.mark.parametrize(
    "code",
    [
        "import tills\nif tills.cent(): tills.coin",
        "try: from tills import coin\nexcept ImportError: coin = None",
        "try: from . import extra\nexcept ImportError: pass",
        "def later():\n    from . import extra",
    ],
)
def test_a_package_is_followed_only_where_that_is_certain(project, code):
    add_shop(project, web=code, extra="from tills import coin")
    assert project.works("import shop.web") == []


def test_a_name_in_a_table_of_moved_names_is_not_missing(project):
    listed = "".join(f"    from .new import name{number} as name{number}\n" for number in range(30))
    files = {
        "moved/__init__.py": "from typing import TYPE_CHECKING\nfrom .table import __getattr__\n"
        f"if TYPE_CHECKING:\n{listed}",
        "moved/table.py": "MOVED = {'moved:old': 'moved.new:name0'}\n"
        "def __getattr__(name): return MOVED.get(f'moved:{name}')",
    }
    project.venv.add("moved", files=files)
    assert project.works("from moved import old") == []


def test_a_fault_off_the_path_is_a_note(project):
    add_shop(project, __init__="from tills import coin")
    assert command.alarms(project.venv.check()) == [OUT_OF_STEP]
    assert project.works("import tills") == []
    assert [(f.severity, f.id) for f in project.check().findings] == [("note", OUT_OF_STEP)]


def test_a_compiled_module_matters_only_on_the_path(project, cc):
    library = cc.library("libgone.so", "void gone(void) {}")
    module = cc.extension("fast", calls("gone"), library)
    files = {"shop/__init__.py": "", "shop/gpu/__init__.py": "", "shop/gpu/fast.so": module}
    project.venv.add("shop", files=files)
    assert project.works("import shop") == []
    assert project.works("try: import shop.gpu.fast\nexcept ImportError: pass") == []
    finding = project.fails("from shop.gpu import fast", "libgone.so")
    assert finding.id == "library-missing"


@pytest.mark.parametrize(
    ("source", "alarms"),
    [
        ("from tills import coin", [("error", OUT_OF_STEP)]),
        ("def __bootstrap__():\n    from tills import coin\n__bootstrap__()", []),
    ],
)
def test_the_source_beside_a_compiled_module_stands_for_it(project, cc, source, alarms):
    files = {"shop/__init__.py": "", "shop/core.so": cc.extension("core"), "shop/core.py": source}
    project.venv.add("shop", files=files)
    assert project.alarms("shop.core") == alarms


def test_a_module_that_only_raises(project):
    finding = project.fails("import tills.gone", "has moved")
    assert finding.id == "import-refused"
    assert (
        "raises: ImportError: tills.gone has moved to another package"
        in finding.to_dict()["evidence"]
    )


def test_a_module_with_the_syntax_of_an_older_python(project):
    install(project.venv, "queues", files={"queues/__init__.py": "def send(async=False): ..."})
    offer(project.venv, "queues", "2.0")
    finding = project.fails("import queues", "SyntaxError")
    assert (finding.id, finding.packages) == ("import-refused", ("queues",))
    assert works_after_remedy(project.venv, finding.to_dict(), "import queues")


def test_a_module_that_was_cut_short_is_not_blamed_on_its_version(project):
    (project.venv.site / "tills/till.py").write_text("class Till(")
    project.write({"app.py": "import tills"})
    assert [rule for _, rule in project.alarms()] == ["file-damaged"]


@pytest.mark.parametrize("script", ["shop-admin", "shop"])
def test_a_console_script_is_followed_into_its_function(project, script):
    files = {
        "shop/__init__.py": "",
        "shop/cli.py": "def main():\n    from tills import coin",
        "shop-1.0.dist-info/entry_points.txt": f"[console_scripts]\n{script} = shop.cli:main\n",
    }
    project.venv.add("shop", files=files)
    ran = command.doctor("check", script, "--python", project.venv.python)
    assert ran.returncode == 1
    assert "shop 1.0 uses `tills.coin`" in ran.stdout
    assert ran.stdout.endswith(" -- COMMAND\n")
