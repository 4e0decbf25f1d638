schema: 1
id: import-refused
title: A module on the program's path cannot be imported
severity: error
when:
  each: usage.refused
cause: "{item.module}"
message: "`{item.module}` of {item.user} raises an exception whenever it is imported. {item.fails}"
evidence:
  raises: "{item.error}"
  at: "{item.place}"
  from: "{item.reached}"
seen: |
  ImportError: This module has moved to another package.
  SyntaxError: invalid syntax
explanation: |
  A package may keep a module only to say that it is gone, or stop its import on a system or a Python
  that it does not support. Or its syntax is that of another version of Python. `envdoctor check`
  followed the program to such a module, and nothing on the way catches the exception.
ignore: If the program never imports that module.
remedies:
  - text: >-
      Do what the exception says. If the module was removed, install the release of its package that
      the program was written for.
    unless: {item.is_syntax_error: true}
  - upgrade: "{item.package}"
    note: A later release may support this Python.
    when: {item.is_syntax_error: true}
  - text: Make the environment anew, with a Python that this release supports.
    when: {item.is_syntax_error: true}
references:
  - https://docs.python.org/3/reference/import.html#loading
tests:
  - expect: match
    facts:
      usage.refused:
        - {package: tills, user: tills 2.0, module: tills.money, error: "ImportError: gone", fails: It fails.}
    says: "`tills.money` of tills 2.0 raises"
  - {expect: clear, facts: {usage.refused: []}}
