"""Runs inside the examined interpreter, 2.7 or later, and sets `answer` to a description of it.

It imports only modules that are loaded at start-up, since a stray file could shadow any other.
"""

import os
import sys

if sys.version_info[0] == 2:
    import imp

    suffixes = [suffix for suffix, _, kind in imp.get_suffixes() if kind == imp.C_EXTENSION]
    implementation = "pypy" if "__pypy__" in sys.builtin_module_names else "cpython"
else:
    import _imp

    suffixes = _imp.extension_suffixes()
    implementation = sys.implementation.name

try:
    # CS_GNU_LIBC_VERSION, which Python 2 does not know by name.
    glibc = os.confstr(2) if sys.platform.startswith("linux") else None
except (AttributeError, OSError, ValueError):
    glibc = None

# A shim or wrapper script may have changed the program and its variables, so ask the kernel.
try:
    binary = os.readlink("/proc/self/exe")
    with open("/proc/self/environ", "rb") as file:
        entries = file.read().split(b"\0")
    variables = [entry for entry in entries if entry.startswith((b"LD_", b"GLIBC_TUNABLES="))]
except (AttributeError, OSError, IOError):
    binary, variables = None, None

redirects = {}
for name, module in list(sys.modules.items()):
    if name.startswith("__editable__"):
        redirects.update(getattr(module, "MAPPING", {}))

site = sys.modules.get("site")
answer = {
    "version": tuple(sys.version_info[:3]),
    "implementation": implementation,
    "platform": sys.platform,
    "executable": sys.executable,
    "binary": binary,
    "prefix": sys.prefix,
    "base_prefix": getattr(sys, "real_prefix", getattr(sys, "base_prefix", sys.prefix)),
    "stdlib": os.path.dirname(os.path.abspath(os.__file__)),
    "path": [os.path.abspath(entry) for entry in sys.path],
    "user_site": site.USER_SITE if getattr(site, "ENABLE_USER_SITE", False) else None,
    "extension_suffixes": list(suffixes),
    "python_path": os.environ.get("PYTHONPATH", ""),
    "uname": tuple(os.uname())[2:] if hasattr(os, "uname") else None,
    # A file in the working folder cannot shadow these: they load before it is on the path.
    "preloaded": sorted(name for name in sys.modules if "." not in name),
    "builtin": list(sys.builtin_module_names),
    "redirects": redirects,
    "glibc": glibc or None,
    "variables": variables,
}
