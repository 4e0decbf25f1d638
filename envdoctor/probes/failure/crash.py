"""A crash that envdoctor watched."""

from __future__ import annotations

from envdoctor.model.facts import Fact, Kind
from envdoctor.probes.probe import FailureProbe

FACTS = (
    Fact("crash.library", Kind.TEXT, "The file whose machine code was running."),
    Fact("crash.package", Kind.PACKAGE, "The package that this library belongs to."),
    Fact("crash.local_build", Kind.FLAG, "Whether that package was built from source."),
    Fact("crash.instruction", Kind.TEXT, "The first bytes of an illegal instruction."),
    Fact("crash.instruction_set", Kind.TEXT, "The extension that it is from: `AVX-512`."),
    Fact("crash.cpu_feature", Kind.TEXT, "Linux's flag for that extension: `avx512f`."),
    Fact("crash.trap", Kind.FLAG, "Whether it is an instruction that is meant to crash."),
    Fact("crash.mapped_file", Kind.TEXT, "The file whose memory gave a bus error."),
    Fact("crash.mapped_package", Kind.PACKAGE, "The package that this file belongs to."),
    Fact("crash.past_end", Kind.FLAG, "Whether that memory lies beyond the file's end."),
    Fact("crash.stack_overflow", Kind.FLAG, "Whether the thread ran out of stack."),
    Fact("crash.out_of_memory", Kind.FLAG, "Whether the out-of-memory killer struck."),
)
PROBE = FailureProbe("A crash that envdoctor watched", FACTS)
