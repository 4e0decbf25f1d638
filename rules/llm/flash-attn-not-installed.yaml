schema: 1
id: flash-attn-not-installed
title: The model asks for flash-attn, which is not installed
severity: error
symptoms:
  - 'FlashAttention ?2 has been toggled on, but it cannot be used .{0,100}(?:installed|package version)'
  - 'requires the following packages that were not found in your environment: flash_attn'
  - 'No module named .flash_attn(?:_2_cuda)?.$'
supersedes: [module-not-installed]
message: >-
  The model or its settings ask for FlashAttention, and the flash-attn package is missing or too
  old. It is an optional speed-up that needs a recent NVIDIA GPU.
seen: |
  ImportError: FlashAttention2 has been toggled on, but it cannot be used due to the following error: the package flash_attn seems to be not installed.
explanation: |
  Many examples pass `attn_implementation="flash_attention_2"`. flash-attn is published as source,
  which downloads a matching build or compiles for a long time with nvcc. It needs an Ampere GPU or
  newer. torch's own attention gives the same results on any hardware.
ignore: Never; the model did not load.
remedies:
  - text: Load the model with `attn_implementation="sdpa"`, or `"eager"` if it does not support that.
  - rebuild: flash-attn
    unless: {any: {gpu.count: 0, gpu.capability: "<8", host.os: macos}}
    text: Install it for this torch.
references:
  - https://github.com/huggingface/transformers/issues/28188
  - https://github.com/Dao-AILab/flash-attention/issues/246
basis: reported
tests:
  - {expect: match, log: "ModuleNotFoundError: No module named 'flash_attn'", says: sdpa}
  - {expect: clear, log: "ModuleNotFoundError: No module named 'flask'"}
