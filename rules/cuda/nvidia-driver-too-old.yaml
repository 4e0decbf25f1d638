schema: 1
id: nvidia-driver-too-old
title: The NVIDIA driver is too old for this build's CUDA
severity: warning
when:
  each: gpu.builds
  gpu.driver_cuda: "<{item.cuda_major}"
wording:
  gpu.driver_cuda: the driver supports only an older major version of CUDA than that build needs
symptoms:
  - 'NVIDIA driver on your system is too old\s\(found version (?P<driver>\d{1,2})0(?P<minor>\d)0\)'
  - 'NVIDIA driver on your system is too old'
  # The CUDA runtime prints the same error if there is no driver at all.
  - 'CUDA driver version is insufficient for CUDA runtime|cudaErrorInsufficientDriver'
  - 'unsatisfied condition: cuda>=\d+\.\d+, please update your driver'
message:
  - >-
    {item.package} was built for CUDA {item.cuda}, but the NVIDIA driver {gpu.driver|} stops at
    CUDA {gpu.driver_cuda}. Anything that uses the GPU fails, or falls back to the CPU.
  - >-
    The NVIDIA driver stops at CUDA {log.driver}.{log.minor}, and the installed torch was built for
    a newer CUDA.
  - >-
    The program was built for a newer CUDA than the NVIDIA driver supports, or it finds no driver.
evidence:
  gpu: "{gpu.names}"
confirm: >-
  The header of `nvidia-smi` gives the newest CUDA that the driver supports. Its first number must
  be at least that of the package's CUDA, such as `torch.version.cuda`.
seen: |
  RuntimeError: The NVIDIA driver on your system is too old (found version 11040).
  CUDA driver version is insufficient for CUDA runtime version
explanation: |
  CUDA comes in two halves. Wheels bring the libraries, and the machine supplies the driver.
  Libraries run on a driver of their own major version or a later one: CUDA 11 needs driver 450,
  CUDA 12 needs 525, and CUDA 13 needs 580.

  A plain `pip install torch` on Linux gets CUDA 12 from torch 2.1 on, and CUDA 13 from 2.11 on, so
  an upgrade can outrun the driver. Installing another CUDA toolkit does not help, and a container
  uses its host's driver.
ignore: If this environment only ever computes on the CPU.
remedies:
  - gpu_build: torch
    when: {any: {item.package: torch, log.driver: present}}
    unless: {item.package: present, not: {item.package: torch}}
  - steps: [{uninstall: [jax-cuda13-plugin, jax-cuda13-pjrt]}, {install: "jax[cuda12]=={package.jax}"}]
    when: {item.package: jax-cuda13-plugin, gpu.driver_cuda: "==12.*"}
  - steps: [{uninstall: cupy-cuda13x}, {install: cupy-cuda12x}]
    when: {item.package: cupy-cuda13x, gpu.driver_cuda: "==12.*"}
  - install: "onnxruntime-gpu>=1.19,<1.27"
    when: {item.package: onnxruntime-gpu, gpu.driver_cuda: "==12.*"}
  - text: >-
      Update the NVIDIA driver on the host and reboot: 525 or later for CUDA 12, and 580 or later
      for CUDA 13. Under WSL, update it in Windows.
  - text: If the driver has to stay, install the package's build for an older CUDA.
    unless: {any: {item.package: torch, log.driver: present}}
references:
  - https://docs.nvidia.com/deploy/cuda-compatibility/minor-version-compatibility.html
  - https://github.com/pytorch/pytorch/blob/main/c10/cuda/CUDAFunctions.cpp
basis: reported
tests:
  - expect: match
    facts:
      gpu.builds: [{package: torch, cuda: 13.0, cuda_major: 13}]
      gpu.driver_cuda: 12.8
      host.os: linux
      cpu.architecture: x86_64
      python.series: 3.12
      gpu.capability: 8.9
      package.torch: 2.16.0
      torch.family: [torch, torchvision]
    says: ["stops at CUDA 12.8", "'torch==2.10.*' 'torchvision==0.25.*'"]
  - expect: clear
    facts: {gpu.builds: [{package: torch, cuda: 12.8, cuda_major: 12}], gpu.driver_cuda: 12.0}
  - expect: clear
    facts: {gpu.builds: [{package: torch, cuda: 13.0, cuda_major: 13}], gpu.driver_cuda: absent}
  - expect: match
    log: "RuntimeError: The NVIDIA driver on your system is too old (found version 11040)."
    says: [stops at CUDA 11.4, torch 2.7 for CUDA 11.8 (cu118)]
  - expect: match
    log: "CUDARuntimeError: cudaErrorInsufficientDriver: CUDA driver version is insufficient"
