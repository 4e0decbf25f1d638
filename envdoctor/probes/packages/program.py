"""What the program that was given to `check` uses, and this environment does not have.

A fault that stops the import of a package is in the facts of `failing_imports.py` instead.
"""

from __future__ import annotations

from typing import Annotated, Optional, TypedDict

from envdoctor.model.facts import Fact, Facts, Kind, Package, Packages, Severity, items_fact
from envdoctor.probes.environment import StaticEnvironment
from envdoctor.probes.probe import CachedProbe


class Use(TypedDict, total=False):
    package: Optional[Package]
    packages: Packages
    severity: Severity
    user: Annotated[str, "Who uses it: a package with its version, or one of the user's files."]
    fails: Annotated[str, "In words, what fails because of it, and when."]
    place: Annotated[str, "The file and line at which it fails."]
    reached: Annotated[Optional[str], "The line of the user's code that leads there, if another."]


class MissingPackage(Use, total=False):
    module: Annotated[str, "The module that is imported."]
    install: Annotated[Optional[str], "A requirement that provides it, if that is known."]


class MissingUse(Use, total=False):
    provider: Annotated[Package, "The package that lacks it."]
    project: Annotated[str, "The same, without its version."]
    what: Annotated[str, "The missing thing in words, with its module, class or function."]
    kind: Annotated[str, "`module`, `import`, `attribute`, `method` or `keyword`."]
    module: Annotated[str, "The module in which it is missing."]
    name: Annotated[str, "Its bare name."]
    owner: Annotated[Optional[str], "The class of a method, or the function of a keyword."]
    caller_module: Annotated[Optional[str], "The module that uses it, if that is a package's."]
    since: Annotated[Optional[str], "The first release without it, from `rules/data/removed/`."]
    successor: Annotated[Optional[str], "What code should use instead, from the same table."]
    similar: Annotated[Optional[str], "A name with nearly the same spelling that does exist."]


class StandardUse(Use, total=False):
    what: Annotated[str, "The missing module, name or keyword."]
    history: Annotated[str, "A sentence that says which versions of Python have it."]
    pythons: Annotated[str, "Those versions, such as `3.10 or later`."]
    install: Annotated[Optional[str], "A requirement that provides it under the same name."]
    successor: Annotated[Optional[str], "What code can use instead."]


class RefusedImport(Use, total=False):
    module: Annotated[str, "The module that raises."]
    error: Annotated[str, "The exception, with its message if the source spells that out."]
    is_syntax_error: Annotated[bool, "Whether this Python cannot parse the module."]


FACTS = (
    Fact("usage.is_program", Kind.FLAG, "Whether `check` was given a file, a folder or a script."),
    Fact("usage.files", Kind.NUMBER, "How many of the user's own files were followed."),
    Fact("usage.modules", Kind.NUMBER, "How many modules of packages it loads."),
    Fact("usage.unreadable", Kind.LIST, "For each file that could not be read, the cause."),
    items_fact("usage.not_installed", MissingPackage, "Packages that it imports in vain."),
    items_fact(
        "usage.missing_names",
        MissingUse,
        "Submodules, names, methods and keywords that it uses, and that their package lacks.",
    ),
    items_fact(
        "usage.standard_names",
        StandardUse,
        "What it uses of the standard library, and only other versions of Python have.",
    ),
    items_fact("usage.refused", RefusedImport, "Modules on its path that raise, or do not parse."),
)


def probe(env: StaticEnvironment) -> Facts:
    program = env.program
    if program is None:
        return {fact.name: [] if fact.fields else None for fact in FACTS}
    from envdoctor.probes.packages.program_items import list_items

    return {
        "usage.is_program": program.is_program,
        "usage.files": len(program.own_files),
        "usage.modules": program.package_modules,
        "usage.unreadable": [env.request.shorten(cause) for cause in program.unreadable],
        **list_items(program.faults, env),
    }


PROBE = CachedProbe("The program", FACTS, probe)
