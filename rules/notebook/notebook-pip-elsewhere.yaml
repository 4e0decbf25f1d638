schema: 1
id: notebook-pip-elsewhere
title: "`!pip` installs into another environment than this kernel's"
severity: note
when:
  session.foreign_pip: present
wording:
  session.foreign_pip: this is a notebook, and its `!pip` belongs to another environment
message: >-
  `!pip` runs {session.foreign_pip}, but this kernel is {python.executable|another Python}. What it installs
  cannot be imported here.
evidence:
  kernel: "{python.prefix}"
seen: |
  !pip install polars
  import polars
  ModuleNotFoundError: No module named 'polars'
explanation: |
  `!` runs a shell command, and the shell finds `pip` on PATH. A kernel inherits PATH from the
  Jupyter server, which usually runs in another environment. So the install succeeds, somewhere
  else. `%pip` uses the kernel's own interpreter.
ignore: If you never install packages from a cell.
remedies:
  - text: Write `%pip install NAME` in place of `!pip install NAME`.
    unless: {package.pip: absent}
  - text: This environment has no pip, so write `!uv pip install --python {python.executable} NAME`.
    when: {package.pip: absent}
references: [https://ipython.readthedocs.io/en/stable/interactive/magics.html#magic-pip]
basis: reported
tests:
  - {expect: match, facts: {session.foreign_pip: /usr/bin/pip}, says: "%pip install"}
  - {expect: clear, facts: {session.foreign_pip: absent}}
