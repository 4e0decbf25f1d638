"""The versions of SQLite and OpenSSL that the standard library's `sqlite3` and `ssl` use.

Reading them starts the interpreter a second time, so it is done only for the packages in
`rules/data/linked-libraries/`, which reject old versions.
"""

from __future__ import annotations

from envdoctor.environment.introspect import StartupFailure, run_script
from envdoctor.model.errors import CannotProbe
from envdoctor.model.facts import Fact, Facts, Kind
from envdoctor.model.versions import compare
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.system.rule_data import table

FACTS = (
    Fact(
        "sqlite.version",
        Kind.VERSION,
        "The SQLite of the `sqlite3` module. Unknown unless a package in "
        "`rules/data/linked-libraries/` is installed.",
        "SQLite",
    ),
    Fact(
        "openssl.version",
        Kind.VERSION,
        "The OpenSSL of the `ssl` module; absent for LibreSSL. Unknown unless a package in "
        "`rules/data/linked-libraries/` is installed.",
        "OpenSSL",
    ),
)


def probe(env: Environment) -> Facts:
    if not _has_dependent_package(env):
        raise CannotProbe("no installed package depends on its version, so it was not asked for")
    answer = run_script(env.target.python, "linked_libraries", env.variables)
    if isinstance(answer, StartupFailure):
        raise CannotProbe(answer.reason)
    return {"sqlite.version": answer["sqlite"], "openssl.version": answer["openssl"]}


PROBE = LiveProbe("Libraries behind the standard library", FACTS, probe)


def _has_dependent_package(env: Environment) -> bool:
    """An entry's `below` is the first Python that always has a new enough library."""
    python = ".".join(map(str, env.interpreter.version))
    return any(
        env.known.get(f"package.{name}") is not None
        and compare(python, entry.get("below", "9999")) == -1
        for name, entry in table("linked-libraries").items()
    )
