schema: 1
id: psycopg-libpq-missing
title: Psycopg 3 has no PostgreSQL client library
severity: error
when:
  package.psycopg: present
  package.psycopg-binary: absent
  package.psycopg-c: absent
  python.kind: [venv, system]
  host.os: linux
  library.libpq.so.5: absent
wording:
  python.kind: this is not a conda environment
conclusive: true
symptoms: ['ImportError: no pq wrapper available']
packages: psycopg
message: >-
  psycopg {package.psycopg|3} needs PostgreSQL's client library, libpq, and can load neither the
  system's nor the one in psycopg-binary.
evidence:
  the system's libpq: "{library.libpq.so.5|not found}"
seen: |
  ImportError: no pq wrapper available.
  Attempts made:
  - couldn't import psycopg 'python' implementation: libpq library not found
explanation: |
  The package `psycopg` is pure Python, so it installs anywhere, but it talks to the server
  through the C library libpq. Slim images, macOS and Windows do not have that. The extra
  `psycopg[binary]` adds a wheel with libpq inside.
ignore: Only if nothing imports psycopg. Django tries it before psycopg2, and carries on.
remedies:
  - install: "psycopg[binary]=={package.psycopg}"
  - install: psycopg[binary]
    unless: {package.psycopg: present}
  - system: {apt: libpq5, dnf: libpq, apk: libpq, brew: libpq}
references:
  - https://www.psycopg.org/psycopg3/docs/basic/install.html
basis: reproduced
tests:
  - expect: match
    facts:
      package.psycopg: 3.2.3
      package.psycopg-binary: absent
      package.psycopg-c: absent
      python.kind: venv
      host.os: linux
      library.libpq.so.5: absent
    says: "'psycopg[binary]==3.2.3'"
  - {expect: clear, facts: {package.psycopg-binary: 3.2.3}}
  - {expect: clear, facts: {library.libpq.so.5: /usr/lib/libpq.so.5}}
  - {expect: match, log: "ImportError: no pq wrapper available."}
