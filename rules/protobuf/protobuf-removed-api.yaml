schema: 1
id: protobuf-removed-api
title: A package calls a method that protobuf has removed
severity: error
when:
  package.protobuf: ">=5"
predict: false
symptoms:
  - '''(?:MessageFactory|SymbolDatabase)'' object has no attribute ''(?P<in6>GetPrototype)'''
  - 'got an unexpected keyword argument ''(?P<in5>including_default_value_fields)'''
supersedes: [name-missing]
message:
  - The code calls `{log.in6}`, which protobuf 6.30 removed. It was written for an older protobuf.
  - The code passes `{log.in5}`, which protobuf 5.26 removed. It was written for an older protobuf.
seen: |
  AttributeError: 'MessageFactory' object has no attribute 'GetPrototype'
explanation: |
  Each major release of protobuf removes functions that were deprecated earlier. Packages that set
  no upper limit on protobuf then get a release that they were never tested with.
ignore: |
  TensorFlow prints the `GetPrototype` line several times while it is imported and then carries on.
  If no traceback comes with it, look elsewhere for the failure.
remedies:
  - install: protobuf<6
    when: {log.in6: present}
  - install: protobuf<5
    when: {log.in5: present}
  - upgrade: "{lack.caller}"
  - text: Upgrade {failure.package|the package that makes the call}.
    unless: {lack.caller: present}
rank: general
references:
  - https://github.com/opendatahub-io/notebooks/pull/2542
  - https://github.com/confluentinc/confluent-kafka-python/issues/1307
basis: reproduced
tests:
  - expect: match
    log: "AttributeError: 'MessageFactory' object has no attribute 'GetPrototype'"
    says: protobuf<6
  - expect: match
    log: "TypeError: MessageToDict() got an unexpected keyword argument 'including_default_value_fields'"
    says: protobuf<5
  - expect: clear
    log: "AttributeError: 'MessageFactory' object has no attribute 'GetPrototype'"
    facts: {package.protobuf: 4.25.3}
