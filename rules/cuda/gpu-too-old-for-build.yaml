schema: 1
id: gpu-too-old-for-build
title: This build has dropped support for the GPU
severity: warning
when:
  each: gpu.unserved
  item.too: old
wording:
  item.too: the GPU is too old for that build
symptoms:
  - 'capability sm_(?P<sm>[2-7]\d) is not compatible with the current PyTorch'
  - 'Found GPU\d+ .{1,80} of (?:cuda|compute) capability (?:\(CC\) )?(?P<cc>[2-7]\.\d)'
  - 'PyTorch no longer supports this GPU because it is too old'
  - '(?P<other>Ignoring) visible gpu device .{1,200} with Cuda compute capability (?P<cc>\d\.\d)'
  - {pattern: 'no kernel image is available|NoKernelImageForDevice', gpu.unserved: present}
supersedes: [no-kernel-image]
message:
  - >-
    {item.package} has no kernels for the {item.gpu}, of compute capability {item.capability}. It
    sees the GPU, but computing on it fails with "no kernel image is available".
  - >-
    The GPU (sm_{log.sm}) is older than any that the installed PyTorch has kernels for. It needs an
    older release, or a build for an older CUDA.
  - >-
    The GPU, of compute capability {log.cc}, is older than any that the installed build has kernels
    for. It needs an older release, or a build for an older CUDA.
  - The GPU is older than any that the installed PyTorch has kernels for.
evidence:
  built for: "CUDA {item.cuda}, with {item.architectures}"
confirm: >-
  `python -c "import torch; print(torch.cuda.get_arch_list())"` starts above the GPU's number.
seen: |
  Found GPU0 NVIDIA GeForce GTX 1080 which is of cuda capability 6.1.
  RuntimeError: CUDA error: no kernel image is available for execution on the device
explanation: |
  GPU code is compiled ahead of time for a list of GPU generations, and old ones are dropped to
  keep wheels small. torch's default build on Linux lost Kepler (K80) in 2.1, Maxwell and Pascal
  (GTX 900 and 10 series, P40, P100) in 2.8, and Volta (V100) in 2.11. Its builds for CUDA 12.6
  run on Maxwell, Pascal and Volta, and end with torch 2.14.
ignore: If the program uses another GPU of this machine, or only the CPU.
remedies:
  - gpu_build: torch
    unless: {any: [{item.package: present, not: {item.package: torch}}, {log.other: present}]}
  - text: >-
      Install an older release of {item.package|TensorFlow}, build it from source for this GPU, or
      run on the CPU.
    when: {any: [{item.package: present, not: {item.package: torch}}, {log.other: present}]}
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/cuda/__init__.py
  - https://github.com/jhj0517/Whisper-WebUI/issues/653
  - https://github.com/pytorch/pytorch/issues/190385
basis: reported
tests:
  - expect: match
    facts:
      gpu.unserved: [{package: torch, too: old, gpu: Tesla V100, capability: 7.0}]
      package.torch: 2.16.0
      gpu.capability: 7.0
      gpu.driver_cuda: 13.0
      host.os: linux
      cpu.architecture: x86_64
      python.series: 3.12
    says: "torch==2.10.*"
  - {expect: clear, facts: {gpu.unserved: []}}
  - expect: match
    log: Found GPU0 Tesla P100 which is of compute capability (CC) 6.0.
    says: [capability 6.0, CUDA 12.6 (cu126) or older, torch 2.14]
  - {expect: clear, log: Found GPU0 NVIDIA GB10 which is of cuda capability 12.1.}
