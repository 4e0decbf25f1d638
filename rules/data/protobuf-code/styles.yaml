# The styles in which protoc has written `_pb2.py` files, newest first.
# mark: a pattern that identifies the style. It matches unindented code only, which always runs.
# needs: the oldest runtime that accepts the style, unless the groups of `mark` give that version.
# below: the first compiled runtime that refuses the style.
checked:
  mark: '\n_runtime_version\.ValidateProtobufRuntimeVersion\(\s*[\w.]+,\s*(\d+),\s*(\d+),\s*(\d+)'
builder:
  mark: '\nfrom google\.protobuf\.internal import builder\b'
  needs: "3.20"
descriptors:
  mark: '\n_\w+ = _descriptor\.(?:Enum)?Descriptor\('
  below: "4.21"
