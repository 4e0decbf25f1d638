schema: 1
id: gdal-config-missing
title: Building a GDAL package needs GDAL itself
severity: error
when:
  gdal.version: absent
wording:
  gdal.version: no `gdal-config` on PATH gives a version of GDAL
predict: false
conclusive: true
symptoms:
  - 'A GDAL API version must be specified'
  - 'Could not find gdal-config'
  - "No such file or directory: '?gdal-config"
supersedes: [header-missing]
message: >-
  The installer is compiling a package against GDAL, as it found no wheel, and GDAL's development
  files (the program gdal-config) are not installed.
seen: |
  Could not find gdal-config. Make sure you have installed the GDAL native library and development headers.
explanation: |
  The package `gdal` holds only Python bindings and is always compiled, against a GDAL that is
  already on the machine. rasterio, Fiona and pyogrio have wheels with GDAL inside, and are
  compiled only when none fits: an old pinned version on a newer Python, or an unusual platform.
ignore: Never; the package was not installed.
remedies:
  - conda: gdal
    when: {python.kind: conda}
  - system: {apt: libgdal-dev, dnf: gdal-devel, apk: gdal-dev, pacman: gdal, brew: gdal}
    text: >-
      Install GDAL's development files and try again. For the package `gdal`, ask for the version
      that `gdal-config --version` prints.
    unless: {host.os: windows}
  - text: For rasterio, Fiona or pyogrio, lift the pin to get a release with a wheel for this Python.
  - text: On Windows, install GDAL from conda-forge or OSGeo4W; pip cannot easily build it.
    when: {host.os: windows}
references:
  - https://github.com/rasterio/rasterio/issues/3118
  - https://github.com/OSGeo/gdal/issues/2330
basis: reported
tests:
  - expect: match
    log: "gdal_config_error: [Errno 2] No such file or directory: 'gdal-config'"
    says: libgdal-dev
  - expect: match
    log: "ERROR: A GDAL API version must be specified. Provide a path to gdal-config"
  - {expect: clear, log: "FileNotFoundError: [Errno 2] No such file or directory: 'gdal.tif'"}
