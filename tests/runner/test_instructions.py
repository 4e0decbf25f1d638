"""The instruction decoder, compared with the output of a real assembler."""

import platform
import shutil

import pytest

from envdoctor.runner.instructions import find_extension
from tests.support import command

X86 = {
    "addq %rax, %rbx": None,
    "addps %xmm0, %xmm1": None,
    "haddps %xmm0, %xmm1": "pni",
    "pshufb %xmm9, %xmm1": "ssse3",
    "pmulld %xmm0, %xmm1": "sse4_1",
    "roundsd $1, %xmm0, %xmm1": "sse4_1",
    "pcmpgtq %xmm0, %xmm1": "sse4_2",
    "crc32q %rax, %rbx": "sse4_2",
    "movbe (%rax), %ebx": "movbe",
    "popcntq %rax, %rbx": "popcnt",
    "aesenc %xmm0, %xmm1": "aes",
    "sha256msg1 %xmm0, %xmm1": "sha_ni",
    "vaddps %ymm0, %ymm1, %ymm2": "avx",
    "vpaddd %xmm0, %xmm1, %xmm2": "avx",
    "vmovdqu (%rax), %ymm2": "avx",
    "vzeroupper": "avx",
    "vpaddd %ymm0, %ymm1, %ymm2": "avx2",
    "vpxor %ymm10, %ymm11, %ymm12": "avx2",
    "vpbroadcastd %xmm0, %xmm1": "avx2",
    "vfmadd231ps %ymm0, %ymm1, %ymm2": "fma",
    "vcvtph2ps %xmm0, %ymm1": "f16c",
    "andnq %rax, %rbx, %rcx": "bmi1",
    "shlxq %rax, %rbx, %rcx": "bmi2",
    "vaddps %zmm0, %zmm1, %zmm2": "avx512f",
    "vpternlogd $1, %xmm0, %xmm1, %xmm2": "avx512f",
    "kmovw %eax, %k1": "avx512f",
    "vpdpbusd %zmm0, %zmm1, %zmm2": "avx512_vnni",
    "vdpbf16ps %zmm0, %zmm1, %zmm2": "avx512_bf16",
    "vpermb %zmm0, %zmm1, %zmm2": "avx512vbmi",
    "vaddph %zmm0, %zmm1, %zmm2": "avx512_fp16",
    "tilezero %tmm0": "amx_tile",
}


def flag_of(code, architecture="x86_64", features=("avx", "avx512f")):
    extension = find_extension(code, architecture, features)
    return extension and extension.flag


def test_x86(tmp_path):
    if platform.machine() != "x86_64" or not shutil.which("objcopy"):
        pytest.skip("needs binutils for x86-64")
    source = "".join(f"{line}\n.balign 16\n" for line in X86)
    command.run("as", "-o", "all.o", stdin=source).check_returncode()
    command.run("objcopy", "-O", "binary", "-j", ".text", "all.o", "all").check_returncode()
    code = (tmp_path / "all").read_bytes()
    assert {line: flag_of(code[16 * n :][:15]) for n, line in enumerate(X86)} == X86


def test_the_first_extension_that_is_lacking_is_named():
    vpdpbusd = bytes.fromhex("62f2754850d0")
    assert flag_of(vpdpbusd, features=["avx2"]) == "avx512f"
    assert flag_of(vpdpbusd, features=["avx512f"]) == "avx512_vnni"


@pytest.mark.parametrize(
    ("word", "flag"),
    [
        (0x8B010000, None),  # add x0, x0, x1
        (0xB8E00020, "atomics"),  # ldaddal w0, w0, [x1]
        (0x88E0FC41, "atomics"),  # casal w0, w1, [x2]
        (0x4E829420, "asimddp"),  # sdot v0.4s, v1.16b, v2.16b
        (0x2518E3E0, "sve"),  # ptrue p0.b
    ],
)
def test_arm(word, flag):
    assert flag_of(word.to_bytes(4, "little"), "aarch64") == flag


@pytest.mark.parametrize("code", [b"", b"\x62", b"\x66" * 15, b"\x0f"])
def test_a_truncated_instruction_raises_nothing(code):
    assert flag_of(code, features=[]) in (None, "avx512f")
