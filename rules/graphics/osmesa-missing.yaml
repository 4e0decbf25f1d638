schema: 1
id: osmesa-missing
title: OSMesa, the software renderer, is not installed
severity: error
when:
  library.libOSMesa.so.8: absent
predict: false
symptoms:
  - "Unable to load OpenGL library[^\\n]{0,40}OSMesa"
  - "'NoneType' object has no attribute 'glGetError'"
  - 'libOSMesa not found'
  - '(?P<header>GL/osmesa\.h): No such file'
conclusive: true
supersedes: [header-missing, egl-driver-missing, library-missing]
message: >-
  The program renders without a display through OSMesa, and the system does not have that library.
  No Python package brings it.
confirm: "`ldconfig -p | grep OSMesa` prints nothing."
seen: |
  AttributeError: 'NoneType' object has no attribute 'glGetError'
  ImportError: ('Unable to load OpenGL library', 'OSMesa: cannot open shared object file: No such file or directory', 'OSMesa', None)
explanation: |
  OSMesa is OpenGL drawn on the CPU into memory. PyOpenGL, MuJoCo and pyrender use it when
  PYOPENGL_PLATFORM or MUJOCO_GL is `osmesa`, and VTK when it finds neither a display nor EGL.
  PyOpenGL hides the failed load, and trips over the missing library later.
ignore: On a desktop, on macOS or on Windows, unset those variables instead.
remedies:
  - system: {apt: libosmesa6-dev, dnf: mesa-libOSMesa-devel}
    text: Install OSMesa with its headers.
    when: {log.header: present}
  - system_library: libOSMesa.so.8
    text: Install OSMesa.
    unless: {log.header: present}
  - set: {PYOPENGL_PLATFORM: egl, MUJOCO_GL: egl}
    text: Where there is a graphics driver, render through EGL.
references:
  - https://github.com/mmatl/pyrender/issues/164
  - https://github.com/mcfletch/pyopengl/issues/62
basis: reproduced
tests:
  - expect: match
    log: "AttributeError: 'NoneType' object has no attribute 'glGetError'"
    says: libosmesa6
  - {expect: clear, log: "AttributeError: 'NoneType' object has no attribute 'shape'"}
