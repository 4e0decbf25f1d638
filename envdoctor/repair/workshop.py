"""Sets up what the search works with: the project, the installers, the index and the copies."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Sequence

from envdoctor.environment.discovery import Target
from envdoctor.environment.interpreter import Interpreter
from envdoctor.environment.requirements import marker_values
from envdoctor.examination.examiner import Examiner
from envdoctor.model.errors import EnvdoctorError
from envdoctor.project.discovery import find_project
from envdoctor.project.model import Declared, Project
from envdoctor.releases.index.package_index import Index, IndexUnavailable, read_index_settings
from envdoctor.releases.index.store import Store
from envdoctor.releases.platform_fit import Platform
from envdoctor.remedies.installers import uses_uv
from envdoctor.repair.install.index_variables import project_index_variables, uv_index_variables
from envdoctor.repair.install.installer import Installer
from envdoctor.repair.install.uv import Uv
from envdoctor.repair.packages import Packages
from envdoctor.repair.pins import Pins
from envdoctor.repair.sandbox.copy import is_system_python
from envdoctor.repair.sandbox.file_changes import installer_variables
from envdoctor.repair.sandbox.rerun import NotTried, Rerun
from envdoctor.repair.search.catalog import Catalog
from envdoctor.repair.search.trial_environment import Subject, TrialEnvironment


class Workshop:
    """`examiner` is for the user's environment. Raises EnvdoctorError for a broken project file."""

    def __init__(self, examiner: Examiner, command: Sequence[str], scratch: str) -> None:
        self._examiner, self._command, self._scratch = examiner, command, scratch
        variables = examiner.options.variables
        # Variables such as PYTHONPATH may hide the environment's own packages, or stop Python.
        self._own_variables = {
            k: v for k, v in variables.items() if k not in ("PYTHONPATH", "PYTHONHOME")
        }
        self._snapshot = examiner.with_target(examiner.target, self._own_variables).examine()
        self._environments: dict[str | None, TrialEnvironment | NotTried] = {}
        self._catalogs: dict[str | None, Catalog] = {}
        self._index_variables: dict[str, str] = {}
        self.subject: Subject | None = None
        if self._snapshot.get("python.starts") is True:
            self.subject = self._open_subject(installer_variables(variables))

    @property
    def installable(self) -> list[Declared]:
        """What the project asks for, and the search can install. pixi keeps records of its own."""
        pins = self.subject.pins if self.subject else None
        return pins.installable() if pins and pins.project and pins.project.tool != "pixi" else []

    def examine(self, target: Target, rerun: Rerun) -> Examiner:
        """For the search's own diagnoses. It weighs the pins itself, so these ignore them."""
        variables = {**rerun.variables, **self._index_variables}
        return self._examiner.with_target(target, variables, reads_project=False)

    def environment(self, python: Interpreter | None) -> TrialEnvironment:
        """The copy of the user's environment, or its counterpart on another Python."""
        key = python.executable if python else None
        if key not in self._environments:
            try:
                self._environments[key] = self._make_environment(python)
            except NotTried as reason:
                self._environments[key] = reason
        environment = self._environments[key]
        if isinstance(environment, NotTried):
            raise environment
        return environment

    def catalog(self, python: Interpreter | None) -> Catalog:
        platform = Platform.of(self._snapshot)
        if python:
            platform = platform._replace(python=".".join(map(str, python.version)))
        return self._catalogs.setdefault(platform.python, Catalog(self._open_index, platform))

    def _make_environment(self, python: Interpreter | None) -> TrialEnvironment:
        if self.subject is None:
            raise NotTried("Python does not start")
        try:
            folder = tempfile.mkdtemp(dir=self._scratch)
            return TrialEnvironment(self.subject, folder, python, self.catalog(python))
        except OSError as error:
            folder = os.path.dirname(self._scratch)
            raise NotTried(f"no copy can be made in {folder}: {error.strerror}") from None

    def _open_subject(self, variables: dict[str, str]) -> Subject:
        packages = Packages(self._examiner.target.python, variables)
        if is_system_python(packages.interpreter):  # much of it may be in the user site
            packages = Packages(self._examiner.target.python, self._own_variables)
        project = self._find_project(packages)
        pins = Pins(project, self._find_other_projects(project, packages), packages)
        self._index_variables = project_index_variables(pins.project)
        for_uv = {**variables, **self._index_variables}
        outage = None
        try:
            prefix, prefers_uv = packages.interpreter.prefix, uses_uv(self._snapshot)
            settings = read_index_settings(for_uv, prefix=prefix, prefers_uv=prefers_uv)
            for_uv.update(uv_index_variables(settings, for_uv))
        except IndexUnavailable as error:
            outage = str(error)
        not_installed = {*pins.required} - {*packages.versions}
        uv = Uv(for_uv, packages.buildable | not_installed, outage)
        installer = Installer(uv, packages, self._snapshot, variables)
        return Subject(packages, pins, installer, variables)

    def _find_project(self, packages: Packages) -> Project | None:
        if problem := self._snapshot.text("project.problem"):
            raise EnvdoctorError(problem)
        if self._snapshot.text("project.tool") is None:  # there is none, or it is not this one's
            return None
        python = packages.interpreter
        # In a workspace of uv's, the working folder chooses the member.
        is_uvs = self._snapshot.text("project.tool") == "uv"
        folder = None if is_uvs else self._snapshot.text("project.folder")
        return find_project(folder or os.getcwd(), marker_values(python), python.prefix)

    def _find_other_projects(self, own: Project | None, packages: Packages) -> list[Project]:
        """Those of the working folder and of the command's script."""
        scripts = (word for word in self._command if word.endswith(".py") and os.path.isfile(word))
        folders = [os.getcwd(), *(os.path.dirname(os.path.abspath(path)) for path in scripts)]
        markers = marker_values(packages.interpreter)
        found = (find_project(folder, markers, None) for folder in dict.fromkeys(folders))
        others = {one.folder: one for one in found if one}
        return [one for folder, one in others.items() if own is None or folder != own.folder]

    def _open_index(self) -> Index:
        options, cache = self._examiner.options, self._examiner.cache_folder
        return Index(
            {**options.variables, **self._index_variables},
            prefix=self._snapshot.text("python.prefix"),
            prefers_uv=uses_uv(self._snapshot),
            store=Store(cache and os.path.join(cache, "releases")),
        )
