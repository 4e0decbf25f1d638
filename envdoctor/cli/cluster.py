"""The options of `check` that take it to a cluster."""

from __future__ import annotations

import argparse

from envdoctor.cli.result import Result, report_result
from envdoctor.cluster import DEFAULT_SECONDS
from envdoctor.doctor import Doctor


def add_arguments(parser: argparse.ArgumentParser) -> None:
    engine = parser.add_mutually_exclusive_group()
    for flag, metavar, purpose in (
        ("--ray", "ADDRESS", "also check every node of a Ray cluster"),
        ("--spark", "MASTER", "also check the executors of a Spark cluster"),
    ):
        engine.add_argument(flag, metavar=metavar, nargs="?", const="", help=purpose)
    parser.add_argument(
        "--cluster-timeout",
        metavar="SECONDS",
        type=float,
        default=DEFAULT_SECONDS,
        help="how long to wait for the cluster, and then for its nodes (default: %(default)s)",
    )


def is_wanted(arguments: argparse.Namespace) -> bool:
    return arguments.ray is not None or arguments.spark is not None


def execute(doctor: Doctor, arguments: argparse.Namespace) -> Result:
    from envdoctor.cluster.check import check_cluster
    from envdoctor.cluster.engines import RAY, SPARK
    from envdoctor.cluster.page import cluster_page

    engine = RAY if arguments.ray is not None else SPARK
    report = check_cluster(
        doctor,
        engine,
        getattr(arguments, engine.name),
        arguments.modules,
        hashes=arguments.hashes,
        seconds=arguments.cluster_timeout,
    )
    page = cluster_page(report, verbose=arguments.verbose, program=arguments.program)
    return report_result(report, doctor, arguments)._replace(page=page)
