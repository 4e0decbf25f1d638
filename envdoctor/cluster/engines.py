"""Runs envdoctor's task on a cluster through its engine, Ray or Spark, and returns the answers."""

from __future__ import annotations

import json
import os
import pathlib
import re
import runpy
import socket
import tempfile
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.facts import Unknown
from envdoctor.system.process import run_command

GRACE_SECONDS = 10  # for the driver process that envdoctor starts to disconnect

# The result from one node: its name in `node`, and a `snapshot` or else a `state` and a `reason`.
Answer = Mapping[str, str]


class Job(TypedDict):
    """What the driver sends to every node."""

    archive: bytes  # envdoctor.pyz
    oldest_python: tuple[int, int]  # the oldest version that can run the archive
    request: Mapping[str, object]  # which facts to gather; `collect.main` reads it
    seconds: float


class Engine(NamedTuple):
    name: str
    title: str
    noun: str  # the engine's word for a worker
    module: str
    own_paths: str  # a pattern for the entries that the engine adds to every task's PYTHONPATH
    caveat: str = ""


RAY = Engine("ray", "Ray", "node", "ray", r"/ray/thirdparty_files$")
SPARK = Engine(
    "spark",
    "Spark",
    "executor",
    "pyspark",
    r"/(pyspark\.zip|py4j-[^/]*\.zip|spark-core[^/]*\.jar)$",
    "A machine that runs no executor of this application is out of reach.",
)


def _script(name: str) -> str:
    return os.path.join(os.path.dirname(__file__), "scripts", f"{name}.py")


def _load(name: str) -> dict[str, Any]:
    """Run a script under a name that cannot be imported, so its functions are pickled by value."""
    return runpy.run_path(_script(name), run_name="envdoctor_task")


def live_session(engine: Engine) -> Any:
    """The session that this process already has, or None. Imports no engine."""
    return _load(f"on_{engine.name}")["live_session"]()


def run_in_session(engine: Engine, session: Any, job: Job) -> Sequence[Answer]:
    """Run the job in the user's session, and leave that session running."""
    collect, examine_node = _load(f"on_{engine.name}")["collect"], _load("worker")["examine_node"]
    try:
        answers: Sequence[Answer] = collect(session, examine_node, job)
    except Exception as error:
        reason = _summarize_error(str(error)) or repr(error)
        raise EnvdoctorError(f"cannot use the {engine.title} session: {reason}") from error
    return answers


def run_in_new_driver(
    engine: Engine,
    address: str,
    job: Job,
    python: str,
    variables: Mapping[str, str],
) -> Sequence[Answer]:
    """Run the job from a child process. Its time limit applies to connecting, then to the nodes."""
    place = f"the {engine.title} cluster at {address}" if address else f"a {engine.title} cluster"
    if refusal := _check_ports(address, job["seconds"]):
        raise EnvdoctorError(f"cannot reach {place}: {refusal}")
    scripts = [_script(f"on_{engine.name}"), _script("worker")]
    outcome = _run_driver({**job, "address": address, "scripts": scripts}, python, variables)
    if "missing" in outcome:
        raise EnvdoctorError(
            f"--{engine.name} needs {engine.module} in the driver's environment, and {python} "
            f"says: {outcome['missing']}. Install it there, or choose the driver with --python"
        )
    if "error" in outcome:
        raise EnvdoctorError(f"cannot reach {place}: {_summarize_error(outcome['error'])}")
    answers: Sequence[Answer] = outcome["answers"]
    return answers


def _run_driver(job: dict[str, Any], python: str, variables: Mapping[str, str]) -> dict[str, Any]:
    # Use `-c`: a script's folder would be first on `sys.path`, which the engine passes to workers.
    start = f"import runpy; runpy.run_path({_script('driver')!r})"
    with tempfile.TemporaryDirectory(prefix="envdoctor-") as name:
        folder = pathlib.Path(name)
        (folder / "archive").write_bytes(job.pop("archive"))
        (folder / "job.json").write_text(json.dumps({**job, "grace": GRACE_SECONDS}))
        seconds = 2 * job["seconds"] + GRACE_SECONDS
        ran = run_command([python, "-B", "-c", start, name], seconds=seconds, variables=variables)
        if (folder / "outcome.json").exists():
            outcome: dict[str, Any] = json.loads((folder / "outcome.json").read_text())
            return outcome
    if isinstance(ran, Unknown):
        return {"error": ran.reason}
    last = "".join(ran.stderr.strip().splitlines()[-1:])
    return {"error": f"its driver ended with status {ran.status}. {last}"}


def _check_ports(address: str, seconds: float) -> str | None:
    """Return the reason if no port in the address accepts a connection.

    This is checked first because the engines retry for minutes.
    """
    listed = re.sub(r"^(ray|spark)://", "", address).rstrip("/").split(",")
    places = [re.fullmatch(r"\[?([\w.:-]+)\]?:(\d+)", place) for place in listed]
    deadline, refusal = time.monotonic() + seconds, None
    for host, port in (place.groups() for place in places if place):
        if not 0 < int(port) < 1 << 16:
            return f"{port} is not a port"
        try:
            left = max(0.1, deadline - time.monotonic())
            socket.create_connection((host, int(port)), timeout=left).close()
        except (OSError, UnicodeError) as error:
            late = isinstance(error, socket.timeout)
            refusal = f"it gave no answer within {seconds:g} s" if late else _reason(error)
        else:
            return None
    return refusal


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _summarize_error(message: str) -> str:
    """An error message on one line, without the Java stack trace that PySpark appends."""
    return " ".join(message.partition("\n\tat ")[0].split())[:500]
