"""envdoctor installed outside the checkout: the command, the Python API and the magic."""

import shutil
import sys
import zipfile

import pytest

from tests.support.command import ROOT, run
from tests.support.kernel import Kernel


def assert_entry_points_work(venv, tmp_path, script):
    venv.add("ray", "0.6.0")
    venv.add("torch", "1.0.0")
    assert "warning[ray-torch-std-future]" in run(*script, "--python", venv.root).stdout
    ran = venv.run("import envdoctor; print(envdoctor.__file__, envdoctor.check().findings)")
    assert ran.stdout.startswith(str(venv.site)), ran.stderr
    assert "ray-torch-std-future" in ran.stdout
    kernel = Kernel(venv.python, tmp_path)
    try:
        assert kernel.run("import sys; 'envdoctor' in sys.modules") == "False"
        assert "warning[ray-torch-std-future]" in kernel.run("%envdoctor")
    finally:
        kernel.stop()


def test_the_wheel(venv, tmp_path):
    run(
        sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT
    ).check_returncode()
    (wheel,) = tmp_path.glob("*.whl")
    # Unpack the wheel by hand, and reuse the installed dependencies, so that no index is needed.
    zipfile.ZipFile(wheel).extractall(venv.site)
    (data,) = venv.site.glob("*.data/data")
    shutil.copytree(data, venv.root, dirs_exist_ok=True)
    shutil.rmtree(data.parent)
    (venv.site / "borrowed.pth").write_text(
        "\n".join(p for p in sys.path if p.endswith("-packages"))
    )
    assert_entry_points_work(venv, tmp_path, [venv.python, "-m", "envdoctor"])


@pytest.mark.real
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_by_pip(venv, tmp_path, source):
    pip = [venv.python, "-m", "pip"]
    run(venv.python, "-m", "ensurepip").check_returncode()
    wanted = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "-w", tmp_path, ROOT).check_returncode()
        (wanted,) = tmp_path.glob("*.whl")
    run(*pip, "install", wanted, "ipykernel", timeout=900).check_returncode()
    assert_entry_points_work(venv, tmp_path, [venv.root / "bin/envdoctor"])
