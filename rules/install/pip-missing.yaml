schema: 1
id: pip-missing
title: This environment has no pip
severity: error
predict: false
when:
  package.pip: absent
symptoms:
  - '(?:^|python[\d.]*(?:\.exe)?: |ModuleNotFoundError: |ImportError: )No module named ''?pip''?$'
rank: general
supersedes: [module-not-installed, user-module-not-found]
message: >-
  pip is not installed for {python.executable|this Python}. uv leaves it out of its environments,
  Debian packages it apart, and an upgrade of pip that was cut short removes it.
confirm: >-
  If the error comes from building a package, its setup.py imports pip, which an isolated build
  lacks: install it with `--no-build-isolation`.
seen: |
  .venv/bin/python: No module named pip
explanation: |
  pip is a package like any other, and an environment works without it. `python -m venv` copies it
  in from the standard library's `ensurepip`, which can do so again at any time, with no network.
ignore: If you install with another tool, such as `uv pip install`.
remedies:
  - run: [uv, pip, install, --python, "{python.executable}", pip]
    when: {python.creator: uv, program.uv: present}
    text: Use `uv pip` in place of pip, or install pip for the programs that call it.
  - run: ["{python.executable|python}", -m, ensurepip]
    unless: {python.externally_managed: true}
    text: Install the copy that comes with Python.
  - system: {apt: python3-pip, dnf: python3-pip, apk: py3-pip}
    when: {python.externally_managed: true}
references: [https://docs.python.org/3/library/ensurepip.html]
basis: reproduced
tests:
  - {expect: match, log: "/app/.venv/bin/python: No module named pip", says: ensurepip}
  - {expect: clear, log: "ModuleNotFoundError: No module named 'pipeline'"}
