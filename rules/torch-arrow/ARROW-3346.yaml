schema: 1
id: ARROW-3346
title: torch replaces C++ functions inside pyarrow
severity: warning
when:
  package.pyarrow: present
  gcc.pyarrow: "<4.9"
  package.torch: present
  any:
    - package.torch: ">=1.0,<1.5"
    - env.TORCH_USE_RTLD_GLOBAL: present
symptoms:
  - {failure.signal: [SIGSEGV, SIGABRT], failure.package: pyarrow, failure.importing: absent}
fatal: {importing: pyarrow, when: {session.imported: torch}}
packages: [pyarrow, torch]
message: >-
  With torch {package.torch|before 1.5} imported first, pyarrow {package.pyarrow|} crashes now and then
  when it writes or reads parquet. torch shares its C++ symbols with the whole process, and they do not
  fit a pyarrow that was built by GCC {gcc.pyarrow|4.8}.
confirm: It needs torch 1.4 or older in the same process, and a pyarrow wheel up to 0.14.1.
seen: |
  >>> import torch, pyarrow.parquet as pq
  >>> pq.write_table(table, "data.parquet")
  Segmentation fault (core dumped)
explanation: |
  torch 1.0 to 1.4 load their extension with RTLD_GLOBAL, which offers every C++ function in it to
  all libraries loaded later. That includes its copies of standard library templates. pyarrow has
  its own copies under the same names, but gets torch's. If pyarrow was built by GCC 4.8, the two
  disagree on how objects are laid out, and memory is corrupted. Many runs survive, so one clean
  run proves nothing.

  The wheel decides, not the version. All wheels up to 0.14.0 were built by GCC 4.8. pyarrow 0.14.1
  has two: the manylinux2010 one is sound, but pip before 19 picks the manylinux1 one, which is not.
  envdoctor reads the compiler's version from the binary.

  The well-known advice can fail. Importing pyarrow first avoids this fault, but with pyarrow 0.10
  to 0.14.0 it makes `import torch` crash at once (see `call-once-captured`). The order that is safe
  from both loads libstdc++, then `pyarrow.parquet`, then torch. Preloading tcmalloc only moves the
  corruption about, and some runs still crash.
ignore: If no process imports both, or every one that does keeps to the safe order.
remedies:
  - text: Install the manylinux2010 build of pyarrow 0.14.1, the first from a newer compiler.
    steps:
      - {install: "pip>=19,<21", when: {package.pip: "<19"}}
      - {install: pyarrow==0.14.1, unless: {package.pyarrow: "==0.14.1"}}
      - {reinstall: pyarrow, when: {package.pyarrow: "==0.14.1"}}
  - text: Start the program with this order, which is the only safe one.
    steps: [{load_first: libstdc++.so.6}, {import_first: [pyarrow.parquet, torch]}]
  - install: torch>=1.5
    unless: {package.torch: ">=1.5"}
    note: It keeps its symbols to itself.
  - unset: TORCH_USE_RTLD_GLOBAL
    when: {env.TORCH_USE_RTLD_GLOBAL: present}
references:
  - https://github.com/apache/arrow/issues/2637
  - https://github.com/pytorch/pytorch/pull/31162
  - https://github.com/uber/petastorm/blob/master/docs/troubleshoot.rst
basis: reproduced
tests:
  - expect: match
    facts: {package.pyarrow: 0.14.1, gcc.pyarrow: 4.8.2, package.torch: 1.4.0, package.pip: 18.1}
    says: ["'pip>=19,<21'", --force-reinstall]
  - {expect: clear, facts: {package.pyarrow: 0.14.1, gcc.pyarrow: 8.2.1, package.torch: 1.4.0}}
  - expect: clear
    facts: {package.pyarrow: 0.13.0, gcc.pyarrow: 4.8.2, package.torch: 1.5.0, env.TORCH_USE_RTLD_GLOBAL: absent}
  - expect: match
    facts: {package.pyarrow: 0.13.0, gcc.pyarrow: 4.8.2, package.torch: 1.5.0, env.TORCH_USE_RTLD_GLOBAL: 1}
  - expect: match
    log: |
      Fatal Python error: Segmentation fault

      Current thread 0x00007f3c (most recent call first):
        File "/e/lib/python3.6/site-packages/pyarrow/parquet.py", line 407 in write_table
