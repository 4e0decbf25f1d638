schema: 1
id: hf-hub-cached-download
title: A package needs a function that huggingface_hub 0.26 removed
severity: error
when:
  package.huggingface-hub: ">=0.26"
  any:
    - package.diffusers: "<0.29"
    - package.sentence-transformers: ">=2.2.2,<2.3"
symptoms:
  - 'cannot import name ''cached_download'' from ''huggingface_hub'
  - 'module ''huggingface_hub'' has no attribute ''cached_download'''
conclusive: true
supersedes: [name-missing]
message:
  - "{failure.caller} imports `cached_download`, which huggingface_hub 0.26 removed."
  - >-
    huggingface_hub 0.26 removed `cached_download`, which diffusers before 0.29 and
    sentence-transformers before 2.3 import.
seen: |
  ImportError: cannot import name 'cached_download' from 'huggingface_hub'
explanation: |
  `cached_download` was the old way to fetch a file from the Hugging Face Hub, and `hf_hub_download`
  replaced it. Projects often pin diffusers or sentence-transformers and leave huggingface_hub free,
  so they stopped working in October 2024 with no change of their own.
ignore: Only if nothing imports the package.
remedies:
  - install: huggingface-hub<0.26
    text: Use the last huggingface_hub that has it.
  - install: diffusers>=0.29
    when: {package.diffusers: "<0.29"}
  - install: sentence-transformers>=2.3
    when: {package.sentence-transformers: "<2.3"}
  - text: Upgrade {failure.caller|the package that imports it}.
    unless: {any: [{package.diffusers: "<0.29"}, {package.sentence-transformers: "<2.3"}]}
references:
  - https://github.com/navervision/lincir/issues/22
basis: reproduced
tests:
  - {expect: match, facts: {package.huggingface-hub: 0.26.0, package.diffusers: 0.28.2}}
  - {expect: match, facts: {package.huggingface-hub: 0.26.0, package.sentence-transformers: 2.2.2}}
  - {expect: clear, facts: {package.huggingface-hub: 0.25.2, package.diffusers: 0.28.2}}
  - expect: clear
    facts: {package.huggingface-hub: 0.26.0, package.diffusers: 0.29.0, package.sentence-transformers: 2.3.0}
  - {expect: match, log: "ImportError: cannot import name 'cached_download' from 'huggingface_hub'"}
