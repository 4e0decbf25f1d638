schema: 1
id: nvml-driver-library-mismatch
title: The NVIDIA driver was upgraded, and the old one is still running
severity: warning
conclusive: true
when:
  gpu.driver_error: {matches: 'version mismatch'}
  any: {gpu.builds: present, failure.exception: present}
wording:
  gpu.driver_error: "`nvidia-smi` says that the driver and its library differ in version"
symptoms:
  - '(?i)driver/library version mismatch'
  - 'NVMLError_LibRmVersionMismatch|RM has detected an NVML/RM version mismatch'
  - 'kernel version [\d.]+ does not match DSO version [\d.]+'
  - 'NVRM: API mismatch'
supersedes: [cuda-forward-compat-804, nvidia-driver-missing, nvidia-smi-fails]
message: >-
  The NVIDIA kernel module {gpu.driver|} that is loaded and the driver's libraries on disk are of
  different versions, so no new process can use the GPU. An upgrade without a reboot does this.
confirm: "`cat /proc/driver/nvidia/version` and `modinfo -F version nvidia` differ."
seen: |
  Failed to initialize NVML: Driver/library version mismatch
explanation: |
  The driver is a kernel module and a set of libraries, and the two must match exactly. An
  upgrade, often an unattended one, replaces the files at once, but the old module stays in
  memory. Running jobs carry on, and every new one fails. Nothing is wrong with Python.
ignore: If this environment only ever computes on the CPU.
remedies:
  - text: Reboot the host, which loads the new kernel module.
  - text: >-
      Without a reboot: stop everything that uses the GPU, run
      `sudo modprobe -r nvidia_uvm nvidia_drm nvidia_modeset nvidia`, and then `sudo nvidia-smi`.
  - text: >-
      If it outlasts a reboot, two drivers are installed, or a container image has driver libraries
      of its own. Keep one.
references:
  - https://github.com/lyulyul/shine-cluster/issues/30
  - https://github.com/rocker-org/ml/issues/28
basis: reported
tests:
  - expect: match
    facts:
      gpu.driver_error: "Failed to initialize NVML: Driver/library version mismatch"
      gpu.builds: [{cuda: 12.4}]
  - {expect: clear, facts: {gpu.driver_error: absent}}
  - {expect: match, log: "nvidia-container-cli: nvml error: driver/library version mismatch"}
