"""Libraries that the loader cannot find, and the severity that each case gets."""

import json

import pytest

from tests.loader.packages import add_compiled, fails
from tests.support.command import alarms, finding
from tests.support.compiler import rpath, runpath

TRY = "try:\n from {} import fast\nexcept ImportError:\n {}"
REQUIRED = "try:\n    from . import _core\nexcept ImportError:\n    raise SystemExit\n"


@pytest.fixture
def unloadable(cc):
    """An extension module that needs a library which is not installed."""
    return cc.extension("fast", "", cc.library("libabsent.so.3"))


@pytest.mark.parametrize(
    ("path", "init", "severity"),
    [
        ("deep/fast.so", "import demo.deep.fast", "error"),
        ("deep/fast.so", TRY.format(".deep", "raise OSError"), "error"),
        ("fast.so", TRY.format(".", "pass"), "warning"),
        ("deep/fast.so", TRY.format(".deep", "pass"), "note"),
        ("deep/fast.so", "def later():\n from .deep import fast", "note"),
    ],
)
def test_reachability_decides_the_severity(venv, unloadable, path, init, severity):
    files = {"demo/__init__.py": init, "demo/deep/__init__.py": "", f"demo/{path}": unloadable}
    venv.add("demo", files=files)
    found = finding(venv.check(), "library-missing")
    assert (found["severity"], found["packages"]) == (severity, ["demo"])
    assert "libabsent.so.3" in found["message"]
    assert (venv.run("import demo").returncode != 0) == (severity == "error")


def test_a_package_whose_every_extension_fails_gets_a_warning(venv, unloadable):
    files = {"demo/__init__.py": "", "demo/api.py": "from demo.deep import fast"}
    venv.add("demo", files={**files, "demo/deep/__init__.py": "", "demo/deep/fast.so": unloadable})
    assert finding(venv.check(), "library-missing")["severity"] == "warning"


@pytest.mark.parametrize("installed", ["libcore.so.1", None])
def test_a_requirement_that_would_bring_the_library_is_the_first_remedy(venv, cc, installed):
    fast = cc.extension("fast", "", cc.library("libcore.so.2"), rpath("$ORIGIN/../core"))
    add_compiled(venv, "demo", fast, requires=["core==2.0"])
    if installed:
        venv.add("core", "1.0", {f"core/{installed}": cc.library(installed)})
    assert fails(venv, "import demo", "libcore.so.2")
    assert finding(venv.check(), "library-missing")["remedies"][0]["command"].endswith("core==2.0")


def test_another_unmet_requirement_is_not_offered_for_a_library(venv, unloadable):
    add_compiled(venv, "demo", unloadable, requires=["core==2.0"])
    assert "core" not in str(finding(venv.check(), "library-missing")["remedies"])


def test_naming_modules_narrows_the_check_and_makes_them_needed(venv, unloadable):
    venv.add("demo", files={"demo/__init__.py": "", "demo/pure.py": "", "demo/fast.so": unloadable})
    venv.add("other")
    assert finding(venv.check("demo.fast"), "library-missing")["severity"] == "error"
    assert alarms(venv.check("demo.pure")) == []
    assert venv.check("other")["findings"] == []


def test_a_bundled_library_outside_the_search_path_is_missing(venv, cc):
    core = cc.library("libcore.so")
    add_compiled(venv, "demo", cc.extension("fast", "", core, runpath("/build/machine")), core)
    assert fails(venv, "import demo", "libcore.so: cannot open")
    assert venv.cured_by(finding(venv.check(), "library-missing")["remedies"][0], "import demo")


def test_the_only_library_of_a_ctypes_package_is_checked(venv, cc):
    library = cc.library("libwrapped.so", "", cc.library("libabsent.so.3"))
    init = "import ctypes; ctypes.CDLL(__path__[0] + '/libwrapped.so')"
    venv.add("demo", files={"demo/__init__.py": init, "demo/libwrapped.so": library})
    assert fails(venv, "import demo", "libabsent.so.3")
    assert alarms(venv.check()) == ["library-missing"]


def add_kit(venv, cc, failing, sources=()):
    """A package with four compiled modules that load, and some that lack a library."""
    absent = cc.library("libabsent.so.3")
    files = {f"kit/part{n}.so": cc.extension(f"part{n}") for n in range(4)}
    files.update({f"kit/{name}.so": cc.extension(name, "", absent) for name in failing})
    venv.add("kit", files={"kit/__init__.py": "", **files, **dict(sources)})


def test_a_side_feature_of_a_large_package_may_lack_its_library(venv, cc):
    add_kit(venv, cc, ["video"])
    assert venv.run("import kit.part0").returncode == 0
    assert finding(venv.check(), "library-missing")["severity"] == "note"
    assert finding(venv.check("kit.video"), "library-missing")["severity"] == "error"


@pytest.mark.parametrize(
    ("failing", "sources"),
    [
        pytest.param(["gui", "widgets"], {}, id="a large share"),
        pytest.param(["_core"], {}, id="private"),
        pytest.param(["_core"], {"kit/image.py": REQUIRED}, id="private, and imported in a try"),
        pytest.param(["tree"], {"kit/html.py": "from . import tree"}, id="imported by the package"),
    ],
)
def test_a_main_module_that_lacks_its_library_gets_a_warning(venv, cc, failing, sources):
    add_kit(venv, cc, failing, sources)
    assert finding(venv.check(), "library-missing")["severity"] == "warning"


def test_a_private_module_that_is_imported_on_demand_may_lack_its_library(venv, cc):
    add_kit(venv, cc, ["_codec"], {"kit/io.py": "def stream():\n    import kit._codec\n"})
    assert venv.run("import kit.io").returncode == 0
    assert finding(venv.check(), "library-missing")["severity"] == "note"


def test_a_side_feature_warns_if_another_version_of_its_library_is_there(venv, cc):
    add_kit(venv, cc, ["video"], {"kit/libabsent.so.4": cc.library("libabsent.so.4")})
    assert finding(venv.check(), "library-missing")["severity"] == "warning"


@pytest.mark.parametrize(
    ("library", "depends", "severity"),
    [
        pytest.param("libflight.so.24", ["__glibc >=2.17"], "note", id="an extra"),
        pytest.param("libflight.so.24", ["libflight >=24"], "warning", id="removed by force"),
        pytest.param("libicuuc.so.67", [], "warning", id="left to the system"),
    ],
)
def test_a_library_that_is_no_conda_dependency_is_optional(venv, cc, library, depends, severity):
    files = {"kit/__init__.py": "", "kit/lib.so": cc.extension("lib")}
    files["kit/_flight.so"] = cc.extension("_flight", "", cc.library(library))
    venv.add("kit", files=files)
    site = venv.site.relative_to(venv.root)
    paths = [f"{site}/{path}" for path in (*files, "kit-1.0.dist-info/METADATA")]
    record = {"name": "kit-core", "version": "1.0", "files": paths, "depends": depends}
    (venv.root / "conda-meta").mkdir()
    (venv.root / "conda-meta/kit-core-1.0-0.json").write_text(json.dumps(record))
    assert finding(venv.check(), "library-missing")["severity"] == severity
