"""Helpers that install a package with compiled files, and check that its import fails."""


def add_compiled(venv, name, extension, *libraries, version="1.0", first="", **options):
    """A package whose import loads `extension`, with `libraries` beside it."""
    files = {f"{name}/{path.name}": path for path in (extension, *libraries)}
    files[f"{name}/__init__.py"] = f"{first}\nfrom . import {extension.stem}\n"
    venv.add(name, version, files, **options)


def fails(venv, code, text, **options):
    ran = venv.run(code, **options)
    return ran.returncode != 0 and text in ran.stderr
