"""Environment variables that force a library to use instructions that the CPU does not have."""

import pytest

from envdoctor.model.snapshot import Snapshot
from envdoctor.probes.host.cpu_kernels import find_forced_kernels

HASWELL = ["sse4_2", "avx", "avx2", "fma"]


def missing_features(variable, value, installed, architecture="x86_64", features=HASWELL):
    known = Snapshot({f"package.{name}": version for name, version in installed.items()})
    items = find_forced_kernels({variable: value}, architecture, features, known)
    return [feature for item in items for feature in item["lacking"]]


@pytest.mark.parametrize(
    ("variable", "value", "installed", "expected"),
    [
        ("OPENBLAS_CORETYPE", "SKYLAKEX", {"numpy": "2.2.6"}, ["avx512f"]),
        ("OPENBLAS_CORETYPE", "Haswell", {"numpy": "2.2.6"}, []),
        ("OPENBLAS_CORETYPE", "ARMV8", {"numpy": "2.2.6"}, []),
        ("OPENBLAS_CORETYPE", "SkylakeX", {"torch": "2.5.1"}, []),
        ("ATEN_CPU_CAPABILITY", "avx512", {"torch": "2.5.1"}, ["avx512f"]),
        ("ATEN_CPU_CAPABILITY", "AVX512", {"torch": "2.5.1"}, []),
        ("NUMBA_CPU_FEATURES", "+avx2,+avx512f", {"numba": "0.61.2"}, ["avx512f"]),
        ("NUMBA_CPU_FEATURES", "+avx2,-avx512f", {"numba": "0.61.2"}, []),
        ("NPY_ENABLE_CPU_FEATURES", "AVX2 AVX512F", {"numpy": "2.3.5"}, ["avx512f"]),
        ("NPY_ENABLE_CPU_FEATURES", "AVX2 AVX512F", {"numpy": "2.4.0"}, []),
        ("NPY_ENABLE_CPU_FEATURES", "X86_V4", {"numpy": "2.3.5"}, []),
        ("NPY_ENABLE_CPU_FEATURES", "X86_V4", {"numpy": "2.4.0"}, ["avx512f"]),
    ],
)
def test_the_missing_features_depend_on_the_value_and_the_installed_version(
    variable, value, installed, expected
):
    assert missing_features(variable, value, installed) == expected


def test_a_name_from_another_architecture_is_ignored():
    assert (
        missing_features("OPENBLAS_CORETYPE", "Haswell", {"numpy": "2.2.6"}, "aarch64", ["asimd"])
        == []
    )
