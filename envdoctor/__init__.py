"""Tells you why a Python environment crashes, and gives the command that fixes it.

Only the names in `__all__` are public.
"""

__version__ = "0.1.0"
__all__ = ["EnvdoctorError", "check", "diagnose", "explain", "fix", "snapshot"]

# Importing this package must import nothing else, not even `typing`: a file in the working folder
# may shadow a standard module, and __main__.py has not yet reordered sys.path.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from envdoctor.api import check, diagnose, explain, fix, snapshot
    from envdoctor.model.errors import EnvdoctorError


def __getattr__(name: str) -> "Any":
    if name not in __all__:
        raise AttributeError(f"module 'envdoctor' has no attribute {name!r}")
    module = "envdoctor.model.errors" if name == "EnvdoctorError" else "envdoctor.api"
    return getattr(__import__(module, fromlist=[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def load_ipython_extension(shell: "Any") -> None:
    from envdoctor.notebook.magic import register

    register(shell)
