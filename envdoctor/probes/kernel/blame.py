"""Decides whether a stale package, or the remains of an import, has a part in a failure."""

from __future__ import annotations

import re
from types import FunctionType

from envdoctor.model.failure import PACKAGE, Failure, MissingName
from envdoctor.probes.kernel.remains import Remains
from envdoctor.probes.kernel.stale import Imported
from envdoctor.system.files import Files

# What old code and new code say when they meet in a call.
_MISMATCH = re.compile(
    r"ImportError|ModuleNotFoundError|AttributeError|NameError|SystemError"
    r"|TypeError: .*(?:positional argument|keyword argument|Cannot convert|must be an instance)"
    r"|size changed|not the same object"
)
_IMPORTED_TWICE = re.compile(r"more than once|already (?:registered|defined|has a docstring)")


def stale_has_part(stale: Imported, failure: Failure, files: Files) -> bool:
    top = stale.top.name.partition(".")[0]
    in_traceback = {(f.module or "").partition(".")[0] for f in failure.frames if f.package}
    missing, caller = failure.missing_name, failure.caller
    is_by_package = bool(caller and caller.origin == PACKAGE)
    if missing and missing.kind == "package" and missing.name.partition(".")[0] != top:
        return False  # a restart installs nothing
    if missing and not is_by_package:
        is_involved = top in in_traceback or _is_asked_for(missing, stale, top)
        return is_involved and _has_name_now(stale, missing.name.rpartition(".")[2], files)
    if not is_by_package or not (failure.loading or _MISMATCH.search(failure.error)):
        return False
    if top in in_traceback or (missing and _is_asked_for(missing, stale, top)):
        return True
    # As in `numpy.dtype size changed`, from a package that is built for the new NumPy.
    return bool(failure.loading) and not missing and _names_module(top, failure.error)


def _is_asked_for(missing: MissingName, stale: Imported, top: str) -> bool:
    """Whether the module, class or function that lacks the name is the stale package's."""
    if missing.class_name or missing.function:
        holder = (missing.class_name or "").rpartition(".")[2]
        return _defines(stale, holder or (missing.function or "").partition(".")[0], top)
    return (missing.module or missing.name).partition(".")[0] == top


def _defines(stale: Imported, name: str, top: str) -> bool:
    values = (module.attributes.get(name) for module in stale.modules)
    owned = (v for v in values if issubclass(type(v), (type, FunctionType, type(len))))
    return any(str(value.__module__).partition(".")[0] == top for value in owned)


def _has_name_now(stale: Imported, name: str, files: Files) -> bool:
    """A name that the new files do not have either is a typo, or is gone for good."""
    letters = re.escape(name.encode())
    word = re.compile(letters + rb"(?!\w)(?<!\w" + letters + rb")")  # a literal start is fast
    return any(word.search(files.read(module.path) or b"") for module in stale.modules)


def _names_module(module: str, error: str) -> bool:
    return bool(re.search(rf"(?i)(?<![\w.]){re.escape(module)}\b", error))


def remains_have_part(remains: Remains, failure: Failure) -> bool:
    """The error that left the remains is not their fault, and must keep its own diagnosis."""
    lacked = re.search(r"module '([\w.]+)'.* has no attribute '(\w+)'", failure.error)
    first = " ".join((remains.error or "").strip().partition("\n")[0].split())
    is_first_error = remains.error is not None and first in " ".join(failure.text.split())
    if lacked and f"{lacked[1]}.{lacked[2]}" in remains.left:
        return True
    if is_first_error or remains.module not in failure.importing:
        return False
    is_partial = f"partially initialized module '{remains.module}" in failure.error
    return is_partial or bool(_IMPORTED_TWICE.search(failure.error))
