"""The Python API, a module for each function. By default they examine the running interpreter."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable
from typing import Any, Union

from envdoctor import diagnosis
from envdoctor.cluster import DEFAULT_SECONDS
from envdoctor.doctor import Doctor, Options
from envdoctor.logs.parse import read_failure
from envdoctor.logs.sources import read_exception, read_file, read_stream, with_text
from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.failure import Failure
from envdoctor.model.report import Explanation, Report
from envdoctor.publishing import take_snapshot
from envdoctor.snapshots.file import SnapshotFile

Path = Union[str, "os.PathLike[str]"]


def listed(values: Path | Iterable[Path]) -> list[str]:
    """One name or path stands for a list of one."""
    several = [values] if isinstance(values, (str, os.PathLike)) else values
    return [os.fspath(value) for value in several]


def make_doctor(
    python: Path | None,
    snapshot: Path | None,
    rules: Path | Iterable[Path],
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    *,
    cache: bool = True,
) -> Doctor:
    return Doctor(
        Options(
            python=None if python is None else os.fspath(python),
            snapshot=None if snapshot is None else os.fspath(snapshot),
            rules=listed(rules),
            select=listed(select),
            ignore=listed(ignore),
            cache=cache,
        )
    )


def check(
    modules: Iterable[str] = (),
    *,
    python: Path | None = None,
    snapshot: Path | None = None,
    rules: Path | Iterable[Path] = (),
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    cache: bool = True,
    ray: bool | str | None = None,
    spark: Any = None,
    cluster_timeout: float = DEFAULT_SECONDS,
) -> Report:
    """Predict what fails in an environment, or only what importing `modules` would meet.

    The arguments mean what the options of `envdoctor check` do. Bad input raises EnvdoctorError.
    `ray` and `spark` take an address, or True for this process's live session, which is left
    running. `spark` also takes a SparkSession or a SparkContext.
    """
    doctor = make_doctor(python, snapshot, rules, select, ignore, cache=cache)
    if not ray and not spark:
        return doctor.check(listed(modules))
    if ray and spark:
        raise EnvdoctorError("give `ray` or `spark`, not both")

    from envdoctor.cluster.check import check_cluster
    from envdoctor.cluster.engines import RAY, SPARK

    engine, given = (RAY, ray) if ray else (SPARK, spark)
    # Ray has one session to a process, so its context object says no more than True does.
    where = "" if given is True or (ray and not isinstance(ray, str)) else given
    return check_cluster(doctor, engine, where, listed(modules), seconds=cluster_timeout)


def diagnose(
    log: str | bytes | os.PathLike[str] | BaseException,
    *,
    probe: bool = True,
    python: Path | None = None,
    snapshot: Path | None = None,
    rules: Path | Iterable[Path] = (),
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    cache: bool = True,
) -> Report:
    """Find the cause of a failure, given its log's text, a `pathlib.Path` to it, or an exception.

    The arguments mean what the options of `envdoctor diagnose` do. Bad input raises EnvdoctorError.
    """
    if not probe and (python is not None or snapshot is not None):
        raise EnvdoctorError("probe=False examines no environment; drop it, or python and snapshot")
    doctor = make_doctor(python, snapshot, rules, select, ignore, cache=cache)
    raised_here = isinstance(log, BaseException) and python is None and snapshot is None
    target = doctor.target() if raised_here else None
    return diagnosis.diagnose(doctor, _read(log), probe=probe, target=target)


def _read(log: object) -> Failure:
    if isinstance(log, BaseException):
        return read_exception(log)
    if isinstance(log, os.PathLike):
        return read_file(os.fspath(log))
    if isinstance(log, bytes):
        return read_stream(io.BytesIO(log), "the log")
    if not isinstance(log, str):
        raise EnvdoctorError(
            f"a log is text, bytes, a path or an exception, not {type(log).__name__}"
        )
    if "\n" not in log and os.path.isfile(log):
        raise EnvdoctorError(
            f"a string is the log's own text; to read that file, give Path({log!r})"
        )
    return with_text(read_failure(log), "the log")


def explain(
    rule: str,
    *,
    python: Path | None = None,
    snapshot: Path | None = None,
    rules: Path | Iterable[Path] = (),
    cache: bool = True,
) -> Explanation:
    """The page of the rule with this id or alias, and how it stands in an environment."""
    return make_doctor(python, snapshot, rules, cache=cache).explain(rule)


def snapshot(
    *, python: Path | None = None, rules: Path | Iterable[Path] = (), cache: bool = True
) -> SnapshotFile:
    """An environment's facts, fit to publish. The result has `to_dict()` and `save(path)`."""
    return take_snapshot(make_doctor(python, None, rules, cache=cache))
