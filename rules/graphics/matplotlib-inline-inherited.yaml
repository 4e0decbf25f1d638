schema: 1
id: matplotlib-inline-inherited
title: A notebook's Matplotlib backend leaks into another environment
severity: error
when:
  env.MPLBACKEND: module://matplotlib_inline.backend_inline
  package.matplotlib: present
  package.matplotlib-inline: absent
symptoms:
  - "matplotlib_inline\\.backend_inline.\\s+is\\s+not\\s+a\\s+valid\\s+value\\s+for"
  - "matplotlib[/\\\\]pyplot\\.py(?:.*\\n){1,24}?ModuleNotFoundError: No module named 'matplotlib_inline'"
conclusive: true
supersedes: [module-not-installed, user-module-not-found]
message: >-
  MPLBACKEND names Jupyter's inline backend, which this environment does not have, so Matplotlib
  {package.matplotlib|} fails. A notebook's kernel sets the variable, and every program started from
  the notebook inherits it.
seen: |
  ValueError: Key backend: 'module://matplotlib_inline.backend_inline' is not a valid value for backend
explanation: |
  Jupyter and Colab show plots through the package matplotlib-inline, and choose it with a variable.
  A cell such as `!venv/bin/python train.py` passes that on to a Python that lacks the package.
ignore: If nothing that runs here imports Matplotlib.
remedies:
  - set: {MPLBACKEND: Agg}
    text: >-
      Choose the backend that draws into files. In a notebook, put `MPLBACKEND=Agg` in front of the
      command.
  - install: matplotlib-inline
references:
  - https://github.com/bmaltais/kohya_ss/issues/2521
  - https://github.com/deeptools/deepTools/issues/1416
basis: reproduced
tests:
  - expect: match
    facts:
      env.MPLBACKEND: module://matplotlib_inline.backend_inline
      package.matplotlib: 3.9.2
      package.matplotlib-inline: absent
  - {expect: clear, facts: {package.matplotlib-inline: 0.1.7}}
  - expect: match
    log: "ValueError: Key backend: 'module://matplotlib_inline.backend_inline' is not a valid value for"
  - {expect: clear, log: "ValueError: Key backend: 'agh' is not a valid value for backend"}
