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
symptoms:
  - 'No module named ''(?:py(?=audioop))?(?P<module>(?P<in313>aifc|audioop|cgi|cgitb|crypt|imghdr|mailcap|nntplib|pipes|sndhdr|sunau|telnetlib|uu|xdrlib))'''
  - 'No module named ''(?P<module>(?P<in312>asynchat|asyncore|imp|smtpd))'''
  - pattern: 'No module named ''(?P<module>(?P<in313>chunk|lib2to3|nis|ossaudiodev|spwd))'''
    python.series: ">=3.13"
conclusive: true
supersedes: [python-name-missing, module-not-installed]
message:
  - >-
    {item.package} imports {item.module}, which Python {item.since} removed from the standard
    library, so `import {item.imported}` fails.
  - Python 3.13 removed {log.in313} from the standard library, and {failure.package|the code} still imports it.
  - Python 3.12 removed {log.in312} from the standard library, and {failure.package|the code} still imports it.
evidence:
  at: "{item.place}"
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
  - install: audioop-lts
    text: Install the module as a package.
    when: {log.module: audioop}
  - install: legacy-cgi
    text: Install the module as a package.
    when: {log.module: [cgi, cgitb]}
  - install: standard-imghdr
    text: Install the module as a package.
    when: {log.module: imghdr}
  - install: standard-aifc
    text: Install the module as a package.
    when: {log.module: aifc}
  - install: zombie-imp
    text: Install the module as a package.
    when: {log.module: imp}
  - install: pyasyncore
    text: Install the module as a package.
    when: {log.module: asyncore}
  - text: Install the package standard-{log.module}, which is a copy of the module.
    when: {log.module: [chunk, mailcap, nntplib, pipes, smtpd, sndhdr, sunau, telnetlib, uu, xdrlib]}
    unless: {item.backport: present}
  - upgrade: "{item.package}"
    note: A newer release may no longer need it.
  - upgrade: "{lack.caller}"
    unless: {item.package: present}
  - text:
      - If {lack.caller} has no newer release, use an older Python.
      - Upgrade {failure.package|the package that imports it}, or use an older Python.
    unless: {item.package: present}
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
