schema: 1
id: project-version-excluded
title: A package is installed in a version that the project rules out
severity: warning
when:
  each: project.unmet
  item.version: present
wording:
  project.unmet: the environment does not meet some of the project's requirements
  item.version: one of those packages is installed, in a version that the project excludes
rank: general
cause: versions that the project rules out
message:
  - >-
    An optional requirement in {item.optional_in} is `{item.requirement}`, but {item.version} is
    installed. That matters only if you use its extra, group or file.
  - >-
    {item.file} asks for `{item.requirement}`, but {item.version} is installed. The project fails
    wherever it relies on what differs between those versions.
evidence:
  project: "{project.folder}"
seen: |
  The project works in a fresh environment, and fails or behaves differently in this one.
explanation: |
  Either the range was changed after the last install, or a later install moved the package. pip
  reads a project's files only when it is given them, so it does not warn, and nor does `pip check`.
ignore: |
  When you are trying another version on purpose: `--ignore project-version-excluded:NAME`. It is a
  note for the range of an extra or a group, and for a package from a checkout or a URL.
remedies:
  - install_project: requirements
    when: {project.installer: pixi, item.optional_in: absent}
    unless: {item.is_over_conda: true}
    note: pixi may also remove packages that the project does not ask for.
  - install_project: requirements
    when: {project.installer: uv, item.optional_in: absent}
    note: If this Python is not one that the project allows, uv makes the environment anew.
  - install_project: requirements
    when: {project.installer: poetry, project.lock_is_stale: true, item.optional_in: absent}
    note: The lock file is out of date. With Poetry 1, add `--no-update` to keep its versions.
  - install_project: requirements
    when: {item.optional_in: absent}
    unless: {item.is_over_conda: true}
  - text: Install the requirements of {item.file} in this environment with the project's own tool.
    when: {project.tool: [uv, poetry, pdm, pipenv, pixi], project.installer: absent}
    unless: {item.optional_in: present}
  - text: If you use that extra, group or file, install it again.
    when: {item.optional_in: present}
  - text: >-
      pip has replaced conda's copy, and conda does not notice. Restore it with the
      command that `envdoctor explain pip-over-conda` gives.
    when: {item.is_over_conda: true}
references: [https://pip.pypa.io/en/stable/topics/dependency-resolution/]
basis: reported
tests:
  - expect: match
    facts:
      project.unmet: [{package: six, requirement: six>=1.16, file: Pipfile, version: 1.15.0}]
    says: but 1.15.0 is installed
  - expect: match
    facts:
      project.unmet: [{package: six, requirement: six<1, optional_in: Pipfile, version: 1.15.0}]
    says: only if you use
  - {expect: clear, facts: {project.unmet: [{package: six}]}}
