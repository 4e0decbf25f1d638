schema: 1
id: python-removed-module
aliases: [py313-dead-batteries]
title: A module has been removed from the standard library
severity: error
when:
  each: imports.removed
  item.remover: python
  item.name: absent
  not: {item.module: distutils}
wording:
  item.remover: Python removed it from the standard library
  item.name: it is a whole module
  item.module: that module is not distutils, which has a rule of its own
symptoms:
  - removed_name: module
    removed.remover: python
    removed.name: absent
    not: {removed.module: distutils}
  - stdlib_name: module
    stdlib.change: [removed, either]
    stdlib.kind: module
    stdlib.certain: true
conclusive: true
supersedes: [python-name-missing, module-not-installed, user-module-not-found]
cause: "{item.module}"
message:
  - >-
    {item.package} imports {item.module}, which Python {item.since} removed from the standard
    library, so `import {item.imported}` fails.
  - >-
    Python {removed.since} removed {removed.module} from the standard library, and
    {failure.package|the code} still imports it.
  - "{stdlib.history}, and {failure.caller|the code} still imports it."
evidence:
  at: "{item.place}"
  from: "{item.reached}"
seen: |
  ModuleNotFoundError: No module named 'imp'
  ModuleNotFoundError: No module named 'pyaudioop'
explanation: |
  Python 3.12 removed `imp`, `asyncore` and a few others, and 3.13 removed nineteen more old modules
  (PEP 594). A package does not declare that it needs part of the standard library, so an installer
  cannot notice. Most of the modules live on as packages, under names that differ from the module's.

  The error may name a fallback that the package tried next, as pydub's `pyaudioop` does.
ignore: If nothing imports the package, as when it is left over from an older environment.
remedies:
  - install: "{item.backport}"
    text: Install the module as a package.
  - install: "{removed.backport}"
    text: Install the module as a package.
  - upgrade: "{item.package}"
    note: A newer release may no longer need it.
  - upgrade: "{lack.caller}"
    unless: {item.package: present}
  - text:
      - Change the code to use {removed.successor}, or use a Python before {removed.since}.
      - Change the code to do without {removed.module}, or use a Python before {removed.since}.
      - Change the code to do without {stdlib.name}, or use Python {stdlib.pythons}.
    when: {failure.origin: user, log.module: present}
  - text:
      - If {lack.caller} has no newer release, use Python {stdlib.pythons}.
      - Upgrade {failure.package|the package that imports it}, or use Python {stdlib.pythons}.
      - If {lack.caller} has no newer release, use an older Python.
      - Upgrade {failure.package|the package that imports it}, or use an older Python.
    unless: {any: [{item.package: present}, {failure.origin: user, log.module: present}]}
references:
  - https://github.com/python/cpython/issues/104773
  - https://github.com/python/cpython/issues/126395
basis: reproduced
tests:
  - expect: match
    facts:
      imports.removed:
        - {package: pydub, imported: pydub, remover: python, module: audioop, since: 3.13, backport: audioop-lts}
    says: [Python 3.13 removed, audioop-lts]
  - expect: clear
    facts: {imports.removed: [{package: attrdict, remover: python, module: collections, name: Mapping}]}
  - {expect: match, log: "ModuleNotFoundError: No module named 'pyaudioop'", says: audioop-lts}
  - {expect: match, log: "ModuleNotFoundError: No module named 'imp'", says: Python 3.12}
  - {expect: clear, log: "ModuleNotFoundError: No module named 'chunk'"}
  - {expect: match, log: "ModuleNotFoundError: No module named 'chunk'", facts: {python.series: 3.13}}
  - {expect: match, log: "ModuleNotFoundError: No module named 'crypt'", says: pip install crypt-r}
  - {expect: clear, log: "ImportError: No module named imp"}
  - expect: match
    log: |
      File "/v/lib/python3.10/site-packages/shop/cart.py", line 3, in <module>
      ModuleNotFoundError: No module named 'parser'
    says: Python 3.10 removed parser
  - expect: clear
    log: |
      File "/home/ann/cart.py", line 3, in <module>
      ModuleNotFoundError: No module named 'parser'
    facts: {python.series: 3.10}
  - expect: match
    log: "ModuleNotFoundError: No module named 'sre_constants'"
    says: up to 3.14; 3.15 removed it
