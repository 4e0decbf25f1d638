schema: 1
id: jetson-generic-torch
title: This torch cannot use a Jetson's GPU
severity: error
predict: false
when:
  gpu.platform: jetson
symptoms:
  - pattern: 'Torch not compiled with CUDA enabled|no kernel image is available|driver on your system is too old'
    gpu.platform: jetson
  - '(?:Orin|Thor|Xavier|Tegra \w+) with CUDA capability sm_\d+ is not compatible'
packages: [torch]
supersedes: [torch-cpu-only-build, no-kernel-image, gpu-too-new-for-build, gpu-too-old-for-build,
             nvidia-driver-too-old]
message: >-
  torch {package.torch|} is a build for ordinary ARM machines. A Jetson's GPU needs the build that
  NVIDIA makes for its JetPack release.
confirm: "`cat /etc/nv_tegra_release` gives the release."
seen: |
  AssertionError: Torch not compiled with CUDA enabled
  Orin with CUDA capability sm_87 is not compatible with the current PyTorch installation.
explanation: |
  A Jetson has its own GPU architecture, and its CUDA and driver are fixed by JetPack. The ARM wheel
  that pip finds by default is for the CPU or for server GPUs. Any package that requires a newer
  torch, torchvision among them, silently replaces NVIDIA's wheel with that one.
ignore: If you meant to run on the CPU.
remedies:
  - text: >-
      Uninstall torch and torchvision, and install NVIDIA's wheels for your JetPack release. Install
      packages that depend on torch with `--no-deps`, so that they leave it alone.
  - text: Start from an image of https://github.com/dusty-nv/jetson-containers.
references:
  - https://github.com/pinokiocomputer/pinokio/issues/1027
  - https://github.com/conda-forge/pytorch-cpu-feedstock/issues/303
basis: reported
tests:
  - expect: match
    log: "AssertionError: Torch not compiled with CUDA enabled"
    facts: {gpu.platform: jetson}
  - {expect: clear, log: "AssertionError: Torch not compiled with CUDA enabled"}
  - {expect: match, log: Orin with CUDA capability sm_87 is not compatible with the current PyTorch}
