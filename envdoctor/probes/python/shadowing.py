"""What the working folder, PYTHONPATH, the user site and .pth files put ahead of the rest."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypedDict

from envdoctor.model.facts import AnyItem, Fact, Facts, Kind, items_fact
from envdoctor.model.failure import USER, Failure
from envdoctor.model.report import SEVERITIES
from envdoctor.model.versions import compare
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.system.rule_data import table

if TYPE_CHECKING:
    from envdoctor.environment.distribution import Distribution
    from envdoctor.imports.shadowing import Shadow

_REASONS = {
    "folder": "Python searches the folder that it starts in first.",
    "PYTHONPATH": "PYTHONPATH puts {} first.",
    "user-site": "The user site, where `pip install --user` writes, is searched first.",
    "pth": "{} puts it first.",
}


class Source(NamedTuple):
    """A folder on the path that is not the interpreter's own, and what puts it there."""

    folder: str
    kind: str
    setting: str


class ShadowingModule(TypedDict):
    source: Annotated[str, "`folder` (the working one), `PYTHONPATH`, `user-site` or `pth`."]
    setting: Annotated[str, "The folder, the variable's entry or the `.pth` file."]
    because: Annotated[str, "A sentence on why that comes first."]
    module: Annotated[str, "The module that matters most."]
    modules: Annotated[Sequence[str], "All that this setting hides."]
    path: Annotated[str, "The file or folder that an import gets."]
    hidden: Annotated[str, "The one that it would get otherwise."]
    hides: Annotated[str, "What that one is, in words."]
    copy: Annotated[str, "What the first one is, in words, if that is known."]
    renamed: Annotated[str, "A free name for a file of the user's."]


FACTS = (
    items_fact(
        "shadows.found",
        ShadowingModule,
        "What is imported in place of the standard library or of an installed package.",
    ),
    Fact(
        "shadows.implicated",
        Kind.LIST,
        "Which the failure involves: a `file` of the user's, or a `folder` of packages.",
    ),
)


def probe(env: Environment) -> Facts:
    items = [item for source, later in _sources(env) for item in _items(source, later, env)]
    failure = env.request.failure
    blamed = [item for item in items if failure and _is_implicated(item, failure)]
    if blamed:
        bystanders = [{**item, "severity": "note"} for item in items if item not in blamed]
        items = [*({**item, "severity": "error"} for item in blamed), *bystanders]
    kinds = sorted({"file" if item["renamed"] else "folder" for item in blamed})
    return {"shadows.found": items, "shadows.implicated": kinds}


PROBE = LiveProbe("Modules that hide others", FACTS, probe)


def _sources(env: Environment) -> Iterator[tuple[Source, list[str]]]:
    """Each source, with the folders of the interpreter's own that come after it."""
    python = env.interpreter
    sources = {folder: _source(folder, env) for folder in python.path}
    own = [folder for folder, source in sources.items() if source is None]
    first = _first_folder(env)
    if first and first not in own and not env.variables.get("PYTHONSAFEPATH"):
        # Packages in the user site are installed too, and a stray file hides them as well.
        yield Source(first, "folder", first), [*own, *filter(None, [python.user_site])]
    for index, (folder, source) in enumerate(sources.items()):
        later = [entry for entry in python.path[index + 1 :] if entry in own]
        if source and later and folder != first:
            yield source, later


def _first_folder(env: Environment) -> str | None:
    """The folder of the script that failed, or else the working folder."""
    failure = env.request.failure
    script = failure.frames[0].path if failure and failure.frames else ""
    if os.path.isfile(script) and not script.startswith(env.interpreter.path):
        return os.path.dirname(os.path.realpath(script))
    return env.working_folder


def _source(folder: str, env: Environment) -> Source | None:
    python = env.interpreter
    if folder == python.user_site:
        return Source(folder, "user-site", folder)
    entry = python.python_path_entry(folder)
    if folder == python.stdlib or (entry is None and not _is_extra(folder, env)):
        return None
    if entry is not None:
        return Source(folder, "PYTHONPATH", entry)
    hook = next(_hooks_naming(folder, env), None)
    return Source(folder, "pth", hook) if hook else None


def _is_extra(folder: str, env: Environment) -> bool:
    python = env.interpreter
    homes = tuple(os.path.join(home, "lib", "") for home in (python.prefix, python.base_prefix))
    return folder.endswith(".egg") or not folder.lower().startswith(tuple(map(str.lower, homes)))


def _hooks_naming(folder: str, env: Environment) -> Iterator[str]:
    for site in (entry for entry in env.interpreter.path if entry.endswith("-packages")):
        for name in (name for name in env.files.names(site) if name.endswith(".pth")):
            text = env.files.text(os.path.join(site, name), 1 << 20) or ""
            lines = (os.path.normpath(os.path.join(site, line)) for line in text.splitlines())
            if folder in lines or repr(folder)[1:-1] + "'" in text.replace('"', "'"):
                yield os.path.join(site, name)


def _items(source: Source, later: Sequence[str], env: Environment) -> Iterator[AnyItem]:
    from envdoctor.imports.shadowing import shadows_in

    python = env.interpreter
    if source.kind == "PYTHONPATH" and env.files.is_file(f"{source.folder}/stringprep.py"):
        yield from _other_library(source, env)
        return
    spared = [*python.builtin, *(python.preloaded if source.kind == "folder" else ())]
    found = shadows_in(source.folder, later, python.extension_suffixes, spared, env.files)
    judged = (_item(shadow, source, env) for shadow in found)
    items = sorted(filter(None, judged), key=lambda item: SEVERITIES.index(item["severity"]))
    # A file of the user's is a cause of its own; a folder of packages is one cause for them all.
    yield from (item for item in items if item["renamed"])
    if copies := [item for item in items if not item["renamed"]]:
        failure = env.request.failure
        first = next((c for c in copies if failure and _is_implicated(c, failure)), copies[0])
        yield {
            **first,
            "modules": [item["module"] for item in copies],
            "packages": list(dict.fromkeys(name for item in copies for name in item["packages"])),
        }


def _other_library(source: Source, env: Environment) -> Iterator[AnyItem]:
    """A whole standard library. That of another build of the same version does as well."""
    stdlib = env.interpreter.stdlib
    if os.path.basename(source.folder) != os.path.basename(stdlib):
        where = {"path": source.folder, "hidden": stdlib, "renamed": None}
        yield {"severity": "error", "source": source.kind, "setting": source.setting, **where}


def _item(shadow: Shadow, source: Source, env: Environment) -> dict[str, Any] | None:
    if shadow.name in table("shadowing")["everyday"]:
        return None
    hidden = _owner(shadow.name, os.path.dirname(shadow.hidden), env)
    copy = _owner(shadow.name, source.folder, env)
    in_stdlib = "-packages" not in shadow.hidden
    severity: str | None
    if in_stdlib:
        severity = _against_stdlib(shadow, source, env)
    else:
        severity = _against_package(shadow, source, copy, hidden, env)
    if severity is None:
        return None
    stem, ending = os.path.splitext(shadow.path)
    is_users = copy is None and source.folder == _first_folder(env)
    return {
        "severity": severity,
        "packages": [hidden.name] if hidden else [],
        "source": source.kind,
        "setting": source.setting,
        "because": _REASONS[source.kind].format(source.setting),
        "module": shadow.name,
        "modules": [shadow.name],
        "path": shadow.path,
        "hidden": shadow.hidden,
        "hides": f"the standard library's {shadow.name}"
        if in_stdlib
        else f"the installed {hidden.label if hidden else shadow.name}",
        "copy": copy and copy.label,
        "renamed": _free_name(stem, ending, env) if is_users else None,
    }


def _owner(module: str, folder: str, env: Environment) -> Distribution | None:
    """This loads the inventory, which is slow, so it waits until something is hidden."""
    if folder == env.interpreter.stdlib:
        return None
    found = (d for d in env.inventory.all if d.location == folder and module in d.modules)
    return next(found, None)


def _against_stdlib(shadow: Shadow, source: Source, env: Environment) -> str:
    # Inside a package, a types.py is imported under the package's name.
    in_package = env.files.is_file(os.path.join(source.folder, "__init__.py"))
    rare = shadow.name in table("shadowing")["seldom_imported"]
    return "note" if rare or (in_package and source.kind == "folder") else "warning"


def _against_package(
    shadow: Shadow,
    source: Source,
    copy: Distribution | None,
    hidden: Distribution | None,
    env: Environment,
) -> str | None:
    from envdoctor.imports.shadowing import is_checkout_of

    names = [shadow.name, *([hidden.name] if hidden else [])]
    if is_checkout_of(names, source.folder, env.files):
        unbuilt = hidden and hidden.binaries and not _compiled_files(shadow, env)
        return "note" if unbuilt else None
    compiled = _compiled_files(shadow, env)
    suffixes = env.interpreter.extension_suffixes
    if compiled and all("." + name.partition(".")[2] not in suffixes for name in compiled):
        return "error"
    if copy and hidden:
        return _against_version(source, copy, hidden, env)
    installed = env.inventory.active.values()
    required = hidden and any(hidden.name in d.required_names(extras=False) for d in installed)
    return "warning" if required or not shadow.is_package else "note"


def _against_version(
    source: Source, copy: Distribution, hidden: Distribution, env: Environment
) -> str | None:
    """Putting a newer copy first is what these settings are for."""
    if (copy.name, copy.version) == (hidden.name, hidden.version):
        return None
    conflicts = env.known.items("requirements.conflicts")
    if any(item["package"] == copy.name and item["severity"] != "note" for item in conflicts):
        return "warning"
    if hidden.installer == "debian" or env.known.text("python.kind") == "system":
        return None
    older = compare(copy.version or "", hidden.version or "") == -1
    return "warning" if older or source.kind == "user-site" else "note"


def _compiled_files(shadow: Shadow, env: Environment) -> list[str]:
    from envdoctor.environment.distribution import module_name

    paths = env.files.walk(shadow.path, 5000) if shadow.is_package else [shadow.path]
    names = (os.path.basename(path) for path in paths if path.endswith((".so", ".pyd")))
    return [name for name in names if module_name(name) and not name.startswith("lib")]


def _free_name(stem: str, ending: str, env: Environment) -> str:
    name = f"{stem}_local"
    while env.files.exists(name + ending):
        name += "_"
    return name + ending


def _is_implicated(item: AnyItem, failure: Failure) -> bool:
    """Being in the stack is not enough: a copy that is there on purpose may fail like any code."""
    if "module" not in item:
        return any(frame.path.startswith(item["path"]) for frame in failure.frames[-1:])
    name = re.escape(item["module"])
    if re.search(rf"(?:module|named|from) '{name}[.']", failure.error):
        return True
    source = failure.frames[-1].source if failure.frames else ""
    if failure.exception == "ImportError" and re.match(rf"from {name}\b", source):
        return True
    # An installed copy that cannot even be imported is not what anybody meant to get.
    is_unusable = item["copy"] and failure.exception in ("ImportError", "ModuleNotFoundError")
    return any(
        is_unusable
        or item["severity"] == "error"
        or importer.origin != USER
        or importer.path == frame.path
        for importer, frame in zip(failure.frames, failure.frames[1:])
        if frame.function == "<module>" and os.path.abspath(frame.path).startswith(item["path"])
        if importer.path == frame.path or not importer.path.startswith(item["path"])
    )
