"""Binaries that were compiled for an incompatible NumPy."""

import platform
import sys

import pytest

from envdoctor.examination.examiner import Examiner, Options
from envdoctor.loader.elf.numpy_api import NumpyBuild, read_numpy_build
from envdoctor.probes.packages import numpy_builds
from envdoctor.system.files import Files
from tests.support import command

# The messages and the calls of NumPy's import_array(), as each major version has them.
_IMPORT_ARRAY = """
void *PyImport_ImportModule(const char *), *PyErr_Format(void *, const char *, ...);
extern void *PyExc_RuntimeError;
int import_array(int abi, int api) {
    PyImport_ImportModule("numpy.CORE._multiarray_umath");
    if (abi) PyErr_Format(PyExc_RuntimeError, "module compiled against ABI version 0x%x but", 9);
    if (api) PyErr_Format(PyExc_RuntimeError, "MESSAGE but this version is 0x%x", NUMBER, api);
    return 0;
}
"""
NUMPY_1 = (
    _IMPORT_ARRAY.replace("CORE", "core")
    .replace("MESSAGE", "module compiled against API version 0x%x")
    .replace("NUMBER", "0x10")
)
NUMPY_2 = (
    _IMPORT_ARRAY.replace("CORE", "_core")
    .replace("MESSAGE", "module was compiled against NumPy C-API version 0x%x (NumPy 1.25)")
    .replace("NUMBER", "0x11")
)
# What Cython 0.29 generates for `cimport numpy` in a module that never calls import_array().
TYPES_ONLY = """
void *PyImport_ImportModule(const char *);
void *types(int number) {
    const char *words[] = {"flatiter", "%s size changed", "numpy.core.multiarray failed to import"};
    return PyImport_ImportModule(words[number]);
}
"""


def environment_of(venv, *modules):
    return Examiner(Options(python=str(venv.python))).open_environment(modules)


@pytest.mark.parametrize("level", ["-O0", "-O2", "-Os"])
def test_the_c_api_is_read_from_the_code(cc, level):
    build = read_numpy_build(str(cc.extension("fast", NUMPY_1, level)), Files())
    assert build == NumpyBuild(1, api=0x10 if platform.machine() == "x86_64" else None)


def test_other_files_have_no_build(cc, tmp_path):
    (tmp_path / "cut.so").write_bytes(cc.extension("fast", NUMPY_1).read_bytes()[:2000])
    for path in (cc.extension("plain"), tmp_path / "cut.so", tmp_path / "absent.so"):
        assert read_numpy_build(str(path), Files()) is None


def test_a_binary_of_another_system_is_searched_whole(cc, tmp_path):
    (tmp_path / "fast.pyd").write_bytes(b"MZ" + cc.extension("fast", NUMPY_2).read_bytes())
    assert read_numpy_build(str(tmp_path / "fast.pyd"), Files()) == NumpyBuild(2, "1.25")


@pytest.mark.parametrize(
    ("source", "numpy", "expected"),
    [
        (NUMPY_1, "2.0.0", [("1", None)]),
        (NUMPY_1, "1.23.0", []),
        (TYPES_ONLY, "2.0.0", [("1", None)]),
        (TYPES_ONLY, "1.26.4", []),
        (TYPES_ONLY.replace(".core", "._core"), "2.0.0", []),
        (NUMPY_2, "2.3.0", []),
        (NUMPY_2, "1.25.0", []),
        (NUMPY_2, "1.24.4", [("2", "1.25")]),
    ],
    ids=lambda value: value if len(value) < 9 else "",
)
def test_a_build_is_compared_with_the_installed_numpy(venv, cc, source, numpy, expected):
    venv.add("numpy", numpy)
    venv.add("fast", files={"fast.so": cc.extension("fast", source)})
    items = numpy_builds.probe(environment_of(venv))["numpy.misfits"]
    assert [(item["built_for"], item["needs"]) for item in items] == expected


@pytest.mark.parametrize(
    ("start", "requires", "named", "severity"),
    [
        ("from . import fast", [], [], "error"),
        ("", ["numpy"], [], "warning"),
        ("", [], [], "note"),
        ("", [], ["user.fast"], "error"),
    ],
)
def test_the_severity_depends_on_whether_the_module_is_needed(
    venv, cc, start, requires, named, severity
):
    venv.add("numpy", "2.0.0")
    files = {"user/__init__.py": start, "user/fast.so": cc.extension("fast", NUMPY_1)}
    venv.add("user", files=files, requires=requires)
    assert command.finding(venv.check(*named), "built-for-numpy1")["severity"] == severity


@pytest.mark.parametrize(
    ("requires", "origin", "moves"),
    [
        ("numpy>=2.0", None, True),
        ("numpy>=1.22,<3", None, False),
        ("numpy>=2.0; extra == 'fast'", None, False),
        ("numpy>=2.0", '{"url": "file:///wheels/frames.whl"}', False),
    ],
)
def test_a_remedy_also_moves_the_packages_that_it_would_break(venv, cc, requires, origin, moves):
    venv.add("numpy", "2.0.0")
    venv.add("fast", files={"fast.so": cc.extension("fast", NUMPY_1)})
    venv.add("frames", requires=[requires])
    if origin:
        (venv.site / "frames-1.0.dist-info/direct_url.json").write_text(origin)
    remedies = command.finding(venv.check(), "built-for-numpy1")["remedies"]
    if sys.version_info >= (3, 13):  # NumPy 1 has no wheels for it
        assert not any("numpy<2" in remedy["command"] for remedy in remedies)
    else:
        assert remedies[0]["command"].endswith("'numpy<2' frames" if moves else "'numpy<2'")
        assert ("frames would no longer fit" in remedies[0]["text"]) == moves
