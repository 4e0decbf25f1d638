schema: 1
id: gdal-built-without-numpy
title: GDAL's bindings were built without NumPy
severity: error
symptoms:
  - "cannot import name '_gdal_array' from 'osgeo'"
  - "No module named '?(?:osgeo\\.)?_gdal_array"
packages: gdal
supersedes: [compiled-part-missing, package-inconsistent]
message: >-
  gdal {package.gdal|} was compiled while NumPy was not visible, so it has no _gdal_array module,
  and ReadAsArray and WriteArray cannot work.
seen: |
  ImportError: cannot import name '_gdal_array' from 'osgeo'
explanation: |
  GDAL's build leaves out array support, without failing, if it cannot import NumPy. That happens
  when both are installed by one command, or when the build runs in isolation. Installing NumPy
  afterwards changes nothing, and a plain reinstall takes the same faulty wheel from the cache.
ignore: A program that only uses vector data, or never asks for arrays, does not need the module.
remedies:
  - steps:
      - install: [numpy, setuptools>=67, wheel]
      - rebuild: gdal
    text: Install NumPy first, then compile the same version of gdal again.
references:
  - https://github.com/OSGeo/gdal/issues/5844
  - https://github.com/OSGeo/gdal/issues/3744
basis: reproduced
tests:
  - expect: match
    log: "ImportError: cannot import name '_gdal_array' from 'osgeo' (/venv/osgeo/__init__.py)"
    facts: {package.gdal: 3.6.2}
    says: [--no-build-isolation, gdal==3.6.2]
  - {expect: clear, log: "ImportError: cannot import name 'gdal_aray' from 'osgeo'"}
