schema: 1
id: static-tls-dlopen
title: This glibc can load only a few libraries with static TLS
severity: warning
when:
  tls.counts_modules: true
  tls.static_users: present
  tls.modules: ">14"
wording:
  tls.counts_modules: the loader is old enough to limit the number of libraries with thread-local storage (TLS)
  tls.static_users: some packages need static TLS
  tls.modules: more than 14 libraries have TLS
symptoms: ['cannot load any more object with static TLS']
conclusive: true
packages: ["{tls.static_users}"]
message: >-
  An old glibc {glibc.version|} has room for 14 libraries with thread-local storage (TLS). Importing
  {tls.static_users|a package that needs static TLS, such as torch,} fails if that many were loaded
  before it.
evidence:
  here: "{tls.modules} libraries have TLS, and this loader has the limit"
seen: |
  ImportError: dlopen: cannot load any more object with static TLS
explanation: |
  Each library with per-thread variables takes a slot in a table. Once a thread has started, glibc
  before 2.22 cannot grow that table for a library that needs static TLS, such as libgomp, and
  refuses it if the slots are gone. Whether it fails depends only on how much was imported before.

  The version alone does not tell, since a distribution may have added the fix. envdoctor looks for
  the error message in the loader's own file.
ignore: If the package is always imported first.
remedies:
  - prepend: {LD_PRELOAD: "{tls.static_libraries}"}
    text: Load the libraries that need static TLS from the start.
  - text: Import {tls.static_users|the failing package} first, before any other compiled package.
  - text: "Preload the OpenMP runtime: `export LD_PRELOAD=libgomp.so.1`."
    unless: {tls.static_libraries: present}
  - text: Move to a system or container image with glibc 2.22 or later.
references:
  - https://github.com/uber/petastorm/blob/master/docs/troubleshoot.rst
  - https://github.com/bminor/glibc/blob/glibc-2.21/elf/dl-open.c
basis: reported
tests:
  - {expect: match, facts: {tls.counts_modules: true, tls.static_users: torch, tls.modules: 15}}
  - {expect: clear, facts: {tls.counts_modules: true, tls.static_users: torch, tls.modules: 14}}
  - expect: clear
    facts: {tls.counts_modules: false, glibc.version: 2.17, tls.static_users: torch, tls.modules: 40}
  - {expect: match, log: "ImportError: dlopen: cannot load any more object with static TLS"}
