"""Show which libraries a module loads, from where, and by which search rule."""

from __future__ import annotations

import argparse

from envdoctor.cli import options
from envdoctor.cli.result import Result
from envdoctor.loader.tree import library_trees
from envdoctor.model.errors import CannotProbe, EnvdoctorError, suggestion
from envdoctor.model.report import REPORT_SCHEMA
from envdoctor.render.libraries import libraries_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("module", metavar="MODULE", help="a package or an extension module")
    options.add_environment(parser, snapshot=False)
    options.add_output(parser)


def execute(arguments: argparse.Namespace) -> Result:
    name = arguments.module
    env = options.make_doctor(arguments).open_environment([name])
    try:
        if env.finder.find(name) is None:
            known = [module for found in env.inventory.all for module in found.modules]
            known += [root.module for root in env.loader.roots if root.module]
            raise EnvdoctorError(
                f"this environment has no module `{name}`.{suggestion(name, known)}"
            )
        trees = library_trees(env.loader, env.graph, name)
    except CannotProbe as error:
        raise EnvdoctorError(f"cannot follow the libraries of {name}: {error}") from None
    data = {"schema": REPORT_SCHEMA, "module": name, "loads": [tree.to_dict() for tree in trees]}
    page = libraries_page(name, trees, verbose=arguments.verbose)
    return Result(page, data, int(any(tree.fails for tree in trees)))
