"""`check` runs no package code, opens no socket, and writes only its cache."""

import os
import re
import shutil

import pytest

from tests.support import command

MARK = "open({!r}, 'w')"
CHANGES = "mkdir|rename|unlink|rmdir|link|symlink|chmod|fchmod|chown|fchown|truncate|mknod|utime"


@pytest.fixture
def env(venv, cc, tmp_path):
    """An environment whose packages create the file `mark` if any of their code runs."""
    mark = str(tmp_path / "mark")
    on_load = f'int creat(); __attribute__((constructor)) void f(void) {{ creat("{mark}", 0600); }}'
    needy = cc.extension("needy", on_load, cc.library("libabsent.so"))
    for name in ("torch", "numpy", "demo"):
        files = {
            "__init__.py": MARK.format(mark),
            "fast.so": cc.extension("fast", on_load),
            "needy.so": needy,
        }
        venv.add(name, "2.0", {f"{name}/{path}": content for path, content in files.items()})
    return venv


def test_check_runs_none_of_the_packages_but_does_run_start_up_hooks(env, tmp_path):
    (env.site / "hook.pth").write_text("import os; " + MARK.format(str(tmp_path / "hook")))
    assert command.alarms(env.check("demo", "torch"))
    assert command.doctor("libs", "demo", "--python", env.root).returncode == 1
    assert (tmp_path / "hook").exists()
    assert not (tmp_path / "mark").exists()
    env.run("import ctypes; ctypes.CDLL(%r)" % str(env.site / "demo/fast.so"))  # noqa: UP031
    assert (tmp_path / "mark").exists()


def test_check_opens_no_socket_writes_only_its_cache_and_starts_few_programs(env, tmp_path):
    if not shutil.which("strace") or command.run("strace", "-o", os.devnull, "true").returncode:
        command.lacking("strace")
    wrap = ["strace", "-ff", "-e", "trace=%network,%file", "-o", tmp_path / "trace"]
    cache = tmp_path / "cache"
    env.check(wrap=wrap, env={"ENVDOCTOR_CACHE_DIR": cache, "PYTHONDONTWRITEBYTECODE": "1"})
    calls = [line for path in tmp_path.glob("trace.*") for line in path.read_text().splitlines()]

    assert [call for call in calls if "AF_INET" in call] == []
    writes = [c for c in calls if re.match(CHANGES, c) or re.search("O_WRONLY|O_RDWR|O_CREAT", c)]
    assert [call for call in writes if str(cache) in call]
    assert [call for call in writes if str(cache) not in call and os.devnull not in call] == []
    started = {os.path.basename(c.split('"')[1]) for c in calls if re.match(r"execve.* = 0$", c)}
    kinds = {re.sub(r"^(ld|python)[-\d].*", r"\1", name) for name in started}
    assert kinds <= {"python", "ld", "cc", "c++", "cc1"}
