schema: 1
id: vllm-transformers-too-new
title: transformers is too new for this vLLM
severity: error
conclusive: true
when:
  any:
    - {package.vllm: "==0.9.*", package.transformers: ">=4.54"}
    - {package.vllm: ">=0.9,<0.12", package.transformers: ">=5"}
symptoms:
  - '.aimv2. is already used by a Transformers config'
  - {pattern: 'has no attribute .?all_special_tokens_extended', failure.packages: vllm}
packages: [vllm, transformers]
supersedes: [name-missing]
message: >-
  vLLM {package.vllm|} does not start with transformers {package.transformers|as installed}, which
  came out after it. vLLM 0.9 needs one before 4.54, and vLLM up to 0.11 one before 5.
seen: |
  ValueError: 'aimv2' is already used by a Transformers config, pick another name.
  AttributeError: Qwen2Tokenizer has no attribute all_special_tokens_extended
explanation: |
  Those releases put no upper bound on transformers, so pinning vLLM alone gets the newest one.
  vLLM 0.9 registers a model called aimv2, which transformers 4.54 added itself. Up to 0.11 it reads
  a tokenizer attribute that transformers 5 removed.
ignore: If nothing imports vLLM.
remedies:
  - install: "transformers<4.54"
    unless: {package.vllm: ">=0.10"}
  - install: "transformers<5"
    unless: {package.vllm: "==0.9.*"}
  - upgrade: vllm
    note: This replaces torch too.
references:
  - https://github.com/vllm-project/vllm/issues/22178
  - https://github.com/HabanaAI/vllm-fork/pull/1663
basis: reported
tests:
  - {expect: match, facts: {package.vllm: 0.9.2, package.transformers: 4.54.0}, says: transformers<4.54}
  - {expect: clear, facts: {package.vllm: 0.9.2, package.transformers: 4.53.3}}
  - {expect: clear, facts: {package.vllm: 0.10.0, package.transformers: 4.57.1}}
  - {expect: match, facts: {package.vllm: 0.11.0, package.transformers: 5.0.0}, says: transformers<5}
  - {expect: clear, facts: {package.vllm: 0.12.0, package.transformers: 5.0.0}}
  - {expect: match, log: "ValueError: 'aimv2' is already used by a Transformers config, pick another"}
