schema: 1
id: mkl-threading-layer
title: MKL is told to use Intel's OpenMP while GNU's is loaded
severity: warning
when:
  package.mkl-service: present
  env.MKL_THREADING_LAYER: {matches: '(?i)^intel$'}
  env.MKL_SERVICE_FORCE_INTEL: absent
  host.os: linux
  package.torch: present
wording:
  env.MKL_THREADING_LAYER: MKL_THREADING_LAYER is `INTEL`
packages: [mkl-service]
symptoms:
  - 'MKL_THREADING_LAYER=INTEL\s+is\s+incompatible\s+with\s+(?P<library>\S+)'
conclusive: true
message: >-
  mkl-service {package.mkl-service|} ends the process when MKL_THREADING_LAYER is INTEL and another
  OpenMP runtime ({log.library|libgomp}) is already loaded, as happens when torch is imported before
  NumPy.
seen: |
  Error: mkl-service + Intel(R) MKL: MKL_THREADING_LAYER=INTEL is incompatible with libgomp.so.1 library.
explanation: |
  MKL, the maths library behind Anaconda's NumPy, can run its threads on Intel's or on GNU's OpenMP.
  Two of those in one process can give wrong results, so mkl-service stops rather than mix them.

  You need not have set the variable yourself. A process that imports NumPy first sets it to INTEL,
  and its children inherit that. A child that imports torch first then fails, which is why this
  shows up in distributed training and in worker processes.
ignore: If every process imports NumPy before anything that uses GNU OpenMP.
remedies:
  - set: {MKL_THREADING_LAYER: GNU}
    text: >-
      Let MKL share GNU's runtime. Prefer this to MKL_SERVICE_FORCE_INTEL, which only lets the two
      be mixed.
  - import_first: numpy
references:
  - https://github.com/IntelPython/mkl-service/issues/14
  - https://github.com/pytorch/pytorch/issues/37377
basis: reproduced
tests:
  - expect: match
    facts:
      package.mkl-service: 2.4.0
      package.torch: 2.1.0
      env.MKL_THREADING_LAYER: intel
      env.MKL_SERVICE_FORCE_INTEL: absent
      host.os: linux
  - {expect: clear, facts: {env.MKL_THREADING_LAYER: GNU}}
  - {expect: clear, facts: {package.mkl-service: absent}}
  - expect: match
    log: MKL_THREADING_LAYER=INTEL is incompatible with libgomp-a34b3233.so.1 library.
    facts: {env.MKL_THREADING_LAYER: absent}
    says: export MKL_THREADING_LAYER=GNU
