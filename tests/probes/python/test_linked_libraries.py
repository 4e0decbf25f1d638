"""The versions of the libraries that the standard library is linked against."""

from envdoctor.examination.examiner import Examiner, Options


def sqlite_version(venv):
    return Examiner(Options(python=str(venv.python))).examine().get("sqlite.version")


def test_sqlite_is_asked_for_only_where_it_matters(venv):
    assert "not asked for" in sqlite_version(venv).reason
    venv.add("chromadb")
    version = venv.run("import sqlite3; print(sqlite3.sqlite_version)").stdout.strip()
    assert sqlite_version(venv) == version
