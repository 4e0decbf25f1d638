schema: 1
id: built-for-newer-numpy
title: A package was compiled for a newer NumPy than the installed one
severity: error
when:
  each: numpy.misfits
  item.needs: present
wording:
  item.needs: one of them needs a newer NumPy
symptoms:
  - 'compiled against API version (?P<api>0x\w+)\s+but this version of numpy is'
  - 'compiled against NumPy C-API version 0x\w+ \(NumPy (?P<release>[\d.]+)\)'
  - 'compiled against ABI version 0x2000000 but this version of numpy is 0x1'
  - '(?:ValueError: |^)numpy\.(?:ndarray|ufunc) (?:size changed|has the wrong size)'
conclusive: true
supersedes: [built-for-numpy1]
cause: "an old NumPy {item.built_for}"
message:
  - >-
    {item.package} was compiled against NumPy {item.needs} or later, and cannot run with the older
    NumPy {package.numpy|} that is installed.
  - >-
    A compiled module was built against NumPy {log.release}, and the installed NumPy
    {package.numpy|} is older.
  - >-
    {failure.caller|A compiled module} was built against a newer NumPy than the installed one
    {package.numpy|}.
evidence:
  file: "{item.file}"
seen: |
  RuntimeError: module compiled against API version 0x10 but this version of numpy is 0xe
  ValueError: numpy.ndarray size changed, may indicate binary incompatibility. Expected 96 from C header, got 80 from PyObject
explanation: |
  A compiled module calls NumPy through a table of functions, which grows from release to release.
  So it runs with the NumPy that it was built for or a later one, and never with an earlier one.
  The hexadecimal numbers in the error are versions of that table.

  It usually happens when pip builds a package from source. The build gets the newest NumPy in a
  temporary environment, whatever yours has. Downgrading NumPy afterwards has the same effect.
ignore: |
  If the finding is a warning or a note, the package itself imports, and only the part in the named
  file fails.
remedies:
  - install: "numpy>={item.needs},<2"
    when: {item.built_for: 1}
  - install: "numpy>={item.needs}"
    when: {item.built_for: ">=2"}
  - upgrade: numpy<2
    text: Upgrade to the last NumPy 1, which runs all that was built for an earlier one.
    unless: {any: [{item.needs: present}, {log.release: {matches: '^2'}}]}
  - upgrade: numpy
    when: {log.release: {matches: '^2'}}
  - rebuild: "{item.package}"
    note: Choose this if NumPy has to stay pinned.
references:
  - https://numpy.org/doc/1.24/user/troubleshooting-importerror.html
  - https://github.com/numpy/numpy/pull/25948
basis: reproduced
tests:
  - expect: match
    facts: {numpy.misfits: [{package: bottleneck, built_for: 1, needs: 1.23}]}
    says: "numpy>=1.23,<2"
  - {expect: clear, facts: {numpy.misfits: [{package: bottleneck, built_for: 1}]}}
  - expect: match
    log: "RuntimeError: module compiled against API version 0x10 but this version of numpy is 0xe"
    says: numpy<2
  - expect: match
    log: "RuntimeError: module was compiled against NumPy C-API version 0x12 (NumPy 2.0) but the"
    says: NumPy 2.0
  - {expect: clear, log: "RuntimeWarning: numpy.ufunc size changed, may indicate binary incompatibility"}
  - expect: match
    log: |
      numpy.ndarray size changed, may indicate binary incompatibility.
  - expect: match
    log: |
      Traceback (most recent call last):
        File "__init__.pxd", line 900, in init shop._cart
      ValueError: numpy.ufunc size changed, may indicate binary incompatibility. Expected 216 from C header, got 192 from PyObject
    says: 'shop was built'
