"""Edits and refreshes real projects with their own tools, and then installs them afresh."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from packaging.markers import default_environment
from packaging.specifiers import SpecifierSet

from envdoctor.model.errors import EnvdoctorError
from envdoctor.project.compile_header import compile_call
from envdoctor.project.discovery import find_project
from envdoctor.project.edits import plan_edits
from envdoctor.project.locking import missing_tool, refresh_lock
from envdoctor.project.model import Bound
from tests.support import command
from tests.support.conda_channel import PLATFORM, CondaChannel
from tests.support.index import IndexServer
from tests.support.venvs import Venv, find_python

CAP = Bound("base", SpecifierSet("<2"), "app uses base.old")
NEW = Bound("added", SpecifierSet(), "it is imported", is_new=True)
# Neither is the newest that the bounds allow, and `foreign` is no part of the project.
VERSIONS = {"base": "1.0", "added": "1.0", "foreign": "1.0"}
REPAIRED = {"app": "1.0", "base": "1.0", "older": "1.0", "other": "1.0", "added": "1.0"}
PROJECT = '[project]\nname = "mine"\nversion = "1"\nrequires-python = ">=3.8"\n'


class Workshop:
    """A project's folder, an environment outside it, and an index."""

    def __init__(self, root, server):
        self.root, self.server, self.folder = root, server, root / "project"
        self.folder.mkdir()
        self.venv = Venv(root / "env")
        settings = ("PIP_", "UV_", "POETRY_", "PIXI_", "CONDA_", "MAMBA_")
        self.variables = {k: v for k, v in os.environ.items() if not k.startswith(settings)}
        self.variables |= {k: v for k, v in server.variables().items() if v and k != "UV_NO_CONFIG"}
        self.variables |= {"HOME": str(root / "home"), "POETRY_KEYRING_ENABLED": "false"}
        self.variables |= {f"XDG_{kind}_HOME": str(root / kind) for kind in ("CACHE", "CONFIG")}
        self.variables |= {"XDG_CONFIG_DIRS": str(root / "CONFIG"), "UV_PYTHON_DOWNLOADS": "never"}
        self.publish("app", "1.0", "base", "other")
        self.publish("base", "1.0", "older")
        for release in ("base 1.5", "base 2.0", "older 1.0", "other 1.0", "added 1.0", "added 1.1"):
            self.publish(*release.split())
        self.publish("foreign", "1.0")

    def publish(self, name, version, *requires, **options):
        self.server.add_wheel(name, version, {f"{name}.py": ""}, requires=requires, **options)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)

    def run(self, program, *words, **more):
        if not shutil.which(program, path=self.variables["PATH"]):
            command.lacking(program)
        variables = {**dict.fromkeys(os.environ), **self.variables, **more}
        result = command.run(program, *words, env=variables, cwd=self.folder)
        assert result.returncode == 0, result.stdout + result.stderr

    def project(self, prefix=None):
        return find_project(str(self.folder), default_environment(), prefix)

    def repair(self, bounds, versions):
        self.publish("other", "2.0")  # the lock must not move to it
        project = self.project()
        for edit in plan_edits(project, bounds):
            Path(edit.path).write_bytes(edit.after)
        files = self.files()
        python = str(self.venv.python)
        refresh_lock(project, versions, python=python, uv="uv", variables=self.variables)
        assert self.files() == files

    def files(self):
        return {path for root in (self.folder, self.venv.root) for path in root.rglob("*")}

    def installed(self):
        return dict(path.stem.split("-") for path in self.venv.site.glob("*.dist-info"))

    def pip_install(self):
        pip = (sys.executable, "-m", "pip", "--python", self.venv.python)
        self.run(*pip, "install", "-r", "requirements.txt")


@pytest.fixture
def shop(tmp_path):
    with IndexServer() as server:
        yield Workshop(tmp_path, server)


def test_pip_installs_within_the_bounds(shop):
    shop.write("requirements.txt", "app\n")
    shop.repair([CAP, NEW], VERSIONS)
    shop.pip_install()
    assert shop.installed() == {"app": "1.0", "base": "1.5", "other": "2.0", "added": "1.1"}


def uv_project(shop):
    shop.write("pyproject.toml", PROJECT + 'dependencies = ["app"]\n')
    shop.run("uv", "lock", "--python", shop.venv.python)


def uv_sync(shop):
    shop.run("uv", "lock", "--check", "--python", shop.venv.python)
    shop.run("uv", "sync", "--python", shop.venv.python, UV_PROJECT_ENVIRONMENT=shop.venv.root)


def test_uv_locks_the_versions_of_the_repair_and_keeps_the_others(shop):
    uv_project(shop)
    shop.repair([CAP, NEW], VERSIONS)
    uv_sync(shop)
    assert shop.installed() == REPAIRED


def test_a_version_that_does_not_fit_leaves_the_others_exact(shop):
    uv_project(shop)
    shop.repair([CAP, NEW], {**VERSIONS, "other": "9"})
    uv_sync(shop)
    assert shop.installed() == REPAIRED


def test_uv_still_locks_for_a_python_that_the_new_release_does_not_support(shop):
    uv_project(shop)
    shop.publish("base", "3.0", requires_python=">=3.9")
    shop.publish("base", "3.1", requires_python=">=3.9")
    floor = Bound("base", SpecifierSet(">=3"), "why", requires_python=SpecifierSet(">=3.9"))
    shop.repair([floor], {"base": "3.0"})
    uv_sync(shop)
    assert shop.installed() == {"app": "1.0", "base": "3.0", "other": "1.0"}


def poetry_project(shop, program, dependencies='app = "*"'):
    """`poetry1` is Poetry 1, under the name that CI gives it."""
    path = shutil.which(program) or command.lacking(program)
    (shop.root / "bin").mkdir()
    (shop.root / "bin/poetry").symlink_to(path)
    shop.variables["PATH"] = f"{shop.root / 'bin'}:{shop.variables['PATH']}"
    source = f'[[tool.poetry.source]]\nname = "own"\nurl = "{shop.server.url}"\n'
    start = f"[tool.poetry]\npackage-mode = false\n{source}"
    table = f'[tool.poetry.dependencies]\npython = "^3.8"\n{dependencies}\n'
    standard = PROJECT + 'dependencies = ["app"]\n'
    shop.write("pyproject.toml", start + (table if dependencies else standard))
    shop.run("poetry", "lock", "--no-cache", VIRTUAL_ENV=shop.venv.root)


def poetry_install(shop):
    shop.run("poetry", "check", "--lock")
    shop.run("poetry", "install", VIRTUAL_ENV=shop.venv.root)


@pytest.mark.parametrize(
    ("program", "dependencies"), [("poetry", 'app = "*"'), ("poetry", ""), ("poetry1", 'app = "*"')]
)
def test_poetry_locks_the_versions_of_the_repair_and_keeps_the_others(shop, program, dependencies):
    poetry_project(shop, program, dependencies)
    shop.repair([CAP, NEW], VERSIONS)
    assert "foreign" not in (shop.folder / "poetry.lock").read_text()
    assert not list(shop.root.rglob("virtualenvs/*"))
    poetry_install(shop)
    assert shop.installed() == REPAIRED


@pytest.mark.parametrize("dependencies", ['app = "*"', 'app = "*"\nbase = ">=1"'])
def test_poetry_still_locks_for_a_python_that_the_new_release_does_not_support(shop, dependencies):
    poetry_project(shop, "poetry", dependencies)
    supported = SpecifierSet(">=3.9,<3.99")
    for version in ("3.0", "3.1"):
        shop.publish("base", version, requires_python=str(supported))
    floor = Bound("base", SpecifierSet(">=3"), "why", requires_python=supported)
    shop.repair([floor], {"base": "3.0"})
    poetry_install(shop)
    assert shop.installed() == {"app": "1.0", "base": "3.0", "other": "1.0"}


@pytest.mark.parametrize("tool", ["uv", "poetry"])
def test_a_failure_gives_the_tools_reason_and_leaves_the_lock(shop, tool):
    uv_project(shop) if tool == "uv" else poetry_project(shop, "poetry")
    before = (shop.folder / f"{tool}.lock").read_bytes()
    with pytest.raises(EnvdoctorError, match=rf"^{tool} cannot refresh .*base ?\(?>=9") as error:
        shop.repair([Bound("base", SpecifierSet(">=9"), "why")], {"base": "9"})
    assert "\n" not in str(error.value)
    assert (shop.folder / f"{tool}.lock").read_bytes() == before


COMPILERS = {
    "pip-compile": ["pip-compile", "--no-emit-index-url"],
    "uv": ["uv", "pip", "compile", "--python", sys.executable],
}


@pytest.mark.parametrize("tool", COMPILERS)
def test_a_compiled_file_keeps_its_header_and_its_hashes(shop, tool):
    shop.write("requirements.in", "app\n")
    shop.run(*COMPILERS[tool], "--generate-hashes", "requirements.in", "-o", "requirements.txt")
    header = (shop.folder / "requirements.txt").read_text().partition("app==")[0]
    shop.repair([CAP, NEW], VERSIONS)
    text = (shop.folder / "requirements.txt").read_text()
    assert text.partition("added==")[0] == header
    assert text.count("--hash") == len(REPAIRED)
    shop.pip_install()
    assert shop.installed() == REPAIRED


def test_a_header_that_names_a_script_is_kept_and_not_run(shop):
    shop.write("requirements/base.in", "app\n")
    shop.write("requirements/more.in", "foreign\n")
    files = ["requirements/base.in", "requirements/more.in", "-o", "requirements/base.txt"]
    shop.run(*COMPILERS["pip-compile"], *files, CUSTOM_COMPILE_COMMAND="touch ran")
    shop.repair([CAP, NEW], VERSIONS)
    text = (shop.folder / "requirements/base.txt").read_text()
    assert "#    touch ran\n" in text
    assert shop.server.host not in text
    assert dict(shop.project().locked) == {**REPAIRED, "foreign": "1.0"}


def test_an_option_that_could_run_or_write_something_is_not_passed_on(tmp_path):
    (tmp_path / "r.in").touch()
    files = {"lock_file": str(tmp_path / "r.txt"), "main_file": str(tmp_path / "r.in")}
    header = "# autogenerated by uv\n#    uv pip compile -U r.in -p ./python -o other.txt --extra=a"
    assert compile_call(text=header, **files).arguments == ["--extra", "a", "r.in"]
    with pytest.raises(EnvdoctorError, match="the option --pip-args"):
        compile_call(text="#    pip-compile --pip-args='--log x' r.in", **files)


def test_a_missing_tool_is_named(shop):
    shop.write("pyproject.toml", "[tool.poetry]\n")
    python = str(shop.venv.python)
    assert missing_tool(shop.project(), {"PATH": ""}, python) is None
    shop.write("poetry.lock", "")
    assert "poetry, which is not installed" in missing_tool(shop.project(), {"PATH": ""}, python)


def test_a_pip_compile_on_another_python_is_not_used(shop):
    shop.write("requirements.in", "app\n")
    shop.run(*COMPILERS["pip-compile"])
    lock = shop.folder / "requirements.txt"
    lock.write_text(re.sub(r"with Python [\d.]+", "with Python 3.7", lock.read_text()))
    python = find_python("3.7") or command.lacking("Python 3.7")
    sentence = missing_tool(shop.project(), shop.variables, str(python))
    assert sentence.endswith("Install pip-tools for Python 3.7.")


@pytest.fixture
def channel(tmp_path):
    channel = CondaChannel(tmp_path / "channel")
    channel.add("app", "1.0", depends=["base", "other"])
    for release in ("base 1.0", "base 1.5", "base 2.0", "other 1.0", "added 1.0"):
        channel.add(*release.split())
    return channel


def conda_versions(prefix):
    return {path.parent.name: path.read_text() for path in prefix.glob("share/*/version")}


def test_pixi_locks_within_the_bounds_and_keeps_the_others(shop, channel):
    workspace = f'[workspace]\nchannels = ["{channel.url}"]\nplatforms = ["{PLATFORM}"]\n'
    shop.write("pixi.toml", workspace + '[dependencies]\napp = "*"\n')
    shop.run("pixi", "lock", "--no-install")
    channel.add("other", "2.0")
    shop.repair([CAP._replace(is_conda=True), NEW._replace(is_conda=True)], {"base": "1.5"})
    shop.run("pixi", "install", "--locked")
    installed = conda_versions(shop.folder / ".pixi/envs/default")
    assert installed == {"app": "1.0", "base": "1.5", "other": "1.0", "added": "1.0"}


def test_an_edited_environment_file_installs_within_the_bounds(shop, channel):
    shop.write("environment.yml", f"channels:\n- {channel.url}\ndependencies:\n- app\n- base=1\n")
    (shop.root / "conda/conda-meta").mkdir(parents=True)
    bounds = [Bound("base", SpecifierSet("<1.5"), "why"), NEW]
    project = shop.project(str(shop.root / "conda"))
    (edit,) = plan_edits(project, [bound._replace(is_conda=True) for bound in bounds])
    Path(edit.path).write_bytes(edit.after)
    prefix = shop.root / "fresh"
    shop.run("micromamba", "create", "-y", "--no-rc", "-p", prefix, "-f", "environment.yml")
    assert conda_versions(prefix) == {"app": "1.0", "base": "1.0", "other": "1.0", "added": "1.0"}
