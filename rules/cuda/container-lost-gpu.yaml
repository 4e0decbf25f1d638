schema: 1
id: container-lost-gpu
title: The container has lost its GPU
severity: warning
conclusive: true
when:
  gpu.driver_error: {matches: 'initialize NVML: Unknown Error'}
  any: {gpu.builds: present, failure.exception: present}
wording:
  gpu.driver_error: "`nvidia-smi` fails with an unknown error from NVML"
symptoms:
  - 'Failed to initialize NVML: Unknown Error'
supersedes: [nvidia-driver-missing, nvidia-smi-fails]
message: >-
  The NVIDIA driver is there, but its devices cannot be opened, so new processes find no GPU. A
  running container loses access in this way when systemd reloads on the host.
confirm: "`nvidia-smi` works on the host and fails in the container."
seen: |
  Failed to initialize NVML: Unknown Error
explanation: |
  NVIDIA's container hook grants access to the GPU behind systemd's back. Any
  `systemctl daemon-reload` on the host, which package upgrades run, restores the permissions
  that systemd knows of, and the GPU is not among them.
ignore: If this container only ever computes on the CPU.
remedies:
  - text: Restart the container, or delete the pod so that it is made again.
  - text: >-
      To prevent it, name the devices when starting the container (`--device /dev/nvidiactl
      --device /dev/nvidia0 --device /dev/nvidia-uvm`), or give Docker the `cgroupfs` cgroup driver.
references:
  - https://github.com/NVIDIA/nvidia-container-toolkit/issues/48
basis: reported
tests:
  - expect: match
    facts: {gpu.driver_error: "Failed to initialize NVML: Unknown Error", gpu.builds: [{cuda: 12.4}]}
  - {expect: clear, facts: {gpu.driver_error: "Failed to initialize NVML: Unknown Error", gpu.builds: []}}
  - {expect: clear, facts: {gpu.driver_error: absent}}
  - {expect: match, log: "Failed to initialize NVML: Unknown Error"}
