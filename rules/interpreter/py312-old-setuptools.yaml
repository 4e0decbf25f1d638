schema: 1
id: py312-old-setuptools
title: setuptools or pip is too old for Python 3.12
severity: error
when:
  python.series: ">=3.12"
  any:
    - package.setuptools: "<66.1"
    - package.pip: "<23.1.2"
symptoms:
  - 'module ''pkgutil'' has no attribute ''ImpImporter'''
  - '''FileFinder'' object has no attribute ''find_module'''
conclusive: true
supersedes: [python-removed-name, python-name-missing]
message: >-
  Python 3.12 removed `pkgutil.ImpImporter`, which setuptools before 66.1 and pip before 23.1.2
  use as soon as they start.
seen: |
  AttributeError: module 'pkgutil' has no attribute 'ImpImporter'. Did you mean: 'zipimporter'?
explanation: |
  setuptools' module `pkg_resources`, of which pip has a copy, used parts of the import system that
  Python 3.12 removed.

  The error often comes from inside a build instead. An old pin such as `numpy==1.24.4` has no wheel
  for Python 3.12, so pip builds it from source with the old setuptools that it asks for. Upgrading
  your own setuptools does not change that one.
ignore: An old pip does no harm if you install with uv.
remedies:
  - steps:
      - run: ["{python.executable}", -m, ensurepip, --upgrade]
        when: {package.pip: "<23.1.2"}
      - install: setuptools>=66.1,<82
        when: {package.setuptools: "<66.1"}
    when: {any: [{package.pip: "<23.1.2"}, {package.setuptools: "<66.1"}]}
    text: Replace them with releases that know Python 3.12.
  - text: >-
      If this came from building a package, its pinned version is older than this Python: loosen the
      pin so that a wheel is found, or use Python 3.11.
    unless: {any: [{package.pip: "<23.1.2"}, {package.setuptools: "<66.1"}]}
  - upgrade: [pip, setuptools]
    unless: {python.series: present}
references:
  - https://github.com/pypa/pip/issues/12358
basis: reproduced
tests:
  - {expect: match, facts: {python.series: 3.12, package.setuptools: 66.0.0}, says: setuptools>=66.1}
  - expect: match
    facts: {python.series: 3.12, package.pip: 23.1.1, python.executable: /v/bin/python}
    says: ensurepip
  - {expect: clear, facts: {python.series: 3.12, package.setuptools: 66.1.0, package.pip: 23.1.2}}
  - {expect: clear, facts: {python.series: 3.11, package.setuptools: 65.5.0}}
  - {expect: match, log: "AttributeError: module 'pkgutil' has no attribute 'ImpImporter'."}
