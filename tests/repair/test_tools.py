"""`fix` on projects that their own tools have installed. The cure lasts, and it can be undone."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.support import command
from tests.support.conda_channel import PLATFORM, CondaChannel
from tests.support.index import IndexServer
from tests.support.repairs import BrokenProject, fingerprint, moves
from tests.support.venvs import Venv

BASE = {"1.0": "old = 1", "1.5": "old = 1", "2.0": "new = 1"}
WEB = "from base import old"
PROJECT = '[project]\nname = "mine"\nversion = "1"\nrequires-python = ">=3.8"\n'
DEPENDENCIES = 'dependencies = ["web==1.0"]  # mine\n'


@pytest.fixture
def project(tmp_path, monkeypatch):
    """`web` needs a name that the newest `base` has lost. No tool sees the machine's settings."""
    for name in list(os.environ):
        if name.startswith(("PIP_", "UV_", "POETRY_", "PIXI_", "CONDA", "MAMBA", "XDG_")):
            monkeypatch.delenv(name)
    (folder := tmp_path.resolve() / "project").mkdir()
    with IndexServer() as index:
        project = BrokenProject(folder, tmp_path / "scratch", index)
        project.variables |= {"HOME": tmp_path / "home", "XDG_CONFIG_DIRS": tmp_path / "home"}
        project.variables |= {"POETRY_KEYRING_ENABLED": "false", "UV_PYTHON_DOWNLOADS": "never"}
        # A tool that turns to a public index meets a proxy that refuses.
        project.variables |= {"https_proxy": index.root, "HTTPS_PROXY": index.root}
        project.variables |= {"no_proxy": "127.0.0.1", "NO_PROXY": "127.0.0.1"}
        project.publish("base", BASE)
        project.publish("web", {"1.0": WEB}, ["base"])
        write(project, "app.py", "import web\n")
        yield project


def write(project, name, text):
    (project.folder / name).write_text(text)


def use(project, program, *words, **options):
    """Run one of the project's tools, and return its output."""
    ran = project.run(shutil.which(program) or command.lacking(program), *words, **options)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout.strip()


def pip_install(project, prefix, *words):
    python = Venv(prefix).python
    use(project, sys.executable, "-m", "pip", "--python", python, "install", *words)
    return python


def state(project):
    """The files of the project, and of its environment wherever that is."""
    return {**project.state(), **fingerprint(project.python.parents[1])}


def fix(project, files, **options):
    """Repair the project, and return its state from before."""
    assert not project.works()
    before = state(project)
    result = project.fix("--yes", **options)
    assert (result["status"], result["files"]) == ("fixed", files), result
    assert moves(result) == {"base": ("2.0", "1.5")}
    assert project.works()
    return before


def undo(project, *options):
    ran = project.doctor("fix", "--undo", "--yes", "--format", "json", *options)
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)["undo"]


def test_pip_with_an_index_that_only_pip_knows(project, tmp_path):
    settings = tmp_path / "pip.conf"
    settings.write_text(f"[global]\nindex-url = {project.index.url}\n")
    project.variables |= {"PIP_CONFIG_FILE": settings}
    project.variables |= {"PIP_INDEX_URL": None, "UV_DEFAULT_INDEX": None, "UV_INDEX_URL": None}
    write(project, "requirements.txt", "web==1.0  # mine\n")
    pip_install(project, project.folder / ".venv", "-r", "requirements.txt")
    before = fix(project, ["requirements.txt"])
    assert project.read().startswith("web==1.0  # mine\nbase<2  # ")
    assert project.works(pip_install(project, tmp_path / "fresh", "-r", "requirements.txt"))
    undo(project)
    assert state(project) == before


def test_pip_tools_with_hashes(project, tmp_path):
    write(project, "requirements.in", "web==1.0\n")
    use(project, "pip-compile", "--generate-hashes", "--no-emit-index-url")
    pip_install(project, project.folder / ".venv", "-r", "requirements.txt")
    before = fix(project, ["requirements.in", "requirements.txt"])
    fresh = pip_install(project, tmp_path / "fresh", "--require-hashes", "-r", "requirements.txt")
    assert project.works(fresh)
    undo(project)
    assert state(project) == before


def uv_project(project):
    """The index is set in the project alone."""
    project.variables |= {"PIP_INDEX_URL": None, "UV_DEFAULT_INDEX": None}
    index = f'[[tool.uv.index]]\nurl = "{project.index.url}"\ndefault = true\n'
    write(project, "pyproject.toml", PROJECT + DEPENDENCIES + index)
    use(project, "uv", "sync", "--python", sys.executable)


@pytest.mark.parametrize("words", [None, ["uv", "run", "app.py"]], ids=["python", "uv run"])
def test_uv(project, tmp_path, words):
    uv_project(project)
    before = fix(project, ["pyproject.toml", "uv.lock"], words=words)
    use(project, "uv", "run", "--locked", "app.py")
    fresh = {"UV_PROJECT_ENVIRONMENT": tmp_path / "fresh"}
    use(project, "uv", "run", "--python", sys.executable, "app.py", env=fresh)
    undo(project)
    assert state(project) == before


def test_undo_leaves_the_files_if_the_user_has_edited_one(project):
    uv_project(project)
    fix(project, ["pyproject.toml", "uv.lock"])
    write(project, "pyproject.toml", project.read("pyproject.toml") + "# edited\n")
    edited = [project.read(name) for name in ("pyproject.toml", "uv.lock")]
    kept = undo(project)["kept"]
    assert [Path(path).name for path in kept] == ["pyproject.toml", "uv.lock"]
    assert [project.read(name) for name in ("pyproject.toml", "uv.lock")] == edited
    assert project.installed()["base"] == "2.0"


def poetry_project(project):
    """The index is set in the project alone."""
    project.variables |= {"PIP_INDEX_URL": None, "UV_DEFAULT_INDEX": None}
    source = f'[[tool.poetry.source]]\nname = "own"\nurl = "{project.index.url}"\n'
    table = '[tool.poetry.dependencies]\npython = "^3.8"\nweb = "1.0"  # mine\n'
    write(project, "pyproject.toml", f"[tool.poetry]\npackage-mode = false\n{source}{table}")


def test_poetry_run_with_the_environment_outside_the_project(project, tmp_path):
    poetry_project(project)
    project.variables["POETRY_VIRTUALENVS_PATH"] = tmp_path / "environments"
    use(project, "poetry", "install")
    (project.python,) = tmp_path.glob("environments/*/bin/python")
    words = ["poetry", "run", "python", "app.py"]
    before = fix(project, ["pyproject.toml", "poetry.lock"], words=words)
    fresh = Venv(tmp_path / "fresh")
    use(project, "poetry", "install", env={"VIRTUAL_ENV": fresh.root})
    assert project.works(fresh.python)
    undo(project, "--python", project.python)
    assert state(project) == before


def test_without_poetry_the_files_stay_and_the_user_is_told(project):
    poetry_project(project)
    Venv(project.folder / ".venv")
    use(project, "poetry", "install")
    files = [project.read(name) for name in ("pyproject.toml", "poetry.lock")]
    result = project.fix("--yes", env={"PATH": project.python.parent})
    assert (result["status"], result["applied"], result["files"]) == ("needs-you", True, [])
    (remedy,) = result["for_you"]
    assert "poetry, which is not installed" in remedy["text"]
    assert "`base<2`" in remedy["text"]
    assert [project.read(name) for name in ("pyproject.toml", "poetry.lock")] == files
    assert project.works()


# A build backend in the project's folder, so that no build tool has to come from an index.
BACKEND = """
import os, zipfile

def build_editable(folder, *_, **__):
    with open("pyproject.toml") as file:
        listed = file.read().partition("dependencies = ")[2].partition("\\n[")[0]
    requires = "".join(f"Requires-Dist: {line}\\n" for line in eval(listed))
    info = {
        "METADATA": f"Metadata-Version: 2.1\\nName: mine\\nVersion: 1\\n{requires}",
        "WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n",
        "RECORD": "",
    }
    with zipfile.ZipFile(os.path.join(folder, "mine-1-py3-none-any.whl"), "w") as wheel:
        wheel.writestr("mine.pth", os.path.abspath("src"))
        for name, text in info.items():
            wheel.writestr(f"mine-1.dist-info/{name}", text)
    return "mine-1-py3-none-any.whl"

build_wheel = build_editable
"""


def test_a_plain_pyproject_with_an_editable_install(project, tmp_path):
    build = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    write(project, "pyproject.toml", PROJECT + DEPENDENCIES + build)
    write(project, "backend.py", BACKEND)
    (project.folder / "src").mkdir()
    write(project, "src/mine.py", "import web\n")
    write(project, "app.py", "import mine\n")
    pip_install(project, project.folder / ".venv", "-e", ".")
    before = fix(project, ["pyproject.toml"])
    assert project.works(pip_install(project, tmp_path / "fresh", "-e", "."))
    undo(project)
    assert state(project) == before


def add_module(channel, name, version, code, *requires, libraries=()):
    info = f"site-packages/{name}-{version}.dist-info"
    headers = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    files = {
        f"site-packages/{name}/__init__.py": code,
        f"{info}/METADATA": "\n".join([*headers, *(f"Requires-Dist: {r}" for r in requires)]),
        f"{info}/INSTALLER": "conda",
        f"{info}/RECORD": f"{name}/__init__.py,,\n",
    }
    channel.add(name, version, files, depends=["python", *requires, *libraries], noarch="python")


@pytest.fixture
def channel(tmp_path):
    """The same packages as on the index, which must not be taken from there."""
    channel = CondaChannel(tmp_path / "channel")
    channel.add_python()
    channel.add("pip", "1.0")  # conda adds it to every Python
    add_module(channel, "web", "1.0", WEB, "base")
    for version, code in BASE.items():
        add_module(channel, "base", version, code)
    return channel


def conda_version(project):
    (record,) = project.python.parents[1].glob("conda-meta/base-*.json")
    return json.loads(record.read_text())["version"]


def conda_create(project, tool, prefix):
    use(project, tool, "env", "create", "-y", "-p", prefix, "-f", "environment.yml")
    return prefix / "bin/python"


def conda_project(project, channel, tool, root):
    """`tool` is the only one of its kind on PATH."""
    (root / "bin").mkdir()
    (root / "bin" / tool).symlink_to(shutil.which(tool) or command.lacking(tool))
    project.variables |= {"PATH": f"{root / 'bin'}:{os.defpath}", "CONDA_PKGS_DIRS": root / "pkgs"}
    channels = f"channels:\n  - {channel.url}\n"
    write(project, "environment.yml", f"{channels}dependencies:\n  - python\n  - web=1.0\n")
    project.python = conda_create(project, tool, root / "environment")


@pytest.mark.parametrize("tool", ["micromamba", "conda"])
def test_conda(project, channel, tmp_path, tool):
    """A channel in the user's settings is not asked, and no other package is updated."""
    channel.add("openssl", "1.0")
    channel.add("pip", "2.0", depends=["openssl"])
    conda_project(project, channel, tool, tmp_path)
    channel.add("openssl", "2.0")
    shutil.rmtree(tmp_path / "pkgs/cache", ignore_errors=True)
    (settings := tmp_path / "condarc").write_text(f"channels: [{project.index.root}/unused]\n")
    before = fix(project, ["environment.yml"], env={"CONDARC": settings})
    assert conda_version(project) == "1.5"
    assert not [request for request in project.index.requests if "unused" in request.path]
    assert project.works(conda_create(project, tool, tmp_path / "fresh"))
    undo(project, "--python", project.python)
    assert state(project) == before


def test_an_experiment_takes_a_release_that_conda_has(project, channel, tmp_path):
    project.publish("sums", {"1.0": "answer = 42", "2.0": "answer = 41"})
    channel.add("libsums", "1.0")
    add_module(channel, "sums", "1.7", "answer = 42", libraries=["libsums"])
    add_module(channel, "sums", "2.0", "answer = 41")
    add_module(channel, "web", "1.0", "import sums\nassert sums.answer == 42", "sums")
    conda_project(project, channel, "micromamba", tmp_path)
    assert moves(project.fix("--yes")) == {"sums": ("2.0", "1.7"), "libsums": (None, "1.0")}
    assert not [request for request in project.index.requests if "libsums" in request.path]


def test_a_conda_project_is_told_that_it_may_need_an_older_python(project, channel, tmp_path):
    add_module(channel, "base", "1.5", "raise SystemError('built for another Python')")
    add_module(channel, "base", "1.0", "old = 1", libraries=["python <3"])
    conda_project(project, channel, "micromamba", tmp_path)
    fix = project.fix("--yes")
    assert fix["status"] == "not-found" and "an older Python" in fix["notices"][-1]


def test_a_conda_trial_leaves_no_request_for_the_next(project, channel, tmp_path):
    conda_project(project, channel, "micromamba", tmp_path)
    history = project.python.parents[1] / "conda-meta/history"
    os.link(history, saved := tmp_path / "history")  # as the search saves a copy's first state
    before = saved.read_text()
    fix(project, ["environment.yml"])
    assert saved.read_text() == before != history.read_text()


def test_pixi_run(project, channel):
    workspace = f'[workspace]\nchannels = ["{channel.url}"]\nplatforms = ["{PLATFORM}"]\n'
    write(project, "pixi.toml", workspace + '[dependencies]\npython = "*"\nweb = "==1.0"\n')
    words = ["pixi", "run", "python", "app.py"]
    use(project, "pixi", "run", "python", "-V")
    project.python = project.folder / ".pixi/envs/default/bin/python"
    before = fix(project, ["pixi.toml", "pixi.lock"], words=words)
    use(project, "pixi", "run", "--locked", "python", "app.py")
    assert conda_version(project) == "1.5"
    undo(project, "--python", project.python)
    assert state(project) == before
    assert project.run(*words).returncode == 1
