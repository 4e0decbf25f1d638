schema: 1
id: name-not-in-python
title: The program needs another version of Python
severity: error
when:
  each: usage.standard_names
cause: "{item.what}"
message: "{item.history}. {item.user} uses it, and this is Python {python.series|of another version}. {item.fails}"
evidence:
  at: "{item.place}"
  from: "{item.reached}"
seen: |
  ModuleNotFoundError: No module named 'tomllib'
  AttributeError: module 'collections' has no attribute 'Mapping'
  TypeError: zip() takes no keyword arguments
explanation: |
  `envdoctor check` was given a program, and followed it to a module, a name or a keyword of the
  standard library that this version of Python does not have. envdoctor ships a table of the versions
  that do. A use that is in a `try`, or behind a check of `sys.version_info`, is not reported.
ignore: If that line never runs on this Python.
remedies:
  - install: "{item.install}"
    text: Install the module as a package.
  - text:
      - Change that line to use {item.successor}.
    unless: {item.package: present}
  - text: Install a release of {item.package} that supports this Python.
  - text: Make the environment anew with Python {item.pythons}.
references:
  - https://docs.python.org/3/whatsnew/index.html
tests:
  - expect: match
    facts:
      python.series: "3.10"
      usage.standard_names:
        - {user: app.py, what: tomllib, history: Python has the module `tomllib` from 3.11, pythons: 3.11 or later, fails: It fails.}
    says: [this is Python 3.10, Python 3.11 or later]
  - {expect: clear, facts: {usage.standard_names: []}}
