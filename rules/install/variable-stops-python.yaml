schema: 1
id: variable-stops-python
title: An environment variable keeps Python from starting
severity: error
when:
  each: startup.variables
  not: {item.variable: PYTHONHOME}
wording:
  item.variable: one of them is a variable other than PYTHONHOME
symptoms:
  - {python.starts: false, startup.variables: present}
  - '^AssertionError: (?P<sign>SRE module mismatch)'
rank: root-cause
message:
  - >-
    The interpreter does not start with {item.entry} in {item.variable}, and starts without it.
    Something in there takes the place of a part of Python itself.
  - The interpreter does not start with {item.variable} set to {item.value}, and starts without it.
  - >-
    This Python is reading the standard library of another version ("{log.sign}"). PYTHONPATH or
    PYTHONHOME points at that one.
evidence:
  error: "{python.start_error}"
seen: |
  python: /opt/cad/lib/libm.so.6: version `GLIBC_2.29' not found (required by python)
  AssertionError: SRE module mismatch
explanation: |
  PYTHONPATH comes before the standard library, and LD_LIBRARY_PATH and LD_PRELOAD before the
  system's libraries. A folder that another program's set-up script added can so hand Python the
  modules of another version, or a library that does not fit. envdoctor finds the culprit by
  starting the interpreter without each variable and each entry in turn.
ignore: Never.
remedies:
  - drop: {"{item.variable}": "{item.entry}"}
  - unset: "{item.variable}"
  - unset: [PYTHONPATH, PYTHONHOME]
    unless: {item.variable: present}
references: [https://github.com/replit/nixmodules/pull/281]
basis: reproduced
tests:
  - expect: match
    facts:
      startup.variables: [{variable: PYTHONPATH, entry: /old}]
      env.PYTHONPATH: /old:/mine
      python.starts: false
    log: "Fatal Python error: Py_Initialize: Unable to get the locale encoding"
    says: export PYTHONPATH=/mine
  - {expect: match, log: "AssertionError: SRE module mismatch", says: unset PYTHONPATH}
  - {expect: clear, facts: {startup.variables: []}}
