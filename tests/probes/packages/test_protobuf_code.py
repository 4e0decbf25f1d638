"""Generated `_pb2.py` files that the installed protobuf refuses."""

import pytest

from envdoctor.examination.examiner import Examiner, Options
from envdoctor.probes.packages import protobuf_code

OLD = "\n_POINT = _descriptor.Descriptor(\n  name='Point')\n"
BUILDER = "\nfrom google.protobuf.internal import builder as _builder\n"
CHECKED = (
    BUILDER + "_runtime_version.ValidateProtobufRuntimeVersion(\n"
    "    _runtime_version.Domain.PUBLIC,\n    5,\n    29,\n    1,\n    '',\n    'a.proto'\n)\n"
)


def environment_of(venv, *modules):
    return Examiner(Options(python=str(venv.python))).open_environment(modules)


def add_protobuf(venv, version, compiled=True):
    files = ["google/protobuf/__init__.py", *["google/_upb/_message.abi3.so"] * compiled]
    venv.add("protobuf", version, files=dict.fromkeys(files, ""))


def probe_mismatches(venv):
    items = protobuf_code.probe(environment_of(venv))["protobuf.misfits"]
    return [(item["needs"], item["below"], item["severity"]) for item in items]


@pytest.mark.parametrize(
    ("source", "runtime", "expected"),
    [
        (OLD, "4.21.0", [(None, "4.21", "error")]),
        (OLD, "3.20.3", []),
        (BUILDER, "3.19.6", [("3.20", None, "error")]),
        (BUILDER, "6.30.0", []),
        (CHECKED, "5.29.0", [("5.29.1", None, "error")]),
        (CHECKED, "5.29.1", []),
    ],
    ids=lambda value: value if len(value) < 9 else "",
)
def test_generated_code_is_compared_with_the_installed_protobuf(venv, source, runtime, expected):
    add_protobuf(venv, runtime)
    venv.add("user", files={"user/__init__.py": "from . import a_pb2", "user/a_pb2.py": source})
    assert probe_mismatches(venv) == expected


def test_the_pure_python_runtime_accepts_old_code(venv):
    add_protobuf(venv, "4.25.3", compiled=False)
    venv.add("user", files={"user/__init__.py": "from . import a_pb2", "user/a_pb2.py": OLD})
    assert probe_mismatches(venv) == []


def test_a_package_with_a_set_for_each_runtime_is_healthy(venv):
    add_protobuf(venv, "4.25.3")
    files = {"user/__init__.py": "", "user/v3/a_pb2.py": OLD, "user/v4/a_pb2.py": BUILDER}
    venv.add("user", files=files, requires=["protobuf"])
    assert probe_mismatches(venv) == []
