schema: 1
id: nvidia-module-not-loaded
title: The NVIDIA driver is installed, but its kernel module is not loaded
severity: warning
when:
  gpu.driver_error: {matches: 'communicate with the NVIDIA driver|Driver Not Loaded'}
  any: {gpu.builds: present, failure.exception: present}
wording:
  gpu.driver_error: "`nvidia-smi` cannot reach the driver"
symptoms:
  - pattern: 'Found no NVIDIA driver|No CUDA GPUs are available|no CUDA-capable device|CUDA driver initialization failed|CUDA unknown error|driver version is insufficient|libcuda\.so\.1: cannot open'
    gpu.driver_error: {matches: 'communicate with the NVIDIA driver|Driver Not Loaded'}
supersedes: [nvidia-driver-missing, nvidia-driver-too-old, cuda-init-unknown-error, gpu-not-usable,
             library-missing, nvidia-smi-fails]
message: >-
  The NVIDIA driver's kernel module does not answer, so no program can use the GPU. Usually it was
  not rebuilt after an update of the kernel, or Secure Boot refuses it.
evidence:
  nvidia-smi: "{gpu.driver_error}"
confirm: "`lsmod | grep nvidia` prints nothing, and `lspci | grep -i nvidia` lists the GPU."
seen: |
  NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.
explanation: |
  The module has to be built for each kernel, and signed if Secure Boot is on. It also cannot take
  a GPU that the nouveau driver holds. Nothing is wrong with Python.

  A machine that has `nvidia-smi` but no NVIDIA GPU, such as a login node, is not reported.
ignore: If this environment only ever computes on the CPU.
remedies:
  - run_as_root: [modprobe, nvidia]
    unless: {any: {container.runtime: present, gpu.platform: wsl, host.os: windows}}
    text: Load the module. If that fails, its error says why.
  - text: >-
      Reinstall the driver on the host, so that its module is built for the running kernel, and
      reboot. With Secure Boot, enrol the module's key. Under WSL, install it in Windows only.
references:
  - https://github.com/NVIDIA/nvidia-docker/issues/365
  - https://github.com/GoogleCloudPlatform/compute-gpu-installation/pull/18
  - https://github.com/gridhead/nvidia-auto-installer-for-fedora-linux/issues/64
basis: reported
tests:
  - expect: match
    facts:
      gpu.driver_error: "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver."
      gpu.builds: [{cuda: 12.4}]
  - {expect: clear, facts: {gpu.driver_error: absent}}
  - expect: match
    log: "RuntimeError: No CUDA GPUs are available"
    facts:
      gpu.driver_error: "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver."
  - {expect: clear, log: "RuntimeError: No CUDA GPUs are available"}
