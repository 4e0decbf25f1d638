"""Imports run one way."""

import ast

from tests.support.command import ROOT

# A part may import only from those in earlier rows.
LAYERS = [
    ["model"],
    ["system", "render", "__version__"],
    ["environment", "logs", "settings", "bundle"],
    ["imports", "remedies"],
    ["loader"],
    ["environment.integrity"],
    ["probes"],
    ["engine"],
    ["snapshots"],
    ["doctor"],
    ["diagnosis", "publishing"],
    ["runner"],
    ["fix", "cluster"],
    ["api", "cli"],
    ["notebook", "__main__"],
    ["__init__"],
]
HEIGHT = {part: height for height, parts in enumerate(LAYERS) for part in parts}


def part_of(words):
    """The row's entry for a module, given the words of its name after `envdoctor`."""
    return ".".join(words[:2]) if ".".join(words[:2]) in HEIGHT else words[0]


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = [(start + alias.name).split(".") for alias in node.names]
            yield from (part_of(name[1:]) for name in names if name[0] == "envdoctor" and name[1:])


def test_imports_run_one_way():
    upward = []
    for path in (ROOT / "envdoctor").rglob("*.py"):
        part = part_of(path.relative_to(ROOT).with_suffix("").parts[1:])
        # The scripts run in other processes, as programs of their own.
        others = set(imported_parts(path)) - {part} if path.parent.name != "scripts" else ()
        upward += [f"{path}: {other}" for other in others if HEIGHT[other] >= HEIGHT[part]]
    assert upward == []
