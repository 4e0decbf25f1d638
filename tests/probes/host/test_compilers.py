"""A compiler's version is cached, but only where the compiler's own file decides it."""

import json
from pathlib import Path

from tests.support import command

# It answers as GCC does, and counts how often it is asked.
COMPILER = r"""
#include <stdio.h>
#include <unistd.h>
int main(void) {
    fputs("x", fopen("asked", "a"));
    puts("#define __GNUC__ MAJOR\n#define __GNUC_MINOR__ 1\n#define __GNUC_PATCHLEVEL__ 0");
    return access("broken", F_OK) == 0;
}
"""


def version(venv, compiler):
    ran = command.doctor("snapshot", "--python", venv.python, env={"CC": compiler})
    return json.loads(ran.stdout)["facts"]["cc.version"]


def build(cc, name, major):
    return cc.program(name, COMPILER.replace("MAJOR", str(major)))


def test_a_compiler_is_asked_again_only_when_it_changes(venv, cc, own_cache):
    compiler = build(cc, "gcc-7", 7)
    assert [version(venv, compiler), version(venv, compiler)] == ["7.1.0", "7.1.0"]
    assert Path("asked").read_text() == "x"
    build(cc, "gcc-7", 8)
    assert version(venv, compiler) == "8.1.0"


def test_a_failure_is_not_cached(venv, cc, own_cache):
    compiler = build(cc, "gcc", 7)
    Path("broken").touch()
    assert "ended with status 1" in version(venv, compiler)["unknown"]
    Path("broken").unlink()
    assert version(venv, compiler) == "7.1.0"


def test_a_wrapper_is_asked_every_time(venv, cc, own_cache, tmp_path):
    script, link = tmp_path / "gcc", tmp_path / "clang"
    script.write_text(f"#!/bin/sh\nexec {build(cc, 'ccache', 7)}\n")
    script.chmod(0o755)
    link.symlink_to(cc.folder / "ccache")
    for wrapper in (script, script, link, link):
        assert version(venv, wrapper) == "7.1.0"
    assert Path("asked").read_text() == "xxxx"
