"""The probe of Java and Spark, and the rules that use its facts."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support import command
from tests.support.checks import write
from tests.support.command import alarms, finding


@pytest.fixture(autouse=True)
def _without_spark_variables(monkeypatch):
    for name in ("JAVA_HOME", "SPARK_HOME", "SPARK_REMOTE"):
        monkeypatch.delenv(name, raising=False)


def make_program(path):
    write(path, "#!/bin/sh\n").chmod(0o755)
    return path


def make_jdk(home, version):
    make_program(home / "bin/java")
    (home / "release").write_text(f'IMPLEMENTOR="Acme"\nJAVA_VERSION="{version}"\n')
    return home


def facts(venv, **variables):
    snapshot = command.doctor("snapshot", "--python", venv.python, env=variables).stdout
    return json.loads(snapshot)["facts"]


def test_the_version_is_the_one_that_the_real_java_reports(venv):
    if not shutil.which("java"):
        command.lacking("java")
    output = command.run("java", "-version").stderr
    assert facts(venv)["java.version"] == re.search(r'version "(?:1\.)?([\d.]+)', output)[1]


def test_java_home_overrides_path(venv, tmp_path):
    other = make_jdk(tmp_path / "other", "21.0.1")
    found = facts(venv, JAVA_HOME=make_jdk(tmp_path / "jdk", "1.8.0_402"), PATH=other / "bin")
    assert (found["java.chosen_by"], found["java.version"]) == ("JAVA_HOME", "8.0")


def test_a_link_on_path_leads_to_a_java_8_without_a_release_file(venv, tmp_path):
    Path("links").mkdir()
    Path("links/java").symlink_to(make_program(tmp_path / "java-8-openjdk-amd64/jre/bin/java"))
    assert facts(venv, PATH=tmp_path / "links")["java.version"] == "8"


def test_a_conda_java_without_a_release_file_is_known_by_its_record(venv, tmp_path):
    make_program(tmp_path / "conda/lib/jvm/bin/java")
    write(tmp_path / "conda/conda-meta/openjdk-11.0.30-h0_0.json")
    assert facts(venv, JAVA_HOME=tmp_path / "conda/lib/jvm")["java.version"] == "11.0.30"


def test_a_stale_java_home_hides_the_java_on_path(venv, tmp_path):
    venv.add("pyspark", "3.5.3")
    variables = {
        "JAVA_HOME": tmp_path / "gone",
        "PATH": make_jdk(tmp_path / "jdk", "17.0.2") / "bin",
    }
    assert "gone" in finding(venv.check(env=variables), "spark-java-missing")["message"]


def test_a_shim_of_unknown_version_leaves_the_rules_unchecked(venv, tmp_path):
    venv.add("pyspark", "4.0.0")
    found = venv.check(env={"PATH": make_program(tmp_path / "shims/java").parent})
    assert alarms(found) == []
    assert "spark-java-too-old" in [entry["id"] for entry in found["unchecked"]]


def test_installed_javas_are_listed_by_major_version(venv, tmp_path):
    make_jdk(tmp_path / ".sdkman/candidates/java/99-acme", "99.0.1")
    assert facts(venv, HOME=tmp_path)["java_home.99"].endswith("/candidates/java/99-acme")


@pytest.mark.parametrize(("spark", "expected"), [("3.5.0", []), ("3.4.3", ["spark-home-mismatch"])])
def test_spark_home_must_hold_the_same_series(venv, tmp_path, spark, expected):
    venv.add("pyspark", "3.5.3")
    write(tmp_path / f"spark/jars/spark-core_2.12-{spark}.jar")
    variables = {
        "SPARK_HOME": tmp_path / "spark",
        "JAVA_HOME": make_jdk(tmp_path / "jdk", "17.0.2"),
    }
    assert alarms(venv.check(env=variables)) == expected
