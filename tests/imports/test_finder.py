"""The finder and the import graph, compared with what Python really imports."""

import importlib.machinery
import os
import sys

import pytest

from envdoctor.imports.attribute_uses import attribute_uses
from envdoctor.imports.finder import Finder
from envdoctor.imports.graph import ImportGraph
from envdoctor.imports.skim import skim
from envdoctor.system.files import Files
from tests.support import command

SUFFIXES = importlib.machinery.EXTENSION_SUFFIXES
CONSTANTS = {"sys.version_info": tuple(sys.version_info), "sys.platform": sys.platform}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def finder_for(*folders, redirects=None):
    return Finder([str(folder) for folder in folders], SUFFIXES, ["sys"], redirects or {}, Files())


@pytest.mark.parametrize(
    "files",
    [
        ["a/m.py", "b/m.py"],
        ["a/m.py", "a/m/__init__.py"],
        ["a/m.py", "a/m/data.txt"],
        ["a/m/x.py", "b/m.py"],
        ["a/m.py", f"a/m{SUFFIXES[0]}"],
        ["a/m.pyc", "b/m.py"],
        ["a/m.cpython-27-other.so", "b/m.py"],
        ["a/m/x.py", "b/m/y.py"],
    ],
)
def test_the_finder_chooses_what_python_does(tmp_path, files):
    write(tmp_path, dict.fromkeys(files, ""))
    path = [str(tmp_path / "a"), str(tmp_path / "b")]
    spec = importlib.machinery.PathFinder.find_spec("m", path)
    found = finder_for(*path).find("m")
    assert found.path == spec.origin
    assert found.kind == "namespace" or spec.origin


def test_a_namespace_spans_its_folders(tmp_path):
    write(tmp_path, {"a/ns/x.py": "", "b/ns/y.py": ""})
    finder = finder_for(tmp_path / "a", tmp_path / "b")
    assert finder.find("ns.y").path == str(tmp_path / "b/ns/y.py")
    assert finder.find("ns.x.deeper") is None


def test_a_hidden_file_has_no_name(tmp_path):
    write(tmp_path, {"a/p/__init__.py": "", "b/p/__init__.py": "", "b/p/x.py": ""})
    finder = finder_for(tmp_path / "a", tmp_path / "b")
    assert finder.name_of(str(tmp_path / "a/p/__init__.py")) == "p"
    assert finder.name_of(str(tmp_path / "b/p/x.py")) is None


def test_an_editable_install_is_found_through_its_redirect(tmp_path):
    write(tmp_path, {"checkout/src/p/__init__.py": "", "checkout/src/p/x.py": ""})
    finder = finder_for(tmp_path / "site", redirects={"p": str(tmp_path / "checkout/src/p")})
    assert finder.name_of(str(tmp_path / "checkout/src/p/x.py")) == "p.x"


CERTAIN = [
    "from . import x",
    "import p.x as y",
    "from .x import *",
    "import sys\nif sys.version_info >= (3,):\n    from . import x",
    "import sys\nif sys.platform.startswith('plan9'):\n    pass\nelse:\n    from . import x",
    "try:\n    from . import x\nexcept ImportError:\n    raise RuntimeError('broken')",
    "try:\n    import absent\nexcept ImportError:\n    from . import x",
    "def load():\n    from . import x\nload()",
    "import importlib\nmodule = importlib.import_module('p.x')",
    "try:\n    __A__\nexcept NameError:\n    __A__ = False\nif not __A__:\n    from . import x",
]
NOT_CERTAIN = [
    "try:\n    from . import x\nexcept ImportError:\n    pass",
    "import contextlib\nwith contextlib.suppress(ImportError):\n    from . import x",
    "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from . import x",
    "import os\nif os.environ.get('NEVER_SET'):\n    from . import x",
    "def later():\n    from . import x",
    "def load():\n    return\n    from . import x\nload()",
    "try:\n    callable\nexcept NameError:\n    from . import x",
    "try:\n    import sys\nexcept ImportError:\n    from . import x",
    "if __name__ == '__main__':\n    from . import x",
    '"""\nfrom . import x\n"""',
]


@pytest.mark.parametrize("source", CERTAIN + NOT_CERTAIN)
def test_a_module_is_reached_only_if_the_import_fails_with_it(tmp_path, source):
    write(tmp_path, {"p/__init__.py": source, "p/x.py": "raise ImportError"})
    fails = command.run(sys.executable, "-BS", "-c", "import p", cwd=tmp_path).returncode != 0
    graph = ImportGraph(finder_for(tmp_path), CONSTANTS)
    reached = "p.x" in [module.name for module in graph.reach(["p"])]
    assert reached == fails == (source in CERTAIN)

    chains = [chain for chain in graph.explore("p", "p".__eq__) if chain[-1].name == "p.x"]
    assert fails or not any(map(graph.confirms, chains))


@pytest.mark.parametrize("start", ["", "from .y import x", "def x(): pass", "x = 1"])
def test_a_name_of_a_package_hides_its_submodule(tmp_path, start):
    files = {"p/__init__.py": start, "p/x.py": "raise ImportError", "p/y.py": "x = 1"}
    write(tmp_path, {**files, "q.py": "from p import x"})
    fails = command.run(sys.executable, "-BS", "-c", "import q", cwd=tmp_path).returncode != 0
    reached = ImportGraph(finder_for(tmp_path), CONSTANTS).reach(["q"])
    assert ("p.x" in [module.name for module in reached]) == fails == (not start)


def test_a_package_that_imports_its_own_name_gets_its_namesake(tmp_path):
    start = (
        "import importlib, sys\nsys.path.insert(0, __path__[0])\n"
        "del sys.modules['p']\nimportlib.import_module('p')"
    )
    write(tmp_path, {"p/__init__.py": start, "p/p.py": "print('inner')"})
    assert command.run(sys.executable, "-BS", "-c", "import p", cwd=tmp_path).stdout == "inner\n"
    reached = ImportGraph(finder_for(tmp_path), CONSTANTS).reach(["p"])
    assert "p.p" in [module.name for module in reached]


def test_cycles_and_unreadable_files_end_a_walk(tmp_path):
    files = {
        "a.py": "import b, c, d",
        "b.py": "import a",
        "c.py": "print 'two'\nimport e",
        "e.py": "",
    }
    write(tmp_path, files)
    os.mkfifo(tmp_path / "d.py")
    graph = ImportGraph(finder_for(tmp_path), CONSTANTS)
    assert [module.name for module in graph.reach(["a"])] == ["a", "b", "c", "d"]


def test_a_skim_reads_each_form_of_import():
    source = (
        b"import a.b as c, d\r\n"
        b"from ..e import (  # (f)\n    g as h,  # i\n    j,\n)\n"
        b"try:\n    import k\n\nexcept ImportError:\n    from l import *\n"
        b"if TYPE_CHECKING:\n    import m\n"
        b"def n():\n    import o\n"
    )
    assert [(found.module, found.names) for found in skim(source, "p.q")] == [
        ("a.b", ()),
        ("d", ()),
        ("p.e", ("g", "j")),
        ("k", ()),
        ("l", ("*",)),
    ]


@pytest.mark.parametrize(
    ("source", "used"),
    [
        ("class A(m.Old): pass", True),
        ("class A:\n    kind = m.Old", True),
        ("def f(kind=m.Old): pass", True),
        ("if m.Old > 1 and new:\n    pass", True),
        ("kinds = [kind for kind in m.Old]", True),
        ("def f():\n    return m.Old\nkind = f()", True),
        ("if new:\n    def f():\n        return\nkind = m.Old", True),
        ("def f():\n    return m.Old", False),
        ("def f(m):\n    return m.Old\nkind = f(other)", False),
        ("def f():\n    if new:\n        return\n    return m.Old\nkind = f()", False),
        ("def f():\n    yield m.Old\nkinds = f()", False),
        ("kind = new or m.Old", False),
        ("kinds = [m.Old for _ in others]", False),
        ("kind = m.New if new else m.Old", False),
        ("kind = lambda: m.Old", False),
        ("try:\n    kind = m.Old\nexcept AttributeError:\n    pass", False),
        ("if new:\n    import other as m\nkind = m.Old", False),
    ],
)
def test_an_attribute_counts_only_where_it_must_be_read(source, used):
    uses = attribute_uses(f"import module as m\n{source}".encode())
    assert (("module", ("Old",)) in [(use.module, use.names) for use in uses]) == used
