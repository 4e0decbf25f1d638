"""A Ray or Spark driver that envdoctor starts when the user has no running session.

It is a separate process because an engine may retry for minutes, or exit the process that uses it.
It reads `job.json` in the folder that it is given, and writes `outcome.json` there.
"""

import json
import os
import runpy
import sys
import threading


def main(folder):
    with open(os.path.join(folder, "job.json")) as file:
        job = json.load(file)
    with open(os.path.join(folder, "archive"), "rb") as file:
        job["archive"] = file.read()
    engine, worker = (runpy.run_path(path, run_name="envdoctor_task") for path in job["scripts"])

    def write_outcome(**outcome):
        with open(os.path.join(folder, "outcome.json"), "w") as file:
            json.dump(outcome, file)

    def give_up():
        write_outcome(error="it gave no answer within %g s" % job["seconds"])
        os._exit(1)

    def start_timer(seconds, action):
        timer = threading.Timer(seconds, action)
        timer.daemon = True
        timer.start()
        return timer

    connecting = start_timer(job["seconds"], give_up)
    session = None
    try:
        session = engine["connect"](job["address"])
        connecting.cancel()
        write_outcome(answers=engine["collect"](session, worker["examine_node"], job))
    except ImportError as error:
        write_outcome(missing=str(error))
    except Exception as error:  # noqa: BLE001 - whatever the engine may raise
        write_outcome(error=str(error).strip() or repr(error))
    connecting.cancel()
    start_timer(job["grace"], lambda: os._exit(0))
    if session:
        engine["disconnect"](session)


main(sys.argv[1])
