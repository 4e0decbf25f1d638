schema: 1
id: egl-driver-missing
title: EGL finds no graphics driver
severity: error
symptoms:
  - 'Cannot initialize a (?:headless EGL display|EGL device display)'
  - 'EGLError\(\s*err = EGL_NOT_INITIALIZED'
  - "'NoneType' object has no attribute 'eglQueryString'|Unable to load EGL library"
  - 'egl\.py(?:.*\n){1,3}?ValueError: Invalid device ID \(0\)'
  - 'unable to find (?:CUDA device \d+ among \d+ EGL devices|EGL device for CUDA device)'
message: >-
  Rendering without a display was asked of EGL, which is not installed or finds no driver. A GPU
  container gets NVIDIA's EGL driver only with the `graphics` capability.
confirm: "`ls /usr/share/glvnd/egl_vendor.d` lists the drivers that EGL knows of."
seen: |
  ImportError: Cannot initialize a headless EGL display.
explanation: |
  libEGL only passes calls on to a driver: NVIDIA's, or Mesa's, which can also draw on the CPU. Slim
  images have neither. CUDA working proves nothing, since NVIDIA's container toolkit leaves the
  graphics libraries out by default.
ignore: If the program renders no images, stop it from choosing EGL instead.
remedies:
  - system: {apt: libegl1 libegl-mesa0 libgl1-mesa-dri libopengl0, dnf: mesa-libEGL mesa-dri-drivers}
    text: Install EGL with Mesa's drivers.
  - text: >-
      For an NVIDIA GPU, start the container with `-e NVIDIA_DRIVER_CAPABILITIES=all`, and see that
      /usr/share/glvnd/egl_vendor.d/10_nvidia.json exists in it.
references:
  - https://github.com/huggingface/lerobot/issues/238
  - https://github.com/kuds/mesozoic-labs/pull/22
basis: reported
tests:
  - {expect: match, log: "ImportError: Cannot initialize a headless EGL display.", says: libegl1}
  - {expect: clear, log: "ValueError: Invalid device ID (3)"}
