schema: 1
id: fabric-manager-802
title: NVIDIA Fabric Manager is not running
severity: error
symptoms:
  - '802\W{1,6}system not yet initialized'
  - '(?i:cuda)\b.{0,80}system not yet initialized'
  - 'cudaErrorSystemNotReady|CUDA_ERROR_SYSTEM_NOT_READY'
supersedes: [nvidia-driver-missing]
message: >-
  CUDA is waiting for the NVSwitch fabric that joins these GPUs. The host's nvidia-fabricmanager
  service is stopped, missing, or of another version than the driver {gpu.driver|}.
confirm: "`systemctl status nvidia-fabricmanager` on the host."
seen: |
  Error 802: system not yet initialized
explanation: |
  In servers with several A100, H100, H200 or B200 GPUs, a switch links the GPUs, and a service
  has to set it up before any CUDA program can start. `nvidia-smi` works without it, so the machine
  looks healthy. The service refuses to start unless its version is exactly the driver's.
ignore: Just after boot, the fabric may need a minute.
remedies:
  - run_as_root: [systemctl, enable, --now, nvidia-fabricmanager]
    text: Start the service, on the host.
  - text: >-
      If it is missing or will not start, install the nvidia-fabricmanager package of exactly the
      driver's version. On a rented machine, that is the provider's job.
references:
  - https://github.com/gpustack/gpustack/issues/4154
  - https://github.com/pytorch/pytorch/issues/35710
basis: reported
tests:
  - {expect: match, log: "RuntimeError: cuda runtime error (802) : system not yet initialized"}
  - {expect: clear, log: "RuntimeError: billing system not yet initialized"}
