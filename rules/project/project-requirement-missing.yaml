schema: 1
id: project-requirement-missing
title: A package that the project requires is not installed
severity: error
when:
  each: project.unmet
  item.version: absent
  project.empty: absent
wording:
  project.unmet: the environment does not meet some of the project's requirements
  item.version: one of those packages is not installed
  project.empty: the environment is not empty
rank: general
supersedes: [requirement-missing]
cause: requirements of the project that are not installed
message:
  - "{item.file} asks for `{item.requirement}`. That extra needs {item.for_extra}, which is not installed."
  - "{item.file} asks for `{item.requirement}`, which is not installed."
evidence:
  project: "{project.folder}"
  needed: "{item.place} imports it"
seen: |
  ModuleNotFoundError: No module named 'requests'
explanation: |
  The environment is behind the project's files: a requirement was added since the last install,
  that install failed, or the package was removed. Extras, dependency groups and files such as
  `requirements-dev.txt` are optional, and do not count.
ignore: |
  When you left the package out on purpose: `--ignore project-requirement-missing:NAME`. It is a
  note when the environment may be meant for something else, or may have the package by another name.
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
      project.unmet: [{package: six, requirement: six>=1.16, file: requirements.txt}]
      project.empty: absent
    says: requirements.txt asks for `six>=1.16`
  - expect: clear
    facts: {project.unmet: [{package: six, version: 1.15.0}], project.empty: absent}
  - expect: clear
    facts: {project.unmet: [{package: six}], project.empty: [{packages: [six]}]}
