"""The engines, and how to have one carry an errand to its nodes."""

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
from typing import Any, NamedTuple

from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.facts import Unknown
from envdoctor.system.process import run_command

GRACE_SECONDS = 10  # for a driver of our own to say goodbye

# One node's `node`, with its `snapshot` or else a `state` and a `reason`.
Answer = Mapping[str, str]


class Engine(NamedTuple):
    name: str
    title: str
    noun: str  # for what runs a task
    module: str
    own_paths: str  # matches what it adds to every task's PYTHONPATH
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
    """Under a name that no module has, so that its functions are pickled whole."""
    return runpy.run_path(_script(name), run_name="envdoctor_task")


def live_session(engine: Engine) -> Any:
    """The session that this process already has, or None. Imports no engine."""
    return _load(f"on_{engine.name}")["live_session"]()


def through_session(engine: Engine, session: Any, errand: Mapping[str, Any]) -> Sequence[Answer]:
    """The session is the user's, and is left running."""
    collect, visit = _load(f"on_{engine.name}")["collect"], _load("visit")["visit"]
    try:
        answers: Sequence[Answer] = collect(session, visit, errand)
    except Exception as error:
        reason = _gist(str(error)) or repr(error)
        raise EnvdoctorError(f"cannot use the {engine.title} session: {reason}") from error
    return answers


def through_own_driver(
    engine: Engine,
    address: str,
    errand: Mapping[str, Any],
    python: str,
    variables: Mapping[str, str],
) -> Sequence[Answer]:
    """Takes at most the errand's seconds to connect, and as long again to hear from the nodes."""
    place = f"the {engine.title} cluster at {address}" if address else f"a {engine.title} cluster"
    if refusal := _knock(address, errand["seconds"]):
        raise EnvdoctorError(f"cannot reach {place}: {refusal}")
    scripts = [_script(f"on_{engine.name}"), _script("visit")]
    outcome = _drive({**errand, "address": address, "scripts": scripts}, python, variables)
    if "missing" in outcome:
        raise EnvdoctorError(
            f"--{engine.name} needs {engine.module} in the driver's environment, and {python} "
            f"says: {outcome['missing']}. Install it there, or choose the driver with --python"
        )
    if "error" in outcome:
        raise EnvdoctorError(f"cannot reach {place}: {_gist(outcome['error'])}")
    answers: Sequence[Answer] = outcome["answers"]
    return answers


def _drive(errand: dict[str, Any], python: str, variables: Mapping[str, str]) -> dict[str, Any]:
    # Not run as a file, whose folder would lead `sys.path` and be handed to the workers.
    start = f"import runpy; runpy.run_path({_script('drive')!r})"
    with tempfile.TemporaryDirectory(prefix="envdoctor-") as name:
        folder = pathlib.Path(name)
        (folder / "archive").write_bytes(errand.pop("archive"))
        (folder / "errand.json").write_text(json.dumps({**errand, "grace": GRACE_SECONDS}))
        seconds = 2 * errand["seconds"] + GRACE_SECONDS
        ran = run_command([python, "-B", "-c", start, name], seconds=seconds, variables=variables)
        if (folder / "outcome.json").exists():
            outcome: dict[str, Any] = json.loads((folder / "outcome.json").read_text())
            return outcome
    if isinstance(ran, Unknown):
        return {"error": ran.reason}
    last = "".join(ran.stderr.strip().splitlines()[-1:])
    return {"error": f"its driver ended with status {ran.status}. {last}"}


def _knock(address: str, seconds: float) -> str | None:
    """Why nothing listens at an address that gives ports. The engines would only keep trying."""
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


def _gist(message: str) -> str:
    """Without the Java stack trace that PySpark appends."""
    return " ".join(message.partition("\n\tat ")[0].split())[:500]
