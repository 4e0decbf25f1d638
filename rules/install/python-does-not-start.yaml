schema: 1
id: python-does-not-start
title: The interpreter does not start
severity: error
when:
  python.starts: false
  startup.variables: absent
  startup.base: absent
  startup.hooks: absent
wording:
  python.starts: the interpreter fails to start
  startup.base: the Python that the environment was made from is neither gone nor changed
symptoms:
  - python.starts: false
message: "Nothing else can be examined until it does: {python.start_error}"
evidence:
  tried: starting it without Python's and the loader's variables, and each .pth file by itself
seen: |
  python: error while loading shared libraries: libcrypt.so.1: cannot open shared object file
explanation: |
  The interpreter ended or hung before it could run a short script, and no variable, `.pth` file or
  lost base of a venv accounts for it. What remains is a damaged installation, a library that the
  program itself lacks, a program for another machine, or a `sitecustomize.py` that exits or waits.
ignore: When the machine was so busy that it only ran out of time.
remedies:
  - run: ["{python.executable}", -v, -c, pass]
    text: See how far start-up gets. If a part of Python is missing, reinstall it.
references: [https://docs.python.org/3/library/site.html]
basis: reported
tests:
  - expect: match
    facts: {python.starts: false, startup.variables: [], startup.base: [], startup.hooks: []}
    log: "python: error while loading shared libraries: libpython3.11.so.1.0"
  - {expect: clear, facts: {python.starts: true}}
