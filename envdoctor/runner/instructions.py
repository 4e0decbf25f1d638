"""Finds the instruction-set extension, such as AVX2, that one machine instruction belongs to.

It decodes only as far as the opcode, and knows only the extensions that ordinary CPUs may lack. The
encodings are in appendix A of volume 2 of Intel's manual, and in chapter C4 of Arm's.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple


class CpuExtension(NamedTuple):
    flag: str  # in /proc/cpuinfo
    name: str


SSE3, SSSE3 = CpuExtension("pni", "SSE3"), CpuExtension("ssse3", "SSSE3")
SSE41, SSE42 = CpuExtension("sse4_1", "SSE4.1"), CpuExtension("sse4_2", "SSE4.2")
AVX, AVX2, AVX512 = (
    CpuExtension("avx", "AVX"),
    CpuExtension("avx2", "AVX2"),
    CpuExtension("avx512f", "AVX-512"),
)
GFNI, SHA, FP16 = (
    CpuExtension("gfni", "GFNI"),
    CpuExtension("sha_ni", "SHA"),
    CpuExtension("avx512_fp16", "AVX-512 FP16"),
)
BMI1, BMI2 = CpuExtension("bmi1", "BMI1"), CpuExtension("bmi2", "BMI2")

_PREFIXES = frozenset(b"\x26\x2e\x36\x3e\x64\x65\x66\x67\xf0\xf2\xf3") | set(range(0x40, 0x50))
# Each table gives, for an extension, its opcodes as "MAP:OPCODE" or "MAP:FIRST-LAST", where the
# maps 1, 2 and 3 are the escapes 0F, 0F 38 and 0F 3A. The first extension that matches is taken.
_LEGACY = {
    SSE3: "1:7c-7d 1:d0 1:f0",
    CpuExtension("popcnt", "POPCNT"): "1:b8",
    CpuExtension("sse4a", "SSE4a"): "1:78-79",
    SSSE3: "2:00-0b 2:1c-1e 3:0f",
    SSE42: "2:37 3:60-63",
    SSE41: "2:10-41 3:08-42",
    SHA: "2:c8-cd 3:cc",
    GFNI: "2:cf 3:ce-cf",
    CpuExtension("aes", "AES-NI"): "2:db-df 3:df",
    CpuExtension("pclmulqdq", "PCLMULQDQ"): "3:44",
    CpuExtension("movbe", "MOVBE"): "2:f0-f1",
    CpuExtension("adx", "ADX"): "2:f6",
}
_VEX = {
    AVX512: "1:41-4b 1:90-93 1:98-99 3:30-33",  # the mask registers
    CpuExtension("amx_tile", "AMX"): "2:49 2:4b 2:5c 2:5e",
    CpuExtension("avx_vnni", "AVX-VNNI"): "2:50-53",
    CpuExtension("fma", "FMA"): "2:96-9f 2:a6-af 2:b6-bf",
    CpuExtension("fma4", "FMA4"): "3:5c-5f 3:68-6f 3:78-7f",
    CpuExtension("f16c", "F16C"): "2:13 3:1d",
    GFNI: "2:cf 3:ce-cf",
    BMI1: "2:f2-f3",
    BMI2: "2:f5-f7 3:f0",
    AVX2: "2:16 2:36 2:45-47 2:58-5a 2:78-79 2:8c 2:8e 2:90-93 3:00-02 3:38-39 3:46",
}
_WIDE_VEX = {
    CpuExtension("vaes", "VAES"): "2:dc-df",
    CpuExtension("vpclmulqdq", "VPCLMULQDQ"): "3:44",
}
_EVEX = {
    FP16: "5:00-ff 6:00-ff",
    CpuExtension("avx512_vnni", "AVX-512 VNNI"): "2:50-53",
    CpuExtension("avx512_vbmi2", "AVX-512 VBMI2"): "2:62-63 2:70-73 3:70-73",
    CpuExtension("avx512_vpopcntdq", "AVX-512 VPOPCNTDQ"): "2:55",
    CpuExtension("avx512ifma", "AVX-512 IFMA"): "2:b4-b5",
    CpuExtension("avx512vbmi", "AVX-512 VBMI"): "2:75 2:7d 2:83 2:8d",
    GFNI: "2:cf 3:ce-cf",
    **_WIDE_VEX,
}
# Each row is (mask, value, extension). An instruction matches if `instruction & mask == value`.
_ARM = (
    (0x1E000000, 0x04000000, CpuExtension("sve", "SVE")),
    (0x3F20FC00, 0x3820C000, CpuExtension("lrcpc", "RCpc")),
    (0x3F200C00, 0x38200000, CpuExtension("atomics", "LSE atomics")),
    (0x3FA07C00, 0x08A07C00, CpuExtension("atomics", "LSE atomics")),
    (0x9FE0FC00, 0x0E809400, CpuExtension("asimddp", "DotProd")),
    (0xDFE0F400, 0x4E80A400, CpuExtension("i8mm", "I8MM")),
    (0xBFE0EC00, 0x2E40EC00, CpuExtension("bf16", "BF16")),
    (0x9F60C400, 0x0E400400, CpuExtension("asimdhp", "FP16")),
    (0x5FC00000, 0x1EC00000, CpuExtension("fphp", "FP16")),
    (0xFFFFCC00, 0x4E284800, CpuExtension("aes", "AES")),
    (0x7FE0E000, 0x1AC04000, CpuExtension("crc32", "CRC32")),
)


def is_trap(code: bytes, architecture: str) -> bool:
    """Whether this is an instruction such as `ud2`, which compilers emit to crash on purpose."""
    if architecture == "aarch64":
        return code[2:4] == b"\0\0"
    return code.lstrip(b"\x67")[:2] in (b"\x0f\x0b", b"\x0f\xb9", b"\x0f\xff")


def find_extension(
    code: bytes, architecture: str, features: Collection[str]
) -> CpuExtension | None:
    """If the instruction needs several extensions, return the first that `features` lacks."""
    if architecture == "aarch64":
        word = int.from_bytes(code[:4], "little")
        needed = [extension for mask, value, extension in _ARM if word & mask == value][:1]
    else:
        needed = _decode_x86(code.ljust(20, b"\0")) if architecture == "x86_64" else []
    missing = [extension for extension in needed if extension.flag not in features]
    return next(iter(missing or needed[::-1]), None)


def _decode_x86(code: bytes) -> list[CpuExtension]:
    start = next((at for at, byte in enumerate(code[:14]) if byte not in _PREFIXES), 14)
    prefixes, code = code[:start], code[start:]
    if code[0] == 0x62:
        opcode_map, opcode = code[1] & 7, code[4]
        if opcode_map == 2 and opcode in (0x52, 0x72) and code[2] & 2:  # with an implied F2 or F3
            return [AVX512, CpuExtension("avx512_bf16", "AVX-512 BF16")]
        return [AVX512, *_look_up(_EVEX, opcode_map, opcode)]
    if code[0] == 0xC5:
        return _decode_vex(1, code[2], code[1])
    if code[0] == 0xC4:
        return _decode_vex(code[1] & 0x1F, code[3], code[2])
    if code[0] == 0x8F and code[1] & 0x1F in (8, 9):
        return [CpuExtension("xop", "XOP")]
    if code[0] != 0x0F:
        return []
    opcode_map, opcode = {0x38: (2, code[2]), 0x3A: (3, code[2])}.get(code[1], (1, code[1]))
    if opcode_map == 2 and opcode in (0xF0, 0xF1) and 0xF2 in prefixes:  # crc32
        return [SSE42]
    return _look_up(_LEGACY, opcode_map, opcode)


def _decode_vex(opcode_map: int, opcode: int, details: int) -> list[CpuExtension]:
    wide, implies_66 = details & 4, details & 3 == 1
    if found := _look_up({**_VEX, **_WIDE_VEX} if wide else _VEX, opcode_map, opcode):
        return found if found[0] in (BMI1, BMI2, AVX512) else [AVX, *found]
    # AVX2 widened the integer instructions to 256 bits.
    integers = "1:60-6d 1:70-76 1:d1-e5 1:e8-fe 2:00-0b 2:1c-2b 2:30-40 3:0e-0f 3:42 3:4c"
    return [AVX, *(_look_up({AVX2: integers}, opcode_map, opcode) if wide and implies_66 else [])]


def _look_up(table: dict[CpuExtension, str], opcode_map: int, opcode: int) -> list[CpuExtension]:
    for extension, spans in table.items():
        for span in spans.split():
            if int(span[0]) == opcode_map and int(span[2:4], 16) <= opcode <= int(span[-2:], 16):
                return [extension]
    return []
