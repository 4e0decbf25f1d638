"""Which NumPy a binary was compiled for, read from the `import_array()` that was built into it.

That function is in NumPy's headers, so its messages and constants end up in every binary that
uses the C API: https://numpy.org/doc/stable/reference/c-api/array.html#importing-the-api
"""

from __future__ import annotations

import contextlib
import re
from typing import NamedTuple

from envdoctor.loader.elf.reader import ElfError, Reader, Section, reading
from envdoctor.system.files import Files

SEARCH_LIMIT = 48 << 20  # bytes of constants or of code

_ABI_MESSAGE = b"module compiled against ABI version 0x%x"
_API_MESSAGE = b"module compiled against API version 0x%x"
_MODULE_SINCE_2 = b"numpy._core._multiarray_umath"
# Cython before 3 leaves import_array() out unless asked, but always checks the size of NumPy's
# types. The last of these is from NumPy 1's declarations for Cython; NumPy 2's say `_core`.
_TYPES_OF_1 = (b"flatiter\0", b"size changed", b"numpy.core.multiarray failed to import")
_TARGET_SINCE_2 = re.compile(rb"NumPy C-API version 0x%x \(NumPy (\d\.\d{1,2})\)")
# On x86-64 the API's number is PyErr_Format's third argument: `mov edx, NUMBER`.
_THIRD_ARGUMENT = re.compile(rb"\xba([\x06-\x1f])\0\0\0")
_LOAD_ADDRESS = re.compile(
    rb"(?=[\x48\x4c]\x8d[\x05\x0d\x15\x1d\x25\x2d\x35\x3d](.{4}))", re.DOTALL
)
_NEARBY = 32  # bytes of code


class NumpyBuild(NamedTuple):
    major: int  # of the headers
    release: str | None = None  # the oldest NumPy that it runs on; NumPy 2's headers say so
    api: int | None = None  # the C API that it needs, which is all that NumPy 1's give


def read_numpy_build(path: str, files: Files) -> NumpyBuild | None:
    """None if the file does not use the C API, or cannot be read."""
    try:
        with reading(path, files) as reader:
            return _from_elf(reader)
    except ElfError as error:
        foreign = error.fault == "foreign"  # as on macOS and Windows
        return _from_constants(files.read(path, SEARCH_LIMIT) or b"") if foreign else None


def _from_constants(constants: bytes) -> NumpyBuild | None:
    if _ABI_MESSAGE not in constants:
        return NumpyBuild(1) if all(sign in constants for sign in _TYPES_OF_1) else None
    if _MODULE_SINCE_2 not in constants:
        return NumpyBuild(1)
    architecture = _TARGET_SINCE_2.search(constants)
    return NumpyBuild(2, architecture[1].decode() if architecture else None)


def _from_elf(reader: Reader) -> NumpyBuild | None:
    sections = {section.name: section for section in reader.sections()}
    names, data, code = (sections.get(name) for name in (".dynstr", ".rodata", ".text"))
    if not (names and data and code) or b"PyImport_ImportModule" not in _content(reader, names):
        return None
    constants = _content(reader, data)
    build = _from_constants(constants)
    if build and _API_MESSAGE in constants and reader.architecture.name == "x86_64":
        with contextlib.suppress(ElfError):
            message = data.address + constants.find(_API_MESSAGE) - code.address
            return build._replace(api=_number_printed(_content(reader, code), message))
    return build


def _content(reader: Reader, section: Section) -> bytes:
    return reader.read(section.offset, section.size) if section.size <= SEARCH_LIMIT else b""


def _number_printed(code: bytes, message: int) -> int | None:
    """The constant that is passed along with the format string at the offset `message`."""
    numbers = set()
    for move in _THIRD_ARGUMENT.finditer(code):
        for load in _LOAD_ADDRESS.finditer(code, move.start() - _NEARBY, move.end() + _NEARBY):
            if load.end(1) + int.from_bytes(load[1], "little", signed=True) == message:
                numbers.add(move[1][0])
    return numbers.pop() if len(numbers) == 1 else None
