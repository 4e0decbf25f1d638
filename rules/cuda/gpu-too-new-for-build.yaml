schema: 1
id: gpu-too-new-for-build
title: This build has no kernels for a GPU of this generation
severity: warning
when:
  each: gpu.unserved
  item.too: new
wording:
  item.too: the GPU is too new for that build
symptoms:
  - 'capability sm_(?P<sm>1\d\d|9\d|8\d)a? is not compatible with the current PyTorch'
  # torch 2.9 also warns of a 12.1 GPU in a build that goes up to 12.0, whose code runs on it.
  - 'Found GPU\d+ .{1,80} of (?:cuda|compute) capability (?:\(CC\) )?(?P<cc>1\d\.\d)(?![\s\S]{0,120}- \(12\.0\))'
  - '(?P<other>TensorFlow) was not built with CUDA kernel binaries compatible with compute capability (?P<cc>1\d\.\d)[\s\S]{0,4000}?CUDA_ERROR_INVALID_(?:PTX|HANDLE)'
  - {pattern: 'no kernel image is available|NoKernelImageForDevice', gpu.unserved: present}
supersedes: [no-kernel-image]
message:
  - >-
    {item.package} has no kernels for the {item.gpu}, of compute capability {item.capability}. It
    sees the GPU, but computing on it fails with "no kernel image is available".
  - >-
    The GPU (sm_{log.sm}) is newer than any that the installed PyTorch has kernels
    for. It needs a build for a newer CUDA.
  - >-
    The GPU, of compute capability {log.cc}, is newer than any that the installed build has kernels
    for. It needs a build for a newer CUDA.
evidence:
  built for: "CUDA {item.cuda}, with {item.architectures}"
confirm: >-
  `python -c "import torch; print(torch.cuda.get_arch_list())"` ends below the GPU's number.
seen: |
  NVIDIA GeForce RTX 5090 with CUDA capability sm_120 is not compatible with the current PyTorch installation.
  RuntimeError: CUDA error: no kernel image is available for execution on the device
explanation: |
  GPU code is compiled ahead of time for a list of GPU generations, called compute capabilities.
  A build cannot list one that is newer than its CUDA. The RTX 50 series (sm_120) and the B200
  (sm_100) need a build for CUDA 12.8 or later; those for 12.6 and earlier stop at sm_90.

  A Jetson's GPU, such as the Orin's sm_87, needs code of its own before CUDA 13.2.

  `torch.cuda.is_available()` is still true, and a newer driver or toolkit changes nothing.
ignore: If the program uses another GPU of this machine, or only the CPU.
remedies:
  - gpu_build: torch
    when: {any: {item.package: torch, log.sm: present, log.cc: present}}
    unless: {any: [{item.package: present, not: {item.package: torch}}, {log.other: present}]}
  - text: Install a newer release of {item.package|TensorFlow}, or build it from source for this GPU.
    when: {any: [{item.package: present, not: {item.package: torch}}, {log.other: present}]}
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/cuda/__init__.py
  - https://github.com/Comfy-Org/ComfyUI/pull/16438
  - https://github.com/pytorch/pytorch/pull/175253
basis: reported
tests:
  - expect: match
    facts:
      gpu.unserved: [{package: torch, too: new, gpu: RTX 5090, capability: 12.0}]
      package.torch: 2.6.0
      gpu.capability: 12.0
      gpu.driver_cuda: 12.8
      host.os: linux
      cpu.architecture: x86_64
      python.series: 3.12
    says: [RTX 5090, "torch==2.8.*"]
  - {expect: clear, facts: {gpu.unserved: [{package: torch, too: old}]}}
  - expect: match
    log: RTX 5080 with CUDA capability sm_120 is not compatible with the current PyTorch install
    says: [sm_120, CUDA 12.8 (cu128) or newer]
  - expect: clear
    log: GTX 1080 with CUDA capability sm_61 is not compatible with the current PyTorch install
  - expect: clear
    log: |
      Found GPU0 NVIDIA GB10 which is of cuda capability 12.1.
      Minimum and Maximum cuda capability supported by this version of PyTorch is
      (8.0) - (12.0)
