schema: 1
id: numpy-x86-64-v2
title: NumPy needs a newer CPU than this one
severity: error
when:
  package.numpy: ">=2.4"
  installer.numpy: [pip, uv, poetry]
  cpu.architecture: x86_64
  not:
    any:
      - all: [{cpu.features: ssse3}, {cpu.features: sse4_2}, {cpu.features: popcnt}]
      - wheel.numpy: {matches: "-linux_"}  # a source build chooses its own CPU baseline
wording:
  wheel.numpy: numpy was not compiled locally
symptoms:
  - 'NumPy was built with baseline optimizations:\s{0,3}\((?P<baseline>[\w ]{1,200})\) but your machine'
conclusive: true
supersedes: [cpu-lacks-instructions]
packages: [numpy]
message:
  - >-
    NumPy {package.numpy|} was built for CPUs with {log.baseline}, and this CPU or virtual machine
    does not offer all of that. NumPy's wheels need the x86-64-v2 level (SSE4.2, POPCNT) from 2.4 on.
  - >-
    The wheels of NumPy {package.numpy} need the x86-64-v2 level (SSSE3, SSE4.2, POPCNT), which this
    CPU or virtual machine does not offer, so `import numpy` fails.
evidence:
  cpu: "{cpu.model}"
seen: |
  RuntimeError: NumPy was built with baseline optimizations:
  (X86_V2) but your machine doesn't support:
  (X86_V2).
explanation: |
  NumPy picks its fastest routines at run time, but takes a baseline of instructions for granted.
  Release 2.4 raised that baseline from SSE3 to x86-64-v2. Nearly every real CPU since 2009 meets
  it, but the generic CPU types of QEMU and Proxmox (`kvm64`, `qemu64`) hide those instructions.
ignore: If you compiled NumPy yourself with `-Dcpu-baseline=none`.
remedies:
  - install: numpy<2.4
    unless: {package.numpy: "<2.4"}
  - reinstall: numpy
    when: {package.numpy: "<2.4"}
    text: This copy was built for another CPU. Replace it with the wheel of the same release.
  - text: In a virtual machine, set the CPU type to `host` or `x86-64-v2`, and restart it.
references:
  - https://github.com/NixOS/nixpkgs/issues/504266
  - https://github.com/numpy/numpy/issues/31939
basis: reported
tests:
  - expect: match
    facts:
      package.numpy: 2.4.0
      installer.numpy: pip
      wheel.numpy: cp312-cp312-manylinux_2_27_x86_64
      cpu.architecture: x86_64
      cpu.features: [sse2, pni]
  - {expect: clear, facts: {package.numpy: 2.4.0, wheel.numpy: cp312-cp312-linux_x86_64}}
  - {expect: clear, facts: {package.numpy: 2.4.0, installer.numpy: conda}}
  - expect: clear
    facts: {package.numpy: 2.3.5, installer.numpy: pip, cpu.architecture: x86_64, cpu.features: [sse2, pni]}
  - expect: clear
    facts:
      package.numpy: 2.4.0
      installer.numpy: pip
      cpu.architecture: x86_64
      cpu.features: [ssse3, sse4_2, popcnt]
  - expect: match
    log: |
      RuntimeError: NumPy was built with baseline optimizations:
      (X86_V2) but your machine doesn't support:
      (X86_V2).
    says: numpy<2.4
  - expect: match
    log: |
      RuntimeError: NumPy was built with baseline optimizations:
      (SSE SSE2 AVX2) but your machine doesn't support:
      (AVX2).
    facts: {package.numpy: 1.26.4}
    says: "numpy==1.26.4"
