"""Runs the file `prelude` as Python, 2.7 or later, starts: as if it were the program's top."""

import os
import sys
import traceback

folder = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != folder]

# The environment may have a module of this name too, which this one would otherwise hide.
this = sys.modules.pop(__name__)
try:
    __import__(__name__)
except ImportError:
    sys.modules[__name__] = this

if not hasattr(sys, "argv"):  # older Pythons set it later, and some packages read it on import
    sys.argv = [""]
open(os.path.join(folder, "ran"), "w").close()
with open(os.path.join(folder, "prelude")) as file:
    prelude = file.read()
try:
    exec(prelude, {})
except Exception:  # noqa: BLE001 - `site` would report it and carry on, where a program stops
    traceback.print_exc()
    os._exit(1)
