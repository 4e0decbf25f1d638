schema: 1
id: py3124-forward-references
title: pydantic is too old for Python 3.12.4
severity: error
when:
  python.version: ">=3.12.4"
predict: false
symptoms:
  - 'ForwardRef\._evaluate\(\) missing 1 required keyword-only argument: ''recursive_guard'''
message: >-
  Python 3.12.4 changed a private method of `typing` that {failure.package|the code} calls.
  pydantic caught up in 1.10.16 and in 2.7.4.
seen: |
  TypeError: ForwardRef._evaluate() missing 1 required keyword-only argument: 'recursive_guard'
explanation: |
  Libraries that read type annotations resolve the quoted ones through a private method, whose
  arguments changed in a bug-fix release of Python. So an image tagged `python:3.12` could stop
  working from one day to the next. FastAPI, LangChain and spaCy meet it through pydantic.
ignore: Never.
remedies:
  - install: "pydantic>=1.10.16,<2"
    when: {package.pydantic: "<1.10.16"}
  - install: pydantic>=2.7.4
    unless: {package.pydantic: [absent, "<2", ">=2.7.4"]}
  - text: Upgrade {failure.package|the package in the last frame}, or use Python 3.12.3 or older.
references:
  - https://github.com/pydantic/pydantic/issues/9607
  - https://github.com/vitalik/django-ninja/issues/1203
basis: reproduced
tests:
  - expect: match
    log: "TypeError: ForwardRef._evaluate() missing 1 required keyword-only argument: 'recursive_guard'"
    facts: {python.version: 3.12.4, package.pydantic: 1.10.15}
    says: "pydantic>=1.10.16,<2"
  - expect: clear
    log: "TypeError: ForwardRef._evaluate() missing 1 required keyword-only argument: 'recursive_guard'"
    facts: {python.version: 3.12.3}
