"""The probe of GDAL and ROS, on a small tree of files."""

import dataclasses

import pytest

from envdoctor.environment.discovery import Target
from envdoctor.model.facts import Unknown
from envdoctor.probes.environment import Request
from envdoctor.probes.gather import open_environment
from envdoctor.probes.host.toolkits import probe
from envdoctor.system.files import Files
from tests.support.checks import write


@pytest.fixture
def env(venv, tmp_path):
    """An environment whose root folder is `tmp_path`."""
    opened = open_environment(Target(str(venv.python), "a test"), {"PATH": "/gis"}, Request())
    return dataclasses.replace(opened, files=Files(str(tmp_path)))


def test_gdal_version_is_read_from_gdal_config(env, tmp_path):
    assert probe(env)["gdal.version"] is None
    write(tmp_path / "gis/gdal-config", '#!/bin/sh\nCONFIG_VERSION="3.6.2"\n').chmod(0o755)
    assert probe(env)["gdal.version"] == "3.6.2"


def test_a_ros_distribution_is_chosen_only_if_it_is_the_only_one(env, tmp_path):
    assert probe(env)["ros.setup"] is None
    write(tmp_path / "opt/ros/jazzy/setup.bash")
    assert probe(env)["ros.setup"] == "/opt/ros/jazzy/setup.bash"
    write(tmp_path / "opt/ros/rolling/setup.bash")
    assert isinstance(probe(env)["ros.setup"], Unknown)
