schema: 1
id: polars-needs-avx2
title: Polars needs a newer CPU than this one
severity: error
when:
  package.polars: ">=0.20"
  installer.polars: [pip, uv, poetry]
  package.polars-lts-cpu: absent
  package.polars-runtime-compat: absent
  cpu.architecture: x86_64
  not:
    any:
      - cpu.features: avx2
      # A build from source uses only the instructions that the compiler enables by default.
      - wheel.polars: {matches: "-linux_"}
      - wheel.polars-runtime-32: {matches: "-linux_"}
wording:
  wheel.polars: polars was not compiled locally
  wheel.polars-runtime-32: polars-runtime-32 was not compiled locally
symptoms:
  - 'The following required CPU features were not detected:\s{1,4}(?P<features>[\w.]+(?:, [\w.]+){0,30})'
  - {failure.signal: SIGILL, failure.package: polars}
  - {failure.signal: SIGILL, failure.importing: polars}
conclusive: true
supersedes: [cpu-lacks-instructions]
packages: [polars]
message: >-
  The standard build of Polars {package.polars|} uses instructions that this CPU or virtual machine
  does not offer ({log.features|AVX2 and its companions}), and dies of an illegal instruction.
evidence:
  cpu: "{cpu.model}"
seen: |
  RuntimeWarning: Missing required CPU features.
  Illegal instruction (core dumped)
explanation: |
  Polars is compiled for CPUs with AVX2, which came in 2013. Older servers, many small Celerons and
  Atoms, generic virtual CPUs and Rosetta lack it. The project publishes a second build for them:
  the extra `rtcompat` from release 1.34 on, and the package `polars-lts-cpu` before that.
ignore: If you compiled Polars on this machine.
remedies:
  - install: "polars[rtcompat]=={package.polars}"
    when: {package.polars: ">=1.34"}
    unless: {log.features: {matches: sse}}
    text: Add the build for older CPUs.
  - steps: [{uninstall: polars}, {install: "polars-lts-cpu<={package.polars}"}]
    when: {package.polars: "<1.34"}
    unless: {log.features: {matches: sse}}
    text: Swap it for polars-lts-cpu, which is built for older CPUs. Some releases have no such build.
  - install: "polars[rtcompat]>=1.34"
    unless: {any: [{package.polars: present}, {log.features: {matches: sse}}]}
    text: Install the build for older CPUs. Before release 1.34 that was the package polars-lts-cpu.
  - text: >-
      In a virtual machine, set the CPU type to `host`. On Apple silicon, use an arm64 Python, and
      not an Intel one under Rosetta.
  - text: The build for older CPUs needs SSE4 too. On a real CPU without it, compile Polars from source.
    when: {log.features: {matches: sse}}
references:
  - https://github.com/pola-rs/polars/pull/11487
  - https://github.com/pola-rs/polars/pull/13134
  - https://github.com/pola-rs/polars/issues/17746
basis: reported
tests:
  - expect: match
    facts:
      package.polars: 1.34.0
      installer.polars: pip
      wheel.polars: absent
      wheel.polars-runtime-32: cp39-abi3-manylinux_2_17_x86_64
      package.polars-lts-cpu: absent
      package.polars-runtime-compat: absent
      cpu.architecture: x86_64
      cpu.features: [sse4_2, avx]
    says: polars[rtcompat]==1.34.0
  - {expect: clear, facts: {package.polars: 1.34.0, cpu.features: [avx, avx2]}}
  - {expect: clear, facts: {package.polars: 1.34.0, package.polars-runtime-compat: 1.34.0}}
  - {expect: clear, facts: {package.polars: 1.33.1, wheel.polars: cp39-abi3-linux_x86_64}}
  - {expect: clear, facts: {package.polars: 1.34.0, wheel.polars-runtime-32: cp39-abi3-linux_x86_64}}
  - {expect: clear, facts: {package.polars: 1.34.0, installer.polars: conda}}
  - expect: match
    log: |
      The following required CPU features were not detected:
          avx2, fma
      Illegal instruction (core dumped)
    facts: {package.polars: 1.33.1}
    says: ["(avx2, fma)", polars-lts-cpu<=1.33.1]
  - expect: match
    log: |
      The following required CPU features were not detected:
          ssse3, sse4.1, sse4.2
    says: "compile Polars from source"
