schema: 1
id: musl-glibc-binary
title: A package was built for another C library
severity: error
when:
  each: binaries.foreign
  item.mismatch: libc
wording:
  item.mismatch: one of those files was built for another C library
symptoms:
  - 'Error relocating (?P<glibc_file>[^\s:]+): (?:__\w+_chk|__\w+_finite|__register_atfork|__strn?dup|__rawmemchr|__libc_\w+|__isoc23_\w+|__res_\w+|gnu_get_libc_\w+|backtrace\w*|mallinfo2?|mallopt|malloc_trim|(?:get|set|make|swap)context|pthread_attr_setaffinity_np|[a-z]+64): symbol not found'
  - 'Error loading shared library (?P<glibc_file>ld-linux[\w.-]+): No such file'
  - '(?P<musl_name>libc\.musl-\w+\.so\.1): cannot open shared object file'
  - binaries.implicated: libc
conclusive: true
rank: root-cause
supersedes: [library-missing, undefined-symbol, compiled-part-missing]
cause: "{item.built_for}"
message:
  - >-
    {item.package} was built for {item.built_for}, and this Python runs on {item.runs_on}. Alpine
    uses musl and nearly every other Linux uses glibc, and their binaries do not mix.
  - >-
    A binary that was built for glibc, such as a manylinux wheel, is being loaded on musl, the C
    library of Alpine. It stopped at {log.glibc_file}.
  - >-
    A binary that was built on Alpine needs musl ({log.musl_name}), and this system has glibc.
evidence:
  file: "{item.file}"
  wheel: "{item.tag}"
  because: "{item.entry} is on PYTHONPATH"
seen: |
  ImportError: Error relocating libopenblas.so: __snprintf_chk: symbol not found
  ImportError: libc.musl-x86_64.so.1: cannot open shared object file: No such file or directory
explanation: |
  Linux wheels come in two kinds: manylinux for glibc, and musllinux for musl. An installer picks
  the right one, unless the packages are installed in one image and copied into another, or it is
  told to accept the wrong kind. musl stands in for glibc where it can, so some binaries load and
  others miss a symbol.
ignore: When the folder is only staged here, to be run in the other image.
remedies:
  - drop: {PYTHONPATH: "{item.entry}"}
    text: Take {item.entry} out of PYTHONPATH, and install what you need into this environment.
  - reinstall: "{item.package}"
    text: Reinstall {item.package} here, so that the installer picks the right build.
  - text: >-
      Install and run on the same kind of image. If the package has no musllinux wheel, use one
      with glibc, such as python:3-slim, in place of Alpine.
references:
  - https://github.com/sgerrand/alpine-pkg-glibc/issues/111
  - https://github.com/bmerry/birdisle-py/issues/20
basis: reproduced
tests:
  - expect: match
    facts: {binaries.foreign: [{package: acme, mismatch: libc, built_for: musl, runs_on: glibc}]}
    says: built for musl
  - {expect: match, log: "ImportError: Error relocating /s/x.so: __memcpy_chk: symbol not found"}
  - {expect: clear, log: "ImportError: Error relocating /s/x.so: acme_init: symbol not found"}
