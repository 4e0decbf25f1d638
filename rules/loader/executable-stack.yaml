schema: 1
id: executable-stack
title: A library asks for an executable stack
severity: error
when:
  each: loader.executable_stacks
  any:
    - limit.write_execute: true
    - glibc.version: ">=2.41"
      any:
        - not: {env.GLIBC_TUNABLES: {matches: 'glibc\.rtld\.execstack=2'}}
        - item.has_tunable: false
    - log.library: present
wording:
  env.GLIBC_TUNABLES: GLIBC_TUNABLES does not allow executable stacks
  item.has_tunable: the loader has no setting that allows them
symptoms:
  - '(?:(?<![^\s:"''(])(?P<library>[^\s:"''(]+): )?cannot enable executable stack'
conclusive: true
cause: a refused stack
message:
  - >-
    {item.file} is marked as needing an executable stack, so {item.modules} cannot load. glibc 2.41
    and later refuse that, as do hardened services and SELinux.
  - >-
    {log.library|A library} is marked as needing an executable stack. glibc 2.41 and later refuse
    that, as do hardened services and SELinux.
seen: |
  ImportError: libctranslate2.so.4: cannot enable executable stack as shared object requires: Invalid argument
explanation: |
  A library can ask, in its GNU_STACK header, that the process's stack be made executable. Hardly
  any needs that. The mark is nearly always an accident: one assembly file without a
  `.note.GNU-stack` section is enough.

  Until version 2.41, glibc granted the request when the library was loaded. It no longer does, so
  wheels that worked for years stop on Debian 13 or Arch. The kernel refuses too, for a process
  under `PR_SET_MDWE`, as with systemd's `MemoryDenyWriteExecute`.
ignore: A note is about an optional module that you may never import.
remedies:
  # Write a new file and move it over the old one, since the old one may be a hard link into a cache.
  - text: Clear the mark on that file.
    when: {program.patchelf: present}
    steps:
      - run: [patchelf, --clear-execstack, --output, "{item.path}.new", "{item.path}"]
      - run: [mv, "{item.path}.new", "{item.path}"]
  - text: Clear the mark on that file.
    when: {program.patchelf: absent}
    steps:
      - install: patchelf
      - run: ["{python.prefix}/bin/patchelf", --clear-execstack, --output, "{item.path}.new", "{item.path}"]
      - run: [mv, "{item.path}.new", "{item.path}"]
  - upgrade: "{item.package}"
    text: Upgrade the package. Most have dropped the mark in their later releases.
  - text: Upgrade the package, or clear the mark with `patchelf --clear-execstack FILE`.
    unless: {item.path: present}
  - prepend: {GLIBC_TUNABLES: glibc.rtld.execstack=2}
    unless: {any: {limit.write_execute: true, item.has_tunable: false}}
    text: >-
      As a stopgap, start Python with an executable stack. This takes glibc 2.42, or an updated
      build of 2.41.
references:
  - https://github.com/bminor/glibc/blob/master/NEWS
  - https://github.com/OpenNMT/CTranslate2/issues/1849
  - https://github.com/conda-forge/pytorch-cpu-feedstock/issues/350
basis: reproduced
tests:
  - expect: match
    facts: {loader.executable_stacks: [{path: /e/a.so}], glibc.version: 2.41, env.GLIBC_TUNABLES: absent}
  - expect: match
    facts: {loader.executable_stacks: [{path: /e/a.so}], limit.write_execute: true, program.patchelf: /p}
    says: patchelf --clear-execstack --output /e/a.so.new /e/a.so
  - expect: match
    facts:
      loader.executable_stacks: [{path: /e/a.so, has_tunable: false}]
      glibc.version: 2.41
      env.GLIBC_TUNABLES: glibc.rtld.execstack=2
  - expect: clear
    facts:
      loader.executable_stacks: [{path: /e/a.so, has_tunable: true}]
      glibc.version: 2.41
      env.GLIBC_TUNABLES: glibc.rtld.execstack=2
      limit.write_execute: false
  - expect: clear
    facts: {loader.executable_stacks: [{path: /e/a.so}], glibc.version: 2.40, limit.write_execute: false}
  - expect: match
    log: "ImportError: libmnn.so: cannot enable executable stack as shared object requires: Invalid argument"
    says: libmnn.so is marked
