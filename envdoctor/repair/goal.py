"""What a repair has to achieve: a command passes, and perhaps findings of `check` are gone."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from envdoctor.environment.discovery import is_named_like_python
from envdoctor.examination.examiner import Examiner
from envdoctor.imports.entry_modules import main_modules
from envdoctor.model.report import Finding
from envdoctor.model.snapshot import Snapshot
from envdoctor.model.words import join_words
from envdoctor.project.model import Declared
from envdoctor.repair.packages import Packages
from envdoctor.repair.sandbox.redirection import wrapped_program
from envdoctor.repair.sandbox.rerun import Rerun

PROJECT_RULES = ("project-not-installed", "project-requirement-missing", "project-version-excluded")


class Goal(NamedTuple):
    rerun: Rerun
    subject: str  # what has to pass, in words that give away none of the command's arguments
    findings: tuple[Finding, ...] = ()
    requirements: tuple[Declared, ...] = ()  # of the project, that some of the findings are about

    def remaining_in(self, examiner: Examiner) -> tuple[Finding, ...]:
        """A trial's examiner does not read the project, so its requirements are compared here."""
        snapshot = examiner.examine()
        unmet = {one.name for one in self.requirements if not _is_met(one, snapshot)}
        again = (
            found
            for found in examiner.evaluate(snapshot).findings
            if found.severity != "note" and any(_is_same(found, one) for one in self.findings)
        )
        of_project = (one for one in self.findings if one.id in PROJECT_RULES)
        return (*(one for one in of_project if unmet & {*one.packages}), *again)


def _is_met(declared: Declared, snapshot: Snapshot) -> bool:
    name = declared.name
    version = snapshot.text(f"package.{name}") or snapshot.text(f"conda.{name}")
    build = snapshot.text(f"build.{name}")
    return version is not None and declared.allows(f"{version}+{build}" if build else version)


def _is_same(found: Finding, wanted: Finding) -> bool:
    is_about_it = not wanted.packages or not {*found.packages}.isdisjoint(wanted.packages)
    return found.id == wanted.id and is_about_it


def command_goal(rerun: Rerun) -> Goal:
    words = rerun.command
    if not is_named_like_python(words[0]):
        if at := wrapped_program(words):
            return command_goal(rerun._replace(command=words[at:]))._replace(rerun=rerun)
        return Goal(rerun, os.path.basename(words[0]))
    given = (word for before, word in zip(words, words[1:]) if before not in ("-W", "-X"))
    operand = next((word for word in given if word == "-c" or not word.startswith("-")), "-c")
    return Goal(rerun, "the command" if operand == "-c" else os.path.basename(operand))


def import_goal(
    findings: Sequence[Finding],
    packages: Packages | None,
    python: str,
    variables: Mapping[str, str],
    seconds: float,
) -> Goal:
    """The findings are gone, and the packages that they are about can be imported."""
    installed = packages.distributions if packages else {}
    named = (installed[name] for one in findings for name in one.packages if name in installed)
    modules = list(dict.fromkeys(module for one in named for module in main_modules(one)))
    code = "; ".join(f"import {module}" for module in modules) or "pass"
    subject = f"the check of {join_words(modules, most=3)}" if modules else "the check"
    return Goal(Rerun([python, "-c", code], variables, seconds), subject, tuple(findings))
