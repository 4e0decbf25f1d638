schema: 1
id: gpu-access-blocked
title: The operating system blocks access to the GPU
severity: warning
conclusive: true
when:
  gpu.driver_error: {matches: 'GPU access blocked'}
  any: {gpu.builds: present, failure.exception: present}
wording:
  gpu.driver_error: "`nvidia-smi` says that access to the GPU is blocked"
symptoms:
  - 'GPU access blocked by the operating system'
  - pattern: 'Found no NVIDIA driver|No CUDA GPUs are available|no CUDA-capable device|CUDA driver initialization failed|CUDA unknown error|driver version is insufficient|libcuda\.so\.1: cannot open'
    gpu.driver_error: {matches: 'GPU access blocked'}
supersedes: [nvidia-driver-missing, nvidia-driver-too-old, cuda-init-unknown-error, gpu-not-usable,
             library-missing, nvidia-smi-fails]
message: >-
  The system does not let this Linux reach the GPU. That is usual under WSL, when Windows does not
  share the GPU or when a Linux NVIDIA driver was installed inside WSL.
evidence:
  nvidia-smi: "{gpu.driver_error}"
confirm: "`nvidia-smi` works in Windows and fails in WSL."
seen: |
  Failed to initialize NVML: GPU access blocked by the operating system
explanation: |
  WSL reaches the GPU through the Windows driver, and needs no driver of its own. A data-centre GPU
  in TCC mode is not shared with WSL at all.
ignore: If this environment only ever computes on the CPU.
remedies:
  - text: Restart WSL with `wsl --shutdown` in Windows, which ends every program that runs in it.
  - text: >-
      Remove any NVIDIA driver package that was installed inside WSL, and update the driver in
      Windows. If `nvidia-smi` there shows TCC, the GPU must be switched to WDDM.
  - text: In a container, set `no-cgroups = false` in /etc/nvidia-container-runtime/config.toml.
references:
  - https://github.com/microsoft/WSL/issues/9938
  - https://github.com/microsoft/WSL/issues/9166
  - https://github.com/microsoft/WSL/issues/11865
basis: reported
tests:
  - expect: match
    facts:
      gpu.driver_error: "Failed to initialize NVML: GPU access blocked by the operating system"
      gpu.builds: [{cuda: 12.4}]
  - {expect: clear, facts: {gpu.driver_error: absent}}
  - expect: match
    log: "RuntimeError: No CUDA GPUs are available"
    facts:
      gpu.driver_error: "Failed to initialize NVML: GPU access blocked by the operating system"
  - expect: match
    log: "Failed to initialize NVML: GPU access blocked by the operating system"
