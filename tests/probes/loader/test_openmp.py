"""Packages that load different OpenMP runtimes."""

import pytest

from tests.loader.packages import add_compiled
from tests.support.command import alarms
from tests.support.compiler import runpath


@pytest.mark.parametrize(("second", "clash"), [("libomp.so", True), ("libgomp-1a2b.so.1", False)])
def test_only_intels_and_llvms_openmp_clash(venv, cc, second, clash):
    for package, name in (("one", "libiomp5.so"), ("two", second)):
        entry_point = "GOMP_parallel" if "gomp" in name else "__kmpc_fork_call"
        runtime = cc.library(name, f"void {entry_point}(void) {{}}")
        add_compiled(venv, package, cc.extension("fast", "", runtime, runpath("$ORIGIN")), runtime)
    assert alarms(venv.check()) == ["openmp-clash"] * clash
