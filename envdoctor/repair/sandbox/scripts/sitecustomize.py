"""Runs a remedy's code, from the file `prelude` beside this one, while Python starts up.

This has the same effect as code at the top of the user's program. It must work on Python 2.7.
"""

import os
import sys
import traceback

folder = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != folder]

# Import the environment's own sitecustomize, if there is one, since this module shadows it.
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
except Exception:  # noqa: BLE001 - `site` would continue, but the program would have stopped
    traceback.print_exc()
    os._exit(1)
