"""What a log gives away about the environment that it came from."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from packaging.utils import canonicalize_name

_SYSTEMS = {
    "windows": r"(?<![\w\\])[A-Za-z]:\\|-packages\\|WinError \d|DLL load failed|win_amd64|\.pyd\b",
    "macos": r"-darwin\.so|mach-o|/opt/homebrew/|/Library/|[\s\"'(]/Users/|macosx[_-]\d|@rpath/"
    r"|Library not loaded: ",
    "linux": r"-linux-(?:gnu|musl)|shared object|\.so\.\d|dist-packages|[\s\"'(]/home/|linux-x86",
}
_ARCHITECTURES = {
    "x86_64": r"x86_64-linux-|win_amd64|linux-x86_64|need '(?:x86_64)",
    "aarch64": r"aarch64-linux-|win_arm64|linux-aarch64|need '(?:arm64)",
}
_KINDS = {
    "conda": r"(?i)conda\d?[\\/]|miniforge|mambaforge|micromamba",
    "venv": r"(?i)venv|virtualenv",
}
# The words of musl's loader. Nearly every system that has it is Alpine.
_ALPINE = re.compile(r"Error loading shared library \S+: |Error relocating /")
_SERIES = re.compile(
    r"[\\/]lib(?:64)?[\\/]python(\d)\.(\d\d?)t?[\\/]|\bpython(\d)\.(\d\d?)/site-packages"
    r"|\\Python(\d)(\d\d?)(?:-32)?\\"
)
_SITE = re.compile(
    r"""(?<![^\s"'(\[=:])(?:/|~|[A-Za-z]:\\)[^\s"':]{0,400}?(?:site|dist)-packages"""
)
# Installers build in environments of their own, which say nothing about the user's.
_SCRATCH = re.compile(r"pip-build-env|builds-v\d|build-env-")
_VERSIONED = re.compile(
    r"-packages[\\/](\w+)-(\d[\d.]{0,20}\d)(?:-py[\d.]+[\w.-]*)?\.(?:egg|dist-info)"
)


def read_environment_facts(text: str) -> dict[str, str]:
    """Only what the log leaves in no doubt: these facts rule causes out."""
    series = {".".join(filter(None, numbers)) for numbers in _SERIES.findall(text)}
    kinds = {_sole(_signs(_KINDS, site)) for site in read_site_packages(text)}
    facts = {
        "host.os": _sole(_signs(_SYSTEMS, text)),
        "cpu.architecture": _sole(_signs(_ARCHITECTURES, text)),
        "host.package_manager": "apk" if _ALPINE.search(text) else None,
        "python.series": _sole(series),
        "python.kind": _sole(kinds),
        **{
            f"package.{canonicalize_name(name)}": version
            for name, version in _VERSIONED.findall(text)
        },
    }
    return {name: value for name, value in facts.items() if value}


def read_site_packages(text: str) -> tuple[str, ...]:
    sites = dict.fromkeys(_SITE.findall(text))
    return tuple(site for site in sites if not _SCRATCH.search(site) and "..." not in site)


def _signs(patterns: Mapping[str, str], text: str) -> set[str]:
    return {name for name, pattern in patterns.items() if re.search(pattern, text)}


def _sole(values: Iterable[str | None]) -> str | None:
    first, *others = [*values] or [None]
    return None if others else first
