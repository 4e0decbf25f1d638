schema: 1
id: gdal-bindings-too-new
title: GDAL's Python bindings are newer than its library
severity: error
symptoms:
  - 'Python bindings of GDAL (?P<wanted>[\d.]+) require at least libgdal [\d.]+, but (?P<found>[\d.]+) was found'
packages: gdal
message: >-
  The installer chose gdal {log.wanted}, which cannot be compiled against the libgdal {log.found}
  on the machine. The Python package must have the library's version.
seen: |
  Exception: Python bindings of GDAL 3.9.0 require at least libgdal 3.9.0, but 3.4.1 was found
explanation: |
  The package `gdal` is compiled against the GDAL library that is already installed, and each of
  its releases belongs to one release of that library. pip and uv know nothing of the library, so
  they take the newest bindings, while a distribution's GDAL is usually a year or two old.
ignore: Never; the package was not installed.
remedies:
  - install: "gdal=={gdal.version}.*"
  - text: Install `gdal=={log.found}`, and pin that version in the project's requirements.
    unless: {gdal.version: present}
  - conda: gdal
    note: It brings a library to match.
references:
  - https://github.com/nvnsudharsan/SOLWEIG-GPU/issues/103
basis: reproduced
tests:
  - expect: match
    log: "Exception: Python bindings of GDAL 3.9.0 require at least libgdal 3.9.0, but 3.6.2 was found"
    facts: {gdal.version: 3.6.2}
    says: "'gdal==3.6.2.*'"
  - {expect: clear, log: "RuntimeError: a.tif: not recognized as a supported file format by GDAL"}
