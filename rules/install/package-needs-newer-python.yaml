schema: 1
id: package-needs-newer-python
title: A package is too new for this Python
severity: error
when:
  each: requirements.python
symptoms:
  - failure.exception: [SyntaxError, ImportError, ModuleNotFoundError, AttributeError, TypeError]
    failure.importing: present
    failure.origin: package
    requirements.python: present
rank: root-cause
supersedes: [python-too-old-for-code, python-name-missing, release-lacks-name, import-refused, name-not-in-python]
message: >-
  {item.package} says that it needs Python {item.needs}, and this is {python.version|an older one}.
seen: |
  SyntaxError: future feature annotations is not defined
explanation: |
  Each release states the versions of Python that it supports, and installers pass over those that
  do not fit. One gets in anyway when site-packages is copied from another environment, when pip is
  older than version 9, or when a mirror of the index leaves that statement out.
ignore: |
  Until an import fails it is only a note, since a release may ask for more than it uses.
remedies:
  - install: "{item.older}"
    text: Go back to the last release that supports this Python.
  - text: Make the environment again with Python {item.needs}.
references: [https://packaging.python.org/en/latest/specifications/core-metadata/]
basis: reported
tests:
  - expect: match
    facts: {requirements.python: [{package: attrs, needs: ">=3.7", older: attrs<24.2.0, severity: note}]}
    severity: note
    says: attrs<24.2.0
  - {expect: clear, facts: {requirements.python: []}}
  - expect: match
    facts: {requirements.python: [{package: attrs, packages: attrs, needs: ">=3.7", severity: note}]}
    log: |
      Traceback (most recent call last):
        File "<string>", line 1, in <module>
        File "/e/lib/python3.6/site-packages/attrs/__init__.py", line 3, in <module>
          from typing import Protocol
      ImportError: cannot import name 'Protocol'
    severity: error
