"""A report's own text, run as a cell in a real kernel."""

import json
import os
import sys

import pytest

from envdoctor.engine.remedies import build_remedy
from envdoctor.model.report import Remedy, Step
from envdoctor.model.snapshot import Snapshot
from envdoctor.notebook.wording import for_notebook
from envdoctor.render.page import Rows
from envdoctor.render.report import remedy_rows
from tests.support import command
from tests.support.checks import offer, write


@pytest.fixture
def broken(venv, tmp_path, monkeypatch):
    """`shop` needs an older `tills`, whose wheel is in a local folder."""
    files = {"shop/__init__.py": "from tills import coin"}
    venv.add("shop", files=files, requires=["tills<2"])
    venv.add("tills", "2.0")
    offer(venv, "tills", "1.0", {"tills/__init__.py": "coin = 1"})
    for name in ("PIP_FIND_LINKS", "UV_FIND_LINKS"):
        monkeypatch.setenv(name, str(tmp_path / "wheels"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "uv"))


def paste_and_restart(kernel, cell, begins):
    assert "then restart the kernel" in kernel.run(cell)
    pasted = kernel.commands()[0]
    assert pasted.startswith(begins)
    printed = kernel.run(pasted)
    kernel.restart()
    assert kernel.run("import shop; shop.coin") == "1", printed


def test_the_report_in_a_venv_with_pip(venv, broken, start, monkeypatch):
    command.run(venv.python, "-m", "ensurepip").check_returncode()
    monkeypatch.setenv("PATH", os.defpath)
    paste_and_restart(start(), "%envdoctor", "%pip install 'tills<2'")


@pytest.mark.parametrize("is_active", [True, False])
def test_the_hint_in_a_venv_of_uv(venv, broken, start, monkeypatch, is_active):
    with (venv.root / "pyvenv.cfg").open("a") as settings:
        settings.write("uv = 0.5.0\n")
    (venv.root / "bin/uv").symlink_to(os.path.join(os.path.dirname(sys.executable), "uv"))
    active = venv if is_active else type(venv)(venv.root.with_name("server"))
    monkeypatch.setenv("PATH", os.pathsep.join([str(active.python.parent), os.defpath]))
    monkeypatch.setenv("VIRTUAL_ENV", str(active.root))
    kernel = start()
    kernel.run("%envdoctor watch")
    long = f"!{venv.root}/bin/uv pip install --python {venv.python}"
    paste_and_restart(kernel, "import shop", "!uv pip install 'tills<2'" if is_active else long)


AWKWARD = ["numpy<2", "a b", "$name", "{name}", "it's $name", "${name}", "why?", "a\\", "a\nb", "#"]


def test_words_survive_the_expansion_of_ipython(venv, start, tmp_path):
    script = write(tmp_path / "record.py", "import sys; open('got', 'w').write(repr(sys.argv[1:]))")
    remedies = []
    for word in AWKWARD:
        steps = [{"run": [str(venv.python), str(script), word]}, {"set": {"V": word}}]
        steps = json.loads(json.dumps(steps).replace("{name}", "{{name}}"))
        remedies.append({"text": "Do it.", "steps": steps})
    remedies += [{"prepend": {"SEARCH": "/a $name"}}, {"unset": "SEARCH"}]
    rule = {"schema": "1", "id": "mine", "title": "T", "severity": "error", "message": "M"}
    rule |= {"when": {"env.SEARCH": "present"}, "remedies": remedies}
    write(tmp_path / "rules/mine.yaml", json.dumps(rule))
    kernel = start()
    kernel.run("import os; name = 'expanded'\n%env SEARCH=/b")
    kernel.run("%envdoctor explain mine --rules rules")
    *cells, prepend, unset = kernel.commands()
    assert len(cells) == len(AWKWARD)
    for word, cell in zip(AWKWARD, cells):
        kernel.run(cell)
        assert (tmp_path / "got").read_text() == repr([word]), cell
        assert kernel.run(f"os.environ['V'] == {word!r}") == "True", cell
    assert kernel.run(f"{prepend}\nos.environ['SEARCH']") == "'/a $name:/b'"
    assert kernel.run(f"{unset}\n'SEARCH' in os.environ") == "False"


def test_the_next_steps_run_in_a_cell(venv, start):
    venv.add("shop", files={"shop.py": "def f(): raise RuntimeError('no')"})
    kernel = start()
    kernel.run("import shop; shop.f()")
    assert "in place of WORKING" in kernel.run("%envdoctor diagnose")
    steps = kernel.commands()
    assert len(steps) == 2
    for step in steps:
        shown = kernel.run(step.replace("WORKING", str(venv.root)))
        assert kernel.html and "UsageError" not in shown, shown


def shown(remedy, *, is_about_kernel=True):
    page = for_notebook([[Rows(remedy_rows([remedy]))]], is_about_kernel=is_about_kernel)
    (row,) = page[0][0].rows
    return row.text, row.code


@pytest.mark.parametrize(
    ("steps", "says"),
    [
        ([Step("prepend", pairs={"LD_PRELOAD": "a.so"})], "start Jupyter from that terminal"),
        ([Step("unset", ("PYTHONPATH",))], "start Jupyter from that terminal"),
        ([Step("run", ("ulimit", "-n", "9"))], "start Jupyter from that terminal"),
        ([Step("run_as_root", ("true",))], "run it in a terminal"),
        ([Step("run", ("no-such-program",))], "in a terminal that has `no-such-program`"),
    ],
)
def test_what_a_cell_cannot_do_says_where_to_do_it(steps, says):
    remedy = build_remedy("Do it, then restart Python.", steps, Snapshot({}))
    text, code = shown(remedy)
    assert text.startswith("Do it. ") and says in text
    assert code == remedy.command


@pytest.mark.parametrize(
    ("spec", "cell"),
    [("a==1", "%conda install -y a==1"), ("'a<2'", "!conda install -y -p {prefix} 'a<2'")],
)
def test_the_conda_magic_is_used_unless_it_would_drop_quotes(tmp_path, monkeypatch, spec, cell):
    write(tmp_path / "conda-meta/history")
    write(tmp_path / "conda").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CONDA_EXE", str(tmp_path / "conda"))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    _, code = shown(Remedy("Do it.", f"conda install -y -p {tmp_path} {spec}"))
    assert code == cell.format(prefix=tmp_path)


def test_a_step_that_depends_on_the_one_before_stays_chained():
    assert shown(Remedy("", "false && mv a b"))[1] == "!false && mv a b"


def test_another_environment_is_not_changed_with_a_magic():
    text, code = shown(Remedy("Do it.", "python -m pip install a"), is_about_kernel=False)
    assert "in a terminal" in text and code == "python -m pip install a"


def test_a_command_in_prose():
    text, _ = shown(Remedy("Use `python -m pip install a`, or see `envdoctor explain b`."))
    assert "`%pip install a`" in text and "`%envdoctor explain b`" in text
    assert text.endswith("restart the kernel.")
