"""Installed as an IPython start-up file, so that `%envdoctor` works without `%load_ext`.

It also notes, after each cell, what cannot be found out later: which files the new imports came
from, and which imports failed. `probes/kernel/modules.py` reads these notes.

This file runs in the user's namespace, so it must not leave any name there. It must not raise,
since IPython would then skip the other start-up files. envdoctor is imported only at first use.
"""


def _register_envdoctor() -> None:
    import contextlib
    import os
    import sys
    import time
    import traceback

    from IPython import get_ipython

    shell = get_ipython()
    if shell is None or "envdoctor" in shell.meta:
        return
    # IPython has no `register_lazy` before 7.32, or in 8.0.
    register = getattr(shell.magics_manager, "register_lazy", None)
    if register:
        register("envdoctor", "envdoctor")
    stamps: dict[str, tuple[object, object, bool]] = {}
    failed: dict[str, str] = {}
    shell.meta["envdoctor"] = {"stamps": stamps, "failed": failed}

    last_look = 0.0

    def note_module(name: str, module: object) -> None:
        # A lazy module would load itself at any ordinary look-up of an attribute.
        spec = object.__getattribute__(module, "__dict__").get("__spec__")
        if name not in stamps or stamps[name][0] is not spec:
            is_first = name not in stamps and name not in failed
            stamps[name] = (spec, None, False)
            status = os.stat(spec.origin)
            is_older = is_first and status.st_ctime < last_look
            stamps[name] = (spec, (status.st_mtime_ns, status.st_size), is_older)

    def note_imports(result: object = None) -> None:
        nonlocal last_look
        for name, module in list(sys.modules.items()):
            if isinstance(name, str) and "." not in name:
                with contextlib.suppress(Exception):
                    note_module(name, module)
        last_look = time.time()
        error = getattr(result, "error_in_exec", None)
        for frame, _ in traceback.walk_tb(getattr(error, "__traceback__", None)):
            if frame.f_code.co_name == "<module>":
                with contextlib.suppress(Exception):
                    failed.setdefault(frame.f_globals["__name__"], str(error))

    shell.events.register("post_run_cell", note_imports)


_register_envdoctor()
del _register_envdoctor
