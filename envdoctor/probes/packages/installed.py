"""Lists the installed distributions, with the version, installer and origin of each."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import Annotated, Optional, TypedDict

from packaging.utils import canonicalize_name

from envdoctor.environment.distribution import Distribution
from envdoctor.environment.interpreter import Interpreter
from envdoctor.environment.metadata import read_tag
from envdoctor.environment.requirements import without_credentials
from envdoctor.imports.entry_modules import find_main_module
from envdoctor.model.errors import EnvdoctorError, suggestion
from envdoctor.model.facts import Fact, Facts, Kind, Package, Unknown, Version, items_fact
from envdoctor.model.names import is_module_name
from envdoctor.model.versions import compare
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe
from envdoctor.system.rule_data import table


class InstalledPackage(TypedDict):
    package: Package
    version: Annotated[Optional[Version], "Its version."]
    location: Annotated[str, "The folder that holds its modules."]
    modules: Annotated[Sequence[str], "Its top-level modules."]
    compiled: Annotated[bool, "Whether it has compiled libraries."]


class JitFolder(TypedDict):
    package: Package
    folder: Annotated[str, "The default folder, which may start with `~` or `$TMPDIR`."]
    variable: Annotated[str, "The variable that chooses another folder."]


FACTS = (
    Fact("package.*", Kind.VERSION, "The version of the copy that imports get.", "{}"),
    Fact("build.*", Kind.TEXT, "Its local version: `cpu` in `2.13.0+cpu`.", "the build of {}"),
    Fact(
        "installer.*",
        Kind.TEXT,
        "Who installed it: `pip`, `uv`, `conda`, `debian` or another.",
        "the installer of {}",
    ),
    Fact("installed_as.*", Kind.TEXT, "Its conda or Debian package.", "the package holding {}"),
    Fact(
        "checkout.*", Kind.TEXT, "The source folder of an editable install.", "the checkout of {}"
    ),
    Fact(
        "source.*",
        Kind.TEXT,
        "The URL that it came from, or that another package requires it from, installed or not.",
        "the source of {}",
    ),
    Fact(
        "outside.*",
        Kind.TEXT,
        "`user-site` or `PYTHONPATH`, if imports get a copy there before the environment's own.",
        "the place of {}",
    ),
    Fact(
        "wheel.*",
        Kind.TEXT,
        "The tag of its wheel, if it has compiled files. PyPI refuses tags that end like "
        "`-linux_x86_64`, so such a tag shows that the wheel was built locally.",
        "the wheel of {}",
    ),
    Fact(
        "conda.*",
        Kind.VERSION,
        "The version of any conda package, Python or not, by its conda name.",
        "conda's {}",
    ),
    Fact(
        "channel.*",
        Kind.TEXT,
        "The channel of a conda package, if it is a well-known one such as `conda-forge`.",
        "the channel of {}",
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
        "The packages that the program or modules given to `check` need; absent if none was.",
    ),
)


def probe(env: StaticEnvironment) -> Facts:
    inventory = env.inventory
    facts: Facts = {fact.name: None for fact in FACTS}
    facts.update({f"source.{name}": url for name, url in _required_urls(env)})
    for name, found in inventory.active.items():
        version, _, build = (found.version or "").partition("+")
        details = {
            "package": version or Unknown(f"{found.metadata} gives no version"),
            "build": build,
            "installer": found.installer,
            "installed_as": found.installed_as,
            "checkout": found.checkout,
            "source": found.url and without_credentials(found.url),
            "outside": _place_outside(found, env.interpreter),
            "wheel": read_tag(found.metadata, env.files) if found.binaries else None,
        }
        facts.update({f"{family}.{name}": value for family, value in details.items() if value})
    facts.update({f"conda.{package.name}": package.version for package in inventory.conda})
    public = (package for package in inventory.conda if package.public_channel)
    facts.update({f"channel.{package.name}": package.public_channel for package in public})
    facts["packages.all"] = [_installed_package(found) for found in inventory.active.values()]
    facts["packages.jit"] = list(_jit_folders(env))
    facts["packages.needed"] = _needed_by_program(env)
    return facts


PROBE = CachedProbe("Installed packages", FACTS, probe)


def _required_urls(env: StaticEnvironment) -> Iterator[tuple[str, str]]:
    """The packages that are required as `name @ URL`, except those that conda or Debian supply."""
    # Few environments have one, and parsing all requirements here would delay the other probes.
    lines = (line for found in env.inventory.active.values() for line in found.requires)
    for dependency in env.dependencies if any("@" in line for line in lines) else ():
        url, installed = dependency.requirement.url, env.inventory.active.get(dependency.name)
        if url and not (installed and installed.installed_as):
            yield dependency.name, without_credentials(url)


def _place_outside(distribution: Distribution, python: Interpreter) -> str | None:
    folder = distribution.location
    if distribution.checkout:
        return None
    if folder == python.user_site:
        # A venv's own packages come before the user site.
        return "user-site" if python.prefix == python.base_prefix else None
    is_own = folder.startswith(os.path.join(python.prefix, "")) and folder.endswith("-packages")
    return "PYTHONPATH" if python.python_path_entry(folder) and not is_own else None


def _installed_package(distribution: Distribution) -> InstalledPackage:
    return {
        "package": distribution.name,
        "version": distribution.version,
        "location": distribution.checkout or distribution.location,
        "modules": distribution.modules,
        "compiled": bool(distribution.binaries),
    }


def _jit_folders(env: StaticEnvironment) -> Iterator[JitFolder]:
    for name, entry in table("jit-folders").items():
        installed = env.inventory.active.get(name)
        if installed and compare(installed.version or "", entry.get("since", "0")) != -1:
            yield {"package": name, "folder": entry["folder"], "variable": entry["variable"]}


def _needed_by_program(env: StaticEnvironment) -> list[str] | None:
    """The packages that the program or the modules import, and the dependencies of those."""
    for name in env.request.modules:
        _require_known(name, env)
    if env.program is None:
        return None
    names = [name for name, reach in env.program.reach.items() if reach.severity != "note"]
    used = {owner for name in names for owner in env.owners.of_top_level(name)}
    direct = [name for name, found in env.inventory.active.items() if found in used]
    return [found.name for found in env.inventory.with_dependencies(direct, extras=False)]


def _require_known(name: str, env: StaticEnvironment) -> None:
    """Raises EnvdoctorError, with a hint, if the name is that of no module and no script."""
    from envdoctor.program.scripts import find_script

    top_level, active = name.partition(".")[0], env.inventory.active
    if is_module_name(name) and (env.finder.find(top_level) or env.owners.is_installed(top_level)):
        return
    if find_script(name, env.inventory, env.files):
        return
    package = active.get(canonicalize_name(name))
    if package and (main := find_main_module(package, env.finder)):
        hint = f" That package's module is {main.name}."
    else:
        hint = suggestion(top_level, [m for found in active.values() for m in found.modules])
    what = f"module `{top_level}`" if is_module_name(name) else f"console script `{name}`"
    raise EnvdoctorError(f"this environment has no {what}.{hint}")
