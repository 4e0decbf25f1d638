schema: 1
id: mujoco-no-display
title: MuJoCo renders through a window, and there is no display
severity: error
when:
  package.mujoco: present
  env.MUJOCO_GL: [absent, glfw]
  env.DISPLAY: absent
wording:
  env.MUJOCO_GL: MUJOCO_GL is `glfw`, or is not set
predict: false
symptoms:
  - 'an OpenGL platform library has not been loaded into this process'
  - 'FatalError: gladLoadGL error'
conclusive: true
supersedes: [no-display]
message: >-
  MuJoCo {package.mujoco|} could not get an OpenGL context. Unless MUJOCO_GL says otherwise it asks
  GLFW for a window, which fails on a machine without a display.
confirm: A warning from GLFW about DISPLAY comes just before the error.
seen: |
  GLFWError: (65544) b'X11: The DISPLAY environment variable is missing'
  mujoco.FatalError: an OpenGL platform library has not been loaded into this process
explanation: |
  Even an image that is only saved to a file is drawn by OpenGL. MuJoCo can reach OpenGL in three
  ways: GLFW needs a display, EGL needs only a graphics driver, and OSMesa draws on the CPU. The
  variable MUJOCO_GL chooses, and is read when `mujoco` is imported.
ignore: If you build an `MjrContext` yourself, first make a `mujoco.GLContext` current.
remedies:
  - set: {MUJOCO_GL: egl}
    text: Render through EGL, which needs no display.
    unless: {env.MUJOCO_GL: egl}
  - steps:
      - system_library: libOSMesa.so.8
      - set: {MUJOCO_GL: osmesa, PYOPENGL_PLATFORM: osmesa}
    text: Without an EGL driver, render on the CPU.
references:
  - https://github.com/google-deepmind/mujoco/issues/716
  - https://github.com/kuds/mesozoic-labs/pull/22
basis: reproduced
tests:
  - {expect: match, log: "mujoco.FatalError: gladLoadGL error", says: export MUJOCO_GL=egl}
  - {expect: clear, log: "mujoco.FatalError: mj_stackAlloc: out of memory"}
