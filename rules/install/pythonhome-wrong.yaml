schema: 1
id: pythonhome-wrong
title: Python cannot find its standard library
severity: error
when:
  each: startup.variables
  item.variable: PYTHONHOME
wording:
  item.variable: PYTHONHOME is one of them
symptoms:
  - "No module named '?encodings'?$"
  - "ImportError: No module named site$"
  - {startup.variables: present, env.PYTHONHOME: present}
conclusive: true
rank: root-cause
message:
  - >-
    PYTHONHOME is {item.value}, which does not hold this interpreter's standard library, so it stops
    before it runs anything. It starts once the variable is unset.
  - >-
    Python stopped at start-up because it could not find its standard library. Most often PYTHONHOME
    or PYTHONPATH points at another installation. Otherwise Python was moved, or a venv's base is gone.
evidence:
  error: "{python.start_error}"
confirm: "`python -E -c pass` works if a variable is to blame."
seen: |
  Fatal Python error: init_fs_encoding: failed to get the Python codec of the filesystem encoding
  ModuleNotFoundError: No module named 'encodings'
explanation: |
  Python finds its standard library from where its own program lies. PYTHONHOME overrides that, for
  every Python on the machine, so it is right for one of them at most. `encodings` is merely the
  first module that start-up imports. Neither a venv nor conda needs the variable.

  It stops the `envdoctor` script as well. Run `python -I -m envdoctor`, which ignores it.
ignore: Never.
remedies:
  - unset: PYTHONHOME
    note: Remove it from the profile or the image that sets it, too.
  - text: If it is not set, create the venv again, or reinstall Python.
    unless: {item.variable: present}
references: [https://github.com/python/cpython/issues/125873]
basis: reproduced
tests:
  - {expect: match, log: "ModuleNotFoundError: No module named 'encodings'", says: unset PYTHONHOME}
  - {expect: clear, log: "ModuleNotFoundError: No module named 'encodings.idna'"}
  - {expect: match, facts: {startup.variables: [{variable: PYTHONHOME, value: /opt/py}]}}
  - {expect: clear, facts: {startup.variables: [{variable: PYTHONPATH}]}}
