schema: 1
id: gpu-not-responding
title: A GPU does not respond to the driver
severity: warning
conclusive: true
when:
  gpu.driver_error: {matches: 'determine the device handle'}
  any: {gpu.builds: present, failure.exception: present}
wording:
  gpu.driver_error: "`nvidia-smi` cannot get a handle for a GPU"
symptoms:
  - 'Unable to determine the device handle for GPU'
  - pattern: 'Found no NVIDIA driver|No CUDA GPUs are available|no CUDA-capable device|CUDA driver initialization failed|CUDA unknown error|driver version is insufficient|libcuda\.so\.1: cannot open'
    gpu.driver_error: {matches: 'determine the device handle'}
supersedes: [nvidia-driver-missing, nvidia-driver-too-old, cuda-init-unknown-error, gpu-not-usable,
             library-missing, nvidia-smi-fails]
message: >-
  The NVIDIA driver is loaded, but one of the GPUs does not answer it. Usually that GPU has dropped
  off the PCI bus, and it stays lost until the machine is restarted.
evidence:
  nvidia-smi: "{gpu.driver_error}"
confirm: "`sudo dmesg | grep -i nvrm` shows the driver's own errors."
seen: |
  Unable to determine the device handle for GPU0000:07:00.0: Unknown Error
explanation: |
  Heat, a weak power supply or a badly seated card can make a GPU disconnect under load. Other GPUs
  of the machine may still work. Nothing is wrong with Python.
ignore: If this environment only ever computes on the CPU.
remedies:
  - text: Reboot the host. On a rented machine or a cluster, tell the provider and use another node.
  - text: If it happens again, check the card's cooling, power cables and seating.
references:
  - https://github.com/NVIDIA/open-gpu-kernel-modules/issues/387
  - https://github.com/pdbear/syno_nvidia_gpu_driver/issues/22
basis: reported
tests:
  - expect: match
    facts:
      gpu.driver_error: "Unable to determine the device handle for GPU0000:07:00.0: Unknown Error"
      gpu.builds: [{cuda: 12.4}]
  - {expect: clear, facts: {gpu.driver_error: absent}}
  - expect: match
    log: "RuntimeError: No CUDA GPUs are available"
    facts:
      gpu.driver_error: "Unable to determine the device handle for GPU0000:07:00.0: Unknown Error"
  - expect: match
    log: "Unable to determine the device handle for GPU0000:07:00.0: Unknown Error"
