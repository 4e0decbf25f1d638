"""Commands leave out the path of the active environment, but only if they reach it without."""

import os
import shlex
import shutil

import pytest
from uv import find_uv_bin

from envdoctor.render.commands import ActiveEnvironment, shorten
from tests.support import command
from tests.support.checks import offer


@pytest.fixture
def in_shell(venv, tmp_path):
    """Runs a line in a shell that has activated a broken environment."""
    venv.add("shop", files={"shop/__init__.py": "import tills"}, requires=["tills"])
    offer(venv, "tills")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/uv").symlink_to(find_uv_bin())
    variables = {
        "PATH": os.pathsep.join([str(tmp_path / "bin"), os.defpath]),
        "UV_OFFLINE": 1,
        "UV_FIND_LINKS": tmp_path / "wheels",
    }
    start = f". {venv.root}/bin/activate; "
    return lambda line: command.run(shutil.which("bash"), "-c", start + line, env=variables).stdout


CHECK = f"{shlex.join(command.DOCTOR)} check --python env"


def test_the_short_command_cures_the_active_environment(venv, in_shell):
    lines = [line.strip() for line in in_shell(CHECK).splitlines()]
    assert "envdoctor fix" in lines
    assert "uv pip install tills" in lines
    assert f"uv pip install --python {venv.python} tills" in in_shell(f"{CHECK} --format json")
    in_shell("uv pip install tills")
    assert venv.run("import shop").returncode == 0


@pytest.mark.parametrize(
    "before",
    [
        "deactivate;",
        "deactivate; uv run --no-project --python env",
        "deactivate; env VIRTUAL_ENV=$PWD/env PATH=$PWD/env/bin:$PATH",
        "ln -s /bin/true bin/python; PATH=$PWD/bin:$PATH",
        "UV_SYSTEM_PYTHON=1",
        "echo 'pip.system = true' > uv.toml;",
    ],
)
def test_the_path_stays_if_the_short_command_could_go_elsewhere(venv, in_shell, before):
    assert f"uv pip install --python {venv.python} tills" in in_shell(f"{before} {CHECK}")


@pytest.mark.parametrize(
    ("long", "short"),
    [
        ("'/e v/bin/python' -m pip install 'a<2'", "python -m pip install 'a<2'"),
        ("conda install -y -p '/e v' -c conda-forge a", "conda install -y -c conda-forge a"),
        ("envdoctor diff WORKING '/e v/bin/python'", "envdoctor diff WORKING python"),
        ("conda install -y -p /other a", None),
        ("envdoctor fix -- tool --python '/e v/bin/python'", None),
        ("uv venv --python '/e v/bin/python' new", None),
        ("export PATH=/a && '/e v/bin/python' -m pip install a", None),
        (". new/bin/activate && uv pip install --python '/e v/bin/python' a", None),
    ],
)
def test_only_the_choice_of_the_active_environment_is_left_out(long, short):
    active = ActiveEnvironment("/e v", "/e v/bin/python", frozenset(["uv", "conda", "envdoctor"]))
    assert shorten(long, active) == (short or long)
