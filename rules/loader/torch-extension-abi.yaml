schema: 1
id: torch-extension-abi
title: An extension was built for another torch
severity: error
when:
  each: loader.undefined
  item.example: {matches: '^_Z(?:T[VIS])?NK?(?:3c10|2at|5torch|4c10d|6caffe2)'}
  not: {item.package: torch}
wording:
  item.example: the first of them belongs to torch's C++ API
  item.package: the package that needs them is not torch itself
symptoms:
  - '(?:(?<![^\s:"''(])(?P<needer>[^\s:"''(]+): )?undefined symbol: (?P<symbol>_Z(?:T[VIS])?NK?(?:3c10|2at|5torch|4c10d|6caffe2)\w+)'
  - '(?<![\w/])(?P<part>libtorch_cuda_(?:cu|cpp)\.so): cannot open shared object'
  - 'Symbol not found: (?P<symbol>__Z(?:T[VIS])?NK?(?:3c10|2at|5torch|6caffe2)\w+)'
  - 'undefined symbol: (?P<binding>THP\w+|_Z\d+THP\w+)'
conclusive: true
supersedes: [undefined-symbol]
cause: another torch
message:
  - >-
    {item.package} was built with the {item.string_abi} C++11 ABI (_GLIBCXX_USE_CXX11_ABI), and
    torch {package.torch|} with the other, so {item.modules} cannot load.
  - >-
    {item.package} was built for another release of torch than {package.torch|this one}, so
    {item.modules} cannot load.
  - >-
    An extension needs {log.binding} from torch. Either it was imported before torch, or it was
    compiled for another version of torch than the one installed.
  - >-
    {log.needer|An extension} was compiled for another version of torch than the one installed, or
    for the other C++11 ABI. torch's C++ interface changes with every release.
evidence:
  needs: "{item.example}, in {item.file}"
  gets: "{item.path}"
  because: "{item.why}"
seen: |
  ImportError: flash_attn_2_cuda.so: undefined symbol: _ZN3c105ErrorC2ENS_14SourceLocationESs
explanation: |
  Extensions such as flash-attn, xformers or torch-scatter call torch's C++ functions, whose names
  start with `_ZN3c10`, `_ZN2at` or `_ZN5torch`. Those change with each release, so an extension
  works with exactly the torch that it was compiled against. Upgrading torch, often as a side
  effect of installing something else, leaves it behind.

  Both must also agree on how `std::string` is laid out. A symbol with `__cxx11` in it wants the new
  C++11 ABI, and one with `Ss` the old. `torch.compiled_with_cxx11_abi()` tells which torch has.

  pip keeps the wheels that it builds, so a plain reinstall brings the stale one back.
ignore: A note is about an optional module that you may never import.
remedies:
  - drop: {"{item.variable}": "{item.entry}"}
    when: {item.better_is_next: true}
    text: Another torch's libraries are in front. Drop that entry, then restart Python.
  - import_first: torch
    when: {log.binding: present}
    unless: {item.package: present}
  - text: Rebuild it against the installed torch.
    steps:
      # Without this, its setup.py downloads a wheel from GitHub, which may be the same one.
      - {set: {FLASH_ATTENTION_FORCE_BUILD: "TRUE"}, when: {item.package: flash-attn}}
      - rebuild: "{item.package}"
  - text: >-
      Rebuild the extension against the installed torch:
      `pip install --force-reinstall --no-deps --no-cache-dir --no-build-isolation --no-binary :all:
      PACKAGE`. For flash-attn, set FLASH_ATTENTION_FORCE_BUILD=TRUE first.
    unless: {item.package: present}
  - text: >-
      Install the extension's wheel whose name matches this torch's version, CUDA version and
      cxx11abi setting, or go back to the torch that it was built for.
references:
  - https://github.com/lm-sys/FastChat/issues/1141
  - https://github.com/Dao-AILab/flash-attention/issues/1644
  - https://github.com/pytorch/pytorch/issues/8036
  - https://github.com/semchan/NLUT/issues/15
basis: reported
tests:
  - expect: match
    facts:
      loader.undefined: [{package: fast, example: _ZN3c105ErrorC2ESs, string_abi: old, modules: m}]
    says: [old C++11 ABI, --no-build-isolation]
  - expect: match
    facts: {loader.undefined: [{package: flash-attn, example: _ZN3c105ErrorC2ESs, modules: m}]}
    says: export FLASH_ATTENTION_FORCE_BUILD=TRUE
  - {expect: match, log: "ImportError: ./ops.so: undefined symbol: THPVariableClass", says: import torch}
  - {expect: clear, log: "ImportError: libcaffe2.so: cannot open shared object file: No such file"}
  - {expect: clear, facts: {loader.undefined: [{package: fast, example: _ZN5boost4pathE}]}}
  - {expect: match, log: "ImportError: /app/ops.so: undefined symbol: _ZN2at4_ops5zeros4callE"}
  - expect: match
    log: |
      ImportError: libtorch_cuda_cu.so: cannot open shared object file: No such file or directory
    says: 'another version of torch'
