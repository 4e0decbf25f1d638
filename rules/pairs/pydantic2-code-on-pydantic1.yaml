schema: 1
id: pydantic2-code-on-pydantic1
title: Code that was written for pydantic 2 runs with pydantic 1
severity: error
when:
  package.pydantic: "<2"
predict: false
symptoms:
  - 'cannot import name ''(?P<name>field_validator|model_validator|field_serializer|model_serializer|computed_field|TypeAdapter|RootModel|AliasChoices|AfterValidator|BeforeValidator|GetCoreSchemaHandler|ValidationInfo|validate_call)'' from ''pydantic'''
  - 'No module named ''(?P<name>pydantic\.(?:_internal|v1|json_schema|functional_validators))'''
  - pattern: 'has no attribute ''(?P<name>model_dump|model_dump_json|model_validate|model_validate_json|model_json_schema)'''
    package.pydantic: "<2"
supersedes: [name-missing]
message: >-
  {failure.caller|The code} uses `{log.name}`, which came with pydantic 2. The installed
  pydantic {package.pydantic|} is older.
seen: |
  ImportError: cannot import name 'field_validator' from 'pydantic'
explanation: |
  pydantic 2 is a rewrite with a different interface. One package that asks for `pydantic<2` is
  enough to hold the whole environment at 1, since only one version can be installed.
ignore: Never.
remedies:
  - install: pydantic>=2
    note: If the installer then reports a conflict, upgrade the package that it names.
references:
  - https://docs.pydantic.dev/2.5/migration/
basis: reproduced
tests:
  - {expect: match, log: "ImportError: cannot import name 'field_validator' from 'pydantic'"}
  - expect: match
    log: "AttributeError: 'User' object has no attribute 'model_dump'"
    facts: {package.pydantic: 1.10.13}
  - {expect: clear, log: "AttributeError: 'dict' object has no attribute 'model_dump'"}
