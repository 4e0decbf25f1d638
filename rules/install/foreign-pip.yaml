schema: 1
id: foreign-pip
title: The pip command belongs to another Python
severity: warning
when:
  each: pip.foreign
wording:
  pip.foreign: this environment is activated, but the `pip` on PATH belongs to another
message: >-
  This environment is activated, but `pip` is {item.program}, which installs for
  {item.interpreter|another Python}. Whatever it installs will be missing here.
evidence:
  activated: "{python.prefix}"
seen: |
  Successfully installed requests-2.32.3
  ModuleNotFoundError: No module named 'requests'
explanation: |
  `pip` is a script whose first line names one interpreter, and the shell takes the first on PATH.
  That is another's when the environment has no pip, when a folder such as ~/.local/bin was put
  ahead of it, or when the venv was copied and its scripts still name the original.
  `python -m pip` always changes the Python that runs it.
ignore: When you only ever use `uv pip` or `python -m pip`. In a venv that uv made, it is a note.
remedies:
  - prepend: {PATH: "{item.scripts}"}
    text: Put the environment's programs first.
    when: {item.own: sound}
  - steps:
      - run: ["{python.executable}", -m, pip, install, --force-reinstall, "pip=={package.pip}"]
      - prepend: {PATH: "{item.scripts}"}
    text: Write the script afresh. The venv's other scripts name the wrong Python too.
    when: {item.own: stale}
  - steps:
      - run: ["{python.executable}", -m, ensurepip, --default-pip]
      - prepend: {PATH: "{item.scripts}"}
    text: Give the environment a pip of its own.
    when: {item.own: absent}
references:
  - https://pip.pypa.io/en/stable/user_guide/#running-pip
basis: reported
tests:
  - expect: match
    facts: {pip.foreign: [{program: /usr/bin/pip, scripts: /v/bin, own: sound}]}
    says: export PATH=/v/bin
  - {expect: clear, facts: {pip.foreign: []}}
