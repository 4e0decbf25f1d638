"""Writes a project into a folder, and shows what is read from it."""

import textwrap

from packaging.markers import default_environment

from envdoctor.project.discovery import find_project

LINUX = {
    **default_environment(),
    "python_version": "3.11",
    "python_full_version": "3.11.4",
    "os_name": "posix",
    "sys_platform": "linux",
    "platform_system": "Linux",
    "platform_machine": "x86_64",
}
WINDOWS = {**LINUX, "os_name": "nt", "sys_platform": "win32", "platform_machine": "AMD64"}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        (folder / name).write_bytes(textwrap.dedent(content).encode() if is_text else content)
    return folder


def read(folder, files, markers=LINUX, prefix=None):
    write(folder, {".git": "", **files})
    return find_project(str(folder), markers, prefix and str(folder / prefix))


def asked(project, role="required"):
    return sorted(str(declared) for declared in project.requirements if declared.role == role)


def not_from_index(project):
    return sorted({d.name for d in project.requirements if not d.is_from_index})


def pythons(project):
    return [str(python.specifier) for python in project.pythons]
