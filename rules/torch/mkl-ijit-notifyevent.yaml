schema: 1
id: mkl-ijit-notifyevent
title: MKL is too new for this torch
severity: error
conclusive: true
when:
  each: loader.undefined
  item.symbol: [iJIT_NotifyEvent, iJIT_IsProfilingActive]
wording:
  item.symbol: one of them is `iJIT_NotifyEvent` or `iJIT_IsProfilingActive`
symptoms:
  - 'undefined symbol: iJIT_(?:NotifyEvent|IsProfilingActive)'
packages: [torch]
supersedes: [undefined-symbol, torch-extension-abi]
message: >-
  This build of torch {package.torch|} takes iJIT_NotifyEvent and related symbols from Intel's MKL, which
  stopped providing them in 2024.1.
evidence:
  mkl: ["{conda.mkl}", "{package.mkl}"]
seen: |
  ImportError: .../torch/lib/libtorch_cpu.so: undefined symbol: iJIT_NotifyEvent
explanation: |
  The builds of torch on the `pytorch` conda channel, and Intel's, link MKL as a separate package
  and put no upper bound on it. They came to rely on profiling functions that MKL happened to
  export. pip's and conda-forge's builds are not affected.
ignore: Never; torch cannot be imported.
remedies:
  - conda: "mkl<2024.1"
  - install: "mkl<2024.1"
    unless: {any: {python.kind: conda, package.mkl: absent}}
  - text: If MKL comes from Intel's oneAPI toolkit, use oneAPI 2024.0.
    unless: {any: {conda.mkl: present, package.mkl: present}}
  - text: Replace torch with the build from pip or conda-forge.
references:
  - https://github.com/pytorch/pytorch/issues/123097
  - https://github.com/agentmorris/MegaDetector/issues/127
  - https://github.com/intel/ipex-llm/issues/12141
basis: reported
tests:
  - expect: match
    log: "ImportError: /e/torch/lib/libtorch_cpu.so: undefined symbol: iJIT_NotifyEvent"
    says: mkl<2024.1
  - {expect: match, facts: {loader.undefined: [{package: torch, symbol: iJIT_NotifyEvent}]}}
  - {expect: clear, facts: {loader.undefined: [], conda.mkl: 2025.0.0}}
  - {expect: match, facts: {loader.undefined: [{package: torch, symbol: iJIT_IsProfilingActive}]}}
