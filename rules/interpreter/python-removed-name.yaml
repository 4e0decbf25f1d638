schema: 1
id: python-removed-name
title: A name has been removed from the standard library
severity: error
when:
  each: imports.removed
  item.remover: python
  item.name: present
wording:
  item.remover: Python removed it from the standard library
  item.name: it is a name in a module that still exists
symptoms:
  - {removed_name: [name, abc], removed.module: collections}
  - {removed_name: name, removed.remover: python, removed.name: present}
  - stdlib_name: name
    stdlib.change: [removed, either]
    stdlib.certain: true
    not: {stdlib.kind: module}
    any: [{stdlib.private: false}, {not: {failure.origin: package}}]
  - 'As of 3\.10, the \*(?P<in310>loop)\* parameter was removed'
conclusive: true
supersedes: [python-name-missing]
cause: "{item.module} {item.since}"
message:
  - >-
    {item.package} uses {item.wanted}, which Python {item.since} removed, so
    `import {item.imported}` fails.
  - >-
    Python 3.10 removed collections.{log.abc} in favour of collections.abc.{log.abc}, and
    {failure.package|the code} is older than that.
  - >-
    Python {removed.since} removed {removed.module}.{removed.name}, and {failure.package|the code}
    is older than that.
  - >-
    Python 3.10 removed asyncio's `{log.in310}` parameter, and {failure.package|the code} is older
    than that.
  - "{stdlib.history}. This is Python {stdlib.running}, and {failure.caller|the code} still uses it."
  - "{stdlib.history}, and {failure.caller|the code} still uses it."
evidence:
  at: "{item.place}"
  from: "{item.reached}"
seen: |
  ImportError: cannot import name 'Mapping' from 'collections'
  AttributeError: module 'inspect' has no attribute 'getargspec'
explanation: |
  Python removes a deprecated name after some years of warnings. A package that was released before
  then says only that it needs Python 3, so it installs on any later one and fails when it runs.
  An old pin in a requirements file is the usual way to get such a release.
ignore: If nothing imports the package. If the line is in your own code, use the newer name.
remedies:
  - upgrade: "{item.package}"
  - upgrade: "{lack.caller}"
    unless: {item.package: present}
  - text:
      - Change the code to use {removed.successor}, or use a Python before {removed.since}.
      - Change the code to do without `{log.name}`, or use a Python before {removed.since}.
      - Change the code to use `{stdlib.successor}`, or use Python {stdlib.pythons}.
      - Change the code to do without `{log.name}`, or use Python {stdlib.pythons}.
    when: {failure.origin: user, log.name: present}
  - text:
      - If it has no newer release, use a Python before {item.since}, or change that line to use {item.successor}.
      - If {lack.caller} has no newer release, use Python {stdlib.pythons}.
      - Upgrade {failure.package|the package in the last frame}. If it has no newer release, use Python {stdlib.pythons}.
      - If {lack.caller} has no newer release, use an older Python.
      - Upgrade {failure.package|the package in the last frame}. If it has no newer release, use an older Python.
    unless: {failure.origin: user, log.name: present}
references:
  - https://github.com/presslabs/gitfs/pull/382
  - https://github.com/lgandx/Responder/issues/172
basis: reproduced
tests:
  - expect: match
    facts:
      imports.removed:
        - {package: attrdict, imported: attrdict, remover: python, name: Mapping, wanted: collections.Mapping, since: 3.10}
    says: Python 3.10 removed
  - {expect: clear, facts: {imports.removed: [{package: pydub, remover: python, module: audioop}]}}
  - expect: match
    log: "ImportError: cannot import name 'Iterable' from 'collections' (/usr/lib/python3.10/collections/__init__.py)"
    says: collections.abc.Iterable
  - {expect: match, log: "AttributeError: module 'inspect' has no attribute 'getargspec'", says: "3.11"}
  - {expect: clear, log: "AttributeError: module 'collections' has no attribute 'OrderDict'"}
  - {expect: clear, log: "ImportError: cannot import name 'Mapping' from 'models'"}
  - expect: match
    log: |
      AttributeError: 'Thread' object has no attribute 'isAlive'
    says: 'Python 3.9 removed threading.Thread.isAlive'
  - {expect: match, log: "AttributeError: module 'ast' has no attribute 'Num'", says: 3.14 removed ast.Num}
  - {expect: match, log: "ImportError: cannot import name 'parse_qs' from 'cgi'", says: "3.8"}
  - {expect: clear, log: "AttributeError: 'xml.etree.ElementTree.Element' object has no attribute 'tostring'"}
  - expect: clear
    log: "ImportError: cannot import name 'Traversable' from 'importlib.abc'"
    facts: {python.series: 3.8}
  - {expect: clear, log: "AttributeError: 'time' object has no attribute 'clock'"}
  - expect: clear
    log: |
      File "/v/lib/python3.11/site-packages/shop/cart.py", line 3, in <module>
      ImportError: cannot import name 'find_loader' from 'pkgutil' (/home/ann/pkgutil.py)
  - expect: match
    log: |
      File "/home/ann/cart.py", line 3, in pay
      await asyncio.sleep(1, loop=loop)
      TypeError: sleep() got an unexpected keyword argument 'loop'
    says: ['`asyncio.sleep()` took `loop` up to Python 3.9; 3.10 removed it', do without `loop`]
  - expect: match
    log: |
      File "/home/ann/cart.py", line 3, in pay
      AttributeError: module 'time' has no attribute 'clock'
    says: Change the code to use time.perf_counter
  - expect: match
    log: "AttributeError: 'PosixPath' object has no attribute 'link_to'"
    says: from 3.8 to 3.11
