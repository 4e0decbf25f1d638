"""`run --try-remedies`: reruns a failing command under each remedy, changing nothing for good."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence

from envdoctor.examination.examiner import Examiner
from envdoctor.fix import changes
from envdoctor.fix.rerun import VARIABLE_ACTIONS, NotTried, Rerun, has_run_prelude
from envdoctor.fix.sandbox import Sandbox
from envdoctor.model.errors import CannotProbe
from envdoctor.model.report import Finding, Remedy, Report, Step
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.words import plural
from envdoctor.render.progress import Show
from envdoctor.runner.cause import failure_of, in_brief
from envdoctor.runner.child import RunResult
from envdoctor.runner.command import CommandRun
from envdoctor.runner.failure_rate import SAMPLE, FailureRate
from envdoctor.system import rule_data

_POSSIBLE = (*VARIABLE_ACTIONS, *changes.FILE_ACTIONS, "import_first", "load_first")
_OBSTACLES = {
    "rebuild": "it builds from source, and trials take wheels only",
    "conda": "it needs conda, and trials take wheels only",
    "run": "its command could not be undone",
}


def verify_remedies(run: CommandRun, seconds: float | None, show: Show) -> Report:
    """The report with each remedy marked, and the verified ones first."""
    report, examiner = run.report, run.examiner
    rerun = Rerun(run.command, run.variables, seconds or 60 + 3 * run.result.seconds)
    verifier = RemedyVerifier(examiner, rerun, run.result)
    alarms = [finding for finding in report.findings if finding.severity != "note"]
    total, done = sum(len(finding.remedies) for finding in alarms), 0
    findings = []
    for finding in report.findings:
        remedies = []
        for remedy in finding.remedies if finding in alarms else ():
            show(f"Trying: {remedy.text}", done, total)
            remedies.append(verifier.mark(remedy, trusted=_is_trusted(finding, examiner)))
            done += 1
        remedies.sort(key=lambda remedy: (True, None, False).index(remedy.verified))
        findings.append(dataclasses.replace(finding, remedies=tuple(remedies) or finding.remedies))
    findings.sort(key=lambda finding: not any(remedy.verified for remedy in finding.remedies))
    remark = (
        f"Ran it {plural(verifier.runs, 'more time')} to try remedies. "
        "Your environment is unchanged."
    )
    remark = remark if verifier.runs else "There was no remedy that could be tried."
    return dataclasses.replace(report, findings=tuple(findings), remarks=(*report.remarks, remark))


def _is_trusted(finding: Finding, examiner: Examiner) -> bool:
    """A project's settings may come with a checkout, so its rules must not choose what runs."""
    path = examiner.rule_set.find(finding.id).path
    folders = (os.path.abspath(folder) for folder in (rule_data.RULES, *examiner.options.rules))
    return path.startswith(tuple(os.path.join(folder, "") for folder in folders))


class RemedyVerifier:
    """Tries remedies for one failing command."""

    def __init__(self, examiner: Examiner, rerun: Rerun, ending: RunResult) -> None:
        self._examiner, self._rerun, self._ending = examiner, rerun, ending
        self._verdicts: dict[str, tuple[bool | None, str]] = {}
        self._copy_fails: bool | None = None
        self.runs = 0

    def mark(self, remedy: Remedy, *, trusted: bool) -> Remedy:
        if not trusted:
            return dataclasses.replace(
                remedy, trial="its rule is the project's; give --rules to try it"
            )
        key = f"{remedy.command} {remedy.code}"
        if key not in self._verdicts:
            try:
                self._verdicts[key] = self._try(remedy)
            except (NotTried, CannotProbe) as obstacle:
                self._verdicts[key] = None, str(obstacle)
            except OSError as error:
                self._verdicts[key] = None, f"no copy could be made: {error}"
        verified, trial = self._verdicts[key]
        return dataclasses.replace(remedy, verified=verified, trial=trial)

    def _try(self, remedy: Remedy) -> tuple[bool | None, str]:
        if not (remedy.command or remedy.code):
            raise NotTried("it is for you to do")
        for step in remedy.steps:
            if step.action not in _POSSIBLE:
                raise NotTried(_OBSTACLES.get(step.action, "it changes the system"))
        on_files = [step for step in remedy.steps if step.action in changes.FILE_ACTIONS]
        for step in on_files:
            changes.check_possible(step, self._snapshot)
        self._check_it_recurs()
        rerun = self._rerun
        for step in remedy.steps:
            rerun = rerun.with_variables(step) if step.action in VARIABLE_ACTIONS else rerun
        with _scratch_folder() as scratch:
            rerun = self._in_sandbox(rerun, on_files, scratch) if on_files else rerun
            if not remedy.code:
                return self._verdict(rerun)
            prelude = tempfile.mkdtemp(dir=scratch)
            verdict = self._verdict(rerun.with_prelude(remedy.code, prelude))
            if not has_run_prelude(prelude):
                raise NotTried("the command ignores PYTHONPATH, so no code can be put first")
            return verdict

    def _check_it_recurs(self) -> None:
        """Unless it fails again with no remedy, a run that passes under one proves nothing."""
        failed = [ending for ending in self._controls if ending.status]
        if not failed:
            raise NotTried(
                f"the command did not fail again in {plural(self._failure_rate.runs, 'run')}"
            )
        if _kind(self._ending) not in map(_kind, failed):
            raise NotTried(f"run again, with no input, it fails otherwise: {in_brief(failed[0])}")

    def _in_sandbox(self, rerun: Rerun, steps: Sequence[Step], scratch: str) -> Rerun:
        if os.name == "nt":
            raise NotTried("environments are not copied on Windows")
        original = self._examiner.open_environment().interpreter
        sandbox = Sandbox(original, os.path.join(scratch, "env"))
        if self._copy_fails is None:
            self._copy_fails = self._fails_there_too(sandbox)
        if not self._copy_fails:
            raise NotTried(
                "an unchanged copy of the environment does not fail, so it proves nothing"
            )
        for step in steps:
            changes.carry_out(step, sandbox, self._snapshot, rerun.variables)
        return sandbox.redirect(rerun)

    def _fails_there_too(self, sandbox: Sandbox) -> bool:
        ending = self._first_failure(
            sandbox.redirect(self._rerun), self._failure_rate.convincing_runs
        )
        if ending and ending.launch and not sandbox.holds(os.path.dirname(ending.launch.python)):
            raise NotTried("the command picks its own Python, and would not use a copy")
        return ending is not None and not ending.stopped

    def _verdict(self, rerun: Rerun) -> tuple[bool | None, str]:
        runs = self._failure_rate.convincing_runs
        ending = self._first_failure(rerun, runs)
        if ending is None:
            before = f", where it had failed in {self._failure_rate}" if runs > 1 else ""
            return True, f"the command succeeded{f' {runs} times' * (runs > 1)}{before}"
        if ending.stopped:
            return (
                None,
                f"no failure, but stopped unfinished after {rerun.seconds:.0f} s; see --timeout",
            )
        if self._is_the_same(ending):
            return False, "the command fails as before"
        return False, f"the command now fails otherwise: {in_brief(ending)}"

    def _is_the_same(self, ending: RunResult) -> bool:
        """Paths differ in a copy, so only the words before the first one count."""
        now, before = (in_brief(each).partition(os.sep)[0] for each in (ending, self._ending))
        return now == before

    def _first_failure(self, rerun: Rerun, runs: int) -> RunResult | None:
        endings = (self._run(rerun) for _ in range(runs))
        return next((ending for ending in endings if ending.status), None)

    def _run(self, rerun: Rerun) -> RunResult:
        self.runs += 1
        return rerun.run()

    @property
    def _failure_rate(self) -> FailureRate:
        return FailureRate.of(self._controls)

    @functools.cached_property
    def _controls(self) -> list[RunResult]:
        """Runs with no remedy."""
        endings: list[RunResult] = []
        # A crash often depends on timing or on addresses, and an exception seldom does.
        enough = 3 if self._ending.signal or self._ending.inner_signal else 1
        while len(endings) < (SAMPLE if FailureRate.of(endings).is_sporadic else enough):
            ending = self._run(self._rerun)
            endings.append(dataclasses.replace(ending, status=0) if ending.stopped else ending)
        return endings

    @functools.cached_property
    def _snapshot(self) -> Snapshot:
        return self._examiner.examine()


def _kind(ending: RunResult) -> tuple[str | None, bool]:
    """One fault may give different signals, and put different numbers in its message."""
    failure = failure_of(ending)
    return failure.exception, failure.signal is not None


@contextlib.contextmanager
def _scratch_folder() -> Iterator[str]:
    folder = os.path.realpath(tempfile.mkdtemp(prefix="envdoctor-"))
    try:
        yield folder
    finally:
        try:
            shutil.rmtree(folder, ignore_errors=True)
        except KeyboardInterrupt:  # a second Ctrl-C must not leave gigabytes behind
            shutil.rmtree(folder, ignore_errors=True)
            raise
