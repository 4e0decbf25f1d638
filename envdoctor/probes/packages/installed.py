"""The installed distributions, their versions and who installed them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, TypedDict

from packaging.utils import canonicalize_name

from envdoctor.environment.metadata import read_tag
from envdoctor.imports.owners import main_module
from envdoctor.model.errors import EnvdoctorError, suggestion
from envdoctor.model.facts import Fact, Facts, Kind, Unknown, Version, items_fact
from envdoctor.model.versions import compare
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.rule_data import table


class InstalledPackage(TypedDict):
    version: Annotated[Version, "Its version."]
    location: Annotated[str, "The folder that holds its modules."]
    modules: Annotated[Sequence[str], "Its top-level modules."]
    compiled: Annotated[bool, "Whether it has compiled libraries."]


class JitFolder(TypedDict):
    folder: Annotated[str, "The default, which may start with `~` or `$TMPDIR`."]
    variable: Annotated[str, "The variable that moves it."]


FACTS = (
    Fact("package.*", Kind.VERSION, "The version of the copy that imports get.", "{}"),
    Fact("build.*", Kind.TEXT, "Its local version: `cpu` in `2.13.0+cpu`.", "the build of {}"),
    Fact(
        "installer.*",
        Kind.TEXT,
        "Who installed it: `pip`, `uv`, `conda`, `debian` or another.",
        "the installer of {}",
    ),
    Fact("installed_as.*", Kind.TEXT, "Its name to conda or Debian.", "the package holding {}"),
    Fact(
        "checkout.*", Kind.TEXT, "The source folder of an editable install.", "the checkout of {}"
    ),
    Fact("source.*", Kind.TEXT, "The URL that it came from, if no index.", "the source of {}"),
    Fact(
        "wheel.*",
        Kind.TEXT,
        "The tag of its wheel, if it has compiled files. PyPI takes none that ends in "
        "`-linux_x86_64` or the like, so that marks a build of one's own.",
        "the wheel of {}",
    ),
    Fact(
        "conda.*",
        Kind.VERSION,
        "The version of any conda package, Python or not, by its conda name.",
        "conda's {}",
    ),
    items_fact("packages.all", InstalledPackage, "Every distribution that imports can reach."),
    items_fact(
        "packages.jit",
        JitFolder,
        "Folders into which an installed package compiles libraries at run time.",
    ),
    Fact(
        "packages.needed",
        Kind.PACKAGES,
        "What the modules named to `check` need; absent if none was named.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    inventory = env.inventory
    facts: Facts = {fact.name: None for fact in FACTS}
    for name, found in inventory.active.items():
        version, _, build = (found.version or "").partition("+")
        details = {
            "package": version or Unknown(f"{found.metadata} gives no version"),
            "build": build,
            "installer": found.installer,
            "installed_as": found.installed_as,
            "checkout": found.checkout,
            "source": found.url,
            "wheel": read_tag(found.metadata, env.files) if found.binaries else None,
        }
        facts.update({f"{family}.{name}": value for family, value in details.items() if value})
    facts.update({f"conda.{package.name}": package.version for package in inventory.conda})
    facts["packages.all"] = [
        {
            "package": found.name,
            "version": found.version,
            "location": found.checkout or found.location,
            "modules": found.modules,
            "compiled": bool(found.binaries),
        }
        for found in inventory.active.values()
    ]
    facts["packages.jit"] = [
        {"package": name, "folder": jit["folder"], "variable": jit["variable"]}
        for name, jit in table("jit-folders").items()
        if name in inventory.active
        and compare(inventory.active[name].version or "", jit.get("since", "0")) != -1
    ]
    facts["packages.needed"] = _needed(env) if env.request.modules else None
    return facts


PROBE = CachedProbe("Installed packages", FACTS, probe)


def _needed(env: StaticEnvironment) -> list[str]:
    """The owners of all that the named modules import, and whatever those require."""
    installed = env.inventory.active.values()
    for name in env.request.modules:
        top = name.partition(".")[0]
        if env.finder.find(top) is None and not any(top in found.modules for found in installed):
            modules = [module for found in installed for module in found.modules]
            package = env.inventory.active.get(canonicalize_name(name))
            own = package and main_module(package, env.finder)
            hint = f" That package's module is {own.name}." if own else suggestion(top, modules)
            raise EnvdoctorError(f"this environment has no module `{top}`.{hint}")
    stdlib = env.interpreter.stdlib
    reached = env.graph.reach(
        env.request.modules,
        enter=lambda module: (
            "-packages" in (module.path or "") or stdlib not in (module.path or "")
        ),
    )
    names = [*env.request.modules, *(module.name for module in reached)]
    tops = {name.partition(".")[0] for name in names}
    owners = [found.name for found in installed if tops.intersection(found.modules)]
    return [found.name for found in env.inventory.with_dependencies(owners, extras=False)]
