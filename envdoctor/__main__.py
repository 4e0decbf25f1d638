"""The entry point of the `envdoctor` script and of `python -m envdoctor`.

envdoctor inherits the broken settings that it is asked to diagnose, such as PYTHONPATH and
LD_PRELOAD. So it protects itself from them before it imports any module that is not yet loaded.
"""

import os
import sys

_LOADER_VARIABLES = ("LD_LIBRARY_PATH", "LD_PRELOAD")
# Across a restart, LD_PRELOAD is saved as ENVDOCTOR_LD_PRELOAD. The examined interpreter gets the
# saved value under the original name. The same goes for LD_LIBRARY_PATH.
_SAVED_PREFIX = "ENVDOCTOR_"
# The start of the file name of each shared library that envdoctor itself may load.
_OWN_LIBRARIES = tuple(
    f"lib{name}" for name in ("bz2.", "crypto.", "ffi.", "lzma.", "python", "ssl.", "yaml", "z.")
)


def main(discover: bool = True) -> int:
    _move_user_paths_last()
    if _loader_is_overridden():
        _restart(["-m", "envdoctor"] if sys.argv[0].endswith("__main__.py") else sys.argv[:1])
    import gc

    gc.set_threshold(200_000)  # a scan makes millions of small records, and hardly any cycles
    from envdoctor.cli.main import run

    variables = dict(os.environ)
    for name in _LOADER_VARIABLES:
        if _SAVED_PREFIX + name in variables:
            variables[name] = variables.pop(_SAVED_PREFIX + name)
    status = run(sys.argv[1:], discover=discover, variables=variables)
    gc.freeze()  # the process is about to end, and a last search for cycles would only delay that
    return status


def _move_user_paths_last() -> None:
    """Move the working folder and PYTHONPATH to the end of sys.path, so that they shadow nothing.

    They are not removed, since envdoctor may be installed there.
    """
    python_path = os.environ.get("PYTHONPATH")
    entries = (
        python_path.split(os.pathsep) if python_path and not sys.flags.ignore_environment else []
    )
    try:
        user_paths = {os.path.abspath(entry) for entry in [*entries, "."]}
    except OSError:  # the working folder was deleted
        user_paths = {os.path.normpath(entry) for entry in entries}
    user_paths.discard(os.path.dirname(os.__file__))
    sys.path.sort(key=lambda entry: not entry or entry in user_paths)


def _loader_is_overridden() -> bool:
    """Whether LD_PRELOAD or LD_LIBRARY_PATH could load a wrong library into this process."""
    if sys.platform != "linux":
        return False
    folders = os.environ.get("LD_LIBRARY_PATH", "").split(":")
    return bool(os.environ.get("LD_PRELOAD")) or any(map(_has_own_library, filter(None, folders)))


def _has_own_library(folder: str) -> bool:
    try:
        return any(name.startswith(_OWN_LIBRARIES) for name in os.listdir(folder))
    except OSError:
        return False


def _restart(program: list[str]) -> None:
    """Re-execute without the loader's variables, since the loader reads them only at start-up.

    Returns if this Python needs those variables to run, as on clusters with environment modules.
    """
    clean = dict(os.environ)
    for name in clean.keys() & _LOADER_VARIABLES:
        clean[_SAVED_PREFIX + name] = clean.pop(name)
    python = [sys.executable, *(["-I"] if sys.flags.isolated else [])]
    trial = [*python, "-S", "-c", "import binascii"]
    quiet = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
    try:
        child = os.posix_spawn(python[0], trial, clean, file_actions=quiet)
        if os.waitpid(child, 0)[1] == 0:
            os.execve(python[0], [*python, *program, *sys.argv[1:]], clean)
    except OSError:
        return


if __name__ == "__main__":
    sys.exit(main(discover=False))
