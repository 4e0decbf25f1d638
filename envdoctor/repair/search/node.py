"""A failure that the search has met, with its diagnosis and how far the program got."""

from __future__ import annotations

import dataclasses
from typing import NamedTuple

from envdoctor.model.report import Finding, Report
from envdoctor.repair.search.trials import Trial

# No older release of a package brings back what Python itself has removed.
REMOVAL_RULES = ("python-removed-module", "python-removed-name", "distutils-missing")


class Node(NamedTuple):
    trial: Trial
    report: Report
    progress: int  # how often the program got further, on the way here

    @property
    def cause(self) -> Finding | None:
        return next((one for one in self.report.findings if one.severity != "note"), None)

    @property
    def blames_code(self) -> bool:
        return self.report.verdict == "code"

    @property
    def blames_python(self) -> bool:
        return self.cause is not None and self.cause.id in REMOVAL_RULES

    @property
    def points_at_environment(self) -> bool:
        failure = self.trial.failure
        is_in_package = failure.package is not None and not failure.is_ordinary_error
        return bool(self.cause or failure.loading or failure.signal or is_in_package)

    def with_unpinning(self) -> Node:
        attempt = dataclasses.replace(self.trial.attempt, may_unpin=True)
        return self._replace(trial=dataclasses.replace(self.trial, attempt=attempt))

    def step_to(self, trial: Trial) -> int:
        """1 if the user's code gets further there, -1 if less far, and 0 if there is no telling."""
        for (new_path, new_line), (old_path, old_line) in zip(trial.position, self.trial.position):
            if new_path != old_path:
                break
            if new_line != old_line:
                return 1 if new_line > old_line else -1
        return 0
