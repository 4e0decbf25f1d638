"""What these tests share: see a fault fail, see it named, paste the remedy and see it work."""

import json
import zipfile

from tests.support import command
from tests.support.venvs import find_python


def offer(venv, name, version="1.0", files=None, requires=()):
    """Put a wheel where remedies can install it from, with no network."""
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
    with zipfile.ZipFile(_wheels(venv) / f"{stem}-py3-none-any.whl", "w") as wheel:
        for path, content in contents.items():
            wheel.writestr(
                path, content.read_bytes() if hasattr(content, "read_bytes") else content
            )


def install(venv, name, version="1.0", files=None, requires=()):
    offer(venv, name, version, files, requires)
    venv.add(name, version, files, requires)


def _wheels(venv):
    folder = venv.root.with_name("wheels")
    folder.mkdir(exist_ok=True)
    return folder


def _check(venv, *words, env=None, **options):
    """The doctor must be started with -I where PYTHONHOME would stop it."""
    isolated = ["-I"] if "PYTHONHOME" in (env or {}) else []
    start = [command.DOCTOR[0], *isolated, *command.DOCTOR[1:], "check", "--format", "json"]
    ran = command.run(*start, "--python", venv.python, *words, env=env, **options)
    assert ran.returncode in (0, 1), ran.stderr
    return json.loads(ran.stdout)


def diagnosed(venv, code, rule, *words, **options):
    """The finding, once `code` has failed and `rule` is the one alarm."""
    assert venv.run(code, **options).returncode != 0
    report = _check(venv, *words, **options)
    assert command.alarms(report) == [rule], report["findings"]
    return command.finding(report, rule)


def cured(venv, finding, code, env=None, **options):
    offline = {"PIP_NO_INDEX": 1, "UV_OFFLINE": 1}
    offline |= dict.fromkeys(["PIP_FIND_LINKS", "UV_FIND_LINKS"], _wheels(venv))
    return venv.cured_by(finding["remedies"][0], code, env={**offline, **(env or {})}, **options)


def healthy(venv, code, **options):
    """The ids of the notes, once `code` has worked and there is no alarm."""
    ran = venv.run(code, **options)
    assert ran.returncode == 0, ran.stderr
    report = _check(venv, **options)
    assert command.alarms(report) == [], report["findings"]
    return [finding["id"] for finding in report["findings"]]


def python_of(series):
    return find_python(series) or command.lacking(f"Python {series}")


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path
