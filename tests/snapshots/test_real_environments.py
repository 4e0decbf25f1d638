"""Real broken environments: a snapshot keeps the findings, and `diff` lists the cause first."""

import json
import shlex
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.recipes.recipe import all_recipes
from tests.support import command

pytestmark = pytest.mark.real
# A recipe for each way in which a remedy changes an environment, with the fact that it changes.
CAUSES = {
    "noexec-site-packages": "mounts.used[environment]",
    "old-libstdcxx-on-path": "env.LD_LIBRARY_PATH",
    "pythonhome-elsewhere": "env.PYTHONHOME",
    "requests-old-urllib3": "package.urllib3",
    "jwt-over-pyjwt": "package.jwt",
    "truncated-openblas": "files.damaged",
}


def take(recipe, name, first=":"):
    path = recipe.root.with_name(name)
    words = [
        "-I",
        *command.DOCTOR[1:],
        "snapshot",
        "--python",
        recipe.interpreter,
        "--output",
        path,
    ]
    line = f"{{ {first}\n}} && {shlex.join(map(str, [command.DOCTOR[0], *words]))}"
    status, output = recipe.shell(line, system="apt-get" in first)
    assert status == 0, output
    return path


def masked(findings):
    return json.loads(json.dumps(findings).replace(f"{Path.home()}/", "/home/USER/"))


@pytest.mark.parametrize("name", CAUSES)
def test_snapshot_and_diff(name):
    (recipe,) = [recipe for recipe in all_recipes() if recipe.name == name]
    # Not in pytest's own folder, whose name has the user's in it.
    with tempfile.TemporaryDirectory(prefix="envdoctor.") as folder:
        recipe.build(Path(folder, "env"))
        live = recipe.findings("check", "--python", recipe.interpreter)
        bad = take(recipe, "bad.json")
        remedy = next(found for found in live if found["id"] == recipe.rule)["remedies"][0]
        good = take(recipe, "good.json", first=remedy["command"])
        shutil.rmtree(recipe.root)

        recorded = command.report("check", "--snapshot", bad)["findings"]
        compared = command.report("diff", good, bad)

    assert [found for found in recorded if found["severity"] != "note"] == masked(live)
    assert command.alarms(compared) == [found["id"] for found in live]
    assert compared["differences"][0]["fact"] == CAUSES[name]
