"""A `pip` on PATH that belongs to another Python than the activated environment."""

import os
import sys

from tests.support.checks import diagnosed, healthy, works_after_remedy


def add_pip_script(folder, python):
    folder.mkdir(exist_ok=True)
    (folder / "pip").write_text(f"#!{python}\nimport sys; print(sys.prefix)\n")
    (folder / "pip").chmod(0o755)


def test_a_foreign_pip_counts_only_in_the_activated_environment(venv, tmp_path):
    add_pip_script(tmp_path / "local", sys.executable)
    add_pip_script(venv.root / "bin", venv.python)
    code = "import subprocess, sys; assert subprocess.getoutput('pip') == sys.prefix"
    inactive = {"PATH": f"{tmp_path}/local:{venv.root}/bin:{os.environ['PATH']}"}
    assert healthy(venv, "pass", env=inactive) == []
    env = {**inactive, "VIRTUAL_ENV": venv.root}
    assert works_after_remedy(venv, diagnosed(venv, code, "foreign-pip", env=env), code, env=env)
    assert healthy(venv, code, env={**env, "PATH": f"{venv.root}/bin:{env['PATH']}"}) == []
