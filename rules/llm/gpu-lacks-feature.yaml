schema: 1
id: gpu-lacks-feature
title: The GPU is too old for FlashAttention or this number format
severity: error
symptoms:
  - '(?P<feature>FlashAttention) only supports Ampere GPUs or newer'
  - '(?P<feature>Bfloat16) is only supported on GPUs with compute capability of at least'
  - '(?:Current CUDA Device does not|Your setup doesn.t) support (?P<feature>bfloat16|bf16)'
  - 'Feature .{1,20}?(?P<feature>bf16)\S* requires \.target sm_80'
  - 'The (?P<feature>quantization method \S+) is not supported for the current GPU'
  - 'type (?P<feature>fp8e4nv) not supported in this architecture'
  - 'too old to be supported by the (?P<feature>triton) GPU compiler'
  - '(?P<feature>bf16) is only supported on A100\+ GPUs'
message: >-
  The program asked for {log.feature}, which this GPU's generation does not support. No version of
  the driver or of CUDA adds it.
evidence:
  gpu: "{gpu.names}, compute capability {gpu.capability}"
seen: |
  RuntimeError: FlashAttention only supports Ampere GPUs or newer.
  ValueError: Bfloat16 is only supported on GPUs with compute capability of at least 8.0.
explanation: |
  FlashAttention 2 and bfloat16 need compute capability 8.0: an A100, an RTX 30 series card or newer.
  The T4, V100 and P100 of free notebooks are older. Many models ask for both in their
  configuration, so the defaults fail on those GPUs.
ignore: Never; the computation did not run.
remedies:
  - text: >-
      Load the model with `attn_implementation="sdpa"`. If it uses flash-attn whenever that is
      installed, uninstall flash-attn.
    when: {log.feature: FlashAttention}
  - text: >-
      Use float16: `--dtype half` for vLLM, or `torch.float16` and `fp16=True` in place of their
      bfloat16 forms.
    when: {log.feature: [Bfloat16, bfloat16, bf16]}
  - set: {TORCHDYNAMO_DISABLE: "1"}
    when: {log.feature: triton}
    text: Run without torch.compile.
  - text: Otherwise choose a model in another format, or a newer GPU.
references:
  - https://github.com/Dao-AILab/flash-attention/issues/762
  - https://github.com/vllm-project/vllm/issues/1157
  - https://github.com/deepseek-ai/DeepSeek-VL2/issues/119
basis: reported
tests:
  - {expect: match, log: "RuntimeError: FlashAttention only supports Ampere GPUs or newer.", says: sdpa}
  - expect: match
    log: "ValueError: Bfloat16 is only supported on GPUs with compute capability of at least 8.0."
    says: --dtype half
  - {expect: clear, log: "RuntimeError: expected scalar type BFloat16 but found Float"}
  - {expect: match, log: "bf16 is only supported on A100+ GPUs", says: float16}
