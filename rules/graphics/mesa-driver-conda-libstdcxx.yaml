schema: 1
id: mesa-driver-conda-libstdcxx
title: The system's OpenGL driver cannot load beside conda's libstdc++
severity: error
when:
  python.kind: conda
wording:
  python.kind: this is a conda environment
predict: false
symptoms:
  - 'MESA-LOADER: failed to open (?P<driver>\w+): [^\n]{0,300}version .(?P<version>(?:GLIBCXX|CXXABI)_[\d.]+). not found'
  - 'MESA-LOADER: failed to open (?P<driver>swrast|iris|radeonsi|crocus|i965|nouveau|vmwgfx)\b'
  - 'libGL error: (?:unable|failed) to load driver: (?P<driver>swrast)'
conclusive: true
supersedes: [library-missing, libstdcxx-too-old]
message:
  - >-
    Mesa's {log.driver} driver needs {log.version}, and the older libstdc++ that the environment has
    already loaded, usually conda's, lacks it. So there is no OpenGL.
  - >-
    Mesa cannot load its {log.driver|OpenGL} driver. In a conda environment the file is usually there,
    whatever the message says, but needs a newer libstdc++ than conda's. Elsewhere the driver is not
    installed.
confirm: With LIBGL_DEBUG=verbose, Mesa gives the reason for each path that it tries.
seen: |
  libGL error: MESA-LOADER: failed to open swrast: /usr/lib/dri/swrast_dri.so: cannot open shared object file: No such file or directory
explanation: |
  Graphics drivers come from the system and are built against its C++ runtime. A process holds only
  one libstdc++, and a conda Python loads the environment's. If that is older, the driver fails to
  load. Mesa then tries other folders and reports only the last attempt, so the error often speaks
  of a missing file.
ignore: If the window appears, Mesa found another driver.
remedies:
  - conda: libstdcxx-ng>=14
    text: Update the environment's C++ runtime from conda-forge.
  - set: {LD_PRELOAD: /usr/lib/x86_64-linux-gnu/libstdc++.so.6}
    text: Load the system's libstdc++ first. This is its path on Debian and Ubuntu.
    when: {any: {python.kind: conda, log.version: present}}
  - system: {apt: libgl1-mesa-dri, dnf: mesa-dri-drivers, apk: mesa-dri-gallium}
    text: If the driver really is missing, install it.
    unless: {log.version: present}
references:
  - https://github.com/conda-forge/ctng-compilers-feedstock/issues/95
  - https://github.com/mooch443/trex/issues/182
basis: reproduced
tests:
  - expect: match
    log: >-
      libGL error: MESA-LOADER: failed to open iris: /e/lib/libstdc++.so.6: version `GLIBCXX_3.4.30'
      not found (required by /usr/lib/dri/iris_dri.so)
    says: iris driver needs GLIBCXX_3.4.30
  - {expect: match, log: "libGL error: failed to load driver: swrast", says: libgl1-mesa-dri}
  - {expect: clear, facts: {python.kind: conda}}
