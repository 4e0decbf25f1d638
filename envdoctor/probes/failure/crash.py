"""Declares the facts about a crash that envdoctor traced. runner/cause.py fills them."""

from __future__ import annotations

from envdoctor.model.facts import Fact, Kind
from envdoctor.probes.probe import FailureProbe

FACTS = (
    Fact("crash.library", Kind.TEXT, "The file whose machine code was running."),
    Fact("crash.package", Kind.PACKAGE, "The package that this library belongs to."),
    Fact("crash.local_build", Kind.FLAG, "Whether that package was built from source."),
    Fact("crash.instruction", Kind.TEXT, "The first bytes of an illegal instruction."),
    Fact("crash.instruction_set", Kind.TEXT, "Its instruction set, such as `AVX-512`."),
    Fact("crash.cpu_feature", Kind.TEXT, "The flag for that set in /proc/cpuinfo: `avx512f`."),
    Fact("crash.trap", Kind.FLAG, "Whether the instruction is a deliberate trap, such as `ud2`."),
    Fact("crash.mapped_file", Kind.TEXT, "The memory-mapped file that caused a bus error."),
    Fact("crash.mapped_package", Kind.PACKAGE, "The package that this file belongs to."),
    Fact("crash.past_end", Kind.FLAG, "Whether the access was beyond the end of that file."),
    Fact("crash.stack_overflow", Kind.FLAG, "Whether the thread ran out of stack."),
    Fact("crash.out_of_memory", Kind.FLAG, "Whether the kernel killed it for lack of memory."),
)
PROBE = FailureProbe("A crash that envdoctor watched", FACTS)
