schema: 1
id: numba-numpy-ceiling
title: Numba does not support the installed NumPy
severity: warning
when:
  each: requirements.conflicts
  item.package: numpy
  item.dependants: numba
wording:
  item.package: numpy is one of them
  item.dependants: numba excludes its version
symptoms:
  - 'Numba needs NumPy (?P<ceiling>[\d.]*\d) or less(?:\. Got NumPy (?P<got>[\d.]*\d))?'
  - 'Numba needs NumPy (?P<floor>[\d.]*\d) or greater'
conclusive: true
supersedes: [requirement-conflict]
packages: [numba, numpy]
message:
  - "{item.demands}, but {item.package} is installed. Numba checks this, and refuses to import."
  - >-
    NumPy {log.got|} is too new for Numba {package.numba|}, which supports up to {log.ceiling} and
    refuses to import.
  - NumPy is too old for Numba {package.numba|}, which needs {log.floor} or newer.
seen: |
  ImportError: Numba needs NumPy 2.1 or less. Got NumPy 2.2.
explanation: |
  Numba compiles its own versions of NumPy's functions, so each release supports only the NumPy
  versions that existed when it was made. Installing something else later can upgrade NumPy past
  that. librosa, shap and umap-learn all import Numba.
ignore: When nothing that you run imports Numba.
remedies:
  - install: "{item.requirement}"
  - upgrade: numba
    note: Support for a new NumPy takes some months. Until then, downgrade NumPy.
references: [https://github.com/numba/numba/issues/10033]
basis: reproduced
tests:
  - {expect: match, log: "ImportError: Numba needs NumPy 1.24 or less", says: up to 1.24}
  - expect: match
    facts: {requirements.conflicts: [{package: numpy, dependants: numba, requirement: numpy<2.1}]}
    says: numpy<2.1
  - {expect: clear, facts: {requirements.conflicts: [{package: numpy, dependants: scipy}]}}
