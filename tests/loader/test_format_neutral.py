"""The modules directly in `loader/` serve every binary format, so they must not refer to one."""

import re

import pytest

from tests.support.command import ROOT

FOLDER = ROOT / "envdoctor/loader"
FORMATS = [path.parent.name for path in FOLDER.glob("*/__init__.py")]
ELF_TERMS = r"(?<![a-z])elf|glibc|musl|soname|r(?:un)?path|\bld_|\.so\b"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.py")), ids=lambda path: path.name)
def test_a_shared_module_neither_imports_nor_names_a_format(path):
    source = path.read_text()
    assert "elf" in FORMATS
    assert re.findall(rf"(?:loader\.|loader import )(?:{'|'.join(FORMATS)})\b", source) == []
    assert re.findall(ELF_TERMS, source, re.IGNORECASE) == []
