schema: 1
id: nvidia-driver-missing
title: The program needs an NVIDIA GPU and finds none
severity: error
predict: false
conclusive: true
when:
  gpu.count: 0
wording:
  gpu.count: no NVIDIA GPU is usable
symptoms:
  - '(?:Error: |^)Found no NVIDIA driver on your system'
  - 'NVIDIA-SMI has failed because it couldn.t communicate with the NVIDIA driver'
  - 'Error: No CUDA GPUs are available'
  - '^\S*(?:Error|Exception)\b.*(?:libcuda|libnvidia-ml)\.so\.1: cannot open shared object'
  - '^\S*(?:Error|Exception)\b.*(?:no CUDA-capable device is detected|cudaErrorNoDevice)'
  - '^\S*Error\b.*(?:NVML Shared Library Not Found|Driver Not Loaded|CUDA_ERROR_NO_DEVICE)'
  - 'CUDA driver library cannot be found'
  - 'RuntimeError: 0 active drivers \(\[\]\)'
  - 'could not select device driver "(?:nvidia)?" with capabilities: \[\[gpu'
  - pattern: 'CUDA driver version is insufficient for CUDA runtime|cudaErrorInsufficientDriver'
    gpu.driver: absent
  # TensorFlow prints this on every machine without a GPU, and continues.
  - {pattern: 'failed call to cuInit: .*CUDA_ERROR_NO_DEVICE', failure.exception: absent}
supersedes: [library-missing]
message: >-
  CUDA sees no GPU. The machine has no NVIDIA GPU or no loaded driver, or the GPU was not passed
  to this container or job. No Python package can supply the driver.
evidence:
  driver: "{gpu.driver}"
  gpu: "{gpu.names}"
  NVIDIA GPUs on the PCI bus: "{gpu.on_bus}"
  container: "{container.runtime}"
  CUDA_VISIBLE_DEVICES: "{env.CUDA_VISIBLE_DEVICES}"
confirm: >-
  Run `nvidia-smi` in the same shell or container. If it lists a GPU, look at CUDA_VISIBLE_DEVICES.
seen: |
  RuntimeError: Found no NVIDIA driver on your system.
  RuntimeError: No CUDA GPUs are available
  ImportError: libcuda.so.1: cannot open shared object file: No such file or directory
explanation: |
  Wheels bring CUDA's libraries, but the kernel module, `libcuda.so.1` and `libnvidia-ml.so.1`
  belong to the machine's NVIDIA driver. A container has them only if it was started with a GPU,
  and never during `docker build`. A cluster's login node often has none.

  A driver that worked yesterday may not have been rebuilt for a new kernel, or Secure Boot may
  refuse it. `CUDA_VISIBLE_DEVICES` hides every GPU when it is empty or names none that exists.
ignore: If the program goes on to run on the CPU, and that is what you want.
remedies:
  - unset: CUDA_VISIBLE_DEVICES
    when: {env.CUDA_VISIBLE_DEVICES: present, gpu.count: ">0"}
    text: The machine has a GPU, so stop hiding it. In a batch job, ask the scheduler for one.
  - text: >-
      In a container, install the NVIDIA Container Toolkit on the host and start it with
      `docker run --gpus all` or `apptainer run --nv`. On a cluster, ask for a GPU: `--gres=gpu:1`.
    unless: {gpu.on_bus: ">0", gpu.driver: absent, container.runtime: absent}
  - text: >-
      On a machine with an NVIDIA GPU, install the driver and reboot; on Ubuntu, with
      `sudo ubuntu-drivers install`. Under WSL, install it in Windows only.
    unless: {gpu.count: ">0"}
  - text: Without one, choose the device `cpu` in the program, or install the package's CPU build.
references:
  - https://docs.nvidia.com/deploy/pdf/CUDA_Compatibility.pdf
  - https://github.com/pytorch/pytorch/blob/main/c10/cuda/CUDAFunctions.cpp
  - https://github.com/NVIDIA/nvidia-docker/issues/365
basis: reported
tests:
  - {expect: match, log: "RuntimeError: Found no NVIDIA driver on your system. Please check"}
  - expect: match
    log: "RuntimeError: No CUDA GPUs are available"
    facts: {gpu.count: 1, env.CUDA_VISIBLE_DEVICES: "3"}
    says: unset CUDA_VISIBLE_DEVICES
  - expect: match
    log: "ImportError: libcuda.so.1: cannot open shared object file: No such file or directory"
  - expect: clear
    log: |
      E cuda_driver.cc:271] failed call to cuInit: CUDA_ERROR_NO_DEVICE: no CUDA-capable device
      Traceback (most recent call last):
        File "train.py", line 3, in <module>
      KeyError: 'label'
  - {expect: clear, facts: {gpu.count: 0}}
