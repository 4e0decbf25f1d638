schema: 1
id: extension-built-by-old-gcc
title: An extension from too old a GCC shares C++ objects with torch
severity: warning
when:
  each: abi.old_guests
  item.host: torch
  not: {gcc.torch: "<4.9"}
  any:
    - item.gcc: "<4.9"
    - {item.gcc: "<5", item.linked: true, package.torch: ">=1.4"}
wording:
  item.host: that host is torch
  item.linked: the module calls torch's own C++ functions
symptoms:
  - {failure.signal: [SIGSEGV, SIGABRT], abi.old_guests: present}
rank: root-cause
fatal:
  importing: "{item.package}"
  when: {session.imported: torch}
message: >-
  {item.package} was built by GCC {item.gcc}, whose C++ ABI differs from that of torch
  {package.torch}. The two exchange C++ objects, so using both in one program crashes it.
evidence:
  file: "{item.file}"
  shares: "{item.contact}"
seen: |
  >>> import torch, fairseq.libnat
  Segmentation fault (core dumped)
explanation: |
  GCC 4.8 lays out some containers of the C++ library differently from later releases. That is
  harmless while a module keeps its objects to itself, and every manylinux1 wheel was built that
  way. It crashes once the module hands them to code from a newer compiler.

  There are two ways to do so with torch. An extension calls torch's own C++ functions. Or both use
  pybind11 with the same internals key, and then share one registry of types, though neither knows
  of the other. envdoctor reports a file only if it has one of these contacts.
ignore: If no process imports both.
remedies:
  - install: torch>=1.5,<1.6
    when: {item.linked: false, package.torch: "<1.1"}
    text: Move to a torch with another pybind11 key, so that the two share nothing.
  - rebuild: "{item.package}"
    unless: {cxx.version: "<5"}
    text: Rebuild it with the newer GCC here. In a checkout, delete its `build` folder first.
  - text: Rebuild it from clean with GCC 5 or later, or install a newer wheel of it.
references:
  - https://github.com/OpenNMT/Tokenizer/pull/102
basis: reproduced
tests:
  - expect: match
    facts:
      abi.old_guests: [{package: fairseq, host: torch, gcc: 4.8.5, linked: true}]
      gcc.torch: 7.3.1
      package.torch: 1.2.0
  - expect: clear
    facts:
      abi.old_guests: [{package: fairseq, host: torch, gcc: 4.9.2, linked: true}]
      gcc.torch: 7.3.1
      package.torch: 1.3.1
  - expect: match
    log: Segmentation fault (core dumped)
    facts:
      abi.old_guests: [{package: fairseq, host: torch, gcc: 4.9.2, linked: true}]
      gcc.torch: 7.3.1
      package.torch: 1.4.0
