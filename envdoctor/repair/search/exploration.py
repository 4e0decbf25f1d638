"""Searches for an attempt with which the goal is reached.

Each distinct failure is a node. The remedies of its diagnosis are tried first, and followed for as
long as the error changes. Then come experiments, always from the failure that got furthest.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence

from packaging.specifiers import SpecifierSet

from envdoctor.environment.interpreter import Interpreter
from envdoctor.environment.requirements import allows
from envdoctor.model.report import Report
from envdoctor.repair.attempt import Attempt, Move, Range
from envdoctor.repair.install.uv import Conflict, Unreachable
from envdoctor.repair.packages import Packages
from envdoctor.repair.pins import describe_pin
from envdoctor.repair.sandbox.rerun import NotTried
from envdoctor.repair.search.catalog import Catalog, parse_version
from envdoctor.repair.search.experiments import Experiments
from envdoctor.repair.search.loosening import loosened
from envdoctor.repair.search.node import Node
from envdoctor.repair.search.proposals import Proposals, can_try, first_sentences
from envdoctor.repair.search.pythons import other_pythons
from envdoctor.repair.search.suspects import involved_packages, named_extras, named_packages
from envdoctor.repair.search.trial_environment import Subject
from envdoctor.repair.search.trials import Stop, Trial, Trials

MOST_RUNS_ON_A_GUESS = 10  # while nothing suggests that the environment is at fault
MOST_LOOSENED = 25  # how often an experiment is loosened, for it to be resolvable


class Found(Exception):
    def __init__(self, trial: Trial) -> None:
        self.trial = trial


class Search:
    """`subject` is None if the interpreter does not start. Only variables can be tried then."""

    def __init__(
        self,
        trials: Trials,
        subject: Subject | None,
        catalog: Callable[[Interpreter | None], Catalog],
        first_report: Report,
    ) -> None:
        self._trials, self._subject, self._catalog = trials, subject, catalog
        self._leads = [Node(trials.first, first_report, 0)]
        self._seen = {_key(trials.first): self._leads[0]}
        self._answered: set[tuple[object, str]] = set()  # each failure, with moves that have run
        self.tried: dict[str, str] = {}  # the outcome of each attempt, in words
        self.obstacle: str | None = None  # why the search ended early

    @property
    def furthest(self) -> Node:
        """Of failures that got equally far, the latest has the most remedies behind it.

        One on another Python has to get further than those on the user's own.
        """
        return max(reversed(self._leads), key=lambda n: (n.progress, not n.trial.attempt.python))

    @property
    def has_changed_failure(self) -> bool:
        """Whether any attempt made the command fail in another way."""
        return len(self._seen) > 1

    @property
    def needs_user(self) -> bool:
        """Whether the cause is known, and has a remedy that only the user can carry out."""
        cause = self.furthest.cause
        if cause is None or cause.confidence == "possible":
            return False
        return any(one.command and not can_try(one, self._prefix) for one in cause.remedies)

    def run(self, good: Mapping[str, str], *, unpin: bool) -> Trial | None:
        """The result may move pins, even without `unpin`: that is then the last resort."""
        try:
            self._run(good, unpin=unpin)
        except Found as found:
            return found.trial
        except Stop as reason:
            self.obstacle = str(reason)
        except NotTried as reason:
            self.obstacle = f"Could not try other versions: {reason}."
        return None

    def _run(self, good: Mapping[str, str], *, unpin: bool) -> None:
        root, subject = self._leads[0], self._subject
        self._try_good(root, good)
        if not root.blames_code:
            self._install_project(root)
            self._follow(root)
        if subject is None:
            return
        if self._trials.first.result.status and not self.needs_user:
            self._experiment(subject)
        self._try_good(root.with_unpinning(), good)
        last_resorts = [self._move_pins, self._change_python]
        excluded_pythons = functools.partial(self._change_python, against_project=True)
        for resort in [*(last_resorts if unpin else reversed(last_resorts)), excluded_pythons]:
            if not (self.needs_user or self.furthest.blames_code):
                resort(subject)

    def _try_good(self, node: Node, good: Mapping[str, str]) -> None:
        if good and self._subject:
            order = self._rank(node, self._subject)[1]
            for ranges in self._experiments(node, self._subject).as_in(good, order):
                self._try(node, ranges, is_guess=True)

    def _install_project(self, root: Node) -> None:
        """The environment may simply not have what the project asks for, or has locked."""
        if self._subject is None or self._subject.pins.project is None:
            return
        pins, packages = self._subject.pins, self._subject.packages
        unmet = [
            Range(
                one.name, one.specifier, "project", f"you ask for {describe_pin(one)}", one.extras
            )
            for one in pins.installable()
        ]
        versions, locked = packages.all_versions, pins.project.locked if pins.project else {}
        why = "as in the lock file"
        strayed = [
            Range(name, SpecifierSet(f"=={locked[name]}"), "project", why)
            for name in versions
            if name in locked
            and pins.is_from_index(name)
            and parse_version(locked[name]) != parse_version(versions[name])
            and allows(pins.specifier(name), locked[name])
        ]
        self._try(root, unmet)
        self._try(root, [*unmet, *strayed] if strayed else [])

    def _follow(self, node: Node, *, is_lead: bool = True) -> None:
        """Try the remedies of the node's diagnosis, and those of each new failure in turn."""
        packages = node.trial.packages or (self._subject and self._subject.packages)
        proposals = [*Proposals(node.trial.examiner, packages, self._prefix).of(node.report)]
        if packages:
            named = named_packages(node.trial.failure, packages)
            proposals += [[one] for one in named_extras(node.trial.failure, named, packages)]
        for moves in proposals:
            self._try(node, moves, is_lead=is_lead)

    def _experiment(self, subject: Subject, first_lead: int = 0) -> None:
        pending: dict[int, Iterator[list[Range]]] = {}
        exhausted: set[int] = set()
        while leads := [at for at in range(first_lead, len(self._leads)) if at not in exhausted]:
            at = max(reversed(leads), key=lambda at: self._leads[at].progress)
            node = self._leads[at]
            if node.blames_code or node.blames_python or self._is_hopeless():
                return
            if at not in pending:
                pending[at] = self._in_time(node, subject)
            if (ranges := next(pending[at], None)) is None:
                exhausted.add(at)
            else:
                self._try(node, ranges, is_guess=True)

    def _move_pins(self, subject: Subject) -> None:
        if not subject.pins.declared:
            return
        for lead in dict.fromkeys([self._leads.index(self.furthest), 0]):
            self._follow(self._leads[lead].with_unpinning())
        node = self.furthest.with_unpinning()
        for ranges in self._in_time(node, subject) if node.trial.result.status else ():
            if not self._is_hopeless():
                self._try(node, ranges, is_guess=True)

    def _change_python(self, subject: Subject, *, against_project: bool = False) -> None:
        node, project = self.furthest, subject.pins.project
        if (project and project.uses_conda) or not (self._has_lead and node.trial.result.status):
            return
        if against_project and not (project and project.pythons):
            return
        node = max(
            (lead for lead in reversed(self._leads) if not lead.trial.attempt.may_unpin),
            key=lambda lead: lead.progress,
        )
        kept = [one for one in node.trial.attempt.ranges if one.basis != "experiment"]
        why = first_sentences(node.cause.message) if node.cause and node.blames_python else ""
        for python in other_pythons(subject.packages.interpreter, subject.variables):
            if bool(subject.pins.excluding_python(python)) == against_project:
                self._search_on_python(Attempt(tuple(kept), python, why_python=why), subject)

    def _search_on_python(self, attempt: Attempt, subject: Subject) -> None:
        known = len(self._leads)
        trial = self._run_attempt(attempt, is_lead=True)
        start = self._seen.get(_key(trial)) if trial else None
        if start and len(self._leads) == known and not (start.blames_python or start.blames_code):
            # The failure is the same, but older releases may have wheels for this Python.
            involved = self._rank(start, subject)
            self._try(start, self._experiments(start, subject).likeliest(*involved), is_guess=True)
        self._experiment(subject, first_lead=known)

    @property
    def _has_lead(self) -> bool:
        return len(self._leads) > 1 or self._leads[0].points_at_environment

    def _is_hopeless(self) -> bool:
        return not self._has_lead and self._trials.judge.budget.runs >= MOST_RUNS_ON_A_GUESS

    def _in_time(self, node: Node, subject: Subject) -> Iterator[list[Range]]:
        self._trials.show("Reading the dates of the releases")
        return self._experiments(node, subject).in_time(*self._rank(node, subject))

    def _experiments(self, node: Node, subject: Subject) -> Experiments:
        attempt, packages = node.trial.attempt, node.trial.packages or subject.packages
        catalog = self._catalog(attempt.python)
        return Experiments(catalog, packages, subject.pins, attempt)

    def _rank(self, node: Node, subject: Subject) -> tuple[list[str], list[str]]:
        packages: Packages = node.trial.packages or subject.packages
        named = named_packages(node.trial.failure, packages)
        return named, involved_packages(named, self._trials.imported(node.trial), packages)

    def _try(
        self, node: Node, moves: Sequence[Move], *, is_guess: bool = False, is_lead: bool = True
    ) -> None:
        attempt = node.trial.attempt.extended(moves) if moves else None
        if attempt is None or attempt == node.trial.attempt:
            return
        # On another Python, the same failure only calls for moves that could not be installed yet.
        question = node.trial.signature, " ".join(map(str, moves))
        is_repeat = attempt.python and not attempt.may_unpin and question in self._answered
        if not is_repeat and self._run_attempt(attempt, is_guess=is_guess, is_lead=is_lead):
            self._answered.add(question)

    def _run_attempt(
        self, attempt: Attempt, *, is_guess: bool = False, is_lead: bool
    ) -> Trial | None:
        """None if it could not be run. Raises Found if it passes."""
        trial = self._run_loosened(attempt)
        if trial is None:
            return None
        if trial.result.stopped:
            raise Stop(
                f"With {attempt}, it ran for {trial.result.seconds:.0f} s without failing, and was"
                " stopped. That proves nothing: give a command that ends, or a longer --timeout."
            )
        if not trial.passed:
            self._follow_failure(trial, is_guess=is_guess, is_lead=is_lead)
        elif self._trials.is_proved(trial):
            raise Found(trial)
        else:
            self.tried[str(trial.attempt)] = "passed only by chance"
        return trial

    def _follow_failure(self, trial: Trial, *, is_guess: bool, is_lead: bool) -> None:
        """Diagnose a failure that is new on its Python, and try its remedies."""
        if _key(trial) in self._seen or self._is_hopeless():
            return
        is_known = any(signature == trial.signature for _, signature in self._seen)
        self._trials.show("Diagnosing the new failure")
        step = self.furthest.step_to(trial)
        child = Node(trial, trial.diagnose(), self.furthest.progress + step)
        self._seen[_key(trial)] = child
        # Old versions fail in many ways of their own. Only getting further makes a guess a lead.
        is_lead = not is_known and (step > 0 or (is_lead and step == 0 and not is_guess))
        if is_lead:
            self._leads.append(child)
        self._follow(child, is_lead=is_lead)

    def _run_loosened(self, attempt: Attempt) -> Trial | None:
        for _ in range(MOST_LOOSENED):
            try:
                trial = self._trials.run(attempt)
            except Unreachable as outage:
                self.obstacle = f"Could not try other versions: {outage}."
                return None
            except NotTried as reason:
                looser = None
                if isinstance(reason, Conflict) and self._subject:
                    looser = loosened(attempt, reason, self._subject.packages)
                if looser is None:
                    self.tried.setdefault(str(attempt), f"not tried: {reason}")
                    return None
                attempt = looser
            else:
                is_same = trial.signature == self._trials.first.signature and not trial.passed
                self.tried[str(attempt)] = "fails as before" if is_same else str(trial)
                return trial
        return None

    @property
    def _prefix(self) -> str:
        return self._subject.packages.interpreter.prefix if self._subject else "\0"


def _key(trial: Trial) -> tuple[str | None, object]:
    python = trial.attempt.python
    return python.executable if python else None, trial.signature
