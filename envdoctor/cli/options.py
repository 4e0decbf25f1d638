"""The options that several commands share."""

from __future__ import annotations

import argparse

from envdoctor.doctor import Doctor, Options
from envdoctor.settings import THRESHOLDS


def add_environment(parser: argparse.ArgumentParser, *, snapshot: bool = True) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--python", metavar="PATH", help="the interpreter or environment folder to examine"
    )
    if snapshot:
        source.add_argument(
            "--snapshot", metavar="FILE", help="take the facts from a snapshot; probe nothing"
        )
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", metavar="DIR", action="append", default=[], help="also load the rules in DIR"
    )


def add_evaluation(parser: argparse.ArgumentParser) -> None:
    add_rules(parser)
    for flag, metavar, purpose in (
        ("--select", "ID", "use only this rule"),
        ("--ignore", "ID[:PACKAGE]", "hide a rule's findings, or those about one package"),
    ):
        parser.add_argument(
            flag, metavar=metavar, action="extend", type=_split, default=[], help=purpose
        )
    parser.add_argument(
        "--fail-on",
        choices=THRESHOLDS,
        type=str.lower,
        help="the least severity that gives exit status 1 (default: warning)",
    )


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=("text", "json", "markdown"), type=str.lower, default="text"
    )
    parser.add_argument("--output", metavar="FILE", help="write the report to FILE")
    parser.add_argument(
        "--color", choices=("auto", "always", "never"), type=str.lower, default="auto"
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="show notes and every remedy")


def _split(names: str) -> list[str]:
    return [name.strip() for name in names.split(",") if name.strip()]


def make_doctor(arguments: argparse.Namespace) -> Doctor:
    given = vars(arguments)
    return Doctor(
        Options(
            python=given.get("python"),
            discover=arguments.discover,
            snapshot=given.get("snapshot"),
            rules=given.get("rules", ()),
            select=given.get("select", ()),
            ignore=given.get("ignore", ()),
            cache=not given.get("no_cache"),
            session=given.get("session", False),
            variables=arguments.variables,
        )
    )
