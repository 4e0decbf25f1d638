schema: 1
id: glibc-too-old
title: A binary needs a newer glibc than this system has
severity: error
when:
  each: loader.versions
  item.family: GLIBC
wording:
  item.family: the missing version is one of glibc's
symptoms:
  - 'version [`'']?(?P<version>GLIBC_[\d.]+)[''`]? not found(?: \(required by (?P<needer>[^)\n]+)\))?'
  - 'version [`'']?(?P<version>GLIBC_(?:[\d.]+|ABI_DT_RELR))[`'']? not (?:found|defined)'
conclusive: true
supersedes: [symbol-version-missing]
message:
  - >-
    {item.modules}, built on a newer Linux, cannot load without {item.needs}. This interpreter runs
    on glibc {glibc.version}.
  - >-
    {log.needer|A library} was built on a newer Linux and needs {log.version}. This system's glibc
    is older than that.
evidence:
  needs: "{item.needs}, in {item.file}"
  gets: "{item.path}, which stops at {item.newest}"
  because: "{item.why}"
confirm: "`ldd --version` prints the system's glibc."
seen: |
  ImportError: /lib64/libc.so.6: version `GLIBC_2.28' not found (required by _rust.abi3.so)
explanation: |
  glibc is the C library under every program on most Linux systems. A binary runs on the glibc
  that it was built with or on a newer one, never on an older one.

  pip picks a wheel that fits by its `manylinux` tag. That goes wrong when the environment was made
  on a newer machine and copied here, or when a wheel is tagged plain `linux_x86_64`, which
  promises nothing. Installing the same version again helps only if it has another wheel, for an
  older glibc. Otherwise it takes an older release, or a build from source on this machine.

  Do not try to upgrade or replace glibc itself, or to put another on LD_LIBRARY_PATH: every
  program on the machine depends on it.
ignore: A note is about an optional module that you may never import.
remedies:
  - drop: {"{item.variable}": "{item.entry}"}
    when: {item.better_is_next: true}
  - install_wheel: "{item.wheels}"
    when: {item.built_locally: false}
    text: >-
      Install the newest other wheel whose tag fits this glibc. It may be of an older release, so
      check afterwards that the packages that use it still agree with it.
  - text: Compile it on this machine, against the packages that are installed.
    when: {item.links_packages: true}
    steps:
      # Without this, its setup.py downloads the same wheel from GitHub.
      - {set: {FLASH_ATTENTION_FORCE_BUILD: "TRUE"}, when: {item.sources: flash-attn}}
      - rebuild: "{item.sources}"
  - install_source: "{item.sources}"
    when: {item.links_packages: false}
    text: Compile it on this machine. That needs a compiler, and the libraries that it uses.
  - install_wheel: "{item.wheels}"
    when: {item.built_locally: true}
    text: Try the wheel of the release before, which may have been built on an older system.
  - text: >-
      If conda installed it, create the environment again on this machine from a list of names, and
      not from a copy or a lock file. conda then takes builds for this glibc.
    when: {python.kind: conda}
    unless: {item.wheels: present}
  - text: >-
      Install an older wheel of the package, build it from source on this machine, or move to a
      newer distribution or container image.
references:
  - https://peps.python.org/pep-0600/
  - https://github.com/Dao-AILab/flash-attention/issues/1708
basis: reproduced
tests:
  - expect: match
    facts:
      loader.versions: [{family: GLIBC, needs: GLIBC_2.28, modules: _rust, packages: cryptography}]
      glibc.version: 2.17
    says: glibc 2.17
  - expect: match
    facts: {loader.versions: [{family: GLIBC, wheels: numpy<=2.3.1, built_locally: false}]}
    says: --only-binary numpy
  - expect: match
    facts: {loader.versions: [{family: GLIBC, sources: flash-attn, links_packages: true}]}
    says: export FLASH_ATTENTION_FORCE_BUILD=TRUE
  - {expect: clear, facts: {loader.versions: [{family: GLIBCXX}]}}
  - expect: match
    log: "ImportError: /lib64/libm.so.6: version `GLIBC_2.29' not found (required by /app/fast.so)"
    says: /app/fast.so was built on a newer Linux and needs GLIBC_2.29
  - expect: match
    log: |
      ImportError: /v/shop.so: symbol memcpy, version GLIBC_2.14 not defined in file libc.so.6
    says: 'GLIBC_2.14'
