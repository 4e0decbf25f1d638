schema: 1
id: project-not-installed
title: The project's requirements were never installed here
severity: error
when:
  each: project.empty
wording:
  project.empty: the project requires packages, and the environment has only installers and envdoctor
symptoms:
  - pattern: "No module named '?(?P<modules>\\w+)"
    project.empty: present
supersedes: [module-not-installed]
message:
  - >-
    This environment is empty, apart from tools such as pip, but {item.file} asks for {item.packages}.
  - This environment is empty, apart from tools such as pip, but {item.file} asks for packages.
seen: |
  ModuleNotFoundError: No module named 'flask'
explanation: |
  Installers find all versions and build all packages before they install any. So one requirement
  that cannot be met leaves a new environment empty, and a script that goes on after the error
  fails only later. If the command below fails too, run it under `envdoctor run` to learn why.
ignore: |
  When the environment is not meant for this project, or is checked before the install on purpose.
remedies:
  - install_project: requirements
    when: {project.installer: pixi}
    note: pixi may also remove packages that the project does not ask for.
  - install_project: requirements
    when: {project.installer: uv}
    note: If this Python is not one that the project allows, uv makes the environment anew.
  - install_project: requirements
    when: {project.installer: poetry, project.lock_is_stale: true}
    note: The lock file is out of date. With Poetry 1, add `--no-update` to keep its versions.
  - install_project: requirements
  - text: Install the requirements of {item.file} in this environment with the project's own tool.
    when: {project.tool: [uv, poetry, pdm, pipenv, pixi], project.installer: absent}
references: [https://pip.pypa.io/en/stable/reference/requirements-file-format/]
basis: reported
tests:
  - expect: match
    facts:
      project.empty: [{packages: [flask], modules: [flask], file: pyproject.toml}]
      project.installer: pdm
      project.is_here: true
    log: "ModuleNotFoundError: No module named 'flask'"
    says: pdm install
  - {expect: clear, facts: {project.empty: []}}
