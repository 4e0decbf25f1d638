"""Spells package changes for the tool that looks after this environment: pip, uv or conda."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence

from envdoctor.model.report import Step
from envdoctor.model.snapshot import Snapshot
from envdoctor.remedies.shell import elevated, join

# To be run in turn. A trial runs these same words, in a copy of the environment.
Commands = list[list[str]]
Plan = Callable[[Step, Snapshot], Commands]


def spelled(plan: Plan) -> Callable[[Step, Snapshot], str | None]:
    def render_command(step: Step, snapshot: Snapshot) -> str | None:
        return " && ".join(join(command, snapshot) for command in plan(step, snapshot)) or None

    return render_command


def name_in(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement, maxsplit=1)[0]


def install(step: Step, snapshot: Snapshot) -> Commands:
    bounded = {name_in(word) for word in step.words if word != name_in(word)}
    return _by_owner(
        [word for word in step.words if word not in bounded],
        snapshot,
        lambda specs: _conda(snapshot, "install", specs),
        lambda specs: _pip(snapshot, "install", specs),
    )


def upgrade(step: Step, snapshot: Snapshot) -> Commands:
    def with_pip(specs: Sequence[str]) -> Commands:
        # uv's --upgrade would move every dependency too.
        each = [word for spec in specs for word in ("--upgrade-package", name_in(spec))]
        return _pip(snapshot, "install", [*(each if uses_uv(snapshot) else ["--upgrade"]), *specs])

    return _by_owner(
        step.words, snapshot, lambda specs: _conda(snapshot, "update", specs), with_pip
    )


def uninstall(step: Step, snapshot: Snapshot) -> Commands:
    return _by_owner(
        step.words,
        snapshot,
        lambda names: _conda(snapshot, "remove", names),
        lambda names: _pip(snapshot, "uninstall", [*([] if uses_uv(snapshot) else ["-y"]), *names]),
    )


def reinstall(step: Step, snapshot: Snapshot) -> Commands:
    """The same version again. A cache may share the damaged file by a hard link, so use none."""
    debian = [name for name in step.words if snapshot.text(f"installer.{name}") == "debian"]
    names = [snapshot.text(f"installed_as.{name}") or f"python3-{name}" for name in debian]
    with_apt = elevated(["apt-get", "install", "--reinstall", "-y", *names], snapshot)
    others = _by_owner(
        [name for name in step.words if name not in debian],
        snapshot,
        lambda names: _conda(snapshot, "install", ["--force-reinstall", *names]),
        lambda names: _pip(snapshot, "install", _afresh(names, snapshot)),
    )
    return [with_apt, *others] if debian else others


def rebuild(step: Step, snapshot: Snapshot) -> Commands:
    """Without build isolation, so that it is compiled against the packages installed here."""
    if any(_is_condas(name_in(spec), snapshot) for spec in step.words):
        return []  # that would be pip over conda
    source = [word for spec in step.words for word in ("--no-binary", name_in(spec))]
    return _pip(
        snapshot, "install", ["--no-build-isolation", *source, *_afresh(step.words, snapshot)]
    )


def conda_install(step: Step, snapshot: Snapshot) -> Commands:
    if snapshot.text("python.kind") not in ("conda", None):
        return []
    return _conda(snapshot, "install", step.words)


def _afresh(names: Sequence[str], snapshot: Snapshot) -> list[str]:
    words = (
        ["--reinstall", "--no-cache"]
        if uses_uv(snapshot)
        else ["--force-reinstall", "--no-cache-dir"]
    )
    words.append("--no-deps")
    return words + [word for name in names for word in _as_installed(name, snapshot)]


def _as_installed(name: str, snapshot: Snapshot) -> list[str]:
    """From where it came: on an index, a private package's name may be a stranger's."""
    if name != name_in(name):
        return [name]
    if checkout := snapshot.text(f"checkout.{name}"):
        return ["-e", checkout]
    if url := snapshot.text(f"source.{name}"):
        return [f"{name} @ {url}"]
    version = snapshot.text(f"package.{name}")
    return [f"{name}=={version}" if version else name]


def _by_owner(
    specs: Sequence[str],
    snapshot: Snapshot,
    with_conda: Callable[[Sequence[str]], Commands],
    with_pip: Callable[[Sequence[str]], Commands],
) -> Commands:
    """What conda installed stays with conda, under conda's name for it."""
    conda, pip = [], []
    for spec in specs:
        name = name_in(spec)
        if _is_condas(name, snapshot) and "[" not in spec:
            conda.append((snapshot.text(f"installed_as.{name}") or name) + spec[len(name) :])
        else:
            pip.append(spec)
    return (with_conda(conda) if conda else []) + (with_pip(pip) if pip else [])


def _is_condas(name: str, snapshot: Snapshot) -> bool:
    if snapshot.get(f"package.{name}") is None:  # a library, with no Python metadata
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


def _pip(snapshot: Snapshot, verb: str, words: Sequence[str]) -> Commands:
    python = snapshot.text("python.executable") or "python"
    before = []
    if snapshot.get("python.externally_managed") is True and verb == "install":
        # The distribution forbids changing its Python, so change a venv on top of it.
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


def _conda(snapshot: Snapshot, verb: str, words: Sequence[str]) -> Commands:
    tools = ("conda", "mamba", "micromamba")
    tool = next((tool for tool in tools if snapshot.text(f"program.{tool}")), tools[0])
    prefix = snapshot.text("python.prefix")
    options = [
        *(["-p", prefix] if prefix else []),
        *([] if verb == "remove" else ["-c", "conda-forge"]),
    ]
    return [[tool, verb, "-y", *options, *words]]
