"""The Java that would be started, the others that are installed, and the Spark in SPARK_HOME.

A JVM takes tens of milliseconds to say its version, so versions are read from files.
"""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator

from envdoctor.model.facts import Fact, Facts, Kind, Unknown, Value
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.system.files import Files

# Folders that hold one installation an entry, and the path from such an entry to its home.
SHELVES = {
    "/usr/lib/jvm": "",
    "/usr/lib64/jvm": "",
    "~/.sdkman/candidates/java": "",
    "/Library/Java/JavaVirtualMachines": "Contents/Home",
}


FACTS = (
    Fact("java.path", Kind.TEXT, "The `java` that a launcher would start.", "java"),
    Fact("java.chosen_by", Kind.TEXT, "What selects it: `JAVA_HOME`, `PATH` or `conda`."),
    Fact("java.version", Kind.VERSION, "Its version; 1.8.0 counts as 8.0.", "Java"),
    Fact(
        "java_home.*",
        Kind.TEXT,
        "The folder of an installed Java, by its major version, as in `java_home.17`.",
        "the home of Java {}",
    ),
    Fact(
        "spark.series",
        Kind.VERSION,
        "The major and minor version of the Spark in `SPARK_HOME`.",
        "the Spark in SPARK_HOME",
    ),
)


def probe(env: Environment) -> Facts:
    files = env.files
    path, chosen_by = _choose(env)
    facts: Facts = {
        "java.path": path,
        "java.chosen_by": chosen_by,
        "java.version": _version_of_program(path, files) if path else None,
        "java_home.*": None,
        "spark.series": _spark_series(env.variables.get("SPARK_HOME"), files),
    }
    for home in _homes(env):
        if _launcher(home) and (version := _version(home, files)):
            facts.setdefault(f"java_home.{version.partition('.')[0]}", home)
    return facts


PROBE = LiveProbe("Java and Spark", FACTS, probe)


def _choose(env: Environment) -> tuple[str | None, str | None]:
    # Activation points JAVA_HOME at the environment's own Java. A failure needs no such guess.
    active = env.variables.get("CONDA_PREFIX") == env.known.text("python.prefix")
    own = _conda_home(env)
    if own and not active and not env.request.failure and (path := _launcher(own)):
        return path, "conda"
    if home := env.variables.get("JAVA_HOME"):
        return _launcher(home), "JAVA_HOME"
    path = shutil.which("java", path=env.variables.get("PATH"))
    return path, "PATH" if path else None


def _conda_home(env: Environment) -> str | None:
    if env.known.text("python.kind") != "conda":
        return None
    return os.path.join(env.interpreter.prefix, "lib", "jvm")


def _homes(env: Environment) -> Iterator[str]:
    yield from filter(None, [_conda_home(env)])
    for binary_cache, inside in SHELVES.items():
        folder = os.path.expanduser(binary_cache)
        for name in env.files.names(folder):
            yield os.path.normpath(os.path.join(folder, name, inside))


def _launcher(home: str) -> str | None:
    return shutil.which("java", path=os.path.join(home, "bin"))


def _version_of_program(path: str, files: Files) -> Value:
    home = os.path.dirname(os.path.dirname(os.path.realpath(path)))
    if os.path.basename(home) == "jre":  # up to Java 8, the runtime is a folder inside the kit
        home = os.path.dirname(home)
    return _version(home, files) or Unknown(f"{path} has no release file to give its version")


def _version(home: str, files: Files) -> str | None:
    release = files.text(os.path.join(home, "release"), 1 << 16) or ""
    found = re.search(r'^JAVA_VERSION="(?:1\.)?(\d+(?:\.\d+)*)', release, re.MULTILINE)
    # Distributions' builds of Java 8 may have no such file, but are named like java-8-openjdk.
    found = found or re.match(r"java-(?:1\.)?(\d+)", os.path.basename(home))
    return found[1] if found else _conda_version(home, files)


def _conda_version(home: str, files: Files) -> str | None:
    """conda's Java 11, in PREFIX/lib/jvm, has no release file either."""
    records = files.names(os.path.join(os.path.dirname(os.path.dirname(home)), "conda-meta"))
    found = (re.match(r"openjdk-(\d+(?:\.\d+)*)", name) for name in records)
    return next((match[1] for match in found if match), None)


def _spark_series(home: str | None, files: Files) -> str | None:
    jars = files.names(os.path.join(home, "jars")) if home else []
    found = (re.match(r"spark-core_[\d.]+-(\d+\.\d+)\.", name) for name in jars)
    return next((match[1] for match in found if match), None)
