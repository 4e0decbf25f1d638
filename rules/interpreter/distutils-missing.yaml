schema: 1
id: distutils-missing
title: distutils is not there
severity: error
when:
  each: imports.removed
  item.module: distutils
wording:
  item.module: the removed module is distutils
symptoms:
  - {removed_name: module, removed.module: distutils}
  # Without python3-distutils, the Python of Debian and Ubuntu has only a part of distutils.
  - 'No module named ''distutils\.(?:cmd|core|util|spawn|sysconfig|errors|dir_util|command)'''
  - 'cannot import name ''\w+'' from ''distutils'' \(/usr/lib/python3'
conclusive: true
supersedes: [python-name-missing, module-not-installed]
cause: "{item.module}"
message:
  - >-
    {item.package} imports distutils, which Python 3.12 removed from the standard library, so
    `import {item.imported}` fails.
  - >-
    {failure.package|The code} imports distutils. Python 3.12 removed it from the standard library,
    and for older Pythons, Debian and Ubuntu put it in a package of its own.
evidence:
  at: "{item.place}"
  from: "{item.reached}"
seen: |
  ModuleNotFoundError: No module named 'distutils'
explanation: |
  distutils was Python's first build tool, and many packages borrowed helpers such as `LooseVersion`
  from it. setuptools carries a copy, which it serves under the old name. But from Python 3.12 a new
  virtual environment has no setuptools either.
ignore: If nothing imports the package.
remedies:
  - upgrade: setuptools
    text: Install setuptools, which provides distutils.
  - system: {apt: python3-distutils}
    when: {python.series: "<3.12", host.package_manager: apt}
  - upgrade: "{item.package}"
    note: A newer release may no longer need it.
  - text: >-
      If this came from building a package, an old pin has no wheel for this Python: loosen the pin,
      or use Python 3.11.
    unless: {item.package: present}
references:
  - https://github.com/python/cpython/issues/111822
basis: reproduced
tests:
  - {expect: match, facts: {imports.removed: [{package: gputil, imported: GPUtil, module: distutils}]}}
  - {expect: clear, facts: {imports.removed: [{package: pydub, module: audioop}]}}
  - {expect: match, log: "ModuleNotFoundError: No module named 'distutils.util'", says: Debian}
