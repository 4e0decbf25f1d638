"""Under `run`, a broken package is blamed for a failure only if it caused that failure."""

import json

from tests.support import command
from tests.support.checks import write
from tests.support.venvs import Venv


def alarms_of(venv, code, **options):
    output = venv.root.with_name("report.json")
    words = ["run", "--format", "json", "--output", output, "--", venv.python, "-B", "-c", code]
    assert command.doctor(*words, **options).returncode != 0
    return command.alarms(json.loads(output.read_text()))


def test_a_failure_shows_that_a_deep_missing_module_is_needed(venv):
    venv.add(
        "acme", files={"acme/__init__.py": "", "acme/io/__init__.py": "", "acme/io/hdf.py": ""}
    )
    (venv.site / "acme/io/hdf.py").unlink()
    assert alarms_of(venv, "import acme.io.hdf") == ["files-missing"]


def test_the_cause_outranks_an_unmet_requirement(venv, cc):
    files = {"acme/__init__.py": "import base\nfrom . import _core\n"}
    files["acme/_core.cpython-37m-x86_64-linux-gnu.so"] = cc.extension("_core")
    venv.add("acme", files=files, requires=["base<1"])
    venv.add("base", "2.0")
    assert command.alarms(venv.check()) == ["wrong-python-version", "requirement-conflict"]
    assert alarms_of(venv, "import acme") == ["wrong-python-version"]


def test_a_library_that_no_package_owns(venv, tmp_path):
    library = write(tmp_path / "libmine.so")
    assert alarms_of(venv, f"import ctypes; ctypes.CDLL('{library}')") == ["file-damaged"]


def test_faults_that_lie_beside_a_bug_are_not_blamed_for_it(venv, tmp_path):
    venv.add("acme")
    other = Venv(tmp_path / "other")
    other.add("acme", "2.0", {"acme/__init__.py": "def run(n): return 1 / n\n"})
    write(tmp_path / "wave.py")
    venv.add("cut", files={"cut.py": "x = 1\n"})
    write(venv.site / "cut.py")
    assert alarms_of(venv, "import acme; acme.run(0)", env={"PYTHONPATH": other.site}) == []


def test_an_editable_install_whose_checkout_is_gone(venv, tmp_path):
    origin = {"url": (tmp_path / "gone").as_uri(), "dir_info": {"editable": True}}
    venv.add("acme", files={"acme-1.0.dist-info/direct_url.json": json.dumps(origin)})
    assert command.alarms(venv.check()) == []
    assert alarms_of(venv, "import acme") == ["files-missing"]
