"""Starts the walk at each place that the user named, and joins the results."""

from __future__ import annotations

import contextlib
import gc
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from envdoctor.environment.interpreter import Interpreter
from envdoctor.imports.owners import Owners
from envdoctor.logs.providers import listed_owner
from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.names import with_parents
from envdoctor.program import statements
from envdoctor.program.absence import Absence
from envdoctor.program.calls import UNKNOWN_ARGUMENTS, follow
from envdoctor.program.entries import Entry, list_entries
from envdoctor.program.faults import Fault, Missing, Outcome, Place, Reach
from envdoctor.program.frame import Frame, Walk
from envdoctor.program.importer import STANDARD_LIBRARY, Importer
from envdoctor.program.notebooks import MAGIC_CALL
from envdoctor.program.scripts import Start
from envdoctor.program.values import Constant, Function, LoadedModule, Scope
from envdoctor.program.workarounds import may_be_worked_around

RECURSION_LIMIT = 6000  # each import in a chain takes about ten of Python's own frames
_CHANGES_PATH = re.compile(
    rb"sys\.path\b *[.+=\[]|addsitedir|meta_path|import path\b.*sys|from sys import.* path"
    + rf"|\bchdir\(|{MAGIC_CALL}\(.*\b(?:cd|writefile|git clone|wget|curl)\b".encode()
)
_INSTALLS = re.compile(
    rf"{MAGIC_CALL}\(.*\b(?:pip3?|conda|mamba|uv)\b.* (?:install|add)\b".encode()
)
_RUNS_PIP = re.compile(
    rb"(?:call|run|system|Popen|output|main)\(\s*[^)]{0,80}\bpip3?\b[^)]{0,20}\binstall\b"
)


class Analysis(NamedTuple):
    faults: Sequence[Fault]  # the surest first
    reach: Mapping[str, Reach]  # of each module that it asks the environment for, found or not
    package_modules: int  # how many of those are installed packages'
    own_files: Sequence[str]
    unreadable: Sequence[str]  # for each file that cannot be read, the cause
    is_program: bool = False  # as opposed to modules alone


class Analyzer:
    def __init__(self, absence: Absence, owners: Owners, interpreter: Interpreter) -> None:
        self._graph, self._owners, self._absence = absence.modules.graph, owners, absence
        self._importer = Importer(self._graph, owners, absence, interpreter, self._run_module)
        constants = {**self._graph.constants, "typing.TYPE_CHECKING": False}
        self._walk = Walk(self._importer, absence, constants, statements.run)
        self._outcome = Outcome()
        self._in_folder: set[LoadedModule] = set()
        self._required: set[Missing] = set()  # what stops code that is only likely to run

    def analyze(self, paths: Sequence[str], starts: Sequence[Start]) -> Analysis:
        """`paths` are files and folders. Raises EnvdoctorError if the program cannot be read."""
        with _room_for_trees():
            files = self._graph.finder.files
            folders = {path: list_entries(path, files) for path in paths if files.is_folder(path)}
            for path in paths:
                home = self._importer.import_root(os.path.dirname(path))
                known = [entry.path for entry in folders.get(path, ())]
                self._importer.add_project(path if path in folders else home, known)
            for path in (path for path in paths if path not in folders):
                self._start(self._load_file(path, Constant("__main__")), Reach.CERTAIN)
            for start in starts:
                self._start(self._importer.load_source(start.source, start.party), start.reach)
            entries = [entry for listed in folders.values() for entry in listed]
            loaded = [self._load_file(entry.path, None) for entry in entries]
            uncalled = self._follow_uncalled_functions()
            self._start_entries(entries, loaded)
            analysis = self._conclude(uncalled)
        return analysis._replace(is_program=bool(paths) or _is_about_script(starts, analysis))

    def _run_module(self, module: LoadedModule) -> None:
        frame = Frame(self._walk, Scope(module, module.names), outcome=module.outcome)
        if error := module.source.syntax_error:
            missing = Missing("refusal", module.module.name, f"SyntaxError: {error.msg}")
            place = Place(module, error.lineno or 1, None)
            module.outcome.add_faults([Fault(missing, (place,), missing.exception)])
        with contextlib.suppress(RecursionError):
            statements.run(frame, module.source.tree.body if module.source.tree else ())

    def _load_file(self, path: str, name: Constant | None) -> LoadedModule:
        module, finder = self._importer.locate(path)
        parents = filter(None, map(finder.find, with_parents(module.name)[:-1]))
        loaded = [self._importer.load_by_import(parent, finder) for parent in parents]
        if name is None and loaded:
            name = Constant(module.name)  # a package's own script is rarely run
        main = self._importer.load(module, finder, name)
        for parent in loaded:
            main.outcome.add_loads({parent: Reach.CERTAIN})
        return main

    def _start(self, module: LoadedModule, reach: Reach) -> None:
        # A notebook that installs packages as it runs is not judged by what is installed now.
        if module.source.cells and _INSTALLS.search(module.source.text):
            reach = Reach.OPTIONAL
        for parent in module.outcome.loads:
            if parent.module.name in with_parents(module.module.name):
                self._outcome.add_faults(parent.outcome.faults.values(), reach)
        self._outcome.add_faults(module.outcome.faults.values(), reach)
        self._outcome.add_loads({module: reach})

    def _start_entries(self, entries: Sequence[Entry], modules: Sequence[LoadedModule]) -> None:
        """A module that the project imports only where that works is no place to start."""
        guarded = self._walk.guarded_imports
        optional = {
            module
            for module in modules
            if not guarded.isdisjoint(with_parents(module.module.name)[1:] or [module.module.name])
        }
        self._in_folder.update(modules)
        for entry, module in zip(entries, modules):
            is_optional = module in optional and entry.reach is not Reach.CERTAIN
            self._start(module, Reach.OPTIONAL if is_optional else entry.reach)
            if entry.is_in_use and not is_optional:
                self._require(module.outcome)

    def _require(self, outcome: Outcome) -> None:
        faults = outcome.faults.values()
        self._required.update(fault.missing for fault in faults if fault.reach is Reach.CERTAIN)

    def _follow_uncalled_functions(self) -> dict[Function, Outcome]:
        """The user's functions that no call was followed into: a framework may call them."""
        walk, outcomes = self._walk, {}
        for function in walk.own_functions:  # following one may define more
            if function not in walk.calls:
                with contextlib.suppress(RecursionError):
                    outcomes[function] = follow(walk, function, UNKNOWN_ARGUMENTS)[0]
        # One that turned out to be called counts only through its callers.
        return {function: one for function, one in outcomes.items() if function not in walk.called}

    def _conclude(self, uncalled: dict[Function, Outcome]) -> Analysis:
        loaded = list(self._importer.loaded.values())
        own = [module for module in loaded if module.is_own]
        followed = {
            f: (o, self._reach_of(f, own)) for f, o in uncalled.items() if o.faults or o.loads
        }
        for function, (outcome, reach) in followed.items():
            function.scope.module.outcome.add_loads(outcome.loads, reach)
        reached = _spread(self._outcome.loads)
        for function, (outcome, reach) in followed.items():
            home = reached.get(function.scope.module, Reach.OPTIONAL)
            if function in self._walk.started and home is Reach.CERTAIN:
                self._require(outcome)
            self._outcome.add_faults(outcome.faults.values(), min(reach, home))
        unreadable = dict(self._importer.unreadable)
        for module in own:
            if reached.get(module) is Reach.CERTAIN and module.source.path in unreadable:
                raise EnvdoctorError(unreadable[module.source.path])
        changes_path = any(_CHANGES_PATH.search(module.source.text) for module in own)
        faults = (
            self._grade(fault, changes_path=changes_path)
            for fault in self._outcome.faults.values()
            if not self._is_own_module(fault)
            and not may_be_worked_around(fault, loaded, self._graph, self._owners)
        )
        others = sorted((m for m in reached if not m.is_own), key=reached.__getitem__)
        return Analysis(
            sorted(faults, key=lambda fault: -fault.reach),
            {module.module.name: reached[module] for module in others},
            sum(bool(m.module.path) and m.party != STANDARD_LIBRARY for m in others),
            sorted({module.source.path for module in own if module.source.tree}),
            list(unreadable.values()),
        )

    def _reach_of(self, function: Function, own: Sequence[LoadedModule]) -> Reach:
        name = function.node.name
        if name in self._walk.guarded_words:
            return Reach.OPTIONAL
        is_registered = function.node.decorator_list or function.cls or name.startswith("test")
        if is_registered or function.scope.module in self._in_folder:
            return Reach.POSSIBLE
        use = re.compile(rf"(?<!def )\b{name}\b".encode())
        is_used = any(use.search(module.source.text) for module in own)
        return Reach.POSSIBLE if is_used else Reach.OPTIONAL

    def _is_own_module(self, fault: Fault) -> bool:
        """Whether a file of the project has the name, and may be put on the path somehow."""
        missing = fault.missing
        is_top_level = missing.kind == "module" and not missing.module
        return is_top_level and missing.name in self._importer.own_names

    def _grade(self, fault: Fault, *, changes_path: bool) -> Fault:
        """A package is optional if only some runs import it."""
        missing = fault.missing
        if not self._absence.is_not_installed(missing):
            return fault
        is_elsewhere = changes_path and not listed_owner(missing.dotted)
        is_installed_first = any(
            place.module.is_own and _RUNS_PIP.search(place.module.source.text)
            for place in fault.trail
        )
        is_needed = fault.reach is Reach.CERTAIN or missing in self._required
        if is_needed and not (is_elsewhere or is_installed_first):
            return fault
        return fault._replace(reach=Reach.OPTIONAL)


def _is_about_script(starts: Sequence[Start], analysis: Analysis) -> bool:
    """A name that is also a module's counts as a script only if the script alone fails."""
    failing = {fault.trail[0].module.source for fault in analysis.faults}
    scripts = (start for start in starts if start.party)
    return any(start.reach is Reach.CERTAIN or start.source in failing for start in scripts)


def _spread(starts: dict[LoadedModule, Reach]) -> dict[LoadedModule, Reach]:
    """The reach of every module that these load, directly or not."""
    reached, pending = dict(starts), list(starts)
    while pending:
        module = pending.pop()
        for other, step in module.outcome.loads.items():
            reach = min(reached[module], step)
            if other not in reached or reached[other] < reach:
                reached[other] = reach
                pending.append(other)
    return reached


@contextlib.contextmanager
def _room_for_trees() -> Iterator[None]:
    """With millions of syntax nodes alive, the garbage collector would take most of the time."""
    was_collecting, limit = gc.isenabled(), sys.getrecursionlimit()
    gc.disable()
    sys.setrecursionlimit(max(limit, RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        if not gc.get_freeze_count():
            # This moves the nodes into the oldest generation, without three searches on the way.
            gc.freeze()
            gc.unfreeze()
        if was_collecting:
            gc.enable()
