schema: 1
id: numpy-removed-alias
aliases: [numpy-removed-aliases]
title: A package uses a name that NumPy has removed
severity: error
when:
  each: imports.removed
  item.remover: numpy
wording:
  item.remover: NumPy removed it
symptoms:
  # Users can edit a line of their own code, so the caller must be an installed package.
  - removed_name: name
    removed.module: numpy
    any: [{failure.caller: present}, {failure.functions: absent}]
  - pattern: '`np\.(?P<name>(?P<in2>\w+))` was removed in the NumPy 2\.0 release'
    any: [{failure.caller: present}, {failure.functions: absent}]
  - pattern: '`(?P<method>\w+)` was removed from the ndarray class in NumPy 2\.0'
    any: [{failure.caller: present}, {failure.functions: absent}]
  - pattern: 'Unable to avoid (?P<copy>copy) while creating an array as requested'
    any: [{failure.caller: present}, {failure.functions: absent}]
conclusive: true
supersedes: [name-missing]
cause: "{item.since}"
message:
  - >-
    {item.package} uses {item.wanted}, which NumPy {item.since} removed, so
    `import {item.imported}` fails with NumPy {package.numpy|}.
  - "{failure.caller|The code} uses np.{removed.name}, which NumPy {removed.since} removed."
  - "{failure.caller|The code} uses np.{log.in2}, which NumPy 2.0 removed."
  - "{failure.caller|The code} uses an array's `{log.method}`, which NumPy 2.0 removed."
  - >-
    {failure.caller|The code} was written for NumPy 1. It passes `{log.copy}=False`, which since
    NumPy 2.0 forbids a copy that it used to allow.
evidence:
  at: "{item.place}"
  from: "{item.reached}"
seen: |
  AttributeError: module 'numpy' has no attribute 'float'.
  AttributeError: `np.float_` was removed in the NumPy 2.0 release. Use `np.float64` instead.
explanation: |
  NumPy had second names for many things. Release 1.24 removed those for Python's own types, such
  as `np.float`, and 2.0 removed about a hundred more, such as `np.float_` and `np.NaN`. A package
  that was released before then still uses them, and could not know to set a limit on NumPy.
ignore: If the line is in your own code, change it to the name that the error suggests.
remedies:
  - upgrade: "{item.package}"
  - upgrade: "{lack.caller}"
    unless: {item.package: present}
  - text: Upgrade {failure.caller|the package that uses the name} to a release that knows this NumPy.
    unless: {any: [{item.package: present}, {lack.caller: present}]}
  - install: numpy<{item.since}
    note: Choose this if there is no newer release.
    when: {item.since: ">2.0"}
  - install: numpy<{removed.since}
    note: Choose this if there is no newer release.
    when: {removed.since: ">2.0"}
    unless: {item.since: present}
  - install: numpy<2
    note: Choose this if there is no newer release.
    when:
      any: {item.since: "2.0", removed.since: "2.0", log.in2: present, log.method: present, log.copy: present}
    unless: {python.series: ">=3.13"}
  - install: numpy<1.24
    note: Choose this if there is no newer release. It needs Python 3.11 or older.
    when: {any: [{item.since: "1.24"}, {removed.since: "1.24"}]}
    unless: {python.series: ">=3.12"}
references:
  - https://github.com/timsainb/noisereduce/issues/102
  - https://github.com/radiasoft/sirepo/issues/5378
  - https://github.com/NVIDIA/numba-cuda/pull/739
basis: reproduced
tests:
  - expect: match
    facts:
      imports.removed:
        - {package: nptyping, imported: nptyping, remover: numpy, wanted: numpy.bool8, since: "2.0"}
    says: [numpy.bool8, numpy<2]
  - expect: match
    facts: {imports.removed: [{package: a, imported: a, remover: numpy, wanted: numpy.in1d, since: "2.4"}]}
    says: numpy<2.4
  - {expect: clear, facts: {imports.removed: [{package: pydub, remover: python}]}}
  - expect: match
    log: |
      Traceback (most recent call last):
        File "/v/lib/python3.11/site-packages/librosa/core/constantq.py", line 1058, in <module>
          dtype=np.complex,
        File "/v/lib/python3.11/site-packages/numpy/__init__.py", line 324, in __getattr__
          raise AttributeError(__former_attrs__[attr])
      AttributeError: module 'numpy' has no attribute 'complex'.
    says: [librosa, numpy<1.24]
  - expect: clear
    log: |
      Traceback (most recent call last):
        File "/work/train.py", line 3, in <module>
          dtype = np.float
        File "/v/lib/python3.11/site-packages/numpy/__init__.py", line 324, in __getattr__
          raise AttributeError(__former_attrs__[attr])
      AttributeError: module 'numpy' has no attribute 'float'.
  - expect: match
    log: |
      File "/v/lib/python3.11/site-packages/shop/cart.py", line 3, in total
      np.array(rows, copy=False)
      ValueError: Unable to avoid copy while creating an array as requested.
    says: 'shop was written for NumPy 1'
  - expect: match
    log: |
      File "/v/lib/python3.11/site-packages/shop/cart.py", line 3, in total
      area = np.trapz(y, x)
      AttributeError: module 'numpy' has no attribute 'trapz'
    says: 'NumPy 2.4 removed'
  - expect: clear
    log: |
      File "/home/ann/cart.py", line 3, in total
      area = np.trapz(y, x)
      AttributeError: module 'numpy' has no attribute 'trapz'
  - expect: match
    log: |
      File "/v/lib/python3.11/site-packages/shop/cart.py", line 3, in <module>
      from numpy import AxisError
      ImportError: cannot import name 'AxisError' from 'numpy'
    says: [NumPy 2.0 removed, numpy<2]
  - {expect: clear, log: "ImportError: cannot import name 'bool8' from 'numpy' (unknown location)"}
