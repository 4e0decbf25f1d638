"""Installed as an IPython start-up file, so that `%envdoctor` works without `%load_ext`.

This file runs in the user's namespace, so it must not leave any name there. It must not raise,
since IPython would then skip the other start-up files. envdoctor is imported only at first use.
"""


def _register_envdoctor() -> None:
    from IPython import get_ipython

    # IPython has no `register_lazy` before 7.32, or in 8.0.
    register = getattr(get_ipython().magics_manager, "register_lazy", None)
    if register:
        register("envdoctor", "envdoctor")


_register_envdoctor()
del _register_envdoctor
