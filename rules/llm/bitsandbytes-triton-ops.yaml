schema: 1
id: bitsandbytes-triton-ops
title: bitsandbytes is too old for Triton 3.2
severity: error
conclusive: true
when:
  package.bitsandbytes: ">=0.42,<0.45.1"
  package.triton: ">=3.2"
symptoms:
  - 'No module named .triton\.ops\b'
  - {pattern: '\b0 active drivers', failure.packages: bitsandbytes}
supersedes: [name-missing, nvidia-driver-missing]
message: >-
  bitsandbytes {package.bitsandbytes|before 0.45.1} imports triton.ops, which Triton 3.2 removed, so
  it cannot be imported beside triton {package.triton|3.2 or later}.
seen: |
  ModuleNotFoundError: No module named 'triton.ops'
explanation: |
  bitsandbytes imports its Triton kernels whenever Triton is installed, and torch 2.6 brought
  Triton 3.2. peft, diffusers and transformers import bitsandbytes whenever it is installed, so the
  error appears in programs that quantise nothing. Without a GPU the same import stops earlier,
  with `0 active drivers`.
ignore: If nothing imports bitsandbytes.
remedies:
  - install: "bitsandbytes>=0.45.1"
references:
  - https://github.com/triton-lang/triton/issues/5471
  - https://github.com/ostris/ai-toolkit/issues/279
basis: reproduced
tests:
  - {expect: match, facts: {package.bitsandbytes: 0.45.0, package.triton: 3.2.0}}
  - {expect: clear, facts: {package.bitsandbytes: 0.45.1, package.triton: 3.2.0}}
  - {expect: clear, facts: {package.bitsandbytes: 0.45.0, package.triton: 3.1.0}}
  - {expect: match, log: "ModuleNotFoundError: No module named 'triton.ops'"}
