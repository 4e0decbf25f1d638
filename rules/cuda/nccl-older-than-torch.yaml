schema: 1
id: nccl-older-than-torch
title: An older NCCL is loaded than torch was built with
severity: error
conclusive: true
when:
  each: loader.undefined
  item.example: {matches: '^nccl[A-Z]'}
wording:
  item.example: the first of them belongs to NCCL
symptoms:
  - 'undefined symbol: (?P<symbol>nccl[A-Z]\w+)'
supersedes: [undefined-symbol]
message:
  - "{item.package} needs {item.example}, which the NCCL in {item.path} is too old to have."
  - >-
    {failure.package|torch} needs {log.symbol}, and the libnccl.so.2 that was loaded is too old to
    have it. Another package or a system copy has replaced the NCCL that it was built with.
evidence:
  because: "{item.why}"
  torch asks for: "{torch_requires.nccl}"
confirm: "`pip list | grep nccl` shows two wheels or an old one; if not, look at LD_LIBRARY_PATH."
seen: |
  ImportError: .../torch/lib/libtorch_cuda.so: undefined symbol: ncclCommRegister
explanation: |
  NCCL is NVIDIA's library for several GPUs, and torch loads it even with one. Every version is
  called `libnccl.so.2`, and the wheels nvidia-nccl-cu11, -cu12 and -cu13 all write the same file,
  so the last to be installed wins. xgboost and TensorFlow can each bring one.
ignore: Never; the import fails.
remedies:
  - drop: {"{item.variable}": "{item.entry}"}
    when: {item.better_is_next: true}
    text: Drop the entry that selects the old copy, then restart Python.
  - reinstall: "{torch_requires.nccl}"
    text: Put back the NCCL that torch asks for.
  - text: >-
      Uninstall every nvidia-nccl wheel, then install torch again so that it brings its own. Keep
      other copies of libnccl off LD_LIBRARY_PATH and LD_PRELOAD.
references:
  - https://github.com/pytorch/pytorch/issues/119932
  - https://github.com/pytorch/pytorch/issues/186591
  - https://github.com/rwth-i6/returnn/issues/1802
basis: reported
tests:
  - expect: match
    facts:
      loader.undefined: [{package: torch, example: ncclCommRegister, path: /e/libnccl.so.2}]
      torch_requires.nccl: nvidia-nccl-cu12==2.19.3
    says: nvidia-nccl-cu12==2.19.3
  - {expect: clear, facts: {loader.undefined: [{package: torch, example: iJIT_NotifyEvent}]}}
  - {expect: match, log: "ImportError: /e/libtorch_cuda.so: undefined symbol: ncclCommResume"}
