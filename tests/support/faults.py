"""The fault that these tests carry from one place to another."""


def add_acme(venv, cc):
    """Installs `acme`, which cannot load. Returns the folder of the library that it lacks."""
    library = cc.library("libgone.so.1", "int gone(void) { return 1; }")
    module = cc.extension("_core", "int gone(void); int call(void) { return gone(); }", library)
    venv.add("acme", "2.0", {"acme/__init__.py": "from . import _core", "acme/_core.so": module})
    assert "libgone.so.1" in venv.run("import acme").stderr
    return library.parent
