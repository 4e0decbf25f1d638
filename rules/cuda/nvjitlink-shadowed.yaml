schema: 1
id: nvjitlink-shadowed
title: libnvJitLink is older than the CUDA libraries that use it
severity: error
conclusive: true
when:
  each: loader.undefined
  item.example: {matches: '^_*nvJitLink'}
wording:
  item.example: the first of them belongs to nvJitLink
symptoms:
  - '(?:undefined symbol: |symbol )(?P<symbol>__nvJitLink[A-Za-z]+_(?P<major>\d+)_(?P<minor>\d+))'
  - 'Unable to load cuSPARSE\. Is it installed\?|The cuSPARSE library was not found'
supersedes: [undefined-symbol, jax-cannot-use-gpu]
message:
  - >-
    {item.package} needs a newer libnvJitLink than the one in {item.provider}, so
    {item.modules} cannot load.
  - "{item.package} needs a newer libnvJitLink than {item.path}, which is found first."
  - >-
    cuSPARSE needs libnvJitLink from CUDA {log.major}.{log.minor} or later, and an older one was
    loaded. Usually a system CUDA toolkit on LD_LIBRARY_PATH hides the wheel's copy.
  - >-
    cuSPARSE could not be loaded. Usually an older libnvJitLink, from a CUDA toolkit on
    LD_LIBRARY_PATH, hides the one that the wheels brought.
evidence:
  needs: "{item.example}, in {item.file}"
  gets: "{item.path}"
  because: "{item.why}"
confirm: "`ldd` on the libcusparse under `site-packages/nvidia` shows which libnvJitLink it gets."
seen: |
  ImportError: libcusparse.so.12: undefined symbol: __nvJitLinkComplete_12_4, version libnvJitLink.so.12
explanation: |
  cuSPARSE, which torch and JAX load, calls functions of nvJitLink whose names end in the CUDA
  release: `_12_4` needs nvJitLink 12.4 or later. Every CUDA 12 calls the file `libnvJitLink.so.12`,
  so the loader takes whichever comes first, and cuSPARSE's wheel accepts any version of it.

  The wheels need no system toolkit, so it is safe to take one off `LD_LIBRARY_PATH`.
ignore: Never, if you import torch or use JAX on the GPU.
remedies:
  - drop: {"{item.variable}": "{item.entry}"}
    when: {item.better_is_next: true}
    text: Drop the entry that selects the old copy, then restart Python.
  - upgrade: "{item.provider}"
    when: {item.origin: package}
  - prepend: {LD_LIBRARY_PATH: "{nvidia_folder.nvjitlink}"}
    unless: {item.origin: package}
    text: Put the wheel's copy first, then restart Python.
  - unset: LD_LIBRARY_PATH
    unless: {item.package: present}
    text: Run without the system's toolkit on the search path.
  - upgrade: nvidia-nvjitlink-cu12
    when: {any: {log.major: "12", item.example: {matches: '_12_\d+$'}}}
    unless: {item.origin: package}
    text: If the wheel's own copy is the old one, upgrade it.
  - upgrade: "nvidia-nvjitlink==13.*"
    when: {any: {log.major: "13", item.example: {matches: '_13_\d+$'}}}
    unless: {item.origin: package}
    text: If the wheel's own copy is the old one, upgrade it.
references:
  - https://github.com/infiniflow/ragflow/issues/4466
  - https://github.com/pytorch/pytorch/issues/111469
basis: reproduced
tests:
  - expect: match
    facts:
      loader.undefined:
        - package: nvidia-cusparse-cu12
          example: __nvJitLinkComplete_12_4
          provider: nvidia-nvjitlink-cu12
          origin: package
    says: nvidia-nvjitlink-cu12
  - {expect: clear, facts: {loader.undefined: [{package: fast, example: ncclCommRegister}]}}
  - expect: match
    log: "ImportError: libcusparse.so.12: undefined symbol: __nvJitLinkAddData_12_1, version libnv"
    says: from CUDA 12.1
  - expect: match
    log: "ImportError: libcusparse.so.12: undefined symbol: __nvJitLinkCreate_13_2, version libnv"
    says: "nvidia-nvjitlink==13.*"
