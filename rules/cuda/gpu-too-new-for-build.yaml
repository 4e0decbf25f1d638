schema: 1
id: gpu-too-new-for-build
title: The GPU is newer than any that this build has kernels for
severity: warning
when:
  each: gpu.unserved
  item.too: new
symptoms:
  - 'capability (?P<sm>sm_(?:1\d\d|9\d|8\d))a? is not compatible with the current PyTorch'
  - 'Found GPU\d+ .{1,80} of (?:cuda|compute) capability (?:\(CC\) )?(?P<cc>1\d\.\d)'
  - 'TensorFlow was not built with CUDA kernel binaries compatible with compute capability (?P<cc>1\d\.\d)[\s\S]{0,4000}?CUDA_ERROR_INVALID_(?:PTX|HANDLE)'
  - {pattern: 'no kernel image is available|NoKernelImageForDevice', gpu.unserved: present}
supersedes: [no-kernel-image]
message:
  - >-
    {item.package} has no kernels for the {item.gpu}, of compute capability {item.capability}. It
    sees the GPU, but computing on it fails with "no kernel image is available".
  - >-
    The GPU ({log.sm}) is newer than any that the installed PyTorch has kernels for. It needs a
    build for a newer CUDA.
  - >-
    The GPU, of compute capability {log.cc}, is newer than any that the installed build has kernels
    for. It needs a build for a newer CUDA.
evidence:
  built for: "CUDA {item.cuda}, with {item.architectures}"
confirm: >-
  `python -c "import torch; print(torch.cuda.get_arch_list())"` ends below the GPU's number.
seen: |
  NVIDIA GeForce RTX 5090 with CUDA capability sm_120 is not compatible with the current PyTorch installation.
  RuntimeError: CUDA error: no kernel image is available for execution on the device
explanation: |
  GPU code is compiled ahead of time for a list of GPU generations, called compute capabilities.
  A build cannot list one that is newer than its CUDA. The RTX 50 series (sm_120) and the B200
  (sm_100) need a build for CUDA 12.8 or later; those for 12.6 and earlier stop at sm_90.

  `torch.cuda.is_available()` is still true, and a newer driver or toolkit changes nothing.
ignore: If the program uses another GPU of this machine, or only the CPU.
remedies:
  - install: ["torch>=2.8", "{torch.family|torch}"]
    when: {any: [{item.package: torch, package.torch: "<2.8"}, {log.sm: present}]}
    unless: {host.os: windows}
    text: Upgrade torch, whose default build on Linux covers sm_100 and sm_120 from 2.8 on.
    note: Then reinstall whatever was compiled against it, such as flash-attn or xformers.
  - text: >-
      Install a build for CUDA 12.8 (cu128) or later. https://pytorch.org/get-started/locally/ gives
      the command for torch.
references:
  - https://docs.nvidia.com/cuda/blackwell-compatibility-guide
  - https://github.com/remsky/Kokoro-FastAPI/issues/306
  - https://github.com/Comfy-Org/ComfyUI/pull/16438
basis: reported
tests:
  - expect: match
    facts:
      gpu.unserved: [{package: torch, too: new, gpu: RTX 5090, capability: 12.0}]
      package.torch: 2.6.0
    says: [RTX 5090, torch>=2.8]
  - {expect: clear, facts: {gpu.unserved: [{package: torch, too: old}]}}
  - expect: match
    log: RTX 5080 with CUDA capability sm_120 is not compatible with the current PyTorch install
    says: sm_120
  - expect: clear
    log: GTX 1080 with CUDA capability sm_61 is not compatible with the current PyTorch install
