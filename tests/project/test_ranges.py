"""The expected ranges are what poetry-core's parse_constraint and conda's MatchSpec give."""

import itertools

import pytest
from packaging.specifiers import SpecifierSet

from envdoctor.project.ranges import parse_conda_spec, poetry_alternatives, poetry_range


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("^1.2.3", ">=1.2.3,<2"),
        ("^0.2.3", ">=0.2.3,<0.3"),
        ("^0.0.3", ">=0.0.3,<0.0.4"),
        ("^0.0", ">=0.0,<0.1"),
        ("^0", ">=0,<1"),
        ("^0.0.0.1", ">=0.0.0.1,<0.0.1"),
        ("^1.0b1", ">=1.0b1,<2"),
        ("^1!2.0", ">=1!2.0,<1!3"),
        ("~1", ">=1,<2"),
        ("~1.2.3", ">=1.2.3,<1.3"),
        ("~=1", ">=1,<2"),
        ("~=1.2", ">=1.2,<2"),
        ("1.2", "==1.2"),
        ("=1.0+cpu", "==1.0+cpu"),
        ("1.*.*", "==1.*"),
        ("*", ""),
        (">= 1 < 2", ">=1,<2"),
        (">=1.*, !=1.2.*", ">=1,!=1.2.*"),
        ("^1.2 || ^2.0", ">=1.2,<3"),
        ("^1.2 || ^3.1", ">=1.2,<4,!=2.*,!=3.0.*"),
        ("<1.5 || >1.5", "!=1.5"),
    ],
)
def test_poetry(text, expected):
    assert poetry_range(text) == SpecifierSet(expected)


@pytest.mark.parametrize("text", ["", "1.x", "^1.2.*", "latest", "^1 ||"])
def test_what_poetry_rejects(text):
    with pytest.raises(ValueError, match="is not a version constraint"):
        poetry_range(text)


def test_one_range_covers_every_alternative():
    versions = [f"{a}.{b}.{c}" for a, b, c in itertools.product(range(4), repeat=3)]
    sides = ["^0.2", "~1.1", "1.2.0", "2.*", "<1", "<=1.2", ">2.1", ">=3.0.1", "!=2.2", "~=1.1.2"]
    for chosen in itertools.combinations(sides, 3):
        text = " || ".join(chosen)
        allowed = {v for side in poetry_alternatives(text) for v in side.filter(versions)}
        assert allowed <= set(poetry_range(text).filter(versions)), text


@pytest.mark.parametrize(
    ("text", "expected", "build"),
    [
        ("acme", "", ""),
        ("acme=1.2", "==1.2.*", ""),
        ("acme = 1.2", "==1.2.*", ""),
        ("acme==1.2", "==1.2", ""),
        ("acme 1.2", "==1.2", ""),
        ("acme 1.2*", "==1.2.*", ""),
        ("acme=1.2=py_0", "==1.2", "py_0"),
        ("acme 1.2.* py_0", "==1.2.*", "py_0"),
        ("acme=*=cpu*", "", "cpu*"),
        ("Acme >= 1.2 , < 2  # why", ">=1.2,<2", ""),
        ("acme>=1.2.*", ">=1.2", ""),
        ("acme=1.2,<2", "==1.2.*,<2", ""),
        ("acme~=1.2", "~=1.2", ""),
        ("acme 1.2.*|1.4.*", ">=1.2,<1.5,!=1.3.*", ""),
        ("acme[version='>=1,<2', build=x]", ">=1,<2", "x"),
        ("https://x.invalid/noarch/acme-1.2-py_0.conda", "==1.2", "py_0"),
        ("acme=1.1.1w", "==1.1.1.*", ""),  # the nearest that PEP 440 has
    ],
)
def test_conda(text, expected, build):
    spec = parse_conda_spec(text)
    assert (spec.name, spec.specifier, spec.build) == ("acme", SpecifierSet(expected), build)


def test_a_conda_spec_keeps_its_channel_and_its_spelling():
    spec = parse_conda_spec("conda-forge/linux-64::typing_extensions")
    assert (spec.channel, spec.name) == ("conda-forge/linux-64", "typing_extensions")


@pytest.mark.parametrize("text", ["acme>=1 <2", "acme>=", ">=1", "acme ^1.2"])
def test_a_bad_conda_spec(text):
    with pytest.raises(ValueError, match="is not a conda package spec"):
        parse_conda_spec(text)
