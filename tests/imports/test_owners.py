"""Which distribution a module belongs to."""

import importlib.machinery

import pytest

from envdoctor.environment.inventory import Inventory
from envdoctor.imports.finder import Finder
from envdoctor.imports.owners import Owners
from envdoctor.system.files import Files


def owners_of(*folders):
    path, files = [str(folder) for folder in folders], Files()
    finder = Finder(path, importlib.machinery.EXTENSION_SUFFIXES, (), {}, files)
    return Owners(Inventory(path, path[0], {}, files), finder)


def owner(venv, module):
    found = owners_of(venv.site).of_name(module)
    return found and found.name


def test_each_part_of_a_namespace_has_its_own_owner(venv):
    venv.add("cloud-auth", files={"cloud/auth/__init__.py": ""})
    venv.add("cloud-store", files={"cloud/store/__init__.py": ""})
    assert owner(venv, "cloud.store") == "cloud-store"
    assert owner(venv, "cloud.auth.missing") == "cloud-auth"
    assert owner(venv, "cloud.missing") is None


@pytest.mark.parametrize("order", [("fork", "original"), ("original", "fork")])
def test_a_shared_file_belongs_to_the_copy_on_disk(venv, order):
    for name in order:
        venv.add(name, files={"kit/__init__.py": f"NAME = {name!r}"})
    assert owner(venv, "kit") == order[-1]


def test_an_identical_file_belongs_to_the_distribution_with_its_name(venv):
    for name in ("a-slim-kit", "kit"):
        venv.add(name, files={"kit/__init__.py": ""})
    assert owner(venv, "kit") == "kit"


def test_a_shared_namespace_stub_blames_nobody(venv):
    for name in ("one", "two"):
        venv.add(f"ports-{name}", files={"ports/__init__.py": "", f"ports/{name}.py": ""})
    assert owner(venv, "ports.three") is None


def test_a_shadowed_copy_is_found_by_its_folder(venv, tmp_path):
    venv.add("kit", "1.0")
    later = venv.site.rename(tmp_path / "later")
    venv.add("kit", "2.0")
    owners = owners_of(venv.site, later)
    assert owners.of_name("kit").version == "2.0"
    assert owners.in_folder("kit", str(later)).version == "1.0"
