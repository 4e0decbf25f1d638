schema: 1
id: built-for-numpy1
aliases: [numpy2-dtype-size, numpy2-array-api]
title: A package was compiled for NumPy 1 and runs with NumPy 2
severity: error
when:
  each: numpy.misfits
  item.needs: absent
wording:
  item.needs: one of them was compiled for NumPy 1
symptoms:
  - 'numpy\.dtype size changed[\s\S]{0,80}?Expected 96 from C header,\s+got 88'
  - 'compiled using NumPy 1\.x cannot be run in'
  - '_ARRAY_API not found'
  - 'compiled against ABI version 0x1000009 but this version of numpy is 0x2'
  - "some modules will need time to support NumPy 2"
  - pattern: 'numpy\.core\.(?:multiarray|umath) failed to import'
    package.numpy: ">=2"
  - '(?P<bare>numpy\.core\.(?:multiarray|umath)) failed to import'
conclusive: true
supersedes: [numpy-removed-alias]
cause: NumPy 2
message:
  - >-
    {item.package} was compiled against NumPy 1.x, and its compiled code cannot run with
    NumPy {package.numpy|2}.
  - >-
    A compiled module that was built against NumPy 1.x could not load {log.bare}. Most often
    NumPy 2 is installed; otherwise it is a NumPy 1 older than the one that it was built with.
  - >-
    A compiled module of {failure.loading} was built against NumPy 1.x and cannot run with NumPy
    {package.numpy|2}.
  - >-
    A compiled module was built against NumPy 1.x and cannot run with NumPy {package.numpy|2}.
    It is the last package that the traceback was importing.
evidence:
  file: "{item.file}"
seen: |
  ValueError: numpy.dtype size changed, may indicate binary incompatibility. Expected 96 from C header, got 88 from PyObject
  A module that was compiled using NumPy 1.x cannot be run in NumPy 2.1.3 as it may crash.
  AttributeError: _ARRAY_API not found
explanation: |
  A compiled module reads NumPy's structures directly, with the layout that it saw when it was
  built. NumPy 2.0 changed that layout, so a module that was built with NumPy 1 refuses to load.
  One that was built with NumPy 2 works with both.

  Releases from before mid-2024 seldom say `numpy<2`, so an installer that is given one of them
  takes the newest NumPy and sees no conflict.
ignore: |
  If the finding is a warning or a note, the package itself imports, and only the part in the named
  file fails.
remedies:
  - install: numpy<2
    text: Go back to NumPy 1.
    unless: {any: [{python.series: ">=3.13"}, {package.numpy: "<2"}]}
  - upgrade: numpy<2
    text: Upgrade to the last NumPy 1.
    when: {package.numpy: "<2"}
  - upgrade: "{item.package}"
    note: Choose this if other packages need NumPy 2.
  - rebuild: "{item.package}"
    note: Choose this if it was built from source, or has no newer release.
  - text: Upgrade {failure.loading|the package} to a release that was built for NumPy 2.
    unless: {item.package: present}
references:
  - https://numpy.org/devdocs/user/troubleshooting-importerror.html
  - https://github.com/ONSdigital/csvcubed/issues/913
basis: reproduced
tests:
  - expect: match
    facts: {numpy.misfits: [{package: shapely, built_for: 1}], package.numpy: 2.1.3}
    says: [shapely, 2.1.3, numpy<2]
  - {expect: clear, facts: {numpy.misfits: [{package: shapely, built_for: 1, needs: 1.23}]}}
  - {expect: match, log: "AttributeError: _ARRAY_API not found"}
  - expect: match
    log: >-
      ValueError: numpy.dtype size changed, may indicate binary incompatibility.
      Expected 96 from C header, got 88 from PyObject
  - {expect: match, log: "ImportError: numpy.core.multiarray failed to import", says: Most often}
  - expect: clear
    log: >-
      RuntimeWarning: numpy.dtype size changed, may indicate binary incompatibility.
      Expected 88 from C header, got 96 from PyObject
  - expect: match
    log: |
      File "/v/lib/python3.11/site-packages/shop/cart.py", line 3, in <module>
      from . import _sums
      AttributeError: _ARRAY_API not found
    says: 'of shop'
