schema: 1
id: call-once-captured
aliases: [petastorm-494]
title: One package breaks std::call_once for those imported after it
severity: warning
when:
  each: abi.call_once
symptoms:
  - '#0 +0x0+ in \?\? \(\)\s+#1 [^\n]*pthread_once'
  - {failure.signal: SIGSEGV, failure.importing: torch, python.series: "<3.8"}
  - {failure.signal: SIGSEGV, failure.importing: present, abi.call_once: present}
fatal:
  importing: "{item.victims}"
  when: {session.before_libstdcxx: "{item.package}"}
message:
  - >-
    If {item.package} is imported first, {item.victims} can crash on import with a segmentation fault.
    {item.package} exports its own copy of the state of std::call_once, and libstdc++ binds to that.
  - >-
    A library that was imported earlier has captured libstdc++'s std::call_once, so the next package
    to use it jumps to address 0. Known to do this are pyarrow 0.10 to 0.14.0, also when petastorm
    imports it, and ray 0.5.3 and 0.6.0.
evidence:
  exports: "_ZSt11__once_call, in {item.file}"
confirm: The crash goes away with `LD_PRELOAD=libstdc++.so.6`, or with the imports in the other order.
seen: |
  >>> import pyarrow, torch
  Segmentation fault (core dumped)

  #0  0x0000000000000000 in ?? ()
  #1  0x00007ffff7bc5827 in __pthread_once_slow ()
explanation: |
  `std::call_once`, which also underlies `std::future`, hands a function to libstdc++ through two
  per-thread variables. Some old wheels have their own copies of these, and export them. If such a
  wheel is the first to bring libstdc++ into the process, libstdc++ binds to the wheel's copies for
  good. A later package stores its function in libstdc++'s own variables, libstdc++ reads the
  wheel's, finds a null pointer and calls it.

  It does not happen if any other C++ package was imported before, which is why a program can work on
  a laptop and crash on a cluster. petastorm's issue 494 is this fault.

  Importing the other package first avoids it too, but for torch before 1.5 with an old pyarrow that
  order has a fault of its own (see `ARROW-3346`).
ignore: If no process imports both. A note means that something else loads libstdc++ first.
remedies:
  - text: Install the manylinux2010 build of pyarrow 0.14.1, which exports no such copy.
    when: {item.package: pyarrow}
    steps:
      - {install: "pip>=19,<21", when: {package.pip: "<19"}}
      - {install: pyarrow==0.14.1, unless: {package.pyarrow: "==0.14.1"}}
      - {reinstall: pyarrow, when: {package.pyarrow: "==0.14.1"}}
  - prepend: {LD_PRELOAD: libstdc++.so.6}
    text: Load libstdc++ from the start, so that it binds to itself.
  - load_first: libstdc++.so.6
    text: Load libstdc++ before any import.
  - text: Upgrade the package that captures it. pyarrow is sound from 0.14.1, and ray from 0.6.1.
    unless: {item.package: pyarrow}
references:
  - https://github.com/uber/petastorm/issues/494
  - https://github.com/ray-project/ray/issues/3520
basis: reproduced
tests:
  - expect: match
    facts: {abi.call_once: [{package: any, victims: torch}], env.LD_PRELOAD: absent}
    says: export LD_PRELOAD=libstdc++.so.6
  - {expect: clear, facts: {abi.call_once: []}}
  - expect: match
    log: |
      #0  0x0000000000000000 in ?? ()
      #1  0x00007ffff7bc5827 in __pthread_once_slow () from /lib/libpthread.so.0
