"""The versions of the libraries that the standard library is linked against."""

import pytest

from envdoctor.examination.examiner import Examiner, Options
from envdoctor.model.errors import CannotProbe
from envdoctor.probes.python import linked_libraries


def environment_of(venv, *modules):
    return Examiner(Options(python=str(venv.python))).open_environment(modules)


def test_sqlite_is_asked_for_only_where_it_matters(venv):
    with pytest.raises(CannotProbe, match="not asked for"):
        linked_libraries.probe(environment_of(venv))
    venv.add("chromadb")
    version = venv.run("import sqlite3; print(sqlite3.sqlite_version)").stdout.strip()
    assert linked_libraries.probe(environment_of(venv))["sqlite.version"] == version
