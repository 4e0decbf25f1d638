schema: 1
id: torch-cpu-only-build
title: This torch was built without CUDA
severity: error
predict: false
when:
  package.torch: present
  cuda.torch: absent
wording:
  cuda.torch: torch was built without CUDA
symptoms:
  - 'Torch not compiled with CUDA enabled'
  - 'PyTorch is not linked with support for cuda devices'
  - 'Cannot (?:initialize|get \w+ generator for) CUDA without ATen_cuda library'
  - 'module .torch\._C. has no attribute ._cuda_\w+'
  - 'Could not run .aten::empty\w*(?:\.\w+)?. with arguments from the .CUDA. backend'
  - {pattern: 'Torch is not able to use GPU|but torch\.cuda\.is_available\(\) is False', cuda.torch: absent}
message: >-
  torch {package.torch|} is a CPU-only build, and the program asked it for a CUDA GPU. Either
  install the CUDA build, or run on the CPU.
evidence:
  gpu: "{gpu.names}"
  NVIDIA GPUs: "{gpu.count}"
confirm: '`python -c "import torch; print(torch.version.cuda)"` prints None.'
seen: |
  AssertionError: Torch not compiled with CUDA enabled
explanation: |
  torch comes in several builds under one name. The default on Windows and macOS is for the CPU,
  and conda picks that one too if it sees no GPU while solving. Installing the CUDA toolkit does
  not change the build, and pip keeps it for as long as its version satisfies the request.

  Macs have no CUDA at all. There, and on any machine without an NVIDIA GPU, the program has to
  stop asking for it.
ignore: Never; the program stopped.
remedies:
  - gpu_build: torch
    unless: {any: [{host.os: macos}, {gpu.count: 0, gpu.amd: absent, not: {gpu.on_bus: ">0"}}]}
  - text: >-
      Without an NVIDIA GPU, replace `.cuda()` and `"cuda"` in the program or its settings with the
      device `"cpu"` (`"mps"` on Apple silicon), and give `torch.load` `map_location="cpu"`.
    unless: {gpu.count: ">0"}
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/cuda/__init__.py
basis: reported
tests:
  - {expect: match, log: "AssertionError: Torch not compiled with CUDA enabled", says: CPU-only}
  - expect: match
    log: "AssertionError: Torch not compiled with CUDA enabled"
    facts:
      installer.torch: conda
      gpu.capability: 8.6
      gpu.driver_cuda: 12.4
      host.os: linux
      cpu.architecture: x86_64
      python.series: 3.12
    says: pytorch-gpu
  - expect: clear
    log: "AssertionError: Torch not compiled with CUDA enabled"
    facts: {package.torch: 2.8.0, cuda.torch: 12.8}
  - {expect: clear, facts: {package.torch: 2.8.0, cuda.torch: absent}}
