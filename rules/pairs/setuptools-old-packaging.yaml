schema: 1
id: setuptools-old-packaging
title: packaging is too old for setuptools
severity: error
when:
  package.setuptools: ">=71"
  package.packaging: "<22"
predict: false
symptoms:
  - 'canonicalize_version\(\) got an unexpected keyword argument ''strip_trailing_zero'''
supersedes: [name-missing, source-build-failed]
message: >-
  setuptools {package.setuptools|71 or later} uses the installed packaging
  {package.packaging|} in place of its own copy, and needs 22 or newer. Nothing can be built.
seen: |
  TypeError: canonicalize_version() got an unexpected keyword argument 'strip_trailing_zero'
explanation: |
  setuptools ships copies of the packages that it needs. From 71 it prefers an installed one, and
  does not check its version. Ubuntu 22.04 has packaging 21.3, so upgrading only setuptools there
  breaks every build that is not isolated. The package that was being built is not at fault.
ignore: Never.
remedies:
  - install: packaging>=22
  - install: setuptools<71
    note: Choose this if packaging has to stay pinned.
references:
  - https://github.com/pypa/setuptools/issues/4483
basis: reproduced
tests:
  - expect: match
    log: "TypeError: canonicalize_version() got an unexpected keyword argument 'strip_trailing_zero'"
    facts: {package.setuptools: 71.0.0, package.packaging: 21.3}
  - expect: clear
    log: "TypeError: canonicalize_version() got an unexpected keyword argument 'strip_trailing_zero'"
    facts: {package.setuptools: 71.0.0, package.packaging: 22.0}
