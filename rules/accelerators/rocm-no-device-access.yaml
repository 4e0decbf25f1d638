schema: 1
id: rocm-no-device-access
title: ROCm cannot open the AMD GPU
severity: warning
conclusive: true
when:
  rocm.torch: present
  gpu.amd_access: false
wording:
  rocm.torch: torch was built for ROCm
  gpu.amd_access: this user may not open `/dev/kfd`
symptoms:
  - 'Unable to open /dev/kfd read-write: (?:Permission denied|No such file|Operation not permitted)'
  - 'No HIP GPUs are available'
  - 'hipErrorNoDevice|no ROCm-capable device is detected'
packages: [torch]
message: >-
  ROCm finds no GPU that it may use. It needs to open /dev/kfd and /dev/dri, which belong to the
  groups `render` and `video`, and which a container has only if they were passed in. If it can open
  them, this ROCm may not support the card.
confirm: "`ls -l /dev/kfd; id; rocminfo` in the same shell or container."
seen: |
  RuntimeError: No HIP GPUs are available
  Unable to open /dev/kfd read-write: Permission denied
explanation: |
  Programs reach an AMD GPU through two device files. A desktop login may be given access
  automatically, while SSH sessions, services and containers are not. If the files are open to you
  and `rocminfo` still lists no GPU, this ROCm does not support the card.
ignore: If this environment only ever computes on the CPU.
remedies:
  - run_as_root: [usermod, -aG, "render,video", "{env.USER}"]
    when: {gpu.amd_access: false}
    text: Join the groups, then log in again.
  - text: Run `sudo usermod -aG render,video $USER`, then log in again.
    unless: {gpu.amd_access: [present, absent]}
  - text: Under WSL or Windows, which have no /dev/kfd, install AMD's driver and ROCm for that system.
    when: {any: {gpu.platform: wsl, host.os: windows}}
  - text: Start a container with `--device /dev/kfd --device /dev/dri --group-add video`.
references:
  - https://github.com/ROCm/hip/issues/337
  - https://github.com/lllyasviel/Fooocus/issues/1079
basis: reported
tests:
  - expect: match
    facts: {rocm.torch: 6.4, gpu.amd_access: false, env.USER: ada}
    says: usermod -aG render,video ada
  - {expect: clear, facts: {rocm.torch: 6.4, gpu.amd_access: absent}}
  - {expect: clear, facts: {rocm.torch: absent, gpu.amd_access: false}}
  - {expect: match, log: "RuntimeError: No HIP GPUs are available"}
