schema: 1
id: torch-pyarrow-regex
title: torch replaces the std::regex inside pyarrow
severity: warning
when:
  package.torch: ">=1.0,<1.2"
  gcc.torch: "<5"
  package.pyarrow: ">=0.15,<4"
symptoms:
  - pattern: "instance of 'std::regex_error'"
    any: {failure.packages: pyarrow, package.pyarrow: present}
  - {failure.signal: [SIGSEGV, SIGABRT], failure.package: pyarrow, package.torch: present}
fatal: {importing: pyarrow, when: {session.imported: torch}}
message: >-
  With torch {package.torch|1.0 or 1.1} imported first, pyarrow {package.pyarrow|} crashes whenever it
  opens a parquet file. torch's std::regex, from GCC {gcc.torch|4.9}, replaces the one that libparquet
  was built with.
seen: |
  >>> import torch, pyarrow.parquet as pq
  >>> pq.read_table("data.parquet")
  terminate called after throwing an instance of 'std::regex_error'
explanation: |
  The wheels of torch 1.0 and 1.1 were built by GCC 4.9, and offer their C++ functions to the whole
  process. Among them are the inner parts of `std::regex`. From pyarrow 0.15 to 3.0, libparquet
  parses each file's writer version with a regular expression, and exports the same names from a
  newer GCC. It gets a mix of the two, and crashes or aborts on every run.

  So upgrading pyarrow to escape `ARROW-3346` can lead straight here. Importing plain `pyarrow`
  first is not enough, because libparquet is loaded only by `pyarrow.parquet`.
ignore: If no process that imports torch also reads parquet with pyarrow.
remedies:
  - install: pyarrow>=4
  - import_first: pyarrow.parquet
  - install: torch>=1.2
references: [https://github.com/pytorch/pytorch/pull/31162]
basis: reproduced
tests:
  - {expect: match, facts: {package.torch: 1.0.0, gcc.torch: 4.9.2, package.pyarrow: 0.15.0}}
  - {expect: match, facts: {package.torch: 1.1.0, gcc.torch: 4.9.2, package.pyarrow: 3.0.0}}
  - {expect: clear, facts: {package.torch: 1.1.0, gcc.torch: 4.9.2, package.pyarrow: 4.0.0}}
  - {expect: clear, facts: {package.torch: 1.1.0, gcc.torch: 4.9.2, package.pyarrow: 0.14.1}}
  - {expect: clear, facts: {package.torch: 1.2.0, gcc.torch: 7.3.1, package.pyarrow: 3.0.0}}
  - expect: match
    log: "terminate called after throwing an instance of 'std::regex_error'"
    facts: {package.pyarrow: 2.0.0}
