schema: 1
id: jit-compiler-missing
title: Triton or torch.compile needs a C compiler at run time
severity: error
symptoms:
  - 'Failed to find C compiler\. Please specify via CC'
  - 'InvalidCxxCompiler|No working C\+\+ compiler found in torch\._inductor'
  - 'Compiler: (?:cl|g\+\+) is not found'
supersedes: [build-compiler-missing]
message: >-
  Triton and torch.compile build small programs while they run, and there is no C compiler, such as
  gcc, on PATH or in CC.
seen: |
  RuntimeError: Failed to find C compiler. Please specify via CC environment variable.
explanation: |
  Everything installs from wheels without a compiler, so slim and `runtime` images seem to be enough
  until the first kernel is compiled. vLLM, Unsloth and transformers' fast generation all get there
  through Triton.
ignore: Never; the computation did not run.
remedies:
  - conda: [gcc, gxx]
    when: {python.kind: conda, host.os: linux}
  - system: {apt: build-essential, dnf: gcc-c++, apk: build-base, zypper: gcc-c++, pacman: gcc}
    unless: {host.os: [windows, macos]}
  - text: >-
      On Windows, upgrade triton-windows, which brings a compiler. torch.compile on the CPU needs the
      Visual Studio C++ Build Tools, with `cl` on PATH.
    unless: {host.os: [linux, macos]}
  - set: {TORCHDYNAMO_DISABLE: "1"}
    text: If only torch.compile needs it, run without compiling, which is slower.
references:
  - https://github.com/akatz-ai/ComfyUI-X-Portrait-Nodes/issues/9
  - https://github.com/woct0rdho/triton-windows/issues/156
basis: reproduced
tests:
  - expect: match
    log: "RuntimeError: Failed to find C compiler. Please specify via CC environment variable."
    facts: {host.package_manager: apt}
    says: build-essential
  - {expect: clear, log: "triton.compiler.errors.CompilationError: at 5:11: NameError('x')"}
