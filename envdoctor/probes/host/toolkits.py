"""GDAL and ROS, which come from outside Python's installers and which its packages must fit."""

from __future__ import annotations

import os
import re
import shutil

from envdoctor.model.facts import Fact, Facts, Kind, Unknown, Value
from envdoctor.probes.environment import Environment
from envdoctor.probes.probe import LiveProbe
from envdoctor.system.files import Files

ROS_ROOT = "/opt/ros"


FACTS = (
    Fact("gdal.version", Kind.VERSION, "The GDAL that `gdal-config` describes.", "libgdal"),
    Fact("ros.setup", Kind.TEXT, "The setup script of the ROS in `/opt/ros`, if just one is."),
)


def probe(env: Environment) -> Facts:
    return {"gdal.version": _gdal_version(env), "ros.setup": ros_setup(ROS_ROOT, env.files)}


PROBE = LiveProbe("Toolkits installed beside Python", FACTS, probe)


def _gdal_version(env: Environment) -> Value:
    """`gdal-config` is a shell script with its answers written in, so it need not be run."""
    program = env.variables.get("GDAL_CONFIG") or "gdal-config"
    path = shutil.which(program, path=env.variables.get("PATH"))
    if path is None:
        return None
    script = env.files.text(path, 1 << 16) or ""
    found = re.search(r'^CONFIG_VERSION="?(\d+(?:\.\d+)+)', script, re.MULTILINE)
    return found[1] if found else Unknown(f"{path} does not state its version")


def ros_setup(root: str, files: Files) -> Value:
    candidates = (os.path.join(root, name, "setup.bash") for name in files.names(root))
    scripts = [path for path in candidates if files.is_file(path)]
    if len(scripts) > 1:
        return Unknown(f"{root} holds several distributions")
    return scripts[0] if scripts else None
