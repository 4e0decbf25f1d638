"""Joins the steps. The command line, the Python API, the notebook and the clusters call this."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from envdoctor.engine.evaluation import evaluate, select_rules
from envdoctor.engine.rule_set import load_rules
from envdoctor.environment.discovery import Target, discover_target, named_target, running_target
from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.failure import Failure
from envdoctor.model.report import Explanation, Report
from envdoctor.model.snapshot import Snapshot
from envdoctor.probes.environment import Environment, Request
from envdoctor.probes.gather import gather, open_environment
from envdoctor.settings import read_settings
from envdoctor.system.cache import Cache, default_folder


@dataclass(frozen=True)
class Options:
    python: str | None = None
    discover: bool = False  # without `python`: look for an environment, or take the running one
    snapshot: str | None = None  # a file to take the facts from, in place of probing
    rules: Sequence[str] = ()
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    cache: bool = True
    session: bool = False  # asked from a notebook, whose live state counts if it is the patient
    variables: Mapping[str, str] = field(default_factory=lambda: dict(os.environ))


class Doctor:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.settings = read_settings()
        self.cache = Cache(default_folder(options.variables) if options.cache else None)
        self.rule_set = load_rules([*self.settings.rules, *options.rules], self.cache)
        self.settings.check_ids(self.rule_set.find)
        select = options.select or self.settings.select
        self.selection = select_rules(
            self.rule_set, select, [*self.settings.ignore, *options.ignore]
        )

    def target(self) -> Target:
        options = self.options
        if options.python is not None:
            return named_target(options.python, options.variables)
        return discover_target(options.variables) if options.discover else running_target()

    def open_environment(
        self,
        modules: Sequence[str] = (),
        failure: Failure | None = None,
        *,
        hashes: bool = False,
        target: Target | None = None,
    ) -> Environment:
        for name in modules:
            if not all(part.isidentifier() for part in name.split(".")):
                hint = (
                    f"use --python {name}" if os.path.isdir(name) else "give what you would import"
                )
                raise EnvdoctorError(f"`{name}` is not a module's name; {hint}")
        session = self.options.session and self.options.python is None
        request = Request(self.rule_set.facts, tuple(modules), failure, hashes, session)
        return open_environment(target or self.target(), self.options.variables, request)

    def examine(
        self,
        modules: Sequence[str] = (),
        failure: Failure | None = None,
        *,
        hashes: bool = False,
        target: Target | None = None,
    ) -> Snapshot:
        if self.options.snapshot is None:
            return gather(
                self.open_environment(modules, failure, hashes=hashes, target=target), self.cache
            )
        if modules or hashes:
            raise EnvdoctorError(
                "a snapshot holds facts, not files, so it can only be checked whole"
            )
        from envdoctor.snapshots.file import load_snapshot

        return load_snapshot(self.options.snapshot)

    def evaluate(self, snapshot: Snapshot, failure: Failure | None = None) -> Report:
        return replace(evaluate(self.selection, snapshot, failure), remarks=tuple(self._remarks()))

    def _remarks(self) -> Iterator[str]:
        if self.options.snapshot is not None:
            yield f"The facts are from the snapshot {self.options.snapshot}."
        if len(self.selection.rules) < len(self.rule_set.rules):
            yield f"Using only {len(self.selection.rules)} of the {len(self.rule_set.rules)} rules."

    def check(self, modules: Sequence[str] = (), *, hashes: bool = False) -> Report:
        return self.evaluate(self.examine(modules, hashes=hashes))

    def explain(self, name: str) -> Explanation:
        from envdoctor.engine.explanation import explain_rule

        rule = self.rule_set.find(name)
        try:
            snapshot = self.examine()
        except EnvdoctorError as error:
            # The page is worth reading even with no environment to hold it against.
            if self.options.python is not None or self.options.snapshot is not None:
                raise
            snapshot = Snapshot({}, str(error))
        return explain_rule(rule, snapshot)
