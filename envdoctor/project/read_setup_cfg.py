"""Reads `install_requires` in setuptools' setup.cfg."""

from __future__ import annotations

import configparser
import os

from envdoctor.project.declarations import Declarations
from envdoctor.project.documents import faults_of, read_text
from envdoctor.project.read_pip import read_requirements_file
from envdoctor.project.requirements_file import logical_lines, read_requirement


def read_setup_cfg(path: str, found: Declarations) -> None:
    parser, text = configparser.ConfigParser(interpolation=None), read_text(path)
    with faults_of(path, text):
        try:
            parser.read_string(text, os.path.basename(path))
        except configparser.Error as error:
            raise ValueError(" ".join(error.message.split())[:200]) from None
        found.name = found.name or parser.get("metadata", "name", fallback=None)
        value = parser.get("options", "install_requires", fallback="")
        if value.startswith("file:"):
            for name in value.removeprefix("file:").split(","):
                other = os.path.normpath(os.path.join(os.path.dirname(path), name.strip()))
                read_requirements_file(other, "required", found)
            return
        # In a value of one line, a semicolon separates requirements, and starts no marker.
        for *_, line in logical_lines(value if "\n" in value else value.replace(";", "\n")):
            found.add(read_requirement(line), path, "required")
