"""Builds the pip, uv or conda commands that install and remove packages in an environment."""

from __future__ import annotations

import string
from collections import Counter
from collections.abc import Callable, Sequence

from envdoctor.environment.requirements import is_index_requirement, requirement_name
from envdoctor.model.report import Step
from envdoctor.model.snapshot import Snapshot
from envdoctor.remedies.shell import with_sudo

# Commands to run in order. `--try-remedies` runs the same words in a copy of the environment.
Commands = list[list[str]]
Plan = Callable[[Step, Snapshot], Commands]
_CONDA_RANGE_CHARACTERS = frozenset(string.ascii_letters + string.digits + "<>=!~,.*+_- ")


def is_conda_spec(text: str) -> bool:
    """Whether conda would take this as a name and a range, and not as an option, path or URL.

    conda has ranges that PEP 440 does not allow, such as the build in `libblas=*=*openblas`.
    """
    name = requirement_name(text)
    return is_index_requirement(name) and _CONDA_RANGE_CHARACTERS.issuperset(text[len(name) :])


def install(step: Step, snapshot: Snapshot) -> Commands:
    # A bare name is redundant if the step also gives a range for the same package.
    with_range = {requirement_name(word) for word in step.words if word != requirement_name(word)}
    return _split_by_installer(
        [word for word in step.words if word not in with_range],
        snapshot,
        lambda specs: _conda_commands(snapshot, "install", specs),
        lambda specs: _pip_commands(snapshot, "install", specs),
    )


def upgrade(step: Step, snapshot: Snapshot) -> Commands:
    def with_pip(specs: Sequence[str]) -> Commands:
        # uv's --upgrade would upgrade every dependency too.
        each = [word for spec in specs for word in ("--upgrade-package", requirement_name(spec))]
        return _pip_commands(
            snapshot, "install", [*(each if uses_uv(snapshot) else ["--upgrade"]), *specs]
        )

    return _split_by_installer(
        step.words, snapshot, lambda specs: _conda_commands(snapshot, "update", specs), with_pip
    )


def uninstall(step: Step, snapshot: Snapshot) -> Commands:
    return _split_by_installer(
        step.words,
        snapshot,
        lambda names: _conda_commands(snapshot, "remove", names),
        lambda names: _pip_commands(
            snapshot, "uninstall", [*([] if uses_uv(snapshot) else ["-y"]), *names]
        ),
    )


def reinstall(step: Step, snapshot: Snapshot) -> Commands:
    """Installs the same version, without the cache: a damaged file may be hard-linked there."""
    debian = [name for name in step.words if snapshot.text(f"installer.{name}") == "debian"]
    names = [snapshot.text(f"installed_as.{name}") or f"python3-{name}" for name in debian]
    with_apt = with_sudo(["apt-get", "install", "--reinstall", "-y", *names], snapshot)
    others = _split_by_installer(
        [name for name in step.words if name not in debian],
        snapshot,
        lambda names: _conda_commands(snapshot, "install", ["--force-reinstall", *names]),
        lambda names: _pip_commands(snapshot, "install", _reinstall_arguments(names, snapshot)),
    )
    return [with_apt, *others] if debian else others


def rebuild(step: Step, snapshot: Snapshot) -> Commands:
    """Builds without isolation, so that the package is compiled against what is installed here."""
    if any(_is_owned_by_conda(requirement_name(spec), snapshot) for spec in step.words):
        return []  # pip must not overwrite a package that conda installed
    source = [word for spec in step.words for word in ("--no-binary", requirement_name(spec))]
    return _pip_commands(
        snapshot,
        "install",
        ["--no-build-isolation", *source, *_reinstall_arguments(step.words, snapshot)],
    )


def conda_install(step: Step, snapshot: Snapshot) -> Commands:
    if snapshot.text("python.kind") not in ("conda", None):
        return []
    return _conda_commands(snapshot, "install", step.words)


def _reinstall_arguments(names: Sequence[str], snapshot: Snapshot) -> list[str]:
    words = (
        ["--reinstall", "--no-cache"]
        if uses_uv(snapshot)
        else ["--force-reinstall", "--no-cache-dir"]
    )
    words.append("--no-deps")
    return words + [word for name in names for word in _same_source_arguments(name, snapshot)]


def _same_source_arguments(name: str, snapshot: Snapshot) -> list[str]:
    """Installs from the original source, since an index may have another package of this name."""
    if name != requirement_name(name):
        return [name]
    if checkout := snapshot.text(f"checkout.{name}"):
        return ["-e", checkout]
    if url := snapshot.text(f"source.{name}"):
        return [f"{name} @ {url}"]
    version = snapshot.text(f"package.{name}")
    return [f"{name}=={version}" if version else name]


def _split_by_installer(
    specs: Sequence[str],
    snapshot: Snapshot,
    with_conda: Callable[[Sequence[str]], Commands],
    with_pip: Callable[[Sequence[str]], Commands],
) -> Commands:
    """Uses conda, and conda's package name, for what conda installed. Uses pip for the rest."""
    conda, pip = [], []
    for spec in specs:
        name = requirement_name(spec)
        if _is_owned_by_conda(name, snapshot) and "[" not in spec:
            conda.append((snapshot.text(f"installed_as.{name}") or name) + spec[len(name) :])
        else:
            pip.append(spec)
    return (with_conda(conda) if conda else []) + (with_pip(pip) if pip else [])


def _is_owned_by_conda(name: str, snapshot: Snapshot) -> bool:
    if snapshot.get(f"package.{name}") is None:  # it may be a C library, with no metadata
        return bool(snapshot.text(f"conda.{name}"))
    return snapshot.text(f"installer.{name}") == "conda"


def uses_uv(snapshot: Snapshot) -> bool:
    made_by_uv = snapshot.text("python.creator") == "uv"
    if snapshot.get("package.pip") is None:
        return made_by_uv or bool(snapshot.text("program.uv"))
    installers = Counter(snapshot.family("installer").values())
    return bool(snapshot.text("program.uv")) and (
        made_by_uv or installers["uv"] > installers["pip"]
    )


def _pip_commands(snapshot: Snapshot, verb: str, words: Sequence[str]) -> Commands:
    python = snapshot.text("python.executable") or "python"
    before = []
    if snapshot.get("python.externally_managed") is True and verb == "install":
        # The operating system forbids changes to its Python (PEP 668), so install into a new venv.
        before = [
            [python, "-m", "venv", "--system-site-packages", "venv"],
            [".", "venv/bin/activate"],
        ]
        python = "venv/bin/python"
    if uses_uv(snapshot):
        command = ["uv", "pip", verb, "--python", python, *words]
    else:
        if snapshot.get("package.pip") is None and not before:
            before = [[python, "-m", "ensurepip"]]
        command = [python, "-m", "pip", verb, *words]
    return [*before, command]


def _conda_commands(snapshot: Snapshot, verb: str, words: Sequence[str]) -> Commands:
    tools = ("conda", "mamba", "micromamba")
    tool = next((tool for tool in tools if snapshot.text(f"program.{tool}")), tools[0])
    prefix = snapshot.text("python.prefix")
    options = [
        *(["-p", prefix] if prefix else []),
        *([] if verb == "remove" else ["-c", "conda-forge"]),
    ]
    return [[tool, verb, "-y", *options, *words]]
