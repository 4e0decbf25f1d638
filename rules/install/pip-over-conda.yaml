schema: 1
id: pip-over-conda
title: pip and conda have both installed a package
severity: error
when:
  each: overlaps.doubled
  item.conda_name: present
wording:
  item.conda_name: conda installed one of the copies
symptoms:
  - pattern: "(?:No module named|import name '\\w+' from(?: partially initialized module)?|module) '(?P<modules>\\w+)"
    overlaps.doubled: present
  - pattern: '(?<![\w.])(?P<modules>\w+)(?:\.\w+){1,6} size changed'
    overlaps.doubled: present
  - pattern: '-packages[/\\](?P<modules>\w+)\S*: undefined symbol'
    overlaps.doubled: present
rank: root-cause
supersedes: [stale-module, pyarrow-mixed-install]
message:
  - >-
    conda installed {item.conda_name} {item.conda_version} and pip installed {item.pip_version} in
    the same folder. {item.stale} is left over, and Python imports it in place of
    {item.hides}.
  - >-
    conda installed {item.conda_name} {item.conda_version} and pip installed {item.pip_version} in
    the same folder, so files of both are mixed, such as {item.stale}.
  - >-
    conda believes that it has {item.conda_name} {item.conda_version}, where pip has installed
    {item.pip_version}. conda's next change to it will mix their files.
evidence:
  folder: "{item.location}"
seen: |
  ImportError: cannot import name 'COMMON_SAFE_ASCII_CHARACTERS' from 'charset_normalizer.constant'
explanation: |
  conda and pip keep separate records. conda does not see what pip has installed, and writes its
  own files over it without removing the rest. pip can replace conda's files, but conda's record
  goes on listing them.
ignore: As a note it means that one copy is whole, and it works until conda next touches it.
remedies:
  - steps:
      - run: ["{python.executable}", -m, pip, uninstall, -y, "{item.package}"]
      - run: ["{python.executable}", -m, pip, uninstall, -y, "{item.package}"]
        when: {item.copies: ">1"}
      - run: [conda, install, -y, -p, "{python.prefix}", --force-reinstall, "{item.conda_spec}"]
        unless: {program.conda: absent, program.micromamba: present}
      - run: [micromamba, install, -y, -p, "{python.prefix}", --force-reinstall, "{item.conda_spec}"]
        when: {program.conda: absent, program.micromamba: present}
    text: Remove both copies, then let conda restore its own.
references: [https://github.com/jawah/charset_normalizer/issues/278]
basis: reproduced
tests:
  - expect: match
    facts:
      overlaps.doubled:
        - {package: acme, conda_name: acme, conda_version: 1.0, pip_version: 2.0, modules: acme}
    log: "ImportError: cannot import name 'y' from 'acme.x'"
    says: conda believes that it has acme 1.0
  - {expect: clear, facts: {overlaps.doubled: [{package: acme, versions: [2.0, 1.0]}]}}
