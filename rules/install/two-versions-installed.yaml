schema: 1
id: two-versions-installed
title: Two versions of a package are installed over each other
severity: error
when:
  each: overlaps.doubled
  item.conda_name: absent
wording:
  item.conda_name: conda installed none of the copies
symptoms:
  - pattern: "(?:No module named|import name '\\w+' from(?: partially initialized module)?|module) '(?P<modules>\\w+)"
    overlaps.doubled: present
  - pattern: '(?<![\w.])(?P<modules>\w+)(?:\.\w+){1,6} size changed'
    overlaps.doubled: present
  - pattern: '-packages[/\\](?P<modules>\w+)\S*: undefined symbol'
    overlaps.doubled: present
  - "partially initialized module '(?P<modules>charset_normalizer)'(?: from '[^'\\n]*')? has no attribute 'md__mypyc'"
  - "cannot import name '\\w+' from '(?P<modules>charset_normalizer)\\.(?:constant|utils)'"
rank: root-cause
supersedes: [stale-module, pyarrow-mixed-install]
cause: "{item.location}"
message:
  - >-
    {item.package} was written over another version of itself: the folder has records of
    {item.versions}. The other's {item.stale} is still there, and Python imports it in place of
    {item.hides}.
  - >-
    {item.package} was written over another version of itself: the folder has records of
    {item.versions}. Files such as {item.stale} are left over, and fail if anything loads them.
  - >-
    {item.package} has records of {item.versions} in one folder, so tools may report the wrong
    version.
  - >-
    The files of {log.modules} are a mixture of two versions, as after installing it with both pip
    and conda, or copying one environment over another.
evidence:
  folder: "{item.location}"
confirm: site-packages has two .dist-info folders for the package.
seen: |
  ImportError: cannot import name 'is_arabic' from 'charset_normalizer.utils'
explanation: |
  An installer removes the old version before it writes the new one. A Docker `COPY`, an unpacked
  archive, `pip install --target` and `--ignore-installed` do not, so whatever the new version
  does not overwrite stays. An old compiled module even wins over new source of the same name.

  pip uninstalls one record at a time, so it has to be run once for each.
ignore: As a note it means that no compiled file is left over, which seldom does harm.
remedies:
  - steps:
      - uninstall: "{item.package}"
      - uninstall: "{item.package}"
      - {uninstall: "{item.package}", when: {item.copies: ">2"}}
      - {uninstall: "{item.package}", when: {item.copies: ">3"}}
      - reinstall: "{item.package}"
    text: Uninstall every copy, then install the last one afresh.
  - text: >-
      Run `pip uninstall` on {log.modules} until none is left, delete what remains of its folder,
      then reinstall it with one tool.
    unless: {item.package: present}
references: [https://github.com/jawah/charset_normalizer/issues/278]
basis: reproduced
tests:
  - expect: match
    facts:
      overlaps.doubled: [{package: acme, versions: [2.0, 1.0], stale: a/x.so, hides: a/x.py}]
    says: [2.0 and 1.0, a/x.so]
  - expect: match
    log: "AttributeError: partially initialized module 'charset_normalizer' has no attribute 'md__mypyc'"
  - {expect: clear, facts: {overlaps.doubled: [{package: acme, conda_name: acme}]}}
