"""Tells you why a Python environment crashes, and gives the command that fixes it.

Whatever `__all__` does not name is internal.
"""

__version__ = "0.1.0"
__all__ = ["EnvdoctorError", "check", "diagnose", "explain", "snapshot"]

# Importing this package imports nothing else: a stray file may hide even the standard library.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from envdoctor.api import check, diagnose, explain, snapshot
    from envdoctor.model.errors import EnvdoctorError


def __getattr__(name: str) -> "Any":
    if name not in __all__:
        raise AttributeError(f"module 'envdoctor' has no attribute {name!r}")
    home = "envdoctor.model.errors" if name == "EnvdoctorError" else "envdoctor.api"
    return getattr(__import__(home, fromlist=[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def load_ipython_extension(shell: "Any") -> None:
    from envdoctor.notebook.magic import register

    register(shell)
