schema: 1
id: project-unreadable
title: A file of the project cannot be read
severity: warning
when:
  project.unreadable: true
wording:
  project.unreadable: there is a project here whose requirements cannot be read
message: The project's requirements were not checked, and remedies may break its pins.
evidence:
  because: "{project.problem}"
seen: |
  ERROR: Invalid requirement: 'numpy=>1.0'
explanation: |
  Without the project's requirements, envdoctor cannot tell whether the environment has them. An
  installer usually stops on the same line, and then installs nothing from the file.
ignore: |
  When the project's own tool reads the file, or nothing is installed from it.
remedies:
  - text: Correct the file, and check again.
references: [https://pip.pypa.io/en/stable/reference/requirements-file-format/]
basis: reported
tests:
  - expect: match
    facts: {project.unreadable: true, project.problem: "requirements.txt: line 2"}
    says: line 2
  - {expect: clear, facts: {project.unreadable: false}}
  - {expect: clear, facts: {project.unreadable: absent}}
