schema: 1
id: pydantic1-code-on-pydantic2
title: Code that was written for pydantic 1 runs with pydantic 2
severity: error
when:
  package.pydantic: ">=2"
predict: false
symptoms:
  - '(?P<settings>BaseSettings)`?\s*has been moved to the\s*`?pydantic-settings'
  - pattern: 'PydanticImportError: `pydantic[\w.:]*` has been removed in V2'
  - pattern: 'PydanticUserError: (?:`\w+` is removed|If you use `@root_validator` with pre=False|The `field` and `config` parameters are not available|The `__modify_schema__` method is not supported)'
    not: {failure.origin: user}
  - 'cannot import name ''(?:ModelField|Undefined|UndefinedType|SHAPE_\w+|ModelMetaclass|ErrorWrapper)'' from ''pydantic[\w.]*'''
  - 'To define root models, use `pydantic\.RootModel` rather than a field called ''__root__'''
supersedes: [name-missing]
message:
  - >-
    The code was written for pydantic 1: it imports `{log.settings}`, which pydantic 2 moved to the
    package pydantic-settings.
  - The code was written for pydantic 1, and uses something that pydantic 2 removed.
seen: |
  PydanticImportError: `BaseSettings` has been moved to the `pydantic-settings` package.
  ImportError: cannot import name 'ModelField' from 'pydantic.fields'
explanation: |
  pydantic 2, from June 2023, is a rewrite with a different interface. Packages that were released
  before it often ask for plain `pydantic`, and so get a version that they cannot run with.
ignore: If the line is in your own code, port it, or import from `pydantic.v1`.
remedies:
  - install: pydantic<2
    note: Current releases of FastAPI, LangChain and others need pydantic 2.
  - text: Upgrade the last package in the traceback before pydantic itself.
  - install: pydantic-settings
    text: If the code is your own, install this, and import `BaseSettings` from `pydantic_settings`.
    when: {log.settings: present}
references:
  - https://docs.pydantic.dev/2.5/migration/
  - https://github.com/SeldonIO/MLServer/issues/1594
basis: reproduced
tests:
  - expect: match
    log: "pydantic.errors.PydanticImportError: `BaseSettings` has been moved to the `pydantic-settings` package."
  - {expect: match, log: "ImportError: cannot import name 'ModelField' from 'pydantic.fields'"}
  - {expect: clear, log: "pydantic_core._pydantic_core.ValidationError: 1 validation error for User"}
