"""Which names and submodules a package certainly lacks. Each program is also really run."""

import pytest

LAZY = """
import importlib
_submodules = ["web"]
def __getattr__(name):
    if name in _submodules:
        return importlib.import_module(f"shop.{name}")
    else:
        try:
            return globals()[name]
        except KeyError:
            raise AttributeError(name)
"""
REFUSES = """
def __getattr__(name):
    if name == "price":
        raise ImportError("price has been removed")
    raise AttributeError(name)
"""
OTHER_USES = """
FIELDS = ["price"]
class Item:
    def fill(self, model, request, key):
        self.price = request.price = 1
        setattr(model, key, 1)
"""
EXPORTS = """
import sys
def export(function):
    setattr(sys.modules["shop"], function.__name__, function)
@export
def price(): ...
"""


def add_shop(project, files):
    files = {"__init__.py": "", "web.py": "", **files}
    project.venv.add("shop", files={f"shop/{name}": text for name, text in files.items()})


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"__init__.py": LAZY}, "from shop import price"),
        ({"__init__.py": LAZY}, "import shop.price"),
        ({"__init__.py": REFUSES}, "from shop import price"),
        ({"__init__.py": "# The price has moved."}, "from shop import price"),
        ({"__init__.py": "from . import web", "web.py": OTHER_USES}, "from shop import price"),
        ({"__init__.py": "from . import web", "web.py": OTHER_USES}, "import shop.price"),
        (
            {"__init__.py": "from .web import *", "web.py": "__all__ = ['a']\na = price = 1"},
            "from shop import price",
        ),
    ],
)
def test_what_is_missing(project, files, code):
    add_shop(project, files)
    assert project.fails(code, "price").id == "name-not-in-package"


@pytest.mark.parametrize(
    "files",
    [
        {"__init__.py": LAZY.replace("def ", "_submodules += [chr(97)]\ndef "), "price.py": ""},
        {"__init__.py": "from . import web", "web.py": "import shop as s\ns.price = 1"},
        {"__init__.py": "from . import web", "web.py": EXPORTS},
        {"__init__.py": "globals()['pri' + 'ce'] = 1", "__init__.pyi": "other: int"},
        {
            "__init__.py": "from .web import *",
            "web.py": "__all__ = 'a price'.split()\na = price = 1",
        },
        {
            "__init__.py": "from .web import *",
            "web.py": "__all__ = []\ndef add(n): __all__.append(n)\nprice = 1\nadd('pri' + 'ce')",
        },
        {
            "__init__.py": "from .web import serve\nserve(__name__, 'price')",
            "web.py": "import sys\ndef serve(home, name): setattr(sys.modules[home], name, 1)",
        },
    ],
)
def test_what_is_made_at_run_time(project, files):
    add_shop(project, files)
    assert project.works("from shop import price") == []


def test_a_submodule_that_another_module_registers(project):
    web = "import sys\nfor name in ['price']: sys.modules[f'shop.{name}'] = sys"
    add_shop(project, {"__init__.py": "from . import web", "web.py": web})
    assert project.works("import shop.price") == []
