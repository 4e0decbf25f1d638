schema: 1
id: pyarrow21-old-datasets
title: datasets is too old for pyarrow 21
severity: error
when:
  package.pyarrow: ">=21"
  package.datasets: "<2.14.7"
symptoms:
  - 'module ''pyarrow(?:\.lib)?'' has no attribute ''PyExtensionType'''
conclusive: true
supersedes: [name-missing]
message:
  - "{failure.caller} uses `PyExtensionType`, which pyarrow 21 removed."
  - datasets {package.datasets|before 2.14.7} uses `PyExtensionType`, which pyarrow 21 removed.
seen: |
  AttributeError: module 'pyarrow' has no attribute 'PyExtensionType'. Did you mean: 'ExtensionType'?
explanation: |
  The class let a data file run code through pickle, and was removed for that reason. datasets
  stopped using it in November 2023. Installers still pick such old releases unasked, because the
  newer ones set a limit on fsspec and the old ones do not.
ignore: Only if nothing imports datasets.
remedies:
  - install: datasets>=2.15
    unless: {package.datasets: [absent, ">=2.14.7"]}
  - install: pyarrow<21
    text: Use the last pyarrow that has the class.
references:
  - https://github.com/apache/arrow/issues/47155
basis: reproduced
tests:
  - {expect: match, facts: {package.pyarrow: 21.0.0, package.datasets: 2.14.6}}
  - {expect: clear, facts: {package.pyarrow: 20.0.0, package.datasets: 2.14.6}}
  - {expect: clear, facts: {package.pyarrow: 21.0.0, package.datasets: 2.14.7}}
  - {expect: match, log: "AttributeError: module 'pyarrow' has no attribute 'PyExtensionType'."}
