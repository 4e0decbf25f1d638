"""How many runs it takes to believe that a failure is gone, since some crashes are sporadic."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from envdoctor.runner.child import RunResult

SAMPLE, MOST_RUNS = 5, 30
DOUBT = 0.01  # the accepted chance that a failure which is still there stays away that long


class FailureRate(NamedTuple):
    failures: int
    runs: int

    @classmethod
    def of(cls, endings: Sequence[RunResult]) -> FailureRate:
        return cls(sum(bool(ending.status) for ending in endings), len(endings))

    @property
    def is_sporadic(self) -> bool:
        return self.failures < self.runs

    @property
    def convincing_runs(self) -> int:
        if not self.is_sporadic:
            return 1
        # A small sample may flatter, so count one more run that passed.
        passing = 1 - self.failures / (self.runs + 1)
        return min(MOST_RUNS, math.ceil(math.log(DOUBT) / math.log(passing)))

    def __str__(self) -> str:
        return f"{self.failures} of {self.runs} runs"
