schema: 1
id: cpu-kernels-forced
title: A variable forces instructions that this CPU lacks
severity: warning
when:
  each: kernels.forced
  not: {item.variable: OPENBLAS_CORETYPE, conda.mkl: present, conda.libopenblas: absent}
wording:
  item.variable: the variable is not OPENBLAS_CORETYPE
symptoms:
  - {failure.signal: SIGILL, kernels.forced: present}
  - 'You cannot enable CPU features \((?P<features>[\w ]+)\), since they are not supported'
rank: root-cause
supersedes: [cpu-lacks-instructions]
message:
  - >-
    {item.variable}={item.value} makes {item.packages} use {item.lacking}, which this CPU lacks, so
    {item.fails}.
  - NPY_ENABLE_CPU_FEATURES asks NumPy for {log.features|features} that this CPU lacks.
evidence:
  CPU: "{cpu.model}"
seen: |
  Illegal instruction (core dumped)
explanation: |
  Numerical libraries carry several versions of their inner loops, called kernels, and pick the
  fastest that the CPU can run. A variable can override that choice, and most libraries then obey
  without checking.

  Such a setting is usually made for one machine, and travels to another in a Dockerfile, a job
  script or a shell profile. The packages themselves are fine.
ignore: If the variable is meant for another machine, and nothing is computed on this one.
remedies:
  - unset: "{item.variable}"
    note: Remove it from the Dockerfile, job script or shell profile that sets it, too.
  - unset: NPY_ENABLE_CPU_FEATURES
    unless: {item.variable: present}
references:
  - https://github.com/OpenMathLib/OpenBLAS/blob/2963f30a61dc681d264c0988a1f2c09a053265d0/docs/runtime_variables.md
basis: reproduced
tests:
  - expect: match
    facts:
      kernels.forced:
        - {variable: ATEN_CPU_CAPABILITY, value: avx512, lacking: avx512f, packages: torch, fails: x}
    says: unset ATEN_CPU_CAPABILITY
  - expect: clear
    facts:
      kernels.forced: [{variable: OPENBLAS_CORETYPE}]
      conda.mkl: "2024.2"
      conda.libopenblas: absent
  - {expect: clear, facts: {kernels.forced: []}}
  - {expect: clear, log: Illegal instruction (core dumped)}
  - expect: match
    log: You cannot enable CPU features (X86_V4), since they are not supported by your machine.
    says: unset NPY_ENABLE_CPU_FEATURES
