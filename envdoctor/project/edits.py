"""Plans the edits that keep a repair in a project's files. Nothing is written here."""

from __future__ import annotations

import contextlib
import functools
import operator
import os
import re
from collections.abc import Callable, Iterator, Sequence

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from envdoctor.environment.requirements import allows
from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.repair import FileEdit
from envdoctor.project import edit_conda, edit_pip, edit_python, edit_toml
from envdoctor.project.drafts import CannotEdit, Drafts
from envdoctor.project.model import Bound, Declared, Project
from envdoctor.project.narrowing import Change, implies, spelled, unsupported_pythons
from envdoctor.project.requirements_file import quoted

Editor = Callable[[str, Change], str]


def plan_edits(
    project: Project, bounds: Sequence[Bound], python: str | None = None
) -> list[FileEdit]:
    """The edits after which the project's own tool installs versions within the bounds.

    Each package has at most one bound. `python` is the full version of another Python that the
    project is to use. Raises EnvdoctorError, with what to do by hand, if an edit is not safe.
    """
    drafts = Drafts()
    for bound in bounds:
        with _by_hand(f"add {_checked_text(bound)} to", project.main_file):
            changes = _changes(project, bound, drafts, python)
        written: set[str] = set()
        for change in changes:
            # A change edits every entry of a file that has the same range.
            may_be_done = change.declared is not None and change.declared.path in written
            written.add(_write(project, change, drafts, may_be_done))
    if python:
        _record_python(project, python, drafts)
    return drafts.edits()


@contextlib.contextmanager
def _by_hand(action: str, path: str) -> Iterator[None]:
    try:
        yield
    except (CannotEdit, ValueError) as error:
        raise EnvdoctorError(
            f"Cannot {action} {path}: {error}. Make that change by hand."
        ) from None


def _checked_text(bound: Bound) -> str:
    """The bound as a requirement. Refuses a name or a version that a file would read as more."""
    extras = f"[{','.join(bound.extras)}]" if bound.extras else ""
    text = f"{bound.name}{extras}{spelled(bound.specifier)}"
    words = (bound.name, *bound.extras, *(clause.version for clause in bound.specifier))
    if not all(re.fullmatch(r"\w[\w.+!*-]*", word, re.ASCII) for word in words):
        raise EnvdoctorError(f"{quoted(text)} is not the name of a package with a range.")
    return text


def _changes(project: Project, bound: Bound, drafts: Drafts, python: str | None) -> list[Change]:
    """Which of the project's requirements take the bound, and whether one is added."""
    # Outside conda's own files, a package of conda's can only be named as pip knows it.
    is_conda = bound.is_conda and project.tool in ("conda", "pixi")
    name = canonicalize_name(bound.name)
    named = [d for d in project.requirements if (d.name, d.is_conda) == (name, is_conda)]
    if bound.is_conda and not is_conda and not named:
        raise CannotEdit("only conda installs that package")
    bound = bound._replace(is_conda=is_conda)
    if project.tool == "uv" and edit_toml.is_overridden(drafts[_uv_root(project)], name):
        bound = bound._replace(extras=())
        named = [declared for declared in named if declared.role == "constraint"]
    pins = [d for d in named if bound.replaces_pin and not implies(bound.specifier, d.specifier)]
    changes = [Change(bound, declared) for declared in pins]
    bound = bound._replace(replaces_pin=False)
    # setup.cfg is not edited, so a requirements file beside it takes the bound.
    holders = _holders(project, bound, [d for d in named if not _is_read_only(d.path)])
    if not holders:
        changes.append(Change(bound))
    elif not {*holders} & {*pins} and not _is_implied(bound, holders, named, pins):
        wider = [d for d in holders if not implies(d.specifier, bound.specifier)]
        changes += [Change(bound, declared) for declared in wider or holders[:1]]
    return [_for_supported_pythons(project, change, python) for change in changes]


def _holders(project: Project, bound: Bound, named: list[Declared]) -> list[Declared]:
    """The requirements in which a bound has effect on every install that needs it."""
    roles = ["required"]
    if not bound.is_new and not bound.extras:
        roles.append("constraint")
        # An optional file of pip-tools has a lock of its own, and no say in the main one.
        if project.tool != "pip-tools" or bound.name not in project.locked:
            roles.append("optional")
    return next(filter(None, ([d for d in named if d.role == role] for role in roles)), [])


def _is_implied(
    bound: Bound, holders: list[Declared], named: list[Declared], replaced: list[Declared]
) -> bool:
    if all(Change(bound, declared).new_extras() for declared in holders):
        return False
    binding = [d.specifier for d in named if d.role != "optional" and d not in replaced]
    return all(
        implies(functools.reduce(operator.and_, binding, declared.specifier), bound.specifier)
        for declared in holders
    )


def _for_supported_pythons(project: Project, change: Change, python: str | None) -> Change:
    """uv and Poetry lock for all of a project's Pythons, and a release may support only some."""
    bound = change.bound
    is_cap = all(clause.operator in ("<", "<=", "!=") for clause in bound.specifier)
    if project.tool not in ("uv", "poetry") or (is_cap and not bound.is_new):
        return change  # under a cap, the tool finds an older release for an older Python
    if change.declared and not change.declared.path.endswith(".toml"):
        return change
    ranges = [p.specifier for p in project.pythons if p.path.endswith(".toml")]
    ranges = [specifier for specifier in ranges if not python or allows(specifier, python)]
    limits = unsupported_pythons(bound, functools.reduce(operator.and_, ranges, SpecifierSet()))
    # uv ignores the upper limits of a release's Requires-Python.
    limits = tuple(c for c in limits if project.tool == "poetry" or c.operator == ">=")
    return change._replace(pythons=limits)


def _write(project: Project, change: Change, drafts: Drafts, may_be_done: bool) -> str:
    """Returns the path of the file that takes the change."""
    declared = change.declared
    path = declared.path if declared else _file_for_new_entry(project, change.bound, drafts)
    text = _checked_text(change.bound)
    with _by_hand(f"change {declared} to {text} in" if declared else f"add {text} to", path):
        if _is_read_only(path):
            raise CannotEdit("`fix` does not edit that kind of file")
        if declared and not declared.is_from_index:
            raise CannotEdit("that package comes from a path, a URL or a source of its own")
        if not path.endswith(".toml") and not change.bound.is_conda:
            included = (d.path for d in project.requirements if d.role != "optional")
            for other in filter(_is_requirements_file, {path, project.main_file, *included}):
                edit_pip.refuse_hashes(drafts[other])
        edited = _editor(project, path, change)(drafts[path], change)
        if edited == drafts[path] and not may_be_done:
            raise CannotEdit("the requirement was not found in it")
        drafts[path] = edited
    return path


def _is_read_only(path: str) -> bool:
    return os.path.basename(path) in ("Pipfile", "setup.cfg")


def _is_requirements_file(path: str) -> bool:
    return not (path.endswith((".toml", ".yml", ".yaml")) or _is_read_only(path))


def _uv_root(project: Project) -> str:
    return os.path.join(project.folder, "pyproject.toml")


def _is_constraint(bound: Bound) -> bool:
    return not bound.is_new and not bound.extras


def _file_for_new_entry(project: Project, bound: Bound, drafts: Drafts) -> str:
    main = project.main_file
    if _is_constraint(bound) and project.tool == "uv":
        return _uv_root(project)
    if _is_constraint(bound) and _is_requirements_file(main):
        return next(iter(edit_pip.constraints_files(main, drafts[main])), main)
    if project.tool in ("pip", "uv", "pdm") and main.endswith(".toml"):
        required = (d.path for d in project.requirements if d.role == "required")
        if edit_toml.has_dynamic_dependencies(drafts[main]):
            return next(filter(_is_requirements_file, required), main)
    return main


def _editor(project: Project, path: str, change: Change) -> Editor:
    """The function that makes this change in this file."""
    is_new_entry = change.declared is None
    if _is_requirements_file(path):
        return edit_pip.add_line if is_new_entry else edit_pip.change_line
    if not path.endswith(".toml"):
        return edit_conda.add_entry if is_new_entry else edit_conda.change_entry
    if project.tool == "pixi":
        start = ("tool", "pixi") if os.path.basename(path) == "pyproject.toml" else ()
        edit = edit_toml.add_for_pixi if is_new_entry else edit_toml.change_for_pixi
        return functools.partial(edit, start=start)
    if project.tool == "poetry":
        return edit_toml.add_for_poetry if is_new_entry else edit_toml.change_for_poetry
    if not is_new_entry:
        return edit_toml.change_in_lists
    is_uv_constraint = project.tool == "uv" and _is_constraint(change.bound)
    return edit_toml.add_uv_constraint if is_uv_constraint else edit_toml.add_dependency


def _record_python(project: Project, python: str, drafts: Drafts) -> None:
    if not re.fullmatch(r"\d+\.\d+\.\d+(?:(?:a|b|rc)\d+)?", python):
        raise EnvdoctorError(f"{quoted(python)} is not a version of Python.")
    series, main = edit_python.series_of(python), project.main_file
    excluding = [p for p in project.pythons if not allows(p.specifier, python)]
    for path in dict.fromkeys(p.path for p in excluding if p.path.endswith("pyproject.toml")):
        with _by_hand(f"allow Python {series} in", path):
            drafts[path] = edit_python.allow_python(drafts[path], python)
    for path in edit_python.version_files(project):
        drafts[path] = edit_python.name_python(drafts[path], python)
    if _is_requirements_file(main):
        drafts[main] = edit_pip.note_python(drafts[main], series)
    elif project.tool in ("conda", "pixi"):
        _record_conda_python(project, series, drafts)


def _record_conda_python(project: Project, series: str, drafts: Drafts) -> None:
    """For conda and pixi, Python is one more package."""
    main = project.main_file
    bound = Bound("python", SpecifierSet(f"=={series}.*"), "", replaces_pin=True, is_conda=True)
    ranges = [p.specifier for p in project.pythons if p.path == main]
    declared = [Declared("python", old, main, is_conda=True) for old in (*ranges, SpecifierSet())]
    with _by_hand(f"ask for Python {series} in", main):
        for change in (Change(bound, old) for old in (*declared, None)):
            if change.declared and change.declared.specifier == bound.specifier:
                return
            before = drafts[main]
            drafts[main] = _editor(project, main, change)(before, change)
            if drafts[main] != before:
                return
