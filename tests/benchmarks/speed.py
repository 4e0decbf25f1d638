"""Compares the speed of `envdoctor check` with that of `ldd -r` and `pip check`.

Run it with `python -m tests.benchmarks.speed [ENVIRONMENT]`. Without an environment, it builds the
recipe `large`.
"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.measure import DOCTOR, show
from tests.recipes.recipe import all_recipes
from tests.support.venvs import Venv


def main(scratch):
    root = Path(sys.argv[1]) if sys.argv[1:] else scratch / "env"
    if not sys.argv[1:]:
        next(recipe for recipe in all_recipes() if recipe.name == "large").build(root)
    check = [DOCTOR, "check", "--python", root]
    every_library = 'find "$0"/lib -type f -name "*.so*" -print0 | xargs -0 -n1 ldd -r; true'
    cold = show("`check --no-cache`", [*check, "--no-cache"])
    ldd = show("`ldd -r` on every library", ["sh", "-c", every_library, root])
    warm = show("`check`, cached", check)
    pip = show("`pip check`", [root / "bin/python", "-m", "pip", "check"])
    show("`check` of an empty venv, cached", [DOCTOR, "--python", Venv(scratch / "empty").root])
    print(f"cold / ldd -r = {cold / ldd:.2f}; cached / pip check = {warm / pip:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
