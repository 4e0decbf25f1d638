schema: 1
id: python-name-missing
title: A package was written for another version of Python
severity: error
when:
  each: lack.traced
predict: false
conclusive: true
symptoms:
  - {failure.lack: python, failure.origin: package}
rank: catch-all
packages: "{failure.caller}"
message:
  - >-
    {failure.caller} uses `{failure.sought_in}.{failure.lacked}`, which the standard library of
    Python {python.series|} does not have. Python has removed it, or is too old to have it.
  - >-
    {failure.caller} imports `{failure.lacked}`, a standard module that this Python
    {python.series|} does not have. It exists only on other systems or in other versions, or was
    left out of this build.
confirm: Python's documentation says in which version the name was added or removed.
seen: |
  AttributeError: module 'inspect' has no attribute 'getargspec'
  ImportError: cannot import name 'Literal' from 'typing'
explanation: |
  The standard library changes between versions of Python, and some of its modules exist on one
  operating system only. A package's metadata gives the oldest Python that it runs on but hardly
  ever the newest, so pip installs old releases on a Python that they have never met.
ignore: |
  When the package catches the error and only logs it.
remedies:
  - upgrade: "{item.caller}"
  - text: Upgrade {failure.caller}.
    unless: {item.caller: present}
  - text: Make the environment with a version of Python that {failure.caller} lists as supported.
references:
  - https://github.com/pypr/compyle/issues/93
basis: reproduced
tests:
  - expect: match
    log: |
      File "/v/lib/python3.11/site-packages/shop/cart.py", line 3, in <module>
      spec = inspect.getargspec(total)
      AttributeError: module 'inspect' has no attribute 'getargspec'
    says: shop uses `inspect.getargspec`, which the standard library of Python 3.11
  - expect: clear
    log: |
      File "/home/me/cart.py", line 3, in <module>
      AttributeError: module 'os' has no attribute 'pth'
