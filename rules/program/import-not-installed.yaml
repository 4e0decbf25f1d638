schema: 1
id: import-not-installed
title: The program imports a module that is not installed
severity: error
when:
  each: usage.not_installed
cause: "{item.module}"
message: "{item.user} imports `{item.module}`, which this environment does not have. {item.fails}"
evidence:
  at: "{item.place}"
  from: "{item.reached}"
seen: |
  ModuleNotFoundError: No module named 'yaml'
explanation: |
  `envdoctor check` was given a program, and followed it to an import that nothing can satisfy: no
  installed package has the module, and no file beside the program does. Either the package was never
  installed here, or this is not the environment that the program is meant to run in.

  An import that has a fallback is not reported. One that only some runs reach, such as an import
  inside a function, is a note. envdoctor gives a command only if its tables or installed metadata
  name the package, since a module's name on an index may belong to someone else.
ignore: |
  If the place where the program runs supplies the module, as `spark-submit` does PySpark, or you start
  it with a `PYTHONPATH` that was not set for the check.
remedies:
  - install: "{item.install}"
    text: Install {item.install}.
  - install_project: requirements
    text: Install the project's requirements, which may bring it. The environment lacks {project.missing}.
  - text: >-
      Install the package that provides the module. Take its name from its documentation, since a
      module and its package are often named differently.
    unless: {item.install: present}
  - text: If the module is your own, put its folder on `PYTHONPATH`, or install your project.
    unless: {any: [{item.install: present}, {item.package: present}]}
references:
  - https://docs.python.org/3/tutorial/modules.html#the-module-search-path
tests:
  - expect: match
    facts:
      usage.not_installed:
        - {user: app.py, module: yaml, install: pyyaml, fails: The program fails at that line.}
    says: [app.py imports `yaml`, pip install pyyaml]
  - expect: match
    facts: {usage.not_installed: [{user: app.py, module: tills, severity: note, fails: It may fail.}]}
    severity: note
    says: Take its name from its documentation
  - {expect: clear, facts: {usage.not_installed: []}}
