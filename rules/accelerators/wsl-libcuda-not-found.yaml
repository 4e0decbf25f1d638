schema: 1
id: wsl-libcuda-not-found
title: libcuda.so is not on the search path under WSL
severity: error
predict: false
when:
  gpu.platform: wsl
wording:
  gpu.platform: this is Linux under WSL
symptoms:
  - '(?:Error:|Failed to dlopen) libcuda\.so(?:: cannot open shared object|$)'
supersedes: [library-missing, cudnn-major-or-path, nvidia-driver-missing]
message: >-
  A library asked for the NVIDIA driver as `libcuda.so`, and only `libcuda.so.1` can be found. That
  is usual under WSL, where the driver is in /usr/lib/wsl/lib.
confirm: "`ls /usr/lib/wsl/lib/libcuda.so` finds it. Off WSL, link `libcuda.so` to `libcuda.so.1`."
seen: |
  Could not load library libcudnn_cnn_infer.so.8. Error: libcuda.so: cannot open shared object file
explanation: |
  Windows provides the driver to WSL as files in `/usr/lib/wsl/lib`. The loader's cache lists them
  under their versioned names only, while cuDNN 8 and a few others ask for the plain name.
  Installing a Linux NVIDIA driver inside WSL makes things worse, since it hides the one that works.
ignore: If the program goes on to run on the CPU, and that is what you want.
remedies:
  - prepend: {LD_LIBRARY_PATH: /usr/lib/wsl/lib}
    text: Under WSL, put the driver's folder on the search path.
  - text: Elsewhere, check with `nvidia-smi` that there is a driver, and that it has a `libcuda.so`.
    unless: {gpu.platform: wsl}
references:
  - https://github.com/microsoft/WSL/issues/8587
  - https://github.com/facebookresearch/nougat/issues/105
basis: reported
tests:
  - expect: match
    log: "OSError: libcuda.so: cannot open shared object file: No such file or directory"
    says: /usr/lib/wsl/lib
  - expect: clear
    log: "OSError: libcuda.so: cannot open shared object file: No such file or directory"
    facts: {gpu.platform: absent}
