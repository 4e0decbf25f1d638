"""A broken test package: its extension module needs a library that the loader cannot find."""


def add_acme(venv, cc):
    """Install `acme`, whose import fails. Returns the folder that holds the missing library."""
    library = cc.library("libgone.so.1", "int gone(void) { return 1; }")
    module = cc.extension("_core", "int gone(void); int call(void) { return gone(); }", library)
    venv.add("acme", "2.0", {"acme/__init__.py": "from . import _core", "acme/_core.so": module})
    assert "libgone.so.1" in venv.run("import acme").stderr
    return library.parent
