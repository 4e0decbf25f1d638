"""Which modules users import to use a distribution."""

import pytest

from envdoctor.environment.distribution import Distribution, RecordedFile
from envdoctor.imports.entry_modules import entry_modules, main_modules


def distribution(name, paths):
    files = tuple(map(RecordedFile, paths.split()))
    return Distribution(name, "1.0", "", "/site", files=files)


@pytest.mark.parametrize(
    ("name", "paths", "entries", "main"),
    [
        ("pyyaml", "yaml/__init__.py yaml/nodes.py _yaml/__init__.py", "yaml", "yaml"),
        ("six", "six.py", "six", "six"),
        ("torch", "functorch/__init__.py torch/__init__.py", "torch functorch", "torch"),
        ("mlflow-skinny", "mlflow/__init__.py lint/__init__.py", "mlflow lint", "mlflow"),
        ("pymongo-kit", "bson/__init__.py gridfs/__init__.py", "bson gridfs", "bson gridfs"),
        ("acme", "kit/__init__.py scripts/__init__.py tests/__init__.py", "kit", "kit"),
        ("build", "build/__init__.py", "build", "build"),
        ("bindings", "_ffi/__init__.py", "_ffi", "_ffi"),
        ("everything", "everything-1.0.dist-info/RECORD", "", ""),
    ],
)
def test_top_level_modules(name, paths, entries, main):
    assert entry_modules(distribution(name, paths)) == entries.split()
    assert main_modules(distribution(name, paths)) == main.split()


@pytest.mark.parametrize(
    ("paths", "entries"),
    [
        ("ns/kit/__init__.py ns/kit/deep/__init__.py ns/_upb/core.so", "ns.kit"),
        ("kit/__init__.py plugins/one.py", "kit"),
        ("ns/a.py ns/b.py", "ns.a ns.b"),
        ("ns/sip.abi3.so", "ns.sip"),
        ("ns/Web.abi3.so ns/WebCore.abi3.so", ""),
    ],
)
def test_namespace_packages(paths, entries):
    assert entry_modules(distribution("acme", paths)) == entries.split()
