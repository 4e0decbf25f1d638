schema: 1
id: torch-cuda-build-on-amd
title: torch was built for NVIDIA GPUs, and this one is AMD's
severity: error
predict: false
when:
  cuda.torch: present
  gpu.count: 0
  gpu.amd: present
  # A CPU's built-in GPU often stands beside an NVIDIA card whose driver is not loaded.
  gpu.on_bus: 0
wording:
  cuda.torch: torch was built for CUDA
  gpu.count: no NVIDIA GPU is usable
  gpu.amd: there is an AMD GPU
  gpu.on_bus: no NVIDIA GPU is on the PCI bus
symptoms:
  - pattern: 'Found no NVIDIA driver on your system|No CUDA GPUs are available|not able to use GPU|driver version is insufficient'
    gpu.amd: present
packages: [torch]
supersedes: [nvidia-driver-missing, nvidia-driver-too-old]
message: >-
  torch {package.torch|} is the build for CUDA {cuda.torch|}, which only NVIDIA GPUs run. This
  machine has an AMD GPU ({gpu.amd|}), which needs the ROCm build.
seen: |
  RuntimeError: Found no NVIDIA driver on your system.
explanation: |
  A plain `pip install torch` on Linux gets the CUDA build whatever the hardware, and so does any
  package that pulls torch in. The ROCm build has the same interface, down to the name `cuda`.
ignore: If you meant to run on the CPU; then choose the device `cpu` in the program.
remedies:
  - gpu_build: torch
  - text: To run without the GPU, choose the device `cpu` in the program.
references:
  - https://github.com/pytorch/pytorch/blob/main/c10/cuda/CUDAFunctions.cpp
  - https://github.com/astral-sh/uv/blob/main/crates/uv-torch/src/backend.rs
basis: reported
tests:
  - expect: match
    log: "RuntimeError: Found no NVIDIA driver on your system."
    facts: {cuda.torch: 12.8, gpu.count: 0, gpu.amd: [gfx1100], gpu.on_bus: 0}
    says: gfx1100
  - expect: clear
    log: "RuntimeError: Found no NVIDIA driver on your system."
    facts: {cuda.torch: 12.8, gpu.count: 0, gpu.amd: [gfx1036], gpu.on_bus: 1}
  - {expect: clear, log: "RuntimeError: Found no NVIDIA driver on your system."}
