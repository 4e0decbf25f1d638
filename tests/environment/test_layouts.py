"""The inventory reads every layout of installed distribution, on old and new Pythons."""

import json
import os
import zipfile

import pytest

from envdoctor.environment import inventory
from envdoctor.environment.introspect import describe_interpreter
from envdoctor.environment.inventory import Inventory
from envdoctor.system.files import Files
from tests.support import command
from tests.support.checks import healthy, python_of, write

HEADERS = "Metadata-Version: 1.1\nName: Acme_Kit\nVersion: 1.2\n"


def found(venv):
    """The one distribution, once it has been seen to import and to raise no finding."""
    assert healthy(venv, "import acme") == []
    python = describe_interpreter(str(venv.python), os.environ)
    (one,) = Inventory(python.path, python.prefix, python.redirects, Files()).all
    assert (one.name, one.version) == ("acme-kit", "1.2")
    return one


def test_a_wheel(venv):
    venv.add("Acme_Kit", "1.2", {"acme/__init__.py": ""}, installer="uv")
    one = found(venv)
    assert (one.modules, one.installer, one.recorded) == (("acme",), "uv", True)


def test_an_egg(venv):
    egg = venv.site / "Acme_Kit-1.2-py3.egg"
    write(egg / "EGG-INFO/PKG-INFO", HEADERS)
    write(egg / "EGG-INFO/top_level.txt", "acme\n")
    write(egg / "EGG-INFO/requires.txt", "[web]\nclient>=2\n")
    write(egg / "acme/__init__.py")
    write(venv.site / "easy-install.pth", f"./{egg.name}\n")
    one = found(venv)
    assert (one.modules, one.required_names(extras=True)) == (("acme",), ("client",))


def test_a_zipped_egg(venv):
    with zipfile.ZipFile(venv.site / "Acme_Kit-1.2-py3.egg", "w") as egg:
        egg.writestr("EGG-INFO/PKG-INFO", HEADERS)
        egg.writestr("acme/__init__.py", "")
    write(venv.site / "easy-install.pth", "./Acme_Kit-1.2-py3.egg\n")
    assert found(venv).location.endswith(".egg")


FINDER = """
import sys
from importlib.util import spec_from_file_location
MAPPING = {{"acme": "{}"}}
class Finder:
    def find_spec(name, path=None, target=None):
        if name in MAPPING:
            return spec_from_file_location(name, MAPPING[name] + "/__init__.py")
sys.meta_path.append(Finder)
"""


@pytest.mark.parametrize("hooked", [False, True])
def test_an_editable_install(venv, tmp_path, cc, hooked):
    source = write(tmp_path / "checkout/src/acme/__init__.py").parent
    cc.extension("_core").rename(source / "_core.so")
    origin = {"url": (tmp_path / "checkout").as_uri(), "dir_info": {"editable": True}}
    files = {
        "Acme_Kit-1.2.dist-info/direct_url.json": json.dumps(origin),
        "Acme_Kit-1.2.dist-info/top_level.txt": "acme\n",
        "acme.pth": "import __editable___acme\n" if hooked else f"{source.parent}\n",
        **({"__editable___acme.py": FINDER.format(source)} if hooked else {}),
    }
    venv.add("Acme_Kit", "1.2", files)
    one = found(venv)
    assert (one.checkout, one.binaries) == (str(tmp_path / "checkout"), (str(source / "_core.so"),))


def test_setup_py_develop(venv, tmp_path):
    checkout = write(tmp_path / "checkout/setup.py").parent
    write(checkout / "Acme_Kit.egg-info/PKG-INFO", HEADERS)
    write(checkout / "acme/__init__.py")
    write(venv.site / "easy-install.pth", f"{checkout}\n")
    assert found(venv).checkout == str(checkout)


@pytest.mark.parametrize("linked", [False, True])
def test_condas_record_counts_and_not_the_wheels(venv, linked):
    venv.add("Acme_Kit", "1.2", {"acme/__init__.py": "PREFIX = 'placeholder'", "acme/gone.py": ""})
    (venv.site / "acme/gone.py").unlink()
    write(venv.site / "acme/__init__.py", "PREFIX = '/e'")
    site = venv.site.relative_to(venv.root)
    if linked:
        (venv.root / "lib/alias").symlink_to(venv.site.parent)
        site = "lib/alias/site-packages"
    paths = [f"{site}/acme/__init__.py", f"{site}/Acme_Kit-1.2.dist-info/METADATA"]
    edited = {"_path": paths[0], "path_type": "hardlink", "size_in_bytes": 22}
    details = {"paths": [{**edited, "sha256": "a" * 64, "sha256_in_prefix": "b" * 64}]}
    record = {"name": "py-acme", "version": "1.2", "files": paths, "paths_data": details}
    write(venv.root / "conda-meta/py-acme-1.2-0.json", json.dumps(record))
    one = found(venv)
    assert (one.installer, one.installed_as) == ("conda", "py-acme")


def test_a_conda_package_whose_conda_meta_is_out_of_sight(venv):
    files = {"acme/__init__.py": f"PREFIX = '{'placeholder' * 20}'\n", "acme/gone.py": ""}
    venv.add("Acme_Kit", "1.2", files, installer="conda")
    (venv.site / "acme/gone.py").unlink()
    write(venv.site / "acme/__init__.py", "PREFIX = '/e'\n")
    assert found(venv).modules == ("acme",)


def test_debians_own_python():
    if not os.path.isdir(inventory.DPKG_LISTS) or not os.path.exists("/usr/bin/python3"):
        command.lacking("Debian's Python")
    packages = Inventory(["/usr/lib/python3/dist-packages"], "/usr", {}, Files()).all
    if not packages:
        command.lacking("a Python package from Debian")
    assert {package.installer for package in packages} == {"debian"}
    assert any(package.installed_as and package.recorded for package in packages)
    rules = "files-missing,file-damaged,stale-module,packages-overlap,two-versions-installed"
    report = command.report("check", "--python", "/usr/bin/python3", "--select", rules)
    assert command.alarms(report) == []


def test_metadata_in_any_state_is_read_without_a_hang(venv):
    for name in ("none", "pipe", "utf16"):
        write(venv.site / f"{name}-1.0.dist-info/RECORD", '\n"unclosed,,\na,b,c,d\n')
    os.mkfifo(venv.site / "pipe-1.0.dist-info/METADATA")
    (venv.site / "utf16-1.0.dist-info/METADATA").write_bytes(HEADERS.encode("utf-16"))
    assert healthy(venv, "pass") == []


@pytest.mark.parametrize("series", ["2.7", "3.6", "3.8", "3.10", "3.13"])
def test_every_python_describes_itself_beside_a_stray_file(series, tmp_path):
    python = python_of(series)
    for name in ("os", "imp", "json"):
        write(tmp_path / f"{name}.py", "raise SystemExit('stray')\n")
    answer = describe_interpreter(str(python), {**os.environ, "PYTHONPATH": "/opt/extra/"})
    assert ".".join(map(str, answer.version[:2])) == series
    assert answer.python_path_entry(answer.path[0]) == "/opt/extra/"
    assert ".so" in answer.extension_suffixes
    assert "os" in answer.preloaded
