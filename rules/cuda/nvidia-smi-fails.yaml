schema: 1
id: nvidia-smi-fails
title: The NVIDIA driver reports an error
severity: warning
when:
  gpu.driver_error: present
  any: {gpu.builds: present, failure.exception: present}
wording:
  gpu.driver_error: "`nvidia-smi` fails"
symptoms:
  - pattern: 'Found no NVIDIA driver|No CUDA GPUs are available|no CUDA-capable device|CUDA driver initialization failed|CUDA unknown error|driver version is insufficient|libcuda\.so\.1: cannot open'
    gpu.driver_error: present
rank: general
message: >-
  `nvidia-smi` fails, so the NVIDIA driver is probably not in a state in which CUDA can use the GPU.
evidence:
  nvidia-smi: "{gpu.driver_error}"
confirm: "Run `nvidia-smi` in the same shell or container."
seen: |
  NVIDIA-SMI couldn't find libnvidia-ml.so library in your system.
explanation: |
  `nvidia-smi` needs the same kernel module, device files and set of libraries as a CUDA program. No
  Python package can supply them.
ignore: If this environment only ever computes on the CPU.
remedies:
  - text: >-
      Mend what `nvidia-smi` reports, on the host: reboot, or reinstall the driver. In a container,
      check that it was started with a GPU.
references:
  - https://docs.nvidia.com/deploy/pdf/CUDA_Compatibility.pdf
basis: reported
tests:
  - expect: match
    facts:
      gpu.driver_error: "NVIDIA-SMI couldn't find libnvidia-ml.so library in your system."
      gpu.builds: [{cuda: 12.4}]
  - {expect: clear, facts: {gpu.driver_error: absent}}
  - expect: match
    log: "RuntimeError: No CUDA GPUs are available"
    facts:
      gpu.driver_error: "NVIDIA-SMI couldn't find libnvidia-ml.so library in your system."
  - {expect: clear, log: "RuntimeError: No CUDA GPUs are available"}
