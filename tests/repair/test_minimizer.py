import itertools

import pytest
from packaging.version import Version

from envdoctor.repair.search.minimizer import last_passing, minimal_subset

VERSIONS = [Version(f"{a}.{b}.{c}") for a in (1, 2) for b in range(4) for c in range(4)]


@pytest.mark.parametrize("size", range(4))
def test_the_minimal_subset_is_exactly_what_is_needed(size):
    for needed in itertools.combinations(range(7), size):
        assert minimal_subset(range(7), {*needed}.issubset) == [*needed]


def test_of_two_moves_that_each_suffice_the_earlier_is_kept():
    assert minimal_subset("abcd", lambda kept: "b" in kept or "d" in kept) == ["b"]


@pytest.mark.parametrize("passing", range(len(VERSIONS) + 1))
def test_bisection_finds_the_last_release_that_passes(passing):
    tested = []

    def passes(version):
        tested.append(version)
        return version in VERSIONS[:passing]

    assert last_passing(VERSIONS, passes) == (VERSIONS[passing - 1] if passing else None)
    assert len(tested) == len({*tested}) <= (4 if passing % 4 == 0 and passing < 32 else 6)
