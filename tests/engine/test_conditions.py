import pytest

from envdoctor.engine.conditions import evaluate_condition
from envdoctor.engine.scope import Scope
from envdoctor.engine.templates import fill_first_complete
from envdoctor.model.facts import Unknown
from envdoctor.model.snapshot import Snapshot

SCOPE = Scope(
    Snapshot(
        {
            "package.*": None,
            "package.numpy": "2.0.0rc1",
            "package.ruamel-yaml": "0.23ubuntu1",
            "package.odd": "latest",
            "package.jax": "0.4.30",
            "package.jaxlib": "0.4.31",
            "host.kernel": "5.15.0-91-generic",
            "glibc.version": Unknown("it timed out"),
            "cpu.features": ["sse2", "avx"],
            "shm.size": 64 << 20,
            "host.root": False,
        }
    )
)
TRUE, FALSE, UNKNOWN = {"host.root": "no"}, {"host.root": "yes"}, {"glibc.version": ">2"}


@pytest.mark.parametrize(
    ("when", "truth"),
    [
        ({"package.numpy": ">=2"}, True),
        ({"package.numpy": "<2"}, False),
        ({"package.numpy": "<2.0.0rc2"}, True),
        ({"package.numpy": "==2.0.*"}, True),
        ({"package.numpy": ["<1", ">=2,!=2.1"]}, True),
        ({"package.Ruamel.YAML": ">=0.23,<0.100"}, True),
        ({"package.odd": ">=1"}, None),
        ({"package.jaxlib": ">{package.jax}"}, True),
        ({"package.jaxlib": ">{package.torch}"}, False),
        ({"package.jaxlib": ">{glibc.version}"}, None),
        ({"host.kernel": ">=5.15,<5.15.1"}, True),
        ({"package.torch": "<2"}, False),
        ({"package.torch": "absent"}, True),
        ({"not": {"package.torch": "<2"}}, True),
        ({"cpu.features": "avx"}, True),
        ({"cpu.features": "avx2"}, False),
        ({"cpu.features": {"matches": "^sse"}}, True),
        ({"shm.size": "<=64 MiB"}, True),
        ({"shm.size": "<64MiB"}, False),
        ({"glibc.version": "absent"}, None),
        ({"musl.version": "present"}, None),
        ({"not": UNKNOWN}, None),
        ({"all": [UNKNOWN, FALSE]}, False),
        ({"all": [UNKNOWN, TRUE]}, None),
        ({"any": [UNKNOWN, TRUE]}, True),
        ({"any": [UNKNOWN, FALSE]}, None),
        ({"any": {**UNKNOWN, **TRUE}}, True),
    ],
    ids=str,
)
def test_truth(when, truth):
    assert evaluate_condition(when, SCOPE).holds is truth


def test_an_unknown_result_gives_the_probes_reason():
    assert evaluate_condition({**TRUE, **UNKNOWN}, SCOPE).unknown_reason == "it timed out"


@pytest.mark.parametrize(
    ("wordings", "text"),
    [
        (["{shm.size} of {cpu.features}"], "64 MiB of sse2 and avx"),
        (["glibc {glibc.version|} is old"], "glibc is old"),
        (["{package.torch|no torch} {{here}}"], "no torch {here}"),
        (["glibc {glibc.version}", "some glibc"], "some glibc"),
        (["glibc {glibc.version}"], None),
    ],
)
def test_wording(wordings, text):
    assert fill_first_complete(wordings, SCOPE) == text
