schema: 1
id: gpu-too-old-for-build
title: This build has dropped support for the GPU
severity: warning
when:
  each: gpu.unserved
  item.too: old
symptoms:
  - 'capability sm_(?P<major>[2-7])(?P<minor>\d) is not compatible with the current PyTorch'
  - 'Found GPU\d+ .{1,80} of (?:cuda|compute) capability (?:\(CC\) )?(?P<major>[2-7])\.(?P<minor>\d)'
  - 'PyTorch no longer supports this GPU because it is too old'
  - 'Ignoring visible gpu device .{1,200} with Cuda compute capability (?P<major>\d)\.(?P<minor>\d)'
  - {pattern: 'no kernel image is available|NoKernelImageForDevice', gpu.unserved: present}
supersedes: [no-kernel-image]
message:
  - >-
    {item.package} has no kernels for the {item.gpu}, of compute capability {item.capability}. It
    sees the GPU, but computing on it fails with "no kernel image is available".
  - >-
    The GPU (sm_{log.major}{log.minor}) is older than any that the installed build has kernels for.
    It needs an older release, or a build for an older CUDA.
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
  still run on Maxwell, Pascal and Volta.
ignore: If the program uses another GPU of this machine, or only the CPU.
remedies:
  - install: ["torch<2.8", "{torch.family|torch}"]
    when: {any: [{item.package: torch, item.capability: ">=5,<7"}, {log.major: ["5", "6"]}]}
    unless: {host.os: windows}
    text: Go back to the last torch whose default build runs on this GPU.
  - install: ["torch<2.11", "{torch.family|torch}"]
    when: {any: [{item.package: torch, item.capability: "==7.0"}, {log.major: "7", log.minor: "0"}]}
    unless: {host.os: windows}
    text: Go back to the last torch whose default build runs on this GPU.
  - text: >-
      From compute capability 5.0 up, a recent torch works in its build for CUDA 12.6 (cu126).
      https://pytorch.org/get-started/locally/ gives the command.
  - text: Otherwise use an older release, build from source for this GPU, or run on the CPU.
references:
  - https://github.com/jhj0517/Whisper-WebUI/issues/653
  - https://github.com/Kaggle/kaggle-cli/issues/1151
basis: reported
tests:
  - expect: match
    facts: {gpu.unserved: [{package: torch, too: old, gpu: Tesla P40, capability: 6.1}]}
    says: torch<2.8
  - expect: match
    facts: {gpu.unserved: [{package: torch, too: old, gpu: Tesla V100, capability: 7.0}]}
    says: torch<2.11
  - {expect: clear, facts: {gpu.unserved: []}}
  - {expect: match, log: Found GPU0 Tesla P100 which is of cuda capability 6.0., says: sm_60}
  - {expect: clear, log: Found GPU0 NVIDIA GB10 which is of cuda capability 12.1.}
