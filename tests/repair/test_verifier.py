"""`run --try-remedies`. The tests build their own wheels, so they need no network."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile

import pytest
import yaml

from tests.support import command

BROKEN = "raise RuntimeError('acme is broken')"


def build_wheel(folder, version, code):
    info = f"acme-{version}.dist-info"
    files = {
        "acme/__init__.py": code,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: acme\nVersion: {version}\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
    with zipfile.ZipFile(folder / f"acme-{version}-py3-none-any.whl", "w") as wheel:
        for path, content in files.items():
            wheel.writestr(path, content)


def fingerprint(root):
    def describe(path):
        status = path.lstat()
        content = path.read_bytes() if path.is_file() and not path.is_symlink() else b""
        return status.st_mode, status.st_ctime_ns, hashlib.sha256(content).digest()

    return {path: describe(path) for path in root.rglob("*")}


@pytest.fixture(autouse=True)
def wheels(tmp_path, monkeypatch):
    """Restrict installers to a local folder of wheels, and temporary files to `scratch`."""
    for name in ("wheels", "scratch"):
        (tmp_path / name).mkdir()
    for name in ("PIP_FIND_LINKS", "UV_FIND_LINKS"):
        monkeypatch.setenv(name, str(tmp_path / "wheels"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    return tmp_path / "wheels"


def write_rule(folder, remedies):
    folder.mkdir(exist_ok=True)
    rule = {
        "schema": 1,
        "id": "acme-broken",
        "title": "acme is broken",
        "severity": "error",
        "symptoms": ["acme is broken"],
        "message": "acme is broken.",
        "remedies": remedies,
    }
    (folder / "acme-broken.yaml").write_text(yaml.safe_dump(rule))
    return ["--rules", folder]


@pytest.fixture
def trial(run_with_report, venv, tmp_path):
    """Returns `verified` and the text of each remedy, after asserting that nothing changed."""

    def trial(remedies, *words, options=(), **keywords):
        options = ["--try-remedies", *options, *write_rule(tmp_path / "rules", remedies)]
        before = fingerprint(venv.root)
        ran, report = run_with_report(
            *words or (venv.python, "-c", "import acme"), options=options, **keywords
        )
        assert ran.returncode == 1
        assert fingerprint(venv.root) == before
        assert not list((tmp_path / "scratch").iterdir())
        tried = command.finding(report, "acme-broken")["remedies"]
        return [(remedy["verified"], f"{remedy['text']} {remedy['trial']}") for remedy in tried]

    return trial


def install(venv, code=BROKEN):
    venv.add("acme", files={"acme/__init__.py": f"import os, sys\n{code}"})


def test_a_version_is_verified_and_a_plausible_one_rejected(trial, venv, wheels):
    install(venv)
    build_wheel(wheels, "2.0", BROKEN)
    build_wheel(wheels, "0.9", "")
    assert trial([{"upgrade": "acme"}, {"install": "acme<1"}]) == [
        (True, "Install acme<1. the command succeeded"),
        (False, "Upgrade acme. the command fails as before"),
    ]


def test_with_pip_and_through_a_console_script(trial, venv, wheels):
    # Some versions of ensurepip leave a file in the temporary folder.
    command.run(venv.python, "-m", "ensurepip", env={"TMPDIR": None}).check_returncode()
    install(venv)
    build_wheel(wheels, "2.0", "")
    script = venv.root / "bin/acme"
    script.write_text(f"#!{venv.python}\nimport acme\n")
    script.chmod(0o755)
    path = {"PATH": f"{script.parent}:{os.defpath}"}
    assert trial([{"upgrade": "acme"}], "sh", "-c", "acme", env=path)[0][0] is True


def test_source_is_never_built(trial, venv, wheels, tmp_path):
    install(venv)
    source = tmp_path / "acme-2.0"
    source.mkdir()
    (source / "setup.py").write_text(f"open({str(tmp_path / 'built')!r}, 'w')")
    shutil.make_archive(wheels / source.name, "gztar", tmp_path, source.name)
    outcomes = trial([{"install": "acme>=2"}, {"rebuild": "acme"}])
    assert [verified for verified, _ in outcomes] == [None, None]
    assert all("wheels" in reason for _, reason in outcomes)
    assert not (tmp_path / "built").exists()


def test_variables_and_code_at_the_top(trial, venv):
    install(venv, f"if not (os.environ.get('CALM') or 'colorsys' in sys.modules): {BROKEN}")
    (venv.site / "sitecustomize.py").touch()  # Debian's Python has one that comes first
    remedies = [{"set": {"LOUD": "1"}}, {"set": {"CALM": "1"}}, {"import_first": "colorsys"}]
    own = venv.run("import sitecustomize; print(repr(sitecustomize.__file__))").stdout.strip()
    code = f"import acme, sys; assert sys.modules['sitecustomize'].__file__ == {own}"
    outcomes = trial(remedies, venv.python, "-c", code)
    assert [(verified, text[:8]) for verified, text in outcomes] == [
        (True, "Set CALM"),
        (True, "Import c"),
        (False, "Set LOUD"),
    ]


def test_a_rename_happens_in_the_copy(trial, venv):
    install(venv, f"if os.path.exists(__path__[0] + '/stale'): {BROKEN}")
    stale = venv.site / "acme/stale"
    stale.touch()
    assert trial([{"rename": {str(stale): f"{stale}.old"}}])[0][0] is True


def test_what_cannot_be_undone_is_not_tried(trial, venv, tmp_path):
    install(venv)
    (tmp_path / "mine").touch()
    remedies = [{"run": ["touch", "ran"]}, {"rename": {"mine": "gone"}}, {"text": "Wait."}]
    assert [verified for verified, _ in trial(remedies)] == [None] * 3
    assert (tmp_path / "mine").exists()
    assert not (tmp_path / "ran").exists()


def test_a_record_that_leads_out_of_the_copy_stops_the_trial(trial, venv, tmp_path):
    venv.add("acme", files={"acme/__init__.py": BROKEN, str(tmp_path / "precious"): "data"})
    ((verified, reason),) = trial([{"uninstall": "acme"}])
    assert (verified, (tmp_path / "precious").read_text()) == (None, "data")
    assert "outside the environment" in reason


def test_a_failure_that_does_not_recur_verifies_nothing(trial, venv):
    install(venv, f"if not os.path.exists('once'): open('once', 'w'); {BROKEN}")
    ((verified, reason),) = trial([{"set": {"CALM": "1"}}])
    assert verified is None
    assert "did not fail again" in reason


def test_a_command_that_needs_its_input_is_not_tried_without_it(trial, venv):
    install(venv)
    words = (venv.python, "-c", "input(); import acme")
    ((verified, reason),) = trial([{"set": {"CALM": "1"}}], *words, stdin="go\n")
    assert verified is None
    assert "EOFError" in reason


# Only the run with the remedy gets the short time limit, so a slow control run is not stopped.
LIMIT_ONLY_THE_TRIAL = """
import sys
from envdoctor.__main__ import main
from envdoctor.repair.sandbox.rerun import Rerun
def run(rerun, run=Rerun.run):
    return run(rerun if "CALM" in rerun.variables else rerun._replace(seconds=3600))
Rerun.run = run
sys.exit(main())
"""


def test_a_run_that_times_out_is_neither_verified_nor_failed(trial, venv, monkeypatch):
    monkeypatch.setattr(command, "DOCTOR", (sys.executable, "-c", LIMIT_ONLY_THE_TRIAL))
    install(venv, f"import time\nif 'CALM' in os.environ: time.sleep(600)\n{BROKEN}")
    ((verified, reason),) = trial([{"set": {"CALM": "1"}}], options=["--timeout", "1"])
    assert verified is None
    assert "unfinished" in reason


def test_a_projects_own_rules_are_not_tried(run_with_report, venv, tmp_path):
    install(venv, f"if 'CALM' not in os.environ: {BROKEN}")
    write_rule(tmp_path / "rules", [{"set": {"CALM": "1"}}])
    (tmp_path / "pyproject.toml").write_text("[tool.envdoctor]\nrules = ['rules']\n")
    _, report = run_with_report(venv.python, "-c", "import acme", options=["--try-remedies"])
    (remedy,) = command.finding(report, "acme-broken")["remedies"]
    assert remedy["verified"] is None
    assert "--rules" in remedy["trial"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_nothing_behind(venv, wheels, tmp_path, number):
    install(venv)
    announce = "open('new', 'w').write(str(os.getpid())); os.rename('new', 'pid')"
    build_wheel(wheels, "2.0", f"import os, time; {announce}; time.sleep(600)")
    options = write_rule(tmp_path / "rules", [{"upgrade": "acme"}])
    before = fingerprint(venv.root)
    words = ["run", "--try-remedies", *options, "--", venv.python, "-c", "import acme"]
    with subprocess.Popen([*command.DOCTOR, *words], start_new_session=True) as child:
        while child.poll() is None and not (tmp_path / "pid").exists():
            time.sleep(0.05)
        child.send_signal(number)
    assert child.returncode == 130
    assert fingerprint(venv.root) == before
    assert not list((tmp_path / "scratch").iterdir())
    assert not os.path.exists(f"/proc/{(tmp_path / 'pid').read_text()}")
