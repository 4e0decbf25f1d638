"""The steps of an end-to-end test: the code fails, `check` reports why, and the remedy works."""

import json
import zipfile
from pathlib import Path

from tests.support import command
from tests.support.venvs import find_python


def offer(venv, name, version="1.0", files=None, requires=()):
    """Write a wheel into a local folder, from which remedies can install offline."""
    stem = f"{name.replace('-', '_')}-{version}"
    headers = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    headers += [f"Requires-Dist: {requirement}" for requirement in requires]
    contents = {
        **({f"{name}/__init__.py": ""} if files is None else files),
        f"{stem}.dist-info/METADATA": "\n".join(headers) + "\n",
        f"{stem}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    record = f"{stem}.dist-info/RECORD"
    contents[record] = "".join(f"{path},,\n" for path in [*contents, record])
    with zipfile.ZipFile(_wheel_folder(venv) / f"{stem}-py3-none-any.whl", "w") as wheel:
        for path, content in contents.items():
            wheel.writestr(path, content.read_bytes() if isinstance(content, Path) else content)


def install(venv, name, version="1.0", files=None, requires=()):
    """Install a distribution, and also offer its wheel, so that a remedy can reinstall it."""
    offer(venv, name, version, files, requires)
    venv.add(name, version, files, requires)


def _wheel_folder(venv):
    folder = venv.root.with_name("wheels")
    folder.mkdir(exist_ok=True)
    return folder


def _check(venv, *words, env=None, **options):
    """The JSON report. A wrong PYTHONHOME would stop envdoctor too, unless it starts with -I."""
    isolated = ["-I"] if "PYTHONHOME" in (env or {}) else []
    start = [command.DOCTOR[0], *isolated, *command.DOCTOR[1:], "check", "--format", "json"]
    result = command.run(*start, "--python", venv.python, *words, env=env, **options)
    assert result.returncode in (0, 1), result.stderr
    return json.loads(result.stdout)


def diagnosed(venv, code, rule, *words, **options):
    """Assert that `code` fails, and that `rule` is the only problem. Returns its finding."""
    assert venv.run(code, **options).returncode != 0
    report = _check(venv, *words, **options)
    assert command.alarms(report) == [rule], report["findings"]
    return command.finding(report, rule)


def works_after_remedy(venv, finding, code, env=None, **options):
    """Whether `code` works after the finding's first remedy has been run, with no network."""
    offline = {"PIP_NO_INDEX": 1, "UV_OFFLINE": 1}
    offline |= dict.fromkeys(["PIP_FIND_LINKS", "UV_FIND_LINKS"], _wheel_folder(venv))
    return venv.cured_by(finding["remedies"][0], code, env={**offline, **(env or {})}, **options)


def healthy(venv, code, **options):
    """Assert that `code` works and that there is no error or warning. Returns the notes' ids."""
    result = venv.run(code, **options)
    assert result.returncode == 0, result.stderr
    report = _check(venv, **options)
    assert command.alarms(report) == [], report["findings"]
    return [finding["id"] for finding in report["findings"]]


def python_of(series):
    """An interpreter of a series such as "3.12". Skips the test if none is installed."""
    return find_python(series) or command.lacking(f"Python {series}")


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path
