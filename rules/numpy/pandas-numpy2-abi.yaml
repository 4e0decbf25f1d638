schema: 1
id: pandas-numpy2-abi
title: pandas is too old for NumPy 2
severity: error
when:
  package.numpy: ">=2"
  package.pandas: "<2.2.2"
  # A distribution or a source build may have compiled an old pandas with NumPy 2.
  each: numpy.misfits
  item.package: pandas
wording:
  item.package: pandas is one of them
symptoms:
  - pattern: 'numpy\.dtype size changed[\s\S]{0,80}?Expected 96 from C header,\s+got 88'
    failure.package: pandas
  - pattern: 'numpy\.dtype size changed[\s\S]{0,80}?Expected 96 from C header,\s+got 88'
    failure.importing: {matches: '^pandas\._libs'}
supersedes: [built-for-numpy1, numpy-removed-alias]
cause: NumPy 2
message: >-
  pandas {package.pandas|} was compiled against NumPy 1.x and cannot load with
  NumPy {package.numpy|2}. pandas 2.2.2 is the first release that was built for NumPy 2.
seen: |
  File "pandas/_libs/interval.pyx", line 1, in init pandas._libs.interval
  ValueError: numpy.dtype size changed, may indicate binary incompatibility. Expected 96 from C header, got 88 from PyObject
explanation: |
  The compiled parts of pandas read NumPy's structures directly, and NumPy 2.0 changed their layout.
  Older releases of pandas set no upper limit on NumPy, so pinning pandas alone gets the newest
  NumPy and an environment in which `import pandas` fails.
ignore: Only if nothing imports pandas.
remedies:
  - steps:
      - {install: "pandas>=2.2.2,<3", unless: {not: {item.package: pandas}}}
      - {upgrade: "{item.package}", when: {not: {item.package: pandas}}}
    note: Later releases are built for NumPy 2.
  - install: numpy<2
    note: Choose this if pandas has to stay pinned.
references:
  - https://github.com/CcgAlberta/pygeostat/issues/65
basis: reproduced
tests:
  - expect: match
    facts: {package.numpy: 2.0.0, package.pandas: 2.2.1, numpy.misfits: [{package: pandas}]}
  - {expect: clear, facts: {package.numpy: 2.0.0, package.pandas: 2.2.2}}
  - {expect: clear, facts: {package.numpy: 1.26.4, package.pandas: 2.2.1}}
  - {expect: clear, facts: {package.numpy: 2.0.0, package.pandas: 2.2.1, numpy.misfits: []}}
  - expect: match
    log: |
      Traceback (most recent call last):
        File "/v/lib/python3.11/site-packages/pandas/_libs/interval.pyx", line 1, in init pandas._libs.interval
      ValueError: numpy.dtype size changed, may indicate binary incompatibility. Expected 96 from C header, got 88 from PyObject
