schema: 1
id: jetson-generic-torch
title: This torch cannot use a Jetson's GPU
severity: error
predict: false
when:
  gpu.platform: jetson
wording:
  gpu.platform: this machine is an NVIDIA Jetson
symptoms:
  - pattern: 'Torch not compiled with CUDA enabled|driver on your system is too old'
    gpu.platform: jetson
  # If torch has kernels for the GPU, an extension is at fault.
  - {pattern: no kernel image is available, gpu.platform: jetson, gpu.unserved: present}
  - '(?P<jetson>Orin|Thor|Xavier|Tegra \w+) with CUDA capability sm_\d+ is not compatible'
  - 'Found GPU\d+ (?:NVIDIA )?(?P<jetson>Orin|Thor) which is of (?:cuda|compute) capability'
packages: [torch]
supersedes: [torch-cpu-only-build, no-kernel-image, gpu-too-new-for-build, gpu-too-old-for-build,
             nvidia-driver-too-old]
message: >-
  torch {package.torch|} is a build for other ARM machines. A Jetson needs a build with code for its
  GPU, and for the CUDA of its JetPack release.
confirm: "`cat /etc/nv_tegra_release` gives the release."
seen: |
  AssertionError: Torch not compiled with CUDA enabled
  Orin with CUDA capability sm_87 is not compatible with the current PyTorch installation.
explanation: |
  A Jetson has its own GPU architecture, and its CUDA and driver are fixed by JetPack. The ARM wheel
  that pip finds by default is for the CPU or for server GPUs. Any package that requires a newer
  torch, torchvision among them, silently replaces NVIDIA's wheel with that one.

  From CUDA 13.0 on, the ordinary ARM build has code for Thor, and from 13.2 on it runs on Orin too.
ignore: If you meant to run on the CPU.
remedies:
  - gpu_build: torch
  - text: Start from an image of https://github.com/dusty-nv/jetson-containers.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/cuda/__init__.py
  - https://github.com/conda-forge/pytorch-cpu-feedstock/issues/303
  - https://github.com/nvidia-holoscan/holohub/pull/1687
basis: reported
tests:
  - expect: match
    log: "AssertionError: Torch not compiled with CUDA enabled"
    facts: {gpu.platform: jetson}
  - {expect: clear, log: "AssertionError: Torch not compiled with CUDA enabled"}
  - {expect: match, log: Orin with CUDA capability sm_87 is not compatible with the current PyTorch}
  - expect: match
    log: Found GPU0 Orin which is of compute capability (CC) 8.7.
    says: JetPack
  - expect: clear
    log: "RuntimeError: CUDA error: no kernel image is available for execution on the device"
    facts: {gpu.platform: jetson, gpu.unserved: []}
