schema: 1
id: protobuf-runtime-older
title: The protobuf runtime is older than the generated code
severity: error
when:
  each: protobuf.misfits
  item.needs: present
wording:
  item.needs: those files need a newer protobuf
symptoms:
  - 'Gencode/Runtime (?:major )?versions[\s\S]{0,300}?gencode (?P<gencode>\d+\.\d+\.\d+)\s+runtime (?P<runtime>\d+\.\d+\.\d+)'
  - 'Runtime version cannot be older than the linked gencode version'
  - 'cannot import name ''(?P<checked>runtime_version)'' from ''google\.protobuf'''
  - 'cannot import name ''(?P<builder>builder)'' from ''google\.protobuf\.internal'''
  - 'module ''google\.protobuf\.descriptor'' has no attribute ''_internal_create_key''|''module'' object has no attribute ''_internal_create_key'''
  - '''NoneType'' object has no attribute ''(?:message|enum)_types_by_name'''
  - '_pb2\.py.*\n(?:.*\n){0,2}TypeError: (?:__init__|__new__)\(\) got an unexpected keyword argument ''(?:serialized_options|syntax|file|create_key|serialized_pb)'''
conclusive: true
supersedes: [name-missing]
cause: an old protobuf
message:
  - >-
    {item.package} ships code that was generated for protobuf {item.needs}, and the installed
    protobuf {package.protobuf|} is older.
  - >-
    Code that was generated for protobuf {log.gencode} cannot run on protobuf {log.runtime}.
    The runtime must be no older than the generated code, and at most one major version newer.
  - >-
    Generated code imports `{log.checked}`, which came with protobuf 5.27. The installed
    protobuf {package.protobuf|} is older.
  - >-
    Generated code imports `{log.builder}`, which came with protobuf 3.20. The installed
    protobuf {package.protobuf|} is older.
  - The installed protobuf {package.protobuf|} is older than the code that was generated for it.
evidence:
  file: "{item.file}"
seen: |
  VersionError: Detected incompatible Protobuf Gencode/Runtime versions when loading a.proto: gencode 6.31.1 runtime 6.30.2.
  ImportError: cannot import name 'runtime_version' from 'google.protobuf'
explanation: |
  `_pb2.py` files are written by the compiler `protoc`, and need a `protobuf` package at least as new
  as that compiler. A package's metadata often allows an older one, and some other package, such as
  TensorFlow, holds protobuf back.
ignore: |
  If the finding is a warning or a note, the package itself imports, and only code that uses those
  messages fails.
remedies:
  - install: "protobuf>={item.needs}"
  - install: "protobuf>=3.20.3,<4"
    when: {log.builder: present}
    unless: {item.needs: present}
  - upgrade: protobuf
    unless: {item.needs: present}
  - text: >-
      If another package holds protobuf back, downgrade
      {item.package|the package with the generated code}, or regenerate your own files with an older
      `grpcio-tools`.
references:
  - https://github.com/temporalio/sdk-python/issues/1080
  - https://github.com/grpc/grpc/issues/39912
basis: reproduced
tests:
  - expect: match
    facts: {protobuf.misfits: [{package: temporalio, needs: 5.29.0}]}
    says: protobuf>=5.29.0
  - {expect: clear, facts: {protobuf.misfits: [{package: tensorboardx, below: 4.21}]}}
  - expect: match
    log: >-
      VersionError: Detected incompatible Protobuf Gencode/Runtime versions when loading a.proto:
      gencode 5.29.0 runtime 5.28.3.
    says: 5.29.0 cannot run on protobuf 5.28.3
  - expect: match
    log: "ImportError: cannot import name 'builder' from 'google.protobuf.internal'"
    says: "3.20"
  - expect: match
    log: |
      AttributeError: module 'google.protobuf.descriptor' has no attribute '_internal_create_key'
