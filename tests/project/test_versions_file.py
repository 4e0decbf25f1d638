import json
import shutil
import sys
import textwrap

import pytest
from packaging.markers import default_environment

from envdoctor.model.errors import EnvdoctorError
from envdoctor.project.versions_file import read_versions
from tests.project.sample_projects import LINUX, WINDOWS, read, write
from tests.support import command
from tests.support.conda_channel import PLATFORM, CondaChannel
from tests.support.index import IndexServer

OLD_PYTHON = {**LINUX, "python_version": "3.9", "python_full_version": "3.9.2"}
# The lock files then have two versions of base.
FORKED = """
    [project]
    name = "app"
    version = "1"
    requires-python = ">=3.9"
    dependencies = [
        "Acme_Lib",
        "base<2; python_version < '3.10'",
        "base>=2; python_version >= '3.10'",
    ]
"""


def versions_in(tmp_path, content, markers=LINUX):
    return read_versions(str(write(tmp_path, {"saved": content}) / "saved"), markers)


@pytest.fixture
def index():
    with IndexServer() as server:
        for name, version in (("Acme_Lib", "1.5"), ("base", "1.0"), ("base", "2.0")):
            server.add_wheel(name, version, {})
        yield server


def run_tool(program, *arguments, folder, env):
    if not shutil.which(program):
        command.lacking(program)
    env = {name: value or None for name, value in env.items()}  # uv rejects some that are empty
    result = command.run(program, *arguments, cwd=folder, env=env)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def assert_follows_the_python(tmp_path, content):
    assert versions_in(tmp_path, content) == {"acme-lib": "1.5", "base": "2.0"}
    assert versions_in(tmp_path, content, OLD_PYTHON) == {"acme-lib": "1.5", "base": "1.0"}


def test_what_uv_writes(tmp_path, index):
    write(tmp_path, {"pyproject.toml": FORKED})
    env = {**index.variables(), "UV_NO_CACHE": "1", "UV_PYTHON": sys.executable}
    for form in ("requirements.txt", "pylock.toml"):
        exported = run_tool("uv", "export", "--format", form, folder=tmp_path, env=env)
        assert_follows_the_python(tmp_path, exported)
    assert_follows_the_python(tmp_path, (tmp_path / "uv.lock").read_bytes())
    assert read(tmp_path, {}).locked == {"acme-lib": "1.5", "base": "2.0"}


def test_what_poetry_writes(tmp_path, index):
    source = f'[[tool.poetry.source]]\nname = "test"\nurl = "{index.url}"\n'
    write(tmp_path, {"pyproject.toml": FORKED + source})
    env = {
        **index.variables(),
        **{f"POETRY_{kind}_DIR": tmp_path / kind for kind in ("CACHE", "CONFIG", "DATA")},
        "POETRY_VIRTUALENVS_CREATE": "false",
        "POETRY_KEYRING_ENABLED": "false",
    }
    run_tool("poetry", "lock", folder=tmp_path, env=env)
    assert_follows_the_python(tmp_path, (tmp_path / "poetry.lock").read_bytes())


def test_what_pixi_writes(tmp_path):
    channel = CondaChannel(tmp_path / "channel")
    channel.add("acme_lib", "1.0")
    channel.add("acme_lib", "1.0.5")
    manifest = f"""
        [workspace]
        channels = ["{channel.url}"]
        platforms = ["{PLATFORM}"]
        [dependencies]
        acme_lib = "1.0.*"
        [feature.old.dependencies]
        acme_lib = "1.0"
        [environments]
        old = ["old"]
    """
    write(tmp_path, {"pixi.toml": manifest})
    env = {"PIXI_HOME": tmp_path / "home", "PIXI_CACHE_DIR": tmp_path / "cache"}
    run_tool("pixi", "lock", folder=tmp_path, env=env)
    here = default_environment()
    assert read_versions(str(tmp_path / "pixi.lock"), here) == {"acme-lib": "1.0.5"}
    assert read(tmp_path, {}, here, ".pixi/envs/old").locked == {"acme-lib": "1.0"}


FORMATS = {
    "pip freeze": """
        WARNING: Ignoring invalid distribution -ip
        Acme_Lib==1.5
        base===2.0
        built @ file:///build/work
        ## !! Could not determine repository location
        -e /home/me/app
    """,
    "pip list": "Package  Version\n-------- -------\nAcme_Lib 1.5\nbase     2.0\n",
    "conda list": "# packages\n# Name  Version  Build\nacme_lib  1.5  py_0\nbase  2.0  0  forge",
    "conda list --export": "# platform: linux-64\nacme_lib=1.5=py_0\nbase=2.0=pypi_0\n",
    "conda list --explicit": """
        @EXPLICIT
        https://x.invalid/noarch/acme_lib-1.5-py_0.conda#0123
        https://x.invalid/noarch/base-2.0-0.tar.bz2
    """,
    "conda env export": """
        name: app
        dependencies:
          - acme_lib=1.5
          - base=1.0=py_0
          - loose>=1
          - pip:
              - base==2.0
    """,
    "Pipfile.lock": json.dumps(
        {
            "_meta": {},
            "default": {
                "acme-lib": {"version": "==1.5"},
                "win": {"version": "==1", "markers": "os_name == 'nt'"},
                "own": {"git": "https://x.invalid/own.git"},
            },
            "develop": {"base": {"version": "==2.0"}},
        }
    ),
    "poetry.lock": """
        [[package]]
        name = "Acme_Lib"
        version = "1.5"
        markers = "extra == \\"plot\\" and os_name == \\"posix\\""
        [[package]]
        name = "base"
        version = "2.0"
        groups = ["main", "dev"]
        markers = {main = "os_name == \\"nt\\""}
        [[package]]
        name = "own"
        version = "0.1"
        source = { type = "git", url = "https://x.invalid/own.git" }
    """,
    "pixi.lock": """
        version: 7
        platforms:
        - name: p1
          subdir: linux-64
        environments:
          default:
            packages:
              p1:
              - conda: https://x.invalid/noarch/acme_lib-1.5-py_0.conda
              - pypi: https://x.invalid/base-2.0-py3-none-any.whl
              win-64:
              - conda: https://x.invalid/noarch/acme_lib-1.4-py_0.conda
        packages:
        - pypi: https://x.invalid/base-2.0-py3-none-any.whl
          name: base
          version: 2.0
    """,
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])  # PowerShell's `>` writes UTF-16
@pytest.mark.parametrize("form", FORMATS)
def test_a_format_is_known_by_its_content(tmp_path, form, encoding):
    content = textwrap.dedent(FORMATS[form]).replace("\n", "\r\n").encode(encoding)
    assert versions_in(tmp_path, content) == {"acme-lib": "1.5", "base": "2.0"}


def test_a_pixi_lock_is_read_for_the_platform(tmp_path):
    assert versions_in(tmp_path, FORMATS["pixi.lock"], WINDOWS) == {"acme-lib": "1.4"}


def test_a_lock_with_more_files_than_the_toml_parser_accepts(tmp_path):
    wheels = '    { url = "https://x.invalid/a.whl", hash = "sha256:aa", size = 1 },\n' * 30_000
    lock = f'[[package]]\nname = "acme"\nversion = "1.5"\nwheels = [\n{wheels}]\n'
    assert versions_in(tmp_path, lock) == {"acme": "1.5"}


def test_a_lock_file_is_not_read_until_it_is_needed(tmp_path):
    project = read(tmp_path, {"pyproject.toml": "[project]", "uv.lock": "[[package]]\n<<<<<<<"})
    with pytest.raises(EnvdoctorError, match=r"uv\.lock: .*line 2"):
        dict(project.locked)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no exact versions"),
        ("acme>=1\nbase==2.*", "has no exact versions"),
        ('{"name": "app"}', "has no exact versions"),
        ('{"default": ', "line 1 column 13"),
        ('{"default": []}', "default must be a table"),
        ("acme==1\nIt worked on Friday.", "line 2: `It worked on Friday.` is not a requirement"),
        ("dependencies:\n- a\n b: [", "line 3: not valid YAML"),
        pytest.param("dependencies: " + "[" * 100, "nested more than", id="deep"),
    ],
)
def test_a_file_that_gives_no_versions(tmp_path, content, message):
    with pytest.raises(EnvdoctorError, match="saved: ") as raised:
        versions_in(tmp_path, content)
    assert message in str(raised.value)


def test_a_missing_file(tmp_path):
    with pytest.raises(EnvdoctorError, match="gone: cannot be read: No such file"):
        read_versions(str(tmp_path / "gone"), LINUX)
