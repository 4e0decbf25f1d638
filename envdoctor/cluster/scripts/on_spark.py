"""Sends tasks to a Spark application's executors. Runs on the driver.

Spark cannot send a task to a chosen executor. So each round has a task for every core, and rounds
go on until every registered executor has answered.
"""

import os
import re
import socket
import sys
import tempfile
import threading
import time
import uuid

ROUND_SECONDS = 5  # the next round starts after this time, even if the last one is still running
FAILED_ROUNDS = 3


def live_session():
    pyspark = sys.modules.get("pyspark")
    return getattr(getattr(pyspark, "SparkContext", None), "_active_spark_context", None)


def connect(master):
    from pyspark import SparkConf, SparkContext

    # Under spark-submit this names the JVM of the user's own session, which must be left alone.
    os.environ.pop("PYSPARK_GATEWAY_PORT", None)
    SparkContext._ensure_initialized()  # only then does a SparkConf hold spark-defaults.conf
    settings = SparkConf().setAppName("envdoctor").set("spark.ui.enabled", "false")
    settings.setIfMissing("spark.scheduler.minRegisteredResourcesRatio", "1")
    if master:
        settings.setMaster(master)
    elif settings.get("spark.master", "local[*]") == "local[*]":
        raise RuntimeError("Spark's settings name no cluster; give its master's URL")
    if "PYSPARK_PYTHON" not in os.environ and settings.get("spark.master").startswith("local"):
        os.environ["PYSPARK_PYTHON"] = sys.executable
    return SparkContext(conf=settings)


def disconnect(context):
    context.stop()


def collect(session, examine_node, job):
    context = getattr(session, "sparkContext", session)
    if getattr(context, "_jsc", None) is None:
        raise RuntimeError("it is not a running SparkContext, and Spark Connect has none")

    from pyspark.accumulators import AddingAccumulatorParam

    # A Spark job returns only after its slowest task, but an accumulator is updated by each task.
    received = context.accumulator([], AddingAccumulatorParam([]))
    group = "envdoctor-" + uuid.uuid4().hex
    deadline = time.monotonic() + job["seconds"]
    task = _make_task(examine_node, job, group, received)
    executors, errors, running, started = set(), [], None, 0
    try:
        while time.monotonic() < deadline and len(errors) < FAILED_ROUNDS:
            executors.update(_registered(context))
            # Compare counts and not ids: an executor that cannot find its id gives its host name.
            if received.value and len(received.value) >= len(executors):
                break
            if not (running and running.is_alive()) or time.monotonic() > started + ROUND_SECONDS:
                running = threading.Thread(
                    target=_run_round, args=(context, task, group, errors), daemon=True
                )
                running.start()
                started = time.monotonic()
            time.sleep(0.2)
        failure = errors[-1] if errors else None
    finally:
        context.cancelJobGroup(group)
    return _answers_by_executor(
        received.value, executors, _registered(context), failure, job["seconds"]
    )


def _registered(context):
    if re.match(r"local(\[|$)", context.master):
        return {"driver"}
    ids = context._jsc.sc().getExecutorIds()
    return {ids.apply(index) for index in range(ids.size())}


def _run_round(context, task, group, errors):
    try:
        # A job group belongs to its thread, so the user's own jobs stay out of it.
        context.setJobGroup(group, "envdoctor check", interruptOnCancel=True)
        slots = max(context.defaultParallelism, 2 * len(_registered(context)))
        context.parallelize(range(slots), slots).foreach(task)
    except Exception as error:  # noqa: BLE001 - whatever a worker or the JVM may raise
        errors.append(_summarize_error(str(error)) or repr(error))


def _summarize_error(text):
    """Python's last error in a Java stack trace, or else Java's first."""
    python = re.findall(r"^(?:[a-z]\w*\.)*[A-Z]\w*Error: .+", text, re.MULTILINE)
    java = re.findall(r"(?:most recent failure: |^: ).+", text, re.MULTILINE)
    return (python[-1:] or java or text.splitlines() or [""])[0].lstrip(": ")


def _make_task(examine_node, job, group, received):
    def task(_):
        executor = _own_executor()
        # Spark clears its own scratch folder, also after a task that it has killed.
        scratch = os.environ.get("SPARK_LOCAL_DIRS", "").split(",")[0] or tempfile.gettempdir()
        folder = os.path.join(scratch, "%s-%s" % (group, executor))
        if _claim(folder):
            received.add([dict(examine_node(job, folder), executor=executor)])
        else:
            time.sleep(1)  # holding this core sends the other tasks elsewhere

    return task


def _claim(folder):
    """True for only the first task on an executor, which then does the work."""
    try:
        os.mkdir(folder)
    except FileExistsError:
        return False
    return True


def _own_executor():
    """Spark does not tell a task its executor's id, so read it from the parent JVM's arguments."""
    process = os.getppid()
    try:
        while process:
            with open("/proc/%d/cmdline" % process, "rb") as file:
                words = file.read().decode("utf-8", "replace").split("\0")
            if "--executor-id" in words:
                return words[words.index("--executor-id") + 1]
            if "org.apache.spark.deploy.SparkSubmit" in words:
                return "driver"
            with open("/proc/%d/stat" % process) as file:
                process = int(file.read().rpartition(")")[2].split()[1])
    except OSError:
        pass
    return os.environ.get("SPARK_EXECUTOR_ID") or socket.gethostname()


def _answers_by_executor(received, executors, alive, failure, seconds):
    answers = {answer["executor"]: answer for answer in received}
    nodes = [dict(a, node="%s (executor %s)" % (a["host"], name)) for name, a in answers.items()]
    missing = sorted(executors - set(answers))[: max(0, len(executors) - len(answers))]
    for name in missing:
        if name not in alive:
            state, reason = "dead", "Spark has lost it"
        elif failure:
            state, reason = "failed", failure
        else:
            state, reason = "slow", "it was busy, or gave no answer within %g s" % seconds
        nodes.append({"node": "executor " + name, "state": state, "reason": reason})
    if not nodes:
        raise RuntimeError(failure or "no executor started within %g s" % seconds)
    return nodes
