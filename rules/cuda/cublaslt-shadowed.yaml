schema: 1
id: cublaslt-shadowed
title: cuBLAS and cuBLASLt come from different CUDA releases
severity: error
conclusive: true
when:
  each: loader.undefined
  item.library: {matches: '^libcublasLt\.so'}
wording:
  item.library: libcublasLt should define them
symptoms:
  - 'libcublas\.so\.\d+: (?:undefined symbol:|symbol) \w+,? version libcublasLt\.so'
supersedes: [undefined-symbol]
message: >-
  libcublas was loaded with a libcublasLt from another CUDA release. Usually a system or conda CUDA
  toolkit on LD_LIBRARY_PATH hides the copy that came with it.
evidence:
  gets: "{item.path}"
  because: "{item.why}"
confirm: "`ldd` on that libcublas shows which libcublasLt it gets."
seen: |
  OSError: .../nvidia/cublas/lib/libcublas.so.11: undefined symbol: cublasLtGetStatusString, version libcublasLt.so.11
explanation: |
  cuBLAS is two libraries that must be of the same release. torch finds the first in its wheel by
  path, but that one finds the second by name, and `LD_LIBRARY_PATH` is searched before its own
  folder. The wheels need no system toolkit.
ignore: Never; the import fails.
remedies:
  - drop: {"{item.variable}": "{item.entry}"}
    when: {item.better_is_next: true}
    text: Drop the entry that selects the other copy, then restart Python.
  - prepend: {LD_LIBRARY_PATH: "{nvidia_folder.cublas}"}
    text: Put the wheel's copy first, then restart Python.
  - unset: LD_LIBRARY_PATH
    unless: {item.package: present}
    text: Run without the system's toolkit on the search path.
references:
  - https://github.com/hcnoh/gail-pytorch/issues/5
  - https://github.com/microsoft/onnxruntime/issues/8594
basis: reported
tests:
  - expect: match
    log: "OSError: libcublas.so.11: undefined symbol: cublasLtGetStatusString, version libcublasLt.so.11"
    facts: {nvidia_folder.cublas: /site/nvidia/cublas/lib}
    says: LD_LIBRARY_PATH=/site/nvidia/cublas/lib
  - {expect: match, facts: {loader.undefined: [{library: libcublasLt.so.11}]}}
  - {expect: clear, log: "RuntimeError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling cublasCreate"}
