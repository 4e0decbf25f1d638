schema: 1
id: libcuda-not-available
title: The GPU is visible, but the driver's CUDA library is not
severity: warning
conclusive: true
when:
  gpu.driver_error: {matches: 'Version: N/A'}
  any: {gpu.builds: present, failure.exception: present}
wording:
  gpu.driver_error: "`nvidia-smi` finds a driver, but no version of CUDA"
symptoms:
  - 'Driver Version: \d[\d.]* +CUDA Version: N/A'
  - pattern: 'Found no NVIDIA driver|No CUDA GPUs are available|no CUDA-capable device|CUDA driver initialization failed|CUDA unknown error|driver version is insufficient|libcuda\.so\.1: cannot open'
    gpu.driver_error: {matches: 'Version: N/A'}
supersedes: [nvidia-driver-missing, nvidia-driver-too-old, cuda-init-unknown-error, gpu-not-usable,
             library-missing, nvidia-smi-fails]
message: >-
  `nvidia-smi` sees the GPU but cannot load libcuda, so no CUDA program can run. In a container,
  that means that it was started without the `compute` driver capability.
evidence:
  nvidia-smi: "{gpu.driver_error}"
confirm: "`ldconfig -p | grep libcuda.so.1` prints nothing."
seen: |
  CUDA Version: N/A
explanation: |
  NVIDIA's container runtime mounts only those parts of the driver that `NVIDIA_DRIVER_CAPABILITIES`
  names. `utility` is enough for `nvidia-smi`, while CUDA needs `compute`. Setting the variable
  inside a running container changes nothing.
ignore: If this environment only ever computes on the CPU.
remedies:
  - text: Start the container again, with `-e NVIDIA_DRIVER_CAPABILITIES=compute,utility`.
  - text: Outside a container, install the driver's package that has libcuda.so.1.
    unless: {container.runtime: present}
references:
  - https://github.com/weaviate/weaviate-helm/issues/101
  - https://github.com/AbdBarho/stable-diffusion-webui-docker/issues/348
basis: reported
tests:
  - expect: match
    facts:
      gpu.driver_error: "CUDA Version: N/A"
      gpu.builds: [{cuda: 12.4}]
  - {expect: clear, facts: {gpu.driver_error: absent}}
  - expect: match
    log: "RuntimeError: No CUDA GPUs are available"
    facts:
      gpu.driver_error: "CUDA Version: N/A"
  - expect: match
    log: "NVIDIA-SMI 470.57.02 Driver Version: 470.57.02 CUDA Version: N/A"
