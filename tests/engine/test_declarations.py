"""The declarations of facts are cached with the rules, so a warm check imports no cached probe."""

import json
import sys

import pytest

from envdoctor.engine.declarations import declarations_from_json, declarations_to_json
from envdoctor.probes import registry
from tests.support import command

# `-X importtime` would not do: it leaves out what `importlib.import_module` imports.
LIST_MODULES_AT_EXIT = """
import atexit, runpy, sys
atexit.register(lambda: open("modules", "w").write("\\n".join(sys.modules)))
runpy.run_module("envdoctor", run_name="__main__")
"""
CACHED_PROBES = {f"envdoctor.probes.{name}" for name in registry.CACHED}
SLOW_MODULES = {
    *("envdoctor.examination.operands", "envdoctor.logs.parse", "envdoctor.program"),
    *("importlib_metadata", "rich", "ssl", "tomlkit", "yaml"),
}


@pytest.fixture
def check(venv, tmp_path, own_cache):
    """Runs `check`, and gives its output and the modules that it imported."""

    def check():
        start = (sys.executable, "-c", LIST_MODULES_AT_EXIT)
        ran = command.run(*start, "check", "--python", venv.python)
        return ran.stdout, set((tmp_path / "modules").read_text().split())

    return check


def test_a_warm_check_of_a_healthy_environment_imports_nothing_slow(venv, check):
    venv.add("lib")
    (cold, _), (warm, imported) = check(), check()
    assert warm == cold
    assert "envdoctor.engine.evaluation" in imported
    assert imported & {*CACHED_PROBES, *SLOW_MODULES, "packaging.requirements"} == set()


def test_a_warm_check_reports_a_finding_without_importing_a_cached_probe(venv, check):
    venv.add("lib", "2.0")
    venv.add("user", files={"user/__init__.py": "import lib"}, requires=["lib<2"])
    (cold, imported_when_cold), (warm, imported) = check(), check()
    assert "requirement-conflict" in cold
    assert warm == cold
    assert imported_when_cold & CACHED_PROBES
    assert imported & {*CACHED_PROBES, *SLOW_MODULES} == set()


def test_every_declaration_is_the_same_after_it_has_been_stored():
    facts = registry.declared_facts()
    stored = declarations_from_json(json.loads(json.dumps(declarations_to_json(facts))))
    assert {name: stored.find_fact(name) for name in facts} == facts
