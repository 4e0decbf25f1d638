schema: 1
id: llama-cpp-cpu-only-build
title: llama.cpp was built without GPU support
severity: error
symptoms:
  - pattern: '[Nn]ot compiled with GPU offload support|llama\.cpp was compiled without (?:GPU|CUDA|cuBLAS)'
    failure.exception: absent
  - 'LLAMA_CUBLAS is deprecated and will be removed'
packages: [llama-cpp-python]
supersedes: [source-build-failed]
message: >-
  llama.cpp uses the GPU only if it is compiled for it, with CMAKE_ARGS="-DGGML_CUDA=on", and this
  build was not. The older option LLAMA_CUBLAS no longer works.
seen: |
  warning: not compiled with GPU offload support, --n-gpu-layers option will be ignored
explanation: |
  `pip install llama-cpp-python` compiles for the CPU by default, and `n_gpu_layers` then has no
  effect. pip keeps the wheel that it built, so installing again with other options changes nothing
  unless its cache is bypassed. Compiling for CUDA needs the toolkit's nvcc.
ignore: If you mean to run on the CPU.
remedies:
  - steps:
      - set: {CMAKE_ARGS: -DGGML_CUDA=on}
      - reinstall: llama-cpp-python
    text: Compile it again, for CUDA.
references:
  - https://github.com/abetlen/llama-cpp-python/issues/1953
  - https://github.com/abetlen/llama-cpp-python/issues/1723
basis: reported
tests:
  - expect: match
    log: "warning: not compiled with GPU offload support, --n-gpu-layers option will be ignored"
    says: GGML_CUDA=on
  - {expect: clear, log: "llm_load_tensors: offloaded 33/33 layers to GPU"}
