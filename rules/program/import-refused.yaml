schema: 1
id: import-refused
title: A module on the program's path refuses to be imported
severity: error
when:
  each: usage.refused
cause: "{item.module}"
message: "`{item.module}` of {item.user} raises an exception of its own when it is imported. {item.fails}"
evidence:
  raises: "{item.error}"
  at: "{item.place}"
  from: "{item.reached}"
seen: |
  ImportError: This module has moved to another package.
explanation: |
  A package may keep a module only to say that it is gone, or stop its import on a system or a Python
  that it does not support. `envdoctor check` followed the program to such a `raise`, and nothing on
  the way catches it.
ignore: If the program never imports that module.
remedies:
  - text: >-
      Do what the exception says. If the module was removed, install the release of its package that
      the program was written for.
references:
  - https://docs.python.org/3/reference/import.html#loading
tests:
  - expect: match
    facts:
      usage.refused:
        - {package: tills, user: tills 2.0, module: tills.money, error: "ImportError: gone", fails: It fails.}
    says: "`tills.money` of tills 2.0 raises"
  - {expect: clear, facts: {usage.refused: []}}
