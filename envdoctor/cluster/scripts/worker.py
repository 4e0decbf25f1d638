"""The task that runs on a worker: it unpacks envdoctor, runs it, and returns the snapshot.

The functions are pickled by value and sent to the worker, so they use only the standard library.
"""

import io
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import zipfile

_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); "
    "from envdoctor.cluster.collect import main; main(sys.argv[1])"
)


def examine_node(job, scratch=None):
    """The worker's `host`, with its `snapshot`, or else a `state` and a `reason`."""
    answer = {"host": socket.gethostname()}
    try:
        with tempfile.TemporaryDirectory(prefix="envdoctor-", dir=scratch) as folder:
            answer.update(_examine(job, folder))
    except subprocess.TimeoutExpired:
        answer.update(state="slow", reason="it gave no answer within %g s" % job["seconds"])
    except OSError as error:
        answer.update(state="failed", reason="envdoctor could not run there: %s" % error)
    return answer


def _examine(job, folder):
    oldest = tuple(job["oldest_python"])
    python = _find_python(oldest)
    if python is None:
        reason = "it has no Python %d.%d or later; install envdoctor in the driver's environment"
        return {"state": "failed", "reason": reason % oldest}
    with zipfile.ZipFile(io.BytesIO(job["archive"])) as archive:
        archive.extractall(folder)
    with open(os.path.join(folder, "request.json"), "w") as file:
        json.dump(dict(job["request"], python=sys.executable), file)
    # Use a new process that ignores PYTHONPATH and site-packages, since those may be broken.
    ran = subprocess.run(
        [python, "-I", "-S", "-B", "-c", _START, folder],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        timeout=job["seconds"],
    )
    if ran.returncode:
        last = "".join(ran.stderr.decode("utf-8", "replace").strip().splitlines()[-1:])
        return {"state": "failed", "reason": last or "it ended with status %d" % ran.returncode}
    with open(os.path.join(folder, "snapshot.json")) as file:
        return {"snapshot": file.read()}


def _find_python(oldest):
    if sys.version_info[:2] >= oldest:
        return sys.executable
    newer = (shutil.which("python3.%d" % minor) for minor in range(oldest[1], oldest[1] + 10))
    return next(filter(None, newer), None)
