schema: 1
id: vtk-needs-display
title: VTK before 9.4 cannot render without a display
severity: error
when:
  package.vtk: "<9.4"
predict: false
symptoms:
  - '(?:ERR\||ERROR:)(?:[^\n]*\n)?[^\n]{0,120}bad X server connection'
  - {pattern: This system does not appear to be running an xserver, failure.signal: present}
conclusive: true
message: >-
  VTK {package.vtk|} found no X server and aborted. Its wheels before 9.4 need one even to render
  off screen, as PyVista and Mayavi do for a screenshot.
seen: |
  ERR| vtkXOpenGLRenderWindow (0x56485ca26f50): bad X server connection. DISPLAY=
explanation: |
  Older wheels of VTK reach OpenGL only through an X display, and end the process without one, which
  in a notebook looks like a dead kernel. From 9.4 the same wheel falls back on EGL and then OSMesa,
  and the message is only a warning.
ignore: The warning from 9.4 and later is harmless if the image appears.
remedies:
  - install: vtk>=9.4
    note: It renders through the system's EGL or OSMesa.
  - system: {apt: xvfb xauth, dnf: xorg-x11-server-Xvfb}
    text: Install a virtual display, then put `xvfb-run -a` in front of the command.
references:
  - https://github.com/Kitware/pan3d/issues/88
  - https://github.com/conda-forge/vtk-feedstock/issues/81
basis: reproduced
tests:
  - expect: match
    log: "ERR| vtkXOpenGLRenderWindow (0x1): bad X server connection. DISPLAY="
    facts: {package.vtk: 9.3.1}
  - expect: clear
    log: "vtkXOpenGLRenderWindow.:1416  WARN| bad X server connection. DISPLAY="
    facts: {package.vtk: 9.4.2}
