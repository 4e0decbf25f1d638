schema: 1
id: stale-module
title: A leftover file hides a module of an installed package
severity: warning
when:
  each: files.stale
symptoms:
  - pattern: "(?:No module named|import name '\\w+' from(?: partially initialized module)?|module) '(?P<modules>\\w+)"
    files.stale: present
rank: root-cause
message: >-
  {item.file} belongs to no installed package, yet Python imports it in place of {item.hides}, so
  {item.package} runs with code from another version.
seen: |
  AttributeError: partially initialized module 'charset_normalizer' has no attribute 'md__mypyc'
explanation: |
  When several files could provide a module, Python takes a folder first, then a compiled module,
  and source last. An upgrade that only writes over the old version, as a Docker `COPY` or
  `pip install --ignore-installed` does, leaves old files that win over the new ones. Reinstalling
  does not help, because no record lists them.
ignore: When you compiled that module yourself, from this very version.
remedies:
  - rename: {"{item.file}": "{item.file}.stale"}
    text: Move the leftover out of the way.
references: [https://github.com/jawah/charset_normalizer/issues/278]
basis: reproduced
tests:
  - expect: match
    facts: {files.stale: [{package: acme, file: /s/acme/x.so, hides: acme/x.py, modules: acme}]}
    log: "ImportError: cannot import name 'y' from 'acme.x' (/s/acme/x.so)"
    says: mv -n /s/acme/x.so /s/acme/x.so.stale
  - {expect: clear, facts: {files.stale: []}}
